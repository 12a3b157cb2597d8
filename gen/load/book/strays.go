package book

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"simbook/gen/base/diag"
)

// warnOfStraySettings points out settings that lie one folder too high or too low, where they would silently do nothing.
func (b *Book) warnOfStraySettings() {
	for _, name := range []string{"book.yaml", "terms.yaml"} {
		beside := filepath.Join(b.loader.Dir, name)
		if _, err := os.Lstat(beside); err == nil && !b.Content.Has(name) && !b.Content.Has(strings.Replace(name, "yaml", "yml", 1)) {
			b.Faults.Warn((&diag.File{Path: beside}).At(0), "this file is not read", "move it into content/")
		}
		for _, e := range b.Editions {
			if below := path.Join(e.Folder, name); b.Content.Has(below) {
				b.Faults.Warn(b.Content.At(below), "this file is not read", "one content/"+name+" serves every language")
			}
		}
	}
	if name := "theme/style.css"; b.Content.Has(name) {
		b.Faults.Warn(b.Content.At(name), "this file is not read", "move theme/ out of content/, to stand beside it")
	}
}

// warnOfStrayTranslations points out a folder such as cn/ or french/, which repeats a lesson's name but is no language's.
func (b *Book) warnOfStrayTranslations(files map[string][]string, written []*Edition) {
	lessons := map[string]bool{}
	for _, e := range written {
		for _, name := range files[e.Folder] {
			lessons[strings.TrimPrefix(name, e.Folder)] = true
		}
	}
	for _, folder := range slices.Sorted(maps.Keys(files)) {
		if _, isLanguage := folderLanguage(folder); isLanguage || slices.ContainsFunc(written, func(e *Edition) bool { return e.Folder == folder }) {
			continue
		}
		if i := slices.IndexFunc(files[folder], func(name string) bool { return lessons[strings.TrimPrefix(name, folder)] }); i >= 0 {
			b.Faults.Warn(b.Content.At(files[folder][i]), fmt.Sprintf("`%s` is not a language tag, so the lessons in this folder are not built", folder),
				"name the folder with a tag such as fr, ja or zh-Hans, or move it out of content/")
		}
	}
}
