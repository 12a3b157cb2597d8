package bib_test

import (
	"testing"

	"simbook/internal/booktest"
)

func cite(t *testing.T, keys, entries string) *booktest.Site {
	t.Helper()
	return booktest.Build(t, "-- content/book.yaml --\nmacros: {E: '\\mathbb{E}'}\n-- content/en/a.md --\n# A\n\n"+keys+"\n-- content/r.bib --\n"+entries)
}

func TestLinksLeadToTheWholeAddress(t *testing.T) {
	site := cite(t, "@a @b", `
@article{a, title={T}, doi={10.1002/(SICI)17:15<1661::AID>3.0.CO;2-#?}}
@misc{b, title={U}, howpublished={\url{https://example.org/~a/b_c#d}}, note={\href{https://example.org/x?a=1\&b=2}{here} \href{javascript:go()}{there}}}`)
	article := site.Clean().Article("en/a.html")
	booktest.Has(t, article, `href="https://doi.org/10.1002/(SICI)17:15%3C1661::AID%3E3.0.CO;2-%23%3F"`,
		`href="https://example.org/~a/b_c#d"`, `<a href="https://example.org/x?a=1&amp;b=2">here</a> there.`)
	booktest.Lacks(t, article, "javascript")
}

func TestTitlesKeepTheirStylesAndNothingElseIsMarkup(t *testing.T) {
	site := cite(t, "@a @b", `
@article{a, author={A}, journal={J}, title={\emph{E} {\bf B} H\textsubscript{2}O <sup>14</sup>C *x* [y](z) @b {{v.w}} <script>s</script>}}
@book{b, author={B}, title={On \emph{Drosophila} again}}`)
	booktest.Has(t, site.Clean().Article("en/a.html"),
		"<i>E</i> <b>B</b> H<sub>2</sub>O <sup>14</sup>C *x* [y](z) @b v.w &lt;script&gt;s&lt;/script&gt;. <i>J</i>.", "<i>On </i>Drosophila<i> again</i>")
}

func TestFormulasUseTheMacrosOfTheBookAndOfMathSciNet(t *testing.T) {
	site := cite(t, "@k", `@book{k, title={On $\E X$, {$\Bbb R\sp n$}, {${\rm SL}\sb 2(\bold Z)$}, {$\scr F$}, {$\germ g$} and {$\ssf A$}}}`)
	booktest.Has(t, site.Clean().Article("en/a.html"), `\E X</annotation>`, `"double-struck">E<`, `"script">F<`, `"fraktur">g<`, "<msup>")
}

func TestAFaultInAFormulaIsLocated(t *testing.T) {
	site := cite(t, "@k", "@book{k, title={T},\n  note={See\n    $x + \\nothing$}}")
	booktest.Has(t, site.Log, "content/r.bib:3:10: error")
}

func TestOnlyCitedEntriesCanFailABook(t *testing.T) {
	const entries = `@book{a, author={A, B}, title={T}, year=2000}
@book{a, author={B A}, title={T}, year={2000}, keywords={the same work}}
@book{u, title={\odd $\odd$}, publisher=nowhere}
@book{u, title={Another}}
`
	cite(t, "@a", entries).Clean()
	booktest.Has(t, cite(t, "@u", entries).Log, "r.bib:3:17: warning: the command `\\odd`", "r.bib:4:7: error: the key `u` is already used")

	const broken = entries + "@book{x, title={T} year=1}\n"
	booktest.Has(t, cite(t, "@a", broken).Log, "r.bib:5:20: warning: a comma is missing")
	log := cite(t, "@x", broken).Log
	booktest.Has(t, log, "r.bib:5:20: error: a comma is missing")
	booktest.Lacks(t, log, "warning")
}
