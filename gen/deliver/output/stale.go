package output

import (
	"bytes"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"simbook/gen/base/sitefile"
)

// Stale is a file that is no part of the site any more, but that the build may not remove.
type Stale struct {
	Path     string // in the output folder
	Recorded bool   // a build wrote it and someone has changed it; otherwise it only looks like a build's
}

// Reason says why the file was kept.
func (s Stale) Reason() string {
	if s.Recorded {
		return "it has been changed since a build wrote it"
	}
	return "no build is recorded as having written it"
}

// Fix says what to do with the file.
func (s Stale) Fix() string {
	if s.Recorded {
		return "delete it; or, to keep it as your own, delete its lines in " + manifestPath
	}
	return "delete it, or move it out of this folder"
}

// sortOut divides what earlier builds wrote into the files that are still ours and those that someone has changed
// since they left the site. The latter stay in the manifest, so that every build reports them until they are gone.
func (u *update) sortOut() {
	u.ours, u.kept = u.before.paths(), map[string]bool{}
	for name := range u.ours {
		if u.wanted[name] {
			if u.before[record{name, keptMark}] {
				delete(u.ours, name)
			}
			continue
		}
		present, err := u.root.ReadFile(name)
		if err == nil && u.before.wrote(name, present) {
			continue
		}
		if info, err := u.root.Lstat(name); err == nil && !info.IsDir() {
			u.kept[name] = true
			delete(u.ours, name)
		}
	}
}

// removeWithdrawn deletes our files that the site no longer has, and the folders that this empties.
func (u *update) removeWithdrawn() (removed int, err error) {
	for name := range u.ours {
		if u.wanted[name] {
			continue
		}
		if info, err := u.root.Lstat(name); err == nil && !info.IsDir() {
			if err := u.root.Remove(name); err != nil {
				return removed, err
			}
			removed++
		}
		for folder := path.Dir(name); folder != "." && u.removeIfEmpty(folder); {
			folder = path.Dir(folder)
		}
	}
	return removed, nil
}

func (u *update) removeIfEmpty(folder string) bool {
	info, err := u.root.Lstat(folder)
	return errors.Is(err, fs.ErrNotExist) || err == nil && info.IsDir() && u.root.Remove(folder) == nil
}

// pageMark is in every page of the theme that holds a lesson's text.
const pageMark = `<main id="simbook-text">`

// stale lists the files that were kept, and the pages in the site's folders that some build wrote though no record says so.
func (u *update) stale() []Stale {
	var list []Stale
	for _, name := range slices.Sorted(maps.Keys(u.kept)) {
		list = append(list, Stale{name, true})
	}
	folders, known := map[string]bool{}, map[string]bool{}
	for _, names := range []map[string]bool{u.wanted, u.ours, u.kept} {
		for name := range names {
			if folder, _, inFolder := strings.Cut(name, "/"); inFolder && path.Ext(name) == ".html" {
				folders[folder], known[sitefile.Fold(name)] = true, true
			}
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(folders)) {
		_ = fs.WalkDir(u.root.FS(), folder, func(name string, entry fs.DirEntry, err error) error {
			if err != nil {
				return nil // what cannot be read cannot be judged
			}
			if entry.IsDir() {
				if _, err := u.root.Lstat(path.Join(name, stateFolder)); err == nil {
					return fs.SkipDir // another book's site
				}
			} else if path.Ext(name) == ".html" && entry.Type().IsRegular() && !known[sitefile.Fold(name)] {
				if content, _ := u.root.ReadFile(name); bytes.Contains(content, []byte(pageMark)) {
					list = append(list, Stale{name, false})
				}
			}
			return nil
		})
	}
	return list
}
