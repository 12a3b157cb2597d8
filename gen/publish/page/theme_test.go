package page_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"simbook/gen/base/diag"
	"simbook/gen/publish/page"
)

func themed(t *testing.T, files map[string]string) (*page.Site, diag.List) {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	theme, problems, err := page.LoadTheme(folder, "book/theme")
	if err != nil {
		t.Fatal(err)
	}
	site := bilingual(t, lesson("a", "text"))
	site.Theme = theme
	return site, problems
}

func describe(d diag.Diagnostic) string {
	line, _ := d.Pos.LineColumn()
	return fmt.Sprintf("%s:%d: %s: %s; %s", d.Pos.File.Path, line, d.Severity, d.Message, d.Fix)
}

func TestTemplateFaultsAreLocated(t *testing.T) {
	for _, c := range []struct{ name, text, place, says string }{
		{"footer.html", "<p>\n{{if .Title}}\n{{.Title}\n", "footer.html:3: error", "bad character"},
		{"footer.html", "<p>\n\n{{.Titel}}", "footer.html:3: error", "Titel"},
		{"footer.html", "\n{{shout .Title}}", "footer.html:2: error", `"shout" not defined`},
		{"footer.html", "\n{{.Asset \"x.js\"}}", "footer.html:2: error", "no built-in asset"},
		{"footer.html", "\n{{template \"absent.html\" .}}", "footer.html:2: error", "absent.html"},
		{"footer.html", `<a href="x>`, "footer.html:1: error", "left open"},
		{"lesson.html", `<a href="x>`, "lesson.html:1: error", "left open"},
		{"footer.html", `{{template "footer.html" .}}`, "footer.html:1: error", "depth"},
		{"foter.html", "<p>", "foter.html:1: warning", "footer.html"},
	} {
		site, problems := themed(t, map[string]string{c.name: c.text})
		if len(problems) != 1 {
			t.Errorf("%q gives %d problems", c.text, len(problems))
			continue
		}
		if got := describe(problems[0]); !strings.HasPrefix(got, "book/theme/"+c.place) || !strings.Contains(got, c.says) {
			t.Errorf("%q gives %s", c.text, got)
		}
		if !strings.Contains(publish(t, site)["en/a.html"], `class="colophon"`) {
			t.Errorf("%q did not give way to the built-in template", c.text)
		}
	}
}

func TestAFaultOnOnePageIsLocatedToo(t *testing.T) {
	site, problems := themed(t, map[string]string{"footer.html": "\n{{if eq .Language.Tag \"zh-Hans\"}}{{.Absent}}{{end}}"})
	if len(problems) > 0 {
		t.Fatal(describe(problems[0]))
	}
	var all error
	for _, file := range site.Files() {
		_, err := file.Bytes()
		all = errors.Join(all, err)
	}
	var fault *page.TemplateError
	if !errors.As(all, &fault) || !strings.HasPrefix(describe(fault.Diagnostic), "book/theme/footer.html:2:") {
		t.Errorf("got %v", all)
	}
}

func TestABooksFilesAreNamedByTheirContent(t *testing.T) {
	stylesheet := func(font string) string {
		site, problems := themed(t, map[string]string{
			"style.css": "@font-face { src: url(fonts/a.woff2) }", "fonts/a.woff2": font,
			"footer.html": `{{template "mine.html" .}}`, "mine.html": "<p>{{.Book.Title}} by us</p>",
		})
		files := publish(t, site)
		sheets := attributes(files["en/a.html"], `rel="stylesheet"`, "href")
		folder := strings.TrimSuffix(strings.TrimPrefix(sheets[len(sheets)-1], "../"), "style.css")
		if files[folder+"fonts/a.woff2"] != font {
			t.Errorf("%s should hold the font", folder)
		}
		if len(problems) > 0 || !strings.Contains(files["en/a.html"], "<p>Book by us</p>") {
			t.Errorf("the book's own partial is not used: %v", problems)
		}
		return folder
	}
	if stylesheet("one") == stylesheet("two") {
		t.Error("a new font kept the old address")
	}
}

func TestAnEmptyTemplateRemovesItsPart(t *testing.T) {
	site, problems := themed(t, map[string]string{"cover.html": "\n"})
	if front := publish(t, site)["en/index.html"]; len(problems) > 0 || strings.Contains(front, "cover-picture") {
		t.Errorf("with %v the front page is\n%s", problems, front)
	}
}

func TestATemplateMayApplyFunctionsToALesson(t *testing.T) {
	site, problems := themed(t, map[string]string{"article.html": `<p title="{{.Article.HTML}}">{{len .Article.HTML}} {{printf "%s" .Article.HTML}}</p>`})
	want := "<p title=\"a\ntext\">15 &lt;h1&gt;a&lt;/h1&gt;\ntext</p>"
	if got := publish(t, site)["en/a.html"]; len(problems) > 0 || !strings.Contains(got, want) {
		t.Errorf("with %v the page is\n%s", problems, got)
	}
}
