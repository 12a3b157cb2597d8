package gen_test

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/unicode/norm"

	"simbook/gen/load/book"
	"simbook/internal/booktest"
)

func encode(to encoding.Encoding, text string) string {
	encoded, _ := to.NewEncoder().String(text)
	return encoded
}

func TestFilesAsPeopleSaveThemGiveTheSameSite(t *testing.T) {
	clean := map[string]string{
		"content/book.yaml":       "title: Lévy\nlessons:\n  - Lévy 过程\n  - b\nmacros:\n  \\E: \\mathbb{E}\n",
		"content/en/Lévy 过程.md":   "---\ntitle: Lévy\n---\n\n## Itô\n\n$$\n\\E x\n$$\n\n```sim\nid: s\nvalues: {θ: 1}\n```\n\nSee {{s.θ}}.\n",
		"content/en/b.md":         "[Back](<Lévy 过程.md#itô>) [@lévy]\n\n```\ncode\n```\n",
		"content/references.bib":  "@book{lévy,\n  author = {Lévy, Paul},\n  title = {Processus},\n  year = 1948\n}\n",
		"content/en/strings.yaml": "references: Références\n",
	}
	build := func(t *testing.T, name, text func(string) string, extra ...string) map[string]string {
		dir := t.TempDir()
		for path, content := range clean {
			booktest.Save(t, dir, name(path), text(content))
		}
		for _, path := range extra {
			booktest.Save(t, dir, path, "$$ broken \xff")
		}
		return booktest.BuildDir(t, dir).Clean().Content
	}
	same := func(s string) string { return s }
	want := build(t, same, same)
	for variant, c := range map[string]struct {
		name, text func(string) string
		extra      []string
	}{
		"BOM":              {same, func(s string) string { return "\uFEFF" + s }, nil},
		"CRLF":             {same, strings.NewReplacer("\n", "\r\n").Replace, nil},
		"trailing spaces":  {same, strings.NewReplacer("}\n", "} \n", "s\n", "s \n").Replace, nil},
		"no final newline": {same, strings.TrimSpace, nil},
		"UTF-16":           {same, func(s string) string { return encode(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), s) }, nil},
		"decomposed":       {norm.NFD.String, norm.NFD.String, nil},
		"decomposed names": {norm.NFD.String, same, nil},
		".MD and .yml":     {strings.NewReplacer(".md", ".MD", ".yaml", ".yml").Replace, same, nil},
		"litter": {same, same, []string{
			"content/en/b.md~", "content/en/.#b.md", "content/en/#b.md#", "content/en/._b.md", "content/en/~$b.md",
			"content/en/b.md.bak", "content/en/.ipynb_checkpoints/b.md", "content/.DS_Store", "content/img/README.md",
		}},
	} {
		t.Run(variant, func(t *testing.T) {
			if !maps.Equal(build(t, c.name, c.text, c.extra...), want) {
				t.Error("the site differs from that of clean files")
			}
		})
	}
}

func TestUnreadableFilesAreErrorsThatNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		encode(simplifiedchinese.GBK, "ok\n\n布朗运动"):                            "a.md:3:1: error: this file's encoding is not UTF-8",
		encode(charmap.Windows1252, "Itô"):                                     "a.md:1:3: error: this file's encoding is not UTF-8",
		encode(unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM), "text"): "a.md:1:2: error: this file's encoding is not UTF-8",
		strings.Repeat("x", book.MaxTextBytes+1):                               "a.md:1:1: error: this file is larger than the limit of 4 MiB",
		"---\ntitle: A\n\nText.\n":                                             "a.md:1:1: error: this front matter is never closed",
		"---\ntitle: A: B\n---\n":                                              "a.md:2:",
	} {
		has(t, booktest.Lesson(t, "en", text).Log, want)
	}
}

func TestNothingOutsideTheBookIsPublished(t *testing.T) {
	dir := booktest.Write(t, `
-- secret.md --
classified
-- private/key.svg --
<svg>classified</svg>
-- content/shared/text.md --
Shared text.
-- content/shared/unlinked.txt --
classified
-- content/en/a.md --
[One](../../secret.md) [two](../art/key.svg) [three](../../private/key.svg)

![](../key.svg)
`)
	for link, target := range map[string]string{
		"content/en/b.md": "../../secret.md", "content/en/c.md": "../shared/text.md", "content/shared/loop": "..",
		"content/art": "../private", "content/key.svg": filepath.Join(dir, "private/key.svg"),
	} {
		if err := os.Symlink(target, filepath.Join(dir, link)); err != nil {
			t.Skip(err)
		}
	}
	site := booktest.BuildDir(t, dir)
	has(t, site.Log, "b.md:1:1: error: this is a link that leads outside the book")
	if n := strings.Count(site.Log, "a.md:"); n != 4 {
		t.Errorf("%d of a.md's 4 addresses were refused:\n%s", n, site.Log)
	}
	has(t, site.Article("en/c.html"), "Shared text.")
	for _, content := range site.Content {
		lacks(t, content, "classified")
	}
}

func TestLessonOrder(t *testing.T) {
	var numbered strings.Builder
	for _, name := range []string{"10", "2", "part 1/b", "part 1/A", "02-b"} {
		numbered.WriteString("-- content/en/" + name + ".md --\n$$x$$ {#eq-" + strings.NewReplacer(" ", "", "/", "").Replace(name) + "}\n")
	}
	lessons := numbered.String() + "-- content/en/index.md --\n[-@eq-2] [-@eq-02-b] [-@eq-10] [-@eq-part1A] [-@eq-part1b]\n"
	lessons += "-- content/en/exam.md --\n---\ndraft: true\n---\n-- content/fr/exam.md --\nThe answers.\n"
	for config, want := range map[string]string{
		"":               "(1.1)(2.1)(3.1)(4.1)(5.1)",
		"number-from: 0": "(0.1)(1.1)(2.1)(3.1)(4.1)",
		"lessons: [10.md, exam, part 1/b, 2, 02-b, part 1/A]": "(3.1)(4.1)(1.1)(5.1)(2.1)",
	} {
		site := booktest.Build(t, "-- content/book.yaml --\n"+config+"\n"+lessons)
		if got := strings.Join(regexp.MustCompile(`\(\d\.\d\)`).FindAllString(site.Article("en/index.html"), -1), ""); got != want {
			t.Errorf("with %q the numbers are %s, want %s", config, got, want)
		}
		lacks(t, strings.Join(strings.Fields(site.File("fr/index.html")), " "), "exam")
	}
}

func TestFaultsInTheSettings(t *testing.T) {
	for config, want := range map[string][]string{
		"titel: A":                       {"book.yaml:1:1: error: unknown key `titel`", "did you mean `title`?"},
		"base_url: x":                    {"did you mean `base-url`?"},
		"base-url: example.org":          {"book.yaml:1:11: error: the base URL"},
		"title：书":                        {"error: expected `key: value`", "ASCII colon"},
		"languages: [en, Chinese!]":      {"book.yaml:1:17: error: `Chinese!` is not a language tag"},
		"languages: [en, zh, zh_CN]":     {"zh-Hans is listed twice"},
		"languages: [zh]":                {"warning: the lessons in content/en are not built"},
		"lessons: [intor]":               {"error: there is no lesson `intor`", "did you mean `intro`?", "warning: this lesson is not in the `lessons`"},
		"limits: {work: lots}":           {"book.yaml:1:16: error: expected a whole number"},
		"macros:\n  \\f: \\frac{ #1}{2}": {"book.yaml:2:14: error: YAML reads this `#`"},
		"blocks: {axiom: {like: lema}}":  {"did you mean `lemma`?"},
		"blocks: {axiom: {prefix: eq}}":  {"the prefix `eq` belongs to equation"},
	} {
		has(t, booktest.Build(t, "-- content/book.yaml --\n"+config+"\n-- content/en/intro.md --\nText.\n").Log, want...)
	}
}

func TestMalformedSettingsAreTheOnlyError(t *testing.T) {
	site := booktest.Build(t, "-- content/book.yaml --\ntitle: A: B\nmacros: {\\E: E}\n-- content/en/a.md --\n$\\E$\n")
	has(t, site.Log, "book.yaml:1:")
	lacks(t, site.Log, "a.md")
}

func TestMisplacedFilesArePointedOut(t *testing.T) {
	for name, want := range map[string]string{
		"book.yaml":               "move it into content/",
		"content/en/terms.yaml":   "one content/terms.yaml serves every language",
		"content/theme/style.css": "move theme/ out of content/",
		"content/cn/a.md":         "`cn` is not a language tag",
	} {
		has(t, booktest.Build(t, "-- content/en/a.md --\nText.\n-- "+name+" --\n").Log, name+":1:1: warning", want)
	}
}

func TestARunawayLinePrintsLittle(t *testing.T) {
	site := booktest.Lesson(t, "en", strings.Repeat("@eq-x ", 5000)+"\n@eq-y\n")
	if len(site.Faults) != 51 || len(site.Log) > 20_000 {
		t.Errorf("%d diagnostics in %d bytes", len(site.Faults), len(site.Log))
	}
}
