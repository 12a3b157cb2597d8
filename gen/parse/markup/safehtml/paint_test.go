package safehtml

import (
	"strings"
	"testing"

	"simbook/gen/base/diag"
	"simbook/gen/base/dom"
)

func TestADiagramCanBeReadOnADarkPage(t *testing.T) {
	for _, c := range []struct {
		content, want string
		themed        bool
	}{
		{`<path stroke="black"/>`, `stroke="var(--text)"`, true},
		{`<text fill="#000"/>`, `fill="var(--text)"`, true},
		{`<path style="fill:none;stroke: rgb(0%, 0%, 0%)"/>`, `fill:none;stroke: var(--text)`, true},
		{`<style>.a{fill:#000000}</style>`, `{fill:var(--text)}`, true},
		{`<mask><rect fill="white"/><rect fill="black"/></mask>`, `fill="black"`, true},
		{`<path stroke="#999"/><animate fill="freeze"/>`, `#999`, true},
		{`<path stroke="#222"/>`, `#222`, false},
		{`<path stroke="navy"/>`, `navy`, false},
		{`<rect fill="#fff"/><text>a</text>`, `#fff`, false},
	} {
		d, faults := ParseSVG(&diag.File{Text: []byte(`<svg><path stroke="var(--series-1)"/>` + c.content + `</svg>`)}, false)
		if html := dom.HTML(d.Copy("p", "", "")); len(faults) > 0 || d.Themed != c.themed || !strings.Contains(html, c.want) {
			t.Errorf("%s: themed %t, %s %v", c.content, d.Themed, html, faults)
		}
	}
}
