package katex

import (
	"context"
	"errors"
	"html"
	"math/rand/v2"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"simbook/gen/base/dom"
	"simbook/gen/compute/cache"
	"simbook/gen/parse/tex"
)

var shared = New(nil, 2)

func display(source string, macros *tex.Macros) tex.Request {
	return tex.Request{Source: source, Display: true, Macros: macros}
}

func scanAll(requests ...tex.Request) (formulas []*tex.Formula) {
	for _, request := range requests {
		formulas = append(formulas, new(tex.Scan(request)))
	}
	return formulas
}

func after(macros *tex.Macros, source string) *tex.Macros {
	return new(tex.Scan(display(source, macros))).MacrosAfter()
}

func markup(r tex.Result, numbers []tex.Number, links []tex.Link) string {
	return dom.HTML(r.Node(numbers, links))
}

func typeset(t *testing.T, request tex.Request) tex.Result {
	t.Helper()
	results, err := shared.Typeset(t.Context(), scanAll(request))
	if err != nil {
		t.Fatal(err)
	}
	return results[0]
}

func bookMacros(t *testing.T, macros ...tex.Macro) *tex.Macros {
	t.Helper()
	scope, problems, err := shared.BookMacros(t.Context(), macros)
	if err != nil || problems != nil {
		t.Fatal(err, problems)
	}
	return scope
}

var (
	annotation = regexp.MustCompile(`(?s)<annotation[^>]*>(.*?)</annotation>`)
	mathML     = regexp.MustCompile(`(?s)<math.*</math>`)
	tags       = regexp.MustCompile(`<[^>]*>|[\x{200b}\x{2061}]`)
)

// look returns the markup of a display without the author's TeX, so that two spellings can be compared.
func look(t *testing.T, source string, macros *tex.Macros) string {
	t.Helper()
	result := typeset(t, display(source, macros))
	if result.Err != nil {
		t.Errorf("%s: %v", source, result.Err)
	}
	return annotation.ReplaceAllString(markup(result, nil, nil), "")
}

// visible returns the characters that some markup shows.
func visible(text string) string {
	return html.UnescapeString(tags.ReplaceAllString(mathML.ReplaceAllString(text, ""), ""))
}

func TestEqualsStockKaTeX(t *testing.T) {
	var requests []tex.Request
	for _, source := range []string{
		`x`, `a<b>c \& "d" 'e'`, `12.5 \times 10^{-3}`, `f''(x)_1^{}`, "a % note\n+ b", "a  +\n\tb\\ c\\\n d",
		`\verb|a % b| \verb*+c d+`, "é e\u0301 𝐀 x² ≠", `\sigma_{噪声} \text{方差 if $x$ -- odd~now}`,
		`\frac{\partial^2 u}{\partial x^2} \binom nk {a \over b}`, `\sqrt[3]{\mathbf{x}_t^\top \mathbf{x}_t}`,
		`\left\{ x \middle| \sum_{i=1}^n x_i \right\}`, `\color{red} a + \textcolor{#00f}{-b} \phantom{c} d`,
		`\hat{x}_t^2 \widehat{xy} \vec v \underbrace{a+b}_{n} \overline z`, `\operatorname*{arg\,max}_\theta \log p`,
		`\begin{pmatrix} 1 & 0 \\[2pt] \hline 0 & 1 \end{pmatrix} \dots \cdots,`, `\Large a \tiny b^c \mathbb{R} \boldsymbol\mu`,
		`\def\sq#1{#1^2} \let\y=x \sq\y \noexpand\alpha`, `a \xrightarrow{f} \boxed{b} \cancel c \kern1em \mkern 2mu`,
		`-a + (-b) = +c \\ -d \quad \not= \, e`, `\mathrm{d}x \mathit{diff} \sin x \bmod 2`,
		`\def x{y+} \mathbf{x} \hat{z}`, `\let\alpha\beta \alpha \futurelet\a\hat x\a`, `\alpha x`, `\expandafter\hat\noexpand\dots`,
		`\ce{\alpha B + 2H2O} \pu{3 m/s}`, `\def\w{\ce{\alpha B}} \w a\tripledash b`,
	} {
		requests = append(requests, tex.Request{Source: source}, tex.Request{Source: source, Display: true})
	}
	sameAsStock(t, requests)
}

// Formulas drawn from few pieces repeat them in many surroundings, as the engine's copies of symbols must allow.
func TestRandomFormulasEqualStockKaTeX(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	leaves := strings.Fields(`x f 1 2 . - + = , ( \alpha \sum \, \not= \dots 中 x' 1^2 x_1 \char45 \hat{f} \frac{1}{x} \mathbf{x} ) \kern1em`)
	forms := strings.Fields(`@@ @@@ @+@ \color{blue}@ {@}^{@} {@}_{@} x^{@}_{@} \hat{x}^{@} \hat{@} \bar{@}_1 \mathbf{@} \mathrm{@}
		\boldsymbol{@} \frac{@}{@} \tfrac{@}{@} \binom{@}{@} \sqrt{@} \operatorname{@} \mathop{@} \mathbin{@} \smash{@}
		\smash[b]{@} \phantom{@} \textcolor{red}{@} {\large{}@} {\scriptstyle{}@} \left(@\right) \text{-$@$}
		\overset{@}{@} \underbrace{@}_{@} \mathllap{@} \begingroup{}@\endgroup \begin{matrix}@&@\end{matrix}`)
	var draw func(depth int) string
	draw = func(depth int) string {
		if depth == 0 || random.IntN(4) == 0 {
			return " " + leaves[random.IntN(len(leaves))] + " "
		}
		parts := strings.Split(forms[random.IntN(len(forms))], "@")
		for i := range parts[1:] {
			parts[i] += draw(depth - 1)
		}
		return strings.Join(parts, "") + " "
	}
	requests := make([]tex.Request, 300)
	for i := range requests {
		requests[i] = tex.Request{Source: draw(2) + draw(3), Display: i%2 == 0}
	}
	sameAsStock(t, requests)
}

func TestLaTeXThatKaTeXLacks(t *testing.T) {
	for source, same := range map[string]string{
		`\mbox{if $x$}`:                                     `\text{if $x$}`,
		`\begin{equation} a = b \end{equation}`:             `a = b`,
		`\begin{displaymath} a = b \end{displaymath}`:       `a = b`,
		`\begin{align} a &= b \\* c &= d \end{align}`:       `\begin{align*} a &= b \\ c &= d \end{align*}`,
		`\begin{flalign} a &= b \notag \end{flalign}`:       `\begin{align*} a &= b \end{align*}`,
		`\begin{gather} a \\ b \end{gather}`:                `\begin{gather*} a \\ b \end{gather*}`,
		`\begin{alignat}{1} a &= b \end{alignat}`:           `\begin{alignat*}{1} a &= b \end{alignat*}`,
		`\begin{aligned}[t] a &= b \end{aligned}`:           `\begin{aligned} a &= b \end{aligned}`,
		`\eqalign{a &= b \cr c &= d}`:                       `\begin{aligned} a &= b \\ c &= d \end{aligned}`,
		`\class{wide red}{a} \class{other}{b}`:              `\textcolor{red}{a} {b}`,
		`\style{color: blue}{a} \cssId{x}{b}`:               `\textcolor{blue}{a} {b}`,
		`\bbox[5px, border: 1px solid]{a} \bbox[yellow]{b}`: `\boxed{a} {b}`,
		`\enclose{updiagonalstrike}[mathcolor=red]{a}`:      `\cancel{a}`,
		`\root n+1 \of x \buildrel a \over =`:               `\sqrt[n+1]{x} \stackrel{a}{=}`,
		`\unicode{x2a} \unicode{42}`:                        `\char"2A \char"2A`,
		`\pmatrix{1 & 2}`:                                   `\begin{pmatrix} 1 & 2 \end{pmatrix}`,
		`\require{cancel} a \displaybreak[0] \qedhere`:      `a`,
		`\ensuremath{a} \vspace*{1em} \mathds{R}`:           `a \mathbb{R}`,
		`\text{a\textsuperscript{b} \ensuremath{c}}`:        `\text{a$^{\text{b}}$ ${c}$}`,
	} {
		if look(t, source, nil) != look(t, same, nil) {
			t.Errorf("%s does not look like %s", source, same)
		}
	}
	for source, want := range map[string]string{
		`\begin{eqnarray} a &=& b \\ c &<& d \end{eqnarray}`: "a=bc<d",
		`\begin{multline} a \\ +b \end{multline}`:            "a+b",
		// mhchem sets a subscript on an invisible X.
		`\ce{H2O}`:    "HX2O",
		`\mathbbm{1}`: "1l",
	} {
		if got := visible(look(t, source, nil)); got != want {
			t.Errorf("%s shows %q, want %q", source, got, want)
		}
	}
	if result := typeset(t, tex.Request{Source: `\begin{align} a &= b \end{align}`}); result.Err != nil {
		t.Errorf("inline align: %v", result.Err)
	}
}

func TestAnnotationIsTheAuthorsTeXOnce(t *testing.T) {
	source := "\\begin{align} a &< \\eqref{x} \\label{y} \\\\ % \"why\"\n\\text{中} \\tag{T} \\end{align}"
	found := annotation.FindAllStringSubmatch(markup(typeset(t, display(source, nil)), nil, nil), -1)
	if len(found) != 1 || html.UnescapeString(found[0][1]) != source {
		t.Errorf("annotations: %q", found)
	}
}

func TestOnlyAnUnbreakableInlineFormulaScrolls(t *testing.T) {
	sum := strings.Repeat("x+", 20) + "x"
	for source, want := range map[string]bool{sum: false, "{" + sum + "}": true, `\text{` + strings.Repeat("字", 14) + "}": true} {
		if got := strings.Contains(markup(typeset(t, tex.Request{Source: source}), nil, nil), `"math wide" tabindex="0"`); got != want {
			t.Errorf("%s: scrolls is %v", source, got)
		}
	}
}

func TestCacheNeedsNoEngine(t *testing.T) {
	store := cache.New()
	scope := after(nil, `\def\a{1} \def\b{2}`)
	requests := []tex.Request{{Source: `\a`, Macros: scope}, {Source: `\alpah`, Macros: scope}}
	first := New(store, 1)
	defer first.Close()
	cold, err := first.Typeset(t.Context(), scanAll(requests...))
	if err != nil {
		t.Fatal(err)
	}

	// Without engines, any miss would panic. An edit to a macro that is not used is no miss.
	requests[0].Macros = after(scope, `\def\b{3}`)
	warm, err := (&Typesetter{store: store, jobs: 1}).Typeset(t.Context(), scanAll(requests...))
	if err != nil || markup(warm[0], nil, nil) != markup(cold[0], nil, nil) || !reflect.DeepEqual(warm[1].Err, cold[1].Err) {
		t.Errorf("warm results differ: %v", err)
	}

	edited, err := first.Typeset(t.Context(), scanAll(tex.Request{Source: `\a`, Macros: after(scope, `\def\a{4}`)}))
	if err != nil || visible(markup(edited[0], nil, nil)) != "4" {
		t.Errorf("an edited macro gave a stale result: %v", err)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := shared.Typeset(ctx, scanAll(tex.Request{Source: "x"})); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestSkeleton(t *testing.T) {
	for _, c := range []struct {
		a, b string
		same bool
	}{
		{`a\,b \quad\text{for all $x$}. \label{e}`, `a b \text{对所有 $x$ 成立}。`, true},
		{`\begin{cases} 1, & \text{if {so}}, \\ 0 \end{cases}`, `\begin{cases} 1，& \mbox{若} \\ 0. \end{cases}`, true},
		{`x_{\text{noise}}`, `x_{噪声}`, true},
		{`\text{if $x$}`, `\text{若 $y$}`, false},
		{`\alpha b`, `\alphab`, false},
		{`\text{a} x^2`, `\text{a} x^3`, false},
		{`1.5`, `15`, false},
		{`x_{t}^{\alpha}`, `x_t^\alpha`, true},
		{`x^{12}`, `x^12`, false},
	} {
		if got := tex.Skeleton(c.a) == tex.Skeleton(c.b); got != c.same {
			t.Errorf("%q against %q", tex.Skeleton(c.a), tex.Skeleton(c.b))
		}
	}
}

// The characters are those of Unicode's Mathematical Alphanumeric Symbols and Letterlike Symbols.
func TestAlphabetsHaveSmallLettersAndDigits(t *testing.T) {
	for source, want := range map[string]string{
		`\mathbb{1}_A`: "<mi>𝟙</mi>", `\mathbbm 1`: "<mi>𝟙</mi>", `\mathbb{1_A}`: "<mi>𝟙</mi>", `\mathds{0}`: ">𝟘</span>", `x_\Bbb{z}`: ">𝕫</span>",
		`\mathbb{k}`: `class="mord mathbb">k<`, `\mathcal{l}`: ">𝓁</span>", `\mathscr{g}`: ">ℊ</span>", `\mathbb{R^n}`: `mathnormal mtight">n<`,
	} {
		if got := look(t, source, nil); !strings.Contains(got, want) {
			t.Errorf("%s has no %s: %s", source, want, got)
		}
	}
}
