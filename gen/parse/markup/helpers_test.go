package markup_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"simbook/internal/booktest"
)

// page is a built lesson.
type page struct {
	html string // its article, with each formula as ⟨inline⟩ or ⟦display⟧
	log  string // its diagnostics
}

// buildEach makes a lesson of each text, all in one book, as starting the TeX engine is slow.
func buildEach(t *testing.T, texts []string) []page {
	t.Helper()
	dir := t.TempDir()
	for i, text := range texts {
		booktest.Save(t, dir, fmt.Sprintf("content/en/%d.md", i+1), text)
	}
	booktest.Save(t, dir, "content/en/x.png", "picture")
	site := booktest.BuildDir(t, dir)
	pages := make([]page, len(texts))
	for i := range pages {
		pages[i].html = strings.TrimPrefix(compact(t, site.Article(fmt.Sprintf("en/%d.html", i+1))), fmt.Sprintf("<h1>%d</h1>", i+1))
		for _, d := range site.Faults {
			if line, column := d.Pos.LineColumn(); strings.HasSuffix(d.Pos.File.Path, fmt.Sprintf("/%d.md", i+1)) {
				pages[i].log += fmt.Sprintf("%d:%d: %s: %s; %s\n", line, column, d.Severity, d.Message, d.Fix)
			}
		}
	}
	return pages
}

func parseHTML(t *testing.T, source string) *html.Node {
	t.Helper()
	root := &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div}
	nodes, err := html.ParseFragment(strings.NewReader(source), root)
	if err != nil {
		t.Fatal(err)
	}
	for _, node := range nodes {
		root.AppendChild(node)
	}
	return root
}

func attribute(node *html.Node, key string) string {
	for _, a := range node.Attr {
		if a.Key == key {
			return a.Val
		}
	}
	return ""
}

func hasClass(node *html.Node, class string) bool {
	return slices.Contains(strings.Fields(attribute(node, "class")), class)
}

func textOf(node *html.Node) string {
	var text strings.Builder
	for inner := range node.Descendants() {
		if inner.Type == html.TextNode {
			text.WriteString(inner.Data)
		}
	}
	return text.String()
}

func collapse(text string) string { return strings.Join(strings.Fields(text), " ") }

// compact reads an article as a browser would, and writes it on one line with formulas as their TeX.
func compact(t *testing.T, article string) string {
	t.Helper()
	var out strings.Builder
	var write func(*html.Node)
	write = func(parent *html.Node) {
		for node := range parent.ChildNodes() {
			switch {
			case node.Type == html.TextNode:
				out.WriteString(strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;").Replace(node.Data))
			case hasClass(node, "math") && !hasClass(node, "fault"):
				out.WriteString(formulaOf(node))
			case attribute(node, "class") == "math-run":
				write(node)
			default:
				out.WriteString("<" + node.Data)
				for _, a := range node.Attr {
					if a.Key != "data-preview" {
						fmt.Fprintf(&out, " %s=%q", a.Key, a.Val)
					}
				}
				out.WriteString(">")
				if write(node); !slices.Contains([]string{"br", "hr", "img", "input"}, node.Data) {
					out.WriteString("</" + node.Data + ">")
				}
			}
		}
	}
	write(parseHTML(t, article))
	return strings.NewReplacer(">\n<", "><", "\n", " ").Replace(strings.TrimSpace(out.String()))
}

func formulaOf(node *html.Node) string {
	for inner := range node.Descendants() {
		if tex := collapse(textOf(inner)); inner.Data == "annotation" && hasClass(node, "display") {
			return "⟦" + tex + "⟧"
		} else if inner.Data == "annotation" {
			return "⟨" + tex + "⟩"
		}
	}
	return "⟨no annotation⟩"
}

// example is Markdown, a part of the HTML that it gives, and a part of its one diagnostic, if any.
type example struct{ markdown, html, log string }

func check(t *testing.T, examples []example) {
	t.Helper()
	texts := make([]string, len(examples))
	for i, e := range examples {
		texts[i] = strings.ReplaceAll(e.markdown, "´", "`")
	}
	for i, got := range buildEach(t, texts) {
		// A lesson's own number stands as N.
		got.html = strings.NewReplacer(fmt.Sprintf(" %d.", i+1), " N.", fmt.Sprintf("(%d.", i+1), "(N.", fmt.Sprintf(`"%d.`, i+1), `"N.`, fmt.Sprintf(">%d.", i+1), ">N.").Replace(got.html)
		want := examples[i]
		want.html, want.log = strings.ReplaceAll(want.html, "´", "`"), strings.ReplaceAll(want.log, "´", "`")
		if !strings.Contains(got.html, want.html) || !strings.Contains(got.log, want.log) || strings.Count(got.log, "\n") != min(len(want.log), 1) {
			t.Errorf("%.300s\n got: %.2000s\n      %s\nwant: %s\n      %s", texts[i], got.html, got.log, want.html, want.log)
		}
	}
}
