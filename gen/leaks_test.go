package gen_test

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"simbook/gen"
	"simbook/gen/compute/frames"
	"simbook/gen/parse/markup"
	"simbook/internal/booktest"
)

const ifTeacher = `.content-visible when-profile="teacher"`

var teachers = markup.Audience{Profiles: []string{"teacher"}}

func TestAnUnclearSpanNamesTheWayOutAndSparesOtherText(t *testing.T) {
	site := booktest.Lesson(t, "en", "Before [0, 1).\n\nOn [0, n + m) it holds. [SECRET]{.hidden}\n\nAfter.\n")
	keepsSecrets(t, site)
	booktest.Has(t, site.Log, "a.md:3:33: error: it is not clear which `[`", "`$[a, b)$`", "`&#91;`")
	booktest.Has(t, site.Article("en/a.html"), "Before", "After")
}

func TestPicturesKeepOnlyTheHiddenPartsThatTheyDraw(t *testing.T) {
	const svg = `<svg viewBox="0 0 9 9">
<g style="display:none"><text>SECRET</text><defs><symbol id="a"><text>Symbol</text></symbol><symbol id="b"><text>SECRET</text></symbol>
<linearGradient id="c"><stop offset="0.125"/></linearGradient></defs></g><path id="d" display="none" d="M1 2 3 4"/>
<use href="#a" fill="url(#c)"/><text><textPath href="#d">Shown</textPath></text></svg>
`
	site := booktest.Build(t, "-- content/en/a.md --\n"+svg+"-- content/en/b.md --\n![A](p.svg)\n-- content/en/p.svg --\n"+svg).Clean()
	keepsSecrets(t, site)
	for _, page := range []string{"en/a.html", "en/b.html"} {
		booktest.Has(t, site.Article(page), "Symbol", "0.125", "M1 2 3 4", "Shown")
	}

	site = booktest.Build(t, "-- content/en/a.md --\nSee [this](p.svg) and ![it](q.svg).\n\n![A](q.svg)\n-- content/en/p.svg --\n"+svg+
		"-- content/en/q.svg --\n<svg><text class=\"content-visible\" when-profile=\"teacher\">SECRET</text></svg>\n")
	keepsSecrets(t, site)
	booktest.Has(t, site.Log, "error: `p.svg` has hidden text", "q.svg:1:6: error: an SVG file cannot hold conditional content")

	site = booktest.Build(t, "-- content/en/a.md --\n![A](p.svg)\n-- content/en/p.svg --\n"+
		"<svg><style>g:hover text { display: block }</style><g><text display=\"none\">Tip</text></g></svg>\n")
	booktest.Has(t, site.Clean().Article("en/a.html"), "Tip")
}

func TestAQuestionGetsNoAnswerBoxWhereItsAnswerIsHidden(t *testing.T) {
	for rest, wantsBox := range map[string]bool{
		"::: {.answer IF}\nSECRET\n:::\n::::":                        false,
		"::: {IF}\n::: solution\nSECRET\n:::\n:::\n::::":             false,
		"[It is SECRET.]{IF}\n::::":                                  false,
		"::::\n\n::: {.solution IF}\nSECRET\n:::":                    false,
		"::: {.hint IF}\nSECRET\n:::\n::::":                          true,
		"[SECRET]{.content-visible when-format=pdf}\n::::":           true,
		"::::\n\nText.\n\n::: {.answer IF}\nSECRET\n:::":             true,
		"::::\n\n:::: {.exercise IF}\n::: answer\nSECRET\n:::\n::::": true,
	} {
		rest = strings.ReplaceAll(rest, "IF", ifTeacher)
		site := booktest.BuildDir(t, lessonOfEach(t, []string{":::: {.question answer=4242}\nHow many?\n\n" + rest, ":::: question\n- [ ] a\n- [x] b\n\n" + rest})).Clean()
		keepsSecrets(t, site)
		for i, marking := range []string{`data-answer="4242"`, "data-correct"} {
			article := site.Article(fmt.Sprintf("en/%d.html", i))
			if booktest.Has(t, article, marking); strings.Contains(article, "<details") != wantsBox {
				t.Errorf("want a box = %t for:\n%s", wantsBox, rest)
			}
		}
	}
}

func TestTheDataOfASimWithoutEchoQuotesNoSource(t *testing.T) {
	const sim = "time: {dt: 0.5}\nstart: {x: 0}\nstep: {dx: dW}\nvalues: {shown: mean(x), SECRET: {is: 424242, show: false}}\nplot: [{line: 31337 * t}]\n```\n"
	data := func(options string) (scripts string) {
		for path, content := range booktest.Lesson(t, "en", "```sim\n"+options+sim).Clean().Content {
			if strings.HasPrefix(path, "assets/sims/") {
				scripts += content
			}
		}
		return scripts
	}
	booktest.Has(t, data(""), "SECRET", "424242", "31337 * t")
	hidden := data("#| echo: false\n")
	booktest.Has(t, hidden, `"shown"`, `"layer 1"`)
	booktest.Lacks(t, hidden, "SECRET", "424242", "31337 * t")
	booktest.Has(t, booktest.Lesson(t, "en", "{{a.SECRET:6}}\n\n```sim\n#| echo: false\nid: a\n"+sim).Clean().Article("en/a.html"), "424242")
}

func TestALessonWhoseTitleIsHiddenIsLeftOut(t *testing.T) {
	dir := booktest.Write(t, strings.ReplaceAll(`-- content/en/a.md --
# Tasks

[See [these](SECRET.md).]{IF}
-- content/en/SECRET.md --
<!-- For teachers. -->

# Solutions {IF}

Text.
-- content/en/SECRET2.md --
---
title: SECRET
---
::: {IF}
# More
:::
-- content/en/two.md --
# SECRET {IF}

# For all
-- content/zh-Hans/SECRET.md --
# 解答 {IF}

正文。
`, "IF", ifTeacher))
	site := buildFor(t, dir, markup.Audience{}).Clean()
	keepsSecrets(t, site)
	for path := range site.Content {
		booktest.Lacks(t, path, "SECRET")
	}
	booktest.Has(t, site.File("en/two.html"), "For all")
	booktest.Has(t, buildFor(t, dir, teachers).Clean().File("zh-Hans/SECRET.html"), "解答")

	booktest.Save(t, dir, "content/en/b.md", "[Look](SECRET.md)\n")
	booktest.Has(t, booktest.BuildDir(t, dir).Log, "error: `SECRET.md` is not published, since its title is hidden")
}

func TestSimReportsTheFormulasThatBuildRefuses(t *testing.T) {
	const lesson = "$\\def\\own{1}$\n\n```sim\nid: a\ncaption: $\\own \\shared$\n" + smallSim + "```\n\n" +
		"```sim\nid: b\ncaption: $\\worse$\ntime: {dt: 0.5}\nstart: {x: 0}\nstep: {dx: dW}\nvalues:\n  v:\n    is: mean(x)\n    label: $\\bad{x}$\n```\n"
	dir := booktest.Write(t, "-- content/book.yaml --\nmacros:\n  shared: x\n-- content/en/a.md --\n"+lesson+"-- alone.md --\n"+lesson)
	run := func(file, id string) string {
		faults, err := gen.PrintSims(context.Background(), io.Discard, filepath.Join(dir, file), frames.Selection{ID: id}, markup.Audience{}, 1)
		if err != nil {
			t.Fatal(err)
		}
		return faults.String()
	}
	if got, want := run("content/en/a.md", ""), booktest.BuildDir(t, dir).Faults.String(); got != want {
		t.Errorf("sim says:\n%s\nbuild says:\n%s", got, want)
	}
	if got := run("content/en/a.md", "a"); got != "" {
		t.Errorf("a sound sim has faults:\n%s", got)
	}
	booktest.Has(t, run("alone.md", "b"), `\bad`, `\worse`)
}
