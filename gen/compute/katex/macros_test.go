package katex

import (
	"fmt"
	"strings"
	"testing"

	"simbook/gen/base/diag"
	"simbook/gen/parse/tex"
)

func TestDefinitionsLastForTheLesson(t *testing.T) {
	book := bookMacros(t, tex.Macro{Name: "E", Body: `\mathbb{E}`}, tex.Macro{Name: `\pair`, Body: `(#1, #2) % a comment`})
	for _, c := range []struct{ earlier, source, same string }{
		{``, `\E \pair ab`, `\mathbb{E} (a, b)`},
		{`\newcommand{\R}{R}`, `\R`, `R`},
		{`\renewcommand\E{e} \renewcommand*{\fresh}{f}`, `\E\fresh`, `ef`},
		{`\providecommand{\E}{e} \providecommand{\pi}{p} \providecommand{\q}{q}`, `\E\pi\q`, `\mathbb{E}\pi q`},
		{`\newcommand{\n}[2][2]{|#2|_{#1}}`, `\n{x} \n[\infty]{y}`, `|x|_{2} |y|_{\infty}`},
		{`\newcommand{\n}[1][]{a#1}`, `\n \n[b]`, `a ab`},
		{`\def\d#1/#2.{\frac{#1}{#2}}`, `\d a/b.`, `\frac{a}{b}`},
		{`\DeclareMathOperator{\tr}{tr}`, `\tr_a A`, `\operatorname{tr}_a A`},
		{`\DeclareMathOperator*{\argmin}{argmin}`, `\argmin_x`, `\operatorname*{argmin}_x`},
		{`\DeclarePairedDelimiter\abs{\lvert}{\rvert}`, `\abs*{x} \abs{y}`, `\left\lvert x\right\rvert \mathopen{\lvert}y\mathclose{\rvert}`},
		{`\def\a{\b} \def\b{1} \def\b{2}`, `\a`, `2`},
		{`\def\b{1} \let\a=\b \edef\c{\b} \def\b{2}`, `\a\b\c`, `121`},
		{`\let\old\phi \let\phi\varphi \let\varphi\old`, `\phi\varphi`, `\varphi\phi`},
		{`\let\oldE\E \def\E{\oldE_0}`, `\E`, `\mathbb{E}_0`},
		{`\def\a{1} {\def\a{2} \gdef\b{3}}`, `\a\b`, `13`},
		{`\def\arraystretch{2}`, `\begin{matrix}a\\b\end{matrix}`, `\def\arraystretch{2} \begin{matrix}a\\b\end{matrix}`},
		{`\begin{aligned} \def\a{1} \a & \a \end{aligned}`, `\a`, `1`},
		{`\def\ba{\begin{align}} \def\ea{\end{align}}`, `\ba a &= b \ea`, `\begin{align*} a &= b \end{align*}`},
	} {
		if result := typeset(t, display(c.earlier, book)); result.Err != nil {
			t.Errorf("%s: %v", c.earlier, result.Err)
		}
		if look(t, c.source, after(book, c.earlier)) != look(t, c.same, nil) {
			t.Errorf("after %s, %s does not look like %s", c.earlier, c.source, c.same)
		}
	}
}

func TestDefinitionsDoNotLeak(t *testing.T) {
	typesetter := New(nil, 1)
	defer typesetter.Close()
	results, err := typesetter.Typeset(t.Context(), scanAll([]tex.Request{
		{Source: `\gdef\a{1} \global\let\pi\a \newcommand{\b}{2} \color{red} \tag{1}`, Display: true},
		{Source: `\a`}, {Source: `\b`}, {Source: `\left(\pi\right)`},
	}...))
	if err != nil || results[0].Err != nil || results[1].Err == nil || results[2].Err == nil {
		t.Fatal(err, results[0].Err, results[1].Err, results[2].Err)
	}
	if page := markup(results[3], nil, nil); visible(page) != "(π)" || strings.Contains(page, "red") {
		t.Error(page)
	}
}

func TestFormulaThatOnlyDefinesShowsNothing(t *testing.T) {
	source := "\\newcommand{\\a}[1][x]{#1} % why\n\\DeclareMathOperator*{\\b}{b} \\let\\c=\\a \\require{ams}"
	if result := typeset(t, display(source, nil)); !tex.Scan(display(source, nil)).Blank || result.Err != nil || markup(result, nil, nil) != "" {
		t.Error(result.Err, markup(result, nil, nil))
	}
	if tex.Scan(display(source+`\a`, nil)).Blank {
		t.Error("a formula that uses its macro is blank")
	}
}

func TestManyDefinitions(t *testing.T) {
	var scope *tex.Macros
	name := func(n int) string { return fmt.Sprintf(`\m%c%c`, 'a'+n/26, 'a'+n%26) }
	for n := range 300 {
		scope = after(scope, fmt.Sprintf(`\def%s{%d}`, name(n), n))
	}
	if got := visible(look(t, name(0)+name(150)+name(299), scope)); got != "0150299" {
		t.Error(got)
	}
	if after(scope, "x") != scope {
		t.Error("a formula without definitions changed the scope")
	}
}

func TestBadBookMacroIsReportedOnceWhereItIsDefined(t *testing.T) {
	for body, want := range map[string]string{
		`\mathbff{#1}`: "unknown command `\\mathbff`",
		`\frac{1}{2`:   "braces do not balance",
		`a}{`:          "braces do not balance",
		`a\`:           "lone backslash",
		"\beta":        "control character",
		`x^^2`:         "nothing follows",
		`\bad x`:       "without end",
		`\href{u}{x}`:  "not allowed",
	} {
		scope, problems, err := shared.BookMacros(t.Context(), []tex.Macro{
			{Name: "user", Body: `\bad{x}`, At: diag.Pos{Offset: 1}},
			{Name: "bad", Body: body, At: diag.Pos{Offset: 2}},
			{Name: "open", Body: `\left(`, At: diag.Pos{Offset: 3}},
			{Name: "env", Body: `\begin{#1}`, At: diag.Pos{Offset: 4}},
		})
		if err != nil || len(problems) != 1 || problems[0].Pos.Offset != 2 || !strings.Contains(problems[0].Message, want) {
			t.Errorf("%s: %v %v", body, err, problems)
		}
		look(t, `\user + \bad{y}`, scope)
	}
	if _, problems, _ := shared.BookMacros(t.Context(), []tex.Macro{{Name: "R2"}, {Name: ""}}); len(problems) != 2 {
		t.Errorf("bad names: %v", problems)
	}
}
