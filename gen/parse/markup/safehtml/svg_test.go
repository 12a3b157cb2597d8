package safehtml_test

import (
	"strings"
	"testing"

	"golang.org/x/net/html"

	"simbook/gen/base/diag"
	"simbook/gen/base/dom"
	"simbook/gen/parse/markup/safehtml"
)

func inline(svg string) (shown, log string) {
	diagram, faults := safehtml.ParseSVG(&diag.File{Path: "d.svg", Text: []byte(svg)}, false)
	if diagram != nil {
		shown = dom.HTML(diagram.Copy("p-", "", ""))
	}
	return shown, faults.String()
}

const exported = `<?xml version="1.0" encoding="iso-8859-1"?>
<!DOCTYPE svg PUBLIC "-//W3C//DTD SVG 1.1//EN" "svg11.dtd">
<svg xmlns="http://www.w3.org/2000/svg" width="72pt" height="1in" inkscape:version="1">
<metadata><rdf:RDF>private</rdf:RDF></metadata><sodipodi:namedview/><!-- note -->
<style><![CDATA[ /* a, b */ * {stroke:#abc} svg > #m, p {fill:url(#g)} @media print { text {fill:red} } ]]></style>
<use xlink:href="#m" clip-path="url('#c')" id="u"/><text>a &lt; b&nbsp;</text>
<foreignObject><div>x<br/>y</div></foreignObject></svg>`

func TestExportedDiagramIsConfined(t *testing.T) {
	const scope = `:where([data-scope="p-"],[data-scope="p-"] *)`
	shown, log := inline(exported)
	want := `<svg data-scope="p-" width="72pt" height="1in" viewBox="0 0 96 96">` +
		`<style>:is(*)` + scope + `{stroke:#abc}:is(svg > #p-m)` + scope + `,:is(p)` + scope + `{fill:url(#p-g)}@media print{:is(text)` + scope + `{fill:red} }</style>` +
		`<use href="#p-m" clip-path="url('#p-c')" id="p-u"></use><text>a &lt; b` + "\u00a0" + `</text>` +
		`<foreignObject><div>x<br>y</div></foreignObject></svg>`
	if shown = strings.ReplaceAll(shown, "\n", ""); shown != want || log != "" {
		t.Errorf("got  %s\nwant %s\n%s", shown, want, log)
	}
}

var refused = map[string]string{
	`<svg><script>f()</script></svg>`:                        "1:6: error: `<script>` is not allowed",
	`<svg onload="f()"></svg>`:                               "1:1: error: the event handler `onload`",
	`<svg><a xlink:href="javascript:f()"/></svg>`:            "a `javascript:` address",
	`<svg><a><set attributeName="href" to="f()"/></a></svg>`: "animating `href`",
	`<svg><image href="photo.png"/></svg>`:                   "a diagram that loads another file",
	`<svg><style>@import "f().css";</style></svg>`:           "a style with `@import`",
	`<svg><foreignObject><iframe/></foreignObject></svg>`:    "`<iframe>` is not allowed",
	"<svg>\n<g></svg>":                                       "2:4: error: this is not valid SVG",
	`<html></html>`:                                          "it starts with `<html>`",
	"<svg>" + strings.Repeat("<g>", 1000):                    "nested more than 200 deep",
}

func TestActiveOrBrokenDiagramIsRefused(t *testing.T) {
	for svg, want := range refused {
		if shown, log := inline(svg); !strings.Contains(log, want) || strings.Contains(shown, `="f()" `) || strings.Contains(shown, "<script") {
			t.Errorf("%s\ngave %s\n%s\nwant %s", svg, shown, log, want)
		}
	}
}

func FuzzSVG(f *testing.F) {
	f.Add(exported)
	for svg := range refused {
		f.Add(svg)
	}
	f.Fuzz(func(t *testing.T, svg string) {
		shown, _ := inline(svg)
		root, err := html.Parse(strings.NewReader(shown))
		if err != nil {
			t.Skip(err)
		}
		for node := range root.Descendants() {
			if node.Type == html.ElementNode && node.Data == "script" {
				t.Fatalf("a script in %s", shown)
			}
			for _, a := range node.Attr {
				if strings.HasPrefix(a.Key, "on") {
					t.Fatalf("%s in %s", a.Key, shown)
				}
			}
		}
	})
}
