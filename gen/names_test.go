package gen_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"simbook/gen/deliver/output"
	"simbook/internal/booktest"
)

// Each book has one fault, however many editions repeat it, and can still be written with --keep-going.
func TestNamesThatSomeFileSystemCannotHold(t *testing.T) {
	for name, c := range map[string]struct{ files, links, want string }{
		"a page and a folder":    {"content/en/a.md|content/en/a.html/b.md", "", "`en/a.html` would be both a file and a folder"},
		"the front page":         {"content/en/index.html/b.md", "", "collides with the site's own en/index.html"},
		"the front page's case":  {"content/en/Index.md", "", "`en/index.html` and `en/Index.html` are the same name"},
		"case":                   {"content/en/A.md|content/en/a.md", "", "a.md:1:1: error: in the site, this file collides with content/en/A.md"},
		"case across editions":   {"content/en/A.md|content/zh-Hans/a.md", "", "zh-Hans/a.md:1:1: error: in the site, this file collides with content/en/A.md"},
		"case beyond ASCII":      {"content/en/Straße.md|content/en/STRASSE.md", "", "are the same name"},
		"the case of folders":    {"content/en/Part/a.md|content/en/part/b.md", "", "`en/Part` and `en/part` are the same name"},
		"accents":                {"content/en/caf\u00e9.md|content/en/cafe\u0301.md", "", "how an accent is composed"},
		"assets":                 {"content/A.png|content/a.png", "../A.png|../a.png", "content/a.png:1:1: error: in the site, this file collides with content/A.png"},
		"assets' accents":        {"content/\u00e9.png|content/e\u0301.png", "../\u00e9.png", "how an accent is composed"},
		"an asset and a page":    {"content/en/z.html/x.csv", "z.html/x.csv", "`en/z.html` would be both a file and a folder"},
		"an asset and the theme": {"content/Assets/x.png", "../Assets/x.png", "`assets` and `Assets` are the same name"},
		"an asset and a notice":  {"content/licenses.txt", "../licenses.txt", "both would be `licenses.txt`"},
		"theme files":            {"theme/Logo.png|theme/logo.png", "", "theme/logo.png:1:1: error: this file collides with theme/Logo.png"},
		"a final dot":            {"content/en/etc./a.md|content/en/etc/b.md", "", "`en/etc` and `en/etc.` are the same name"},
		"a final space":          {"content/en/etc /a.md|content/en/etc/b.md", "", "are the same name"},
		"a question mark":        {"content/en/Why?.md|content/en/aux.md|theme/fonts/a:b.woff2", "", ""},
		"harmless":               {"content/en/auxiliary.md|content/en/print.html/a.md|content/A.png|content/a.png|content/assets/b.png", "../a.png|../assets/b.png", ""},
	} {
		t.Run(name, func(t *testing.T) {
			dir := booktest.Write(t, "-- content/book.yaml --\nlanguages: [en, zh-Hans]\n")
			links := ""
			for link := range strings.FieldsFuncSeq(c.links, func(c rune) bool { return c == '|' }) {
				links += "[A file](" + link + ")\n"
			}
			booktest.Save(t, dir, "content/en/z.md", links)
			for file := range strings.SplitSeq(c.files, "|") {
				if _, err := os.Stat(filepath.Join(dir, file)); err == nil {
					t.Skip("this file system cannot hold the book either")
				}
				booktest.Save(t, dir, file, "Text.\n")
			}
			site := booktest.BuildDir(t, dir)
			if has(t, site.Log, c.want); len(site.Faults.Errors()) != min(1, len(c.want)) {
				t.Errorf("diagnostics:\n%s", site.Log)
			}
			if _, err := output.Write(t.Context(), t.TempDir(), site.Files, 2); err != nil {
				t.Error(err)
			}
		})
	}
}

func TestAPagesNameMayBeTooLongThoughItsSourcesIsNot(t *testing.T) {
	dir := t.TempDir()
	booktest.Save(t, dir, "content/en/"+strings.Repeat("布", 84)+".md", "Text.\n")
	has(t, booktest.BuildDir(t, dir).Log, "longer than the 255 bytes")
}
