package gen_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"simbook/internal/booktest"
)

func TestEachEditionHasANameOfItsOwn(t *testing.T) {
	site := booktest.Build(t, `
-- content/book.yaml --
languages: [en, en-GB, pt, pt-BR, sr, sr-Latn, sr-ME, zh-CN, zh-SG, zh-HK, zh-TW, de, de-1996]
-- content/en/a.md --
`)
	var names []string
	for _, match := range regexp.MustCompile(`<span class="label">(.*?)</span>`).FindAllStringSubmatch(site.File("index.html"), -1) {
		names = append(names, match[1])
	}
	want := []string{
		"English", "British English", "português", "português (Brasil)", "српски", "srpski", "srpski (Crna Gora)",
		"简体中文", "简体中文（新加坡）", "繁體中文（香港）", "繁體中文", "Deutsch (de)", "Deutsch (de-1996)",
	}
	if !slices.Equal(names, want) {
		t.Errorf("got %q", names)
	}
}

func TestAnUntranslatedPageDoesNotPoseAsATranslation(t *testing.T) {
	site := booktest.Build(t, `
-- content/book.yaml --
base-url: https://example.org/
languages: [en, pt, zh-Hans, zh-Hant]
-- content/en/a.md --
-- content/pt/a.md --
-- content/en/b.md --
-- content/zh-Hans/c.md --
`)
	alternate := regexp.MustCompile(`rel="alternate" hreflang="(.*?)" href="https://example.org/(.*?)/`)
	for file, want := range map[string]struct{ canonical, alternates string }{
		"pt/a.html":      {"pt/a.html", "en=en pt=pt x-default=en"},
		"en/b.html":      {"en/b.html", "en=en x-default=en"},
		"pt/b.html":      {"en/b.html", ""},
		"en/c.html":      {"zh-Hans/c.html", ""},
		"zh-Hant/c.html": {"zh-Hant/c.html", "zh-Hans=zh-Hans zh-Hant=zh-Hant x-default=zh-Hans"},
	} {
		has(t, site.File(file), `rel="canonical" href="https://example.org/`+want.canonical+`"`)
		var got []string
		for _, match := range alternate.FindAllStringSubmatch(site.File(file), -1) {
			got = append(got, match[1]+"="+match[2])
		}
		if strings.Join(got, " ") != want.alternates {
			t.Errorf("%s lists %q", file, got)
		}
		if listed := strings.Contains(site.File("sitemap.xml"), file); listed != (want.canonical == file) {
			t.Errorf("whether the sitemap lists %s: %v", file, listed)
		}
	}
}

func TestAnEditionThatDerivesAnyLessonInheritsItsWords(t *testing.T) {
	const book = `
-- content/zh-Hans/strings.yaml --
proof: 论证
-- content/zh-Hans/a.md --
::: proof
:::
-- content/zh-Hant/a.md --
::: proof
:::
`
	has(t, booktest.Build(t, book).Clean().Article("zh-Hant/a.html"), "證明")
	derived := book + "-- content/zh-Hans/b.md --\n::: proof\n:::\n"
	has(t, booktest.Build(t, derived).Clean().Article("zh-Hant/b.html"), "論證")
	has(t, booktest.Build(t, derived+"-- content/zh-Hant/strings.yaml --\nproof: 證\n").Clean().Article("zh-Hant/b.html"), ">證<")
}

func TestRegionalChinese(t *testing.T) {
	has(t, booktest.Build(t, `
-- content/book.yaml --
languages: [zh-Hans, zh-Hant, zh-HK]
-- content/terms.yaml --
- {zh-Hans: 概率, zh-Hant: 機率, zh-HK: 或然率}
-- content/zh-Hans/a.md --
求概率。
`).Clean().Article("zh-Hant-HK/a.html"), "或然率")
	// Of two Traditional editions, Simplified comes from the one that is written.
	has(t, booktest.Build(t, `
-- content/book.yaml --
languages: [zh-HK, zh-Hant, zh-Hans]
-- content/zh-Hant/a.md --
導數。
`).Clean().Article("zh-Hans/a.html"), "导数")
}

func TestAPreviewIsConvertedOnlyIfItsLessonIs(t *testing.T) {
	page := booktest.Build(t, `
-- content/terms.yaml --
- {zh-Hans: 方差, zh-Hant: 變異數}
-- content/zh-Hans/a.md --
::: {#def-a}
导出的方差。
:::
-- content/zh-Hans/c.md --
见 @def-a 与 @def-b。
-- content/zh-Hant/b.md --
::: {#def-b}
另寫的方差。
:::
`).Clean().File("zh-Hant/c.html")
	_, previews, _ := strings.Cut(page, "<template data-preview")
	has(t, previews, "導出的變異數", "另寫的方差")
}
