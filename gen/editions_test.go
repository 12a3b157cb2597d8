package gen_test

import (
	"fmt"
	"strings"
	"testing"

	"simbook/internal/booktest"
)

var has, lacks = booktest.Has, booktest.Lacks

const threeEditions = `
-- content/book.yaml --
title: {en: Noise, zh-Hans: 噪声}
languages: [en, zh_CN, zh-TW]
base-url: https://example.org/course
-- content/terms.yaml --
- en: variance
  zh-Hans: 方差
  zh-Hant: 變異數
  definition: {en: The mean of $(X-m)^2$., zh-Hans: 偏差平方的均值。}
- {en: covariance, zh-Hans: 协方差, zh-Hant: 共變異數}
- {zh-Hans: 噪声, zh-Hant: 雜訊}
-- content/en/1.md --
# One

## Spread

::: {#def-v}
The covariance of Variances, and the variance.
:::

::: proof
$$\text{variance} = 1$$ {#eq-v}
:::

![A diagram](../art/d.svg)

See [the next](2.md) and @eq-two.

~~~sim
id: walk
caption: A walk.
start: {x: 0}
step: {dx: dW}
plot:
  - {paths: x, label: Noise}
~~~
-- content/zh-Hans/1.md --
# 第一课

## 扩散

::: {#def-v}
协方差与“方差”，函数的参数，` + "`变量`" + `，[回到](#扩散)。
:::

::: proof
$$\text{方差} = 1$$ {#eq-v}
:::

![示意图](../art/d.svg)

见[下一课](2.md)和@eq-two。

~~~sim
id: walk
caption: 随机游走。
text: {Noise: 噪声}
~~~
-- content/en/2.md --
# Two

$$y$$ {#eq-two}
-- content/en/3.md --
# Three
-- content/zh-Hans/3.md --
# 简体的第三课
-- content/zh-Hant/3.md --
# 另寫的方差
-- content/art/d.svg --
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><text>time</text></svg>
-- content/art/d.zh-Hans.svg --
<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><text>时间</text></svg>
`

func TestThreeEditionsFromTwoWrittenOnes(t *testing.T) {
	site := booktest.Build(t, threeEditions).Clean()

	t.Run("Traditional is derived", func(t *testing.T) {
		has(t, site.File("zh-Hant/1.html"), `lang="zh-Hant"`, "雜訊</title>")
		article := site.Article("zh-Hant/1.html")
		has(t, article, "定義 1.1", "證明", "圖 1.", "共變異數與「", "函數的參數", "<mtext>變異數</mtext>", "示意圖", "時間", "雜訊", "<code>变量</code>", `id="扩散"`)
		lacks(t, article, "定义", "证明", "“")
	})
	t.Run("a written Traditional file wins", func(t *testing.T) {
		has(t, site.Article("zh-Hant/3.html"), "另寫的方差")
	})
	t.Run("a missing translation shows the source", func(t *testing.T) {
		has(t, site.Article("zh-Hans/1.html"), `href="2.html"`, "(2.1)")
		has(t, site.File("zh-Hans/2.html"), `<article class="prose" lang="en"`, "本页尚未翻译", "Two")
	})
	t.Run("every version lists the same addresses", func(t *testing.T) {
		for _, tag := range []string{"en", "zh-Hans", "zh-Hant"} {
			for hreflang, folder := range map[string]string{"en": "en", "zh-Hans": "zh-Hans", "zh-Hant": "zh-Hant", "x-default": "en"} {
				has(t, site.File(tag+"/1.html"), fmt.Sprintf(`hreflang="%s" href="https://example.org/course/%s/1.html"`, hreflang, folder))
			}
		}
	})
	t.Run("a sim's data is published once", func(t *testing.T) {
		n := 0
		for path := range site.Content {
			if strings.HasPrefix(path, "assets/sims/") {
				n++
			}
		}
		if n != 1 {
			t.Errorf("%d data files", n)
		}
	})
	t.Run("a term's first use is linked", func(t *testing.T) {
		const link = `<a class="term" href="glossary.html#term-variance" data-preview="term-variance">`
		has(t, site.Article("en/1.html"), "The covariance of "+link+"Variances</a>, and the variance.")
		has(t, site.File("zh-Hant/1.html"), link+"變異數</a>", `<strong>變異數</strong> <span lang="en">variance</span>`, "偏差平方的均值")
		has(t, site.File("zh-Hans/glossary.html"), `id="term-variance"`, "variance", "方差", "變異數", "covariance")
		lacks(t, site.File("en/glossary.html"), "雜訊")
	})
	t.Run("coverage", func(t *testing.T) {
		has(t, fmt.Sprint(site.Coverage), "en: 3 of 3 lessons (100%)", "zh-Hans: 2 of 3 lessons (66%); missing: 2", "zh-Hant: 2 of 3 lessons (66%), 1 derived")
	})
}

func TestATraditionalBookDerivesSimplified(t *testing.T) {
	site := booktest.Build(t, `
-- content/book.yaml --
title: 機率論
languages: [zh-Hant, zh-Hans]
-- content/terms.yaml --
- {zh-Hans: 概率, zh-Hant: 機率}
-- content/zh-TW/a.md --
這裡的「機率」。
`).Clean()
	has(t, site.File("zh-TW/a.html"), `lang="zh-Hant"`)
	has(t, site.File("zh-Hans/a.html"), "这里的“概率”。", "概率论")
}

func TestALanguageWithoutStringsBuildsAndSaysWhatToAdd(t *testing.T) {
	const book = `
-- content/en/a.md --
::: {#thm-a}
:::
-- content/ar/a.md --
::: {#thm-a}
:::
`
	site := booktest.Build(t, book)
	has(t, site.Log, "warning: the ar edition shows", "content/ar/strings.yaml", "theorem: 'Theorem'")
	has(t, site.File("ar/a.html"), `dir="rtl"`, "Theorem 1")

	_, lines, _ := strings.Cut(site.Log, "strings.yaml:\n")
	site = booktest.Build(t, book+"-- content/ar/strings.yaml --\n"+strings.Replace(lines, "'Theorem'", "مبرهنة", 1)).Clean()
	has(t, site.Article("ar/a.html"), "مبرهنة 1")
}

func TestABookOverridesWordsAndAddsKinds(t *testing.T) {
	site := booktest.Build(t, `
-- content/book.yaml --
languages: [zh-Hans, zh-Hant, en]
blocks:
  axiom: {name: {en: Postulate, zh-Hans: 公设}, prefix: ax, counter: theorem}
  claim: {counter: none}
-- content/zh-Hans/strings.yaml --
proof: 论证
-- content/zh-Hans/a.md --
::: {#thm-a}
:::
::: {#ax-b}
:::
::: claim
:::
::: proof
:::
-- content/en/b.md --
::: {#ax-c}
:::
::: claim
:::
`).Clean()
	has(t, site.Article("zh-Hans/a.html"), "定理 1.1", "公设 1.2", "论证")
	has(t, site.Article("zh-Hant/a.html"), "公設 1.2", "論證")
	has(t, site.Article("en/b.html"), "Postulate 2.1", "Claim<")
}

func TestParity(t *testing.T) {
	const source = "## A\n\n$$a = 1,$$\n\n$$b = 2$$ {#eq-b}\n\n## B\n\n$$c = \\text{three}$$\n\n$$d = 4$$ {#eq-d}\n\n::: exercise\nDo.\n:::\n"
	for name, c := range map[string]struct {
		old, new string
		want     []string
	}{
		"words and spacing are free": {"c = \\text{three}", "c=\\text{三}。", nil},
		"typeface is free":           {"a = 1,", "\\mathrm a = 1", nil},
		"changed":                    {"a = 1", "a = 7", []string{"zh-Hans/a.md:3:3: warning: this formula differs", "en/a.md:3", "source: a = 1,", "here:   a = 7,"}},
		"changed under its label":    {"b = 2", "\\int x", []string{"a.md:5:3: warning: this formula differs"}},
		"missing":                    {"$$c = \\text{three}$$", "", []string{"a.md:5:13: warning: the translation lacks a displayed formula", "en/a.md:9: c ="}},
		"missing with its label":     {"$$b = 2$$ {#eq-b}", "", []string{"a.md:3:3: warning: the translation lacks a displayed formula"}},
		"added":                      {"## B", "$$z$$\n\n## B", []string{"a.md:7:3: warning: the source does not have this formula"}},
		"renamed label":              {"eq-b", "eq-乙", []string{"the source has no `eq-乙`", "the source has `eq-b` here"}},
		"missing section":            {"## B", "", []string{"the sections differ", "1 here and 2 there", "## B"}},
		"deeper section":             {"## B", "### B", []string{"a.md:7:", "the sections differ"}},
		"missing exercise":           {"::: exercise\nDo.\n:::", "", []string{"the exercises differ"}},
	} {
		t.Run(name, func(t *testing.T) {
			site := booktest.Build(t, "-- content/en/a.md --\n"+source+"-- content/zh-Hans/a.md --\n"+strings.Replace(source, c.old, c.new, 1))
			if has(t, site.Log, c.want...); len(site.Faults) != min(1, len(c.want)) {
				t.Errorf("%d diagnostics:\n%s", len(site.Faults), site.Log)
			}
			has(t, site.Article("zh-Hans/a.html"), "(2)")
		})
	}
}

func TestATermMatchesEitherApostrophe(t *testing.T) {
	for _, typed := range []string{"Bayes' rule", "Bayes’ rule"} {
		site := booktest.Build(t, "-- content/terms.yaml --\n- {en: Bayes’ rule, definition: Inverts.}\n-- content/en/a.md --\nBy "+typed+".\n")
		has(t, site.Clean().Article("en/a.html"), `data-preview="term-bayes-rule"`)
	}
}
