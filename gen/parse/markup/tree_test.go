package markup_test

import (
	"encoding/xml"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"simbook/gen/base/diag"
	"simbook/gen/base/dom"
	"simbook/gen/parse/markup"
)

func TestNodesKnowTheirSource(t *testing.T) {
	blocks := []string{
		"## A {#sec-a}", "One *two* **[b](#top)** `c` $x$, @sec-a\nand<br>![d](e.png) 中.", "::: theorem\n> Quoted\n> twice.\n:::", "- a\n- b\n\n  c",
		"$$\ny\n$$ {#eq-y}", "```go\nz\n```", "| a | b |\n|---|---|\n| c | d |\n\n: Caption", "---", "Term\n: Meaning", "<div>\n$w$\n</div>",
	}
	file := &diag.File{Text: []byte("skipped\n" + strings.Join(blocks, "\n\n") + "\n")}
	content := markup.Parse(file, len("skipped\n"), markup.Options{}).Content
	source := func(node markup.Node) string {
		return string(file.Text[node.Where().Start.Offset:node.Where().End.Offset])
	}
	var got, inner []string
	for _, node := range content {
		got = append(got, source(node))
	}
	if !slices.Equal(got, blocks) {
		t.Errorf("got %q", got)
	}
	content.Walk(func(node markup.Node) bool {
		inner = append(inner, strings.TrimPrefix(fmt.Sprintf("%T %s", node, source(node)), "*markup."))
		return true
	})
	for _, want := range []string{
		"Styled *two*", "Styled **[b](#top)**", "Link [b](#top)", "Code `c`", "Formula $x$", "MathRun $x$,", "Mention @sec-a", "RawTag <br>",
		"Picture ![d](e.png)", "Text  中.", "Quote > Quoted\n> twice.", "ListItem - b\n\n  c", "Cell d", "Formula $w$",
	} {
		if !slices.Contains(inner, want) {
			t.Errorf("no %q among %q", want, inner)
		}
	}
}

func TestAnyLessonHasSoundRangesAndWellFormedXHTML(t *testing.T) {
	pieces := slices.Concat(marks, []string{"<li>", "<svg a:b=1>", "<script>", "<p x x>", "&nbsp;", "\x01", "[a]{.hidden}", "<i hidden>", "</i>", "\n## a {.hidden}\n"})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 30).Draw(t, "pieces"), "") + "\n"
		document, body := renderTree(text, rapid.Bool().Draw(t, "trust"))
		document.Content.Walk(func(node markup.Node) bool {
			if r := node.Where(); r.Start.File == nil || r.Start.Offset > r.End.Offset || r.End.Offset > len(text) {
				t.Fatalf("%T has the range %d to %d in %q", node, r.Start.Offset, r.End.Offset, text)
			}
			return true
		})
		xhtml := dom.XHTML(dom.New("article").Add(body))
		if err := xml.Unmarshal([]byte(xhtml), new(struct{})); err != nil {
			t.Fatalf("%v in %s", err, xhtml)
		}
	})
}
