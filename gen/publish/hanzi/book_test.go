package hanzi_test

import (
	"testing"

	"simbook/internal/booktest"
)

func TestDerivedEditionsHaveTheFormsOfTheirRegion(t *testing.T) {
	site := booktest.Build(t, `
-- content/book.yaml --
languages: [zh-Hans, zh-Hant, zh-HK]
-- content/zh-Hans/a.md --
# 题

这里说傅里叶变换与复变函数。
`).Clean()
	booktest.Has(t, site.Article("zh-Hant/a.html"), "這裡說傅里葉變換與複變函數。")
	booktest.Has(t, site.Article("zh-Hant-HK/a.html"), "這裏説傅里葉變換與複變函數。")
}

func TestHongKongIsReadInItsOwnForms(t *testing.T) {
	site := booktest.Build(t, "-- content/book.yaml --\nlanguages: [zh-HK, zh-Hans]\n-- content/zh-HK/a.md --\n# 題\n\n他著了三本書，放在枱上。\n")
	booktest.Has(t, site.Clean().Article("zh-Hans/a.html"), "他著了三本书，放在台上。")
}
