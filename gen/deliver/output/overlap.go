package output

import (
	"os"
	"path/filepath"
)

// Overlap reports whether either folder is or lies inside the other, through any links. Neither need exist.
func Overlap(a, b string) bool { return inside(a, b) || inside(b, a) }

func inside(inner, outer string) bool {
	outerInfo, err := os.Stat(outer)
	if err != nil {
		rest, err := filepath.Rel(resolve(outer), resolve(inner))
		return err == nil && filepath.IsLocal(rest)
	}
	// Comparing files, not names, also holds where the disk ignores case.
	for folder := resolve(inner); ; folder = filepath.Dir(folder) {
		if info, err := os.Stat(folder); err == nil && os.SameFile(info, outerInfo) {
			return true
		}
		if folder == filepath.Dir(folder) {
			return false
		}
	}
}

// resolve follows the links in as much of a path as exists.
func resolve(name string) string {
	name, _ = filepath.Abs(name)
	if resolved, err := filepath.EvalSymlinks(name); err == nil {
		return resolved
	}
	if parent := filepath.Dir(name); parent != name {
		return filepath.Join(resolve(parent), filepath.Base(name))
	}
	return name
}
