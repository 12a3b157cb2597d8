package katex

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"simbook/gen/parse/tex"
)

func TestRows(t *testing.T) {
	for _, c := range []struct{ source, rows, shown string }{
		{`a`, ``, ``},
		{`a \label{p}`, `p`, `(1)`},
		{`\label{p} a \label{ q }`, `p,q`, `(1)`},
		{`a \tag{OU}`, `=OU`, `(OU)`},
		{`a \label{p} \tag*{$\ast$}`, `p=$\ast$`, `∗`},
		{`a \tag 7`, `=7`, `(7)`},
		{"a % \\label{p}\n\\verb|\\tag{1}|", ``, ``},
		{`\begin{equation} a \end{equation}`, ``, ``},
		{`\begin{equation}\label{p} \begin{split} a \\ b \end{split} \end{equation}`, `p`, `(1)`},
		{`\begin{align} a \\ b \end{align}`, ``, ``},
		{`\begin{align} a \label{p} \\ b \notag \\ c \label{q} \end{align}`, `p q`, `(1)(2)`},
		{`\begin{align*} a \tag{A} \\ c \label{q} \\ \end{align*}.`, `=A q`, `(A)(2)`},
		{`\begin{align} \label{p} \begin{cases} a \\ b \label{q} \end{cases} \sum_{\substack{i\\j}} \label{r} \end{align}`, `p,q,r`, `(1)`},
		{`\begin{eqnarray} a &=& b \nonumber \\ &=& c \label{p} \end{eqnarray}`, `p`, `(1)`},
		{`\begin{subequations}\begin{gather} a \label{p} \\ b \label{q} \end{gather}\end{subequations}`, `p q`, `(1)(2)`},
		{`\begin{multline} a \\ b \label{p} \end{multline}`, `p`, `(1)`},
		{`\begin{aligned} a \\ b \label{p} \end{aligned}`, `p`, `(1)`},
		{`\begin{aligned} a \label{p} \\ b \tag{B} \end{aligned}`, `p =B`, `(1)(B)`},
		{`a &= b \label{p} \\ c &= d \label{q}`, `p q`, `(1)(2)`},
	} {
		var rows []string
		var numbers []tex.Number
		for i, row := range tex.Scan(display(c.source, nil)).Rows {
			var ids []string
			for _, label := range row.Labels {
				ids = append(ids, label.Text)
				if !strings.HasPrefix(c.source[label.Offset:], `\label`) {
					t.Errorf("%s: label at %d", c.source, label.Offset)
				}
			}
			rows = append(rows, strings.Join(ids, ",")+map[bool]string{true: "="}[row.Tagged]+row.Tag)
			numbers = append(numbers, tex.Number{Text: strconv.Itoa(i + 1), IDs: ids})
		}
		result := typeset(t, display(c.source, nil))
		page := markup(result, numbers, nil)
		formula, column, _ := strings.Cut(page, `<span class="math-number">`)
		if got := strings.Join(rows, " "); result.Err != nil || got != c.rows || visible(column) != c.shown {
			t.Errorf("%s: rows %q showing %q, error %v", c.source, got, visible(column), result.Err)
		}
		if strings.Contains(formula, `"eqn-num`) || strings.Contains(formula, "katex-tag") {
			t.Errorf("%s: a number is left in the scrolling box", c.source)
		}
		// The style sheet keeps such a column beside its rows on a phone.
		if len(numbers) > 1 && !strings.Contains(column, "katex-tag") {
			t.Errorf("%s: the numbers are not a column", c.source)
		}
		for _, number := range numbers {
			for _, id := range number.IDs {
				if strings.Count(page, ` id="`+id+`"`) != 1 {
					t.Errorf("%s: id %s is not there once", c.source, id)
				}
			}
		}
	}
}

func TestNumberForALabelAfterTheFormula(t *testing.T) {
	page := markup(typeset(t, display("a", nil)), []tex.Number{{Text: "<1>", IDs: []string{`e"`}}}, nil)
	if !strings.HasPrefix(page, `<span class="math display" id="e&quot;">`) || !strings.Contains(page, "(&lt;1&gt;)") {
		t.Error(page)
	}
}

func TestReferencesAreLinks(t *testing.T) {
	source := `a \overset{\eqref{p}}{=} b^\ref{q} \text{ by \eqref{p}!}`
	if got, want := tex.Scan(display(source, nil)).Refs, []tex.Name{{Text: "p", Offset: 11}, {Text: "q", Offset: 27}, {Text: "p", Offset: 45}}; !slices.Equal(got, want) {
		t.Errorf("references %v", got)
	}
	page := markup(typeset(t, tex.Request{Source: source}), nil, []tex.Link{{Text: "2.1", Href: "b.html#p", Preview: "k"}, {Text: "<", Href: "#q"}, {Text: "3"}})
	for _, want := range []string{
		`href="b.html#p" data-preview="k">(2.1)</a>`, `href="#q">&lt;</a>`, `<mtext>(2.1)</mtext>`, `>(3)<`,
	} {
		if !strings.Contains(page, want) {
			t.Errorf("no %s in %s", want, page)
		}
	}
	if strings.Contains(page, "<!") || strings.Count(page, "<a ") != 2 {
		t.Error(page)
	}
}
