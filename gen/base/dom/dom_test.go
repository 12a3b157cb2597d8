package dom_test

import (
	"testing"

	"simbook/gen/base/dom"
	"simbook/gen/base/dom/domtest"
)

func TestHTMLKeepsWhatTheAuthorWroteAndXHTMLMendsIt(t *testing.T) {
	for source, xhtml := range map[string]string{
		`a<br><input disabled alt="">&amp;`:     `a<br/><input disabled="" alt=""/>&amp;`,
		`<ul><li>a<li>b</ul></p>`:               `<ul><li>a<li>b</li></li></ul>`,
		"<i @click=\"a\" title=\"b\nc\">\f</i>": `<i title="b&#10;c"></i>`,
		`<svg><use xlink:href="#a"/><foreignobject><b></b></foreignobject></svg>`: `<svg xmlns="http://www.w3.org/2000/svg">` +
			`<use xmlns:xlink="http://www.w3.org/1999/xlink" xlink:href="#a"/><foreignobject><b xmlns="http://www.w3.org/1999/xhtml"></b></foreignobject></svg>`,
	} {
		nodes := domtest.Parse(source)
		if got := dom.HTML(nodes); got != source {
			t.Errorf("HTML of %s is %s", source, got)
		}
		if got := dom.XHTML(nodes); got != xhtml {
			t.Errorf("XHTML of %s is %s", source, got)
		}
	}
}
