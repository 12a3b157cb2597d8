package tex

import (
	"strings"
	"unicode/utf16"
)

// edit replaces part of the author's TeX before KaTeX sees it.
type edit struct {
	span
	with string
}

func (s *scanner) replace(old span, with string) { s.edits = append(s.edits, edit{old, with}) }

// Rewritten returns the TeX for KaTeX.
func (f *Formula) Rewritten() string {
	var out strings.Builder
	done := 0
	for _, e := range f.edits {
		out.WriteString(f.Source[done:e.start])
		out.WriteString(e.with)
		done = e.end
	}
	out.WriteString(f.Source[done:])
	return out.String()
}

// original turns KaTeX's offset, in UTF-16 units of the rewritten TeX, into a byte offset in the author's.
func (f *Formula) original(units int) int {
	tex := f.Rewritten()
	offset := len(tex)
	for i, r := range tex {
		if units <= 0 {
			offset = i
			break
		}
		units -= utf16.RuneLen(r)
	}
	for _, e := range f.edits {
		if offset < e.start {
			break
		}
		if offset < e.start+len(e.with) {
			return e.start
		}
		offset += e.end - e.start - len(e.with)
	}
	return offset
}
