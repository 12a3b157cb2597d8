package gen_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"simbook/internal/booktest"
)

func TestANumberSignIsKeptInEveryFieldOfWords(t *testing.T) {
	site := booktest.Build(t, `
-- content/book.yaml --
title: Notes #1
description: {en: Course #2, fr: Cours}
author: Group #3
number-from: 1 #0 is the preface
blocks:
  axiom: {name: Rule #4}
-- content/terms.yaml --
- en: term #5
  definition: Meaning #6
-- content/en/strings.yaml --
seed: Seed #7
-- content/en/a.md --
---
title: Problem set #8
description: About #9
---

::: axiom
The term #5.
:::

~~~sim
caption: Sample #10 of the walk
alt: Picture #11
paths: 5 #500 is slow
controls:
  c: {label: Choice #12, values: {a: Option #13, b: Other}}
values:
  label: 1 #2
  v:
    is: mean(W) #0 in theory
    label: Mean #14
    show: yes
x: Time #15
text:
  Path #0: Path #16
panels:
  - title: Panel #17
    y: {label: Height #18}
    plot:
      - {paths: W, label: Path #0}
  - - bars: {Bar #19: v}
      label: Bars #20
    - {mark: {y: 1}, label: Mark #21}
~~~
`).Clean()
	pages := site.File("en/index.html") + site.File("en/a.html")
	shown := regexp.MustCompile(`(?s)<pre.*?</pre>`).ReplaceAllString(pages, "") // without the sim's source
	for i, word := range strings.Fields("Notes Course Group Rule term Meaning Seed set About Sample Picture Choice Option Mean Time Path Panel Height Bar Bars Mark") {
		has(t, shown, fmt.Sprintf("%s #%d", word, i+1))
	}
}

func TestACommentThatMayBeWordsGetsAWarning(t *testing.T) {
	site := booktest.Build(t, `
-- content/book.yaml --
title: Notes # of mine
macros: {\E: E} # not words
-- content/en/a.md --
~~~sim
paths: 5 # few
values:
  v:
    is: mean(W)
    label: Mean # of jumps
y: # of atoms
plot:
  - paths: W
~~~
`)
	has(t, site.Log, "book.yaml:1:14: warning", "'Notes # of mine'", "a.md:6:17: warning", "'Mean # of jumps'", "a.md:7:4: warning", "'# of atoms'")
	if len(site.Faults) != 3 {
		t.Errorf("diagnostics:\n%s", site.Log)
	}
}

func TestSettingsAreYAML12(t *testing.T) {
	site := booktest.Build(t, "-- content/book.yaml --\n%YAML 1.2\n---\ntitle: Random\twalks\nauthor: {en: The probability\n  group}\n-- content/en/a.md --\n# A\n")
	page := strings.Join(strings.Fields(site.Clean().File("en/index.html")), " ")
	has(t, page, "<h1>Random walks</h1>", "The probability group")
}

func TestALessonThatIsMeantAsADraftIsNeverPublished(t *testing.T) {
	for head, isRead := range map[string]bool{
		"---\nog.image: a\ndraft: yes\n---":        true,
		"---\nDraft: true\n---":                    false,
		"---\ndraft:true\n---":                     false,
		"---\ndraft:\u00a0true\n---":               false,
		"---\n{title: A, draft: true}\n---":        false,
		"---\n标题: 甲\ndraft: true\n---":             false,
		"---\nlast changed: May\ndraft: true\n---": false,
		"---\ntitle: A: B\ndraft: true\n---":       false,
		"---\npublished: false\n---":               false,
		"----\ndraft: true\n----":                  false,
		"<!-- notice -->\n\n---\ndraft: true\n---": false,
		"+++\ntitle = 'A'\ndraft = true\n+++":      false,
	} {
		site := booktest.Build(t, "-- content/en/a.md --\n-- content/en/b.md --\n"+head+"\nThe answers.\n")
		if _, published := site.Content["en/b.html"]; published || site.Failed() == isRead {
			t.Errorf("%q: published is %v, with\n%s", head, published, site.Log)
		}
	}
	site := booktest.Lesson(t, "en", "---\ndraft: false\n---\n```\n---\ndraft: true\n---\n```\n")
	has(t, site.Clean().Article("en/a.html"), "draft: true")
}
