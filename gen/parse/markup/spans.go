package markup

import (
	"github.com/yuin/goldmark/text"

	"simbook/gen/base/diag"
	"simbook/gen/parse/markup/syntax"
)

// Style is a set of the ways in which a Span differs from the text around it.
type Style uint8

// The styles, in the order of styleElements.
const (
	Italic Style = 1 << iota
	Bold
	Superscript
	Subscript
)

var styleElements = []string{"i", "b", "sup", "sub"}

// Span is a run of text, or a formula, from a source that is not Markdown.
type Span struct {
	Text      string // plain, or TeX
	IsFormula bool
	Style     Style
	Link      string
	Pos       diag.Pos // of the TeX or the link
}

// FromSpans makes a fragment, such as an entry of the bibliography.
func FromSpans(spans []Span, options Options) *Document {
	c := newCompiler(options)
	c.doc.Content = c.capture(func() {
		for _, span := range spans {
			c.writeSpan(span)
		}
	})
	return c.doc
}

func (c *compiler) writeSpan(span Span) {
	c.out.at = Range{span.Pos, span.Pos}
	if span.Link != "" {
		if address := c.address(span.Link, false, span.Pos); address != nil {
			c.out.open(&Link{Address: address})
			defer c.out.close()
		}
	}
	if span.IsFormula {
		c.origin = span.Pos
		lines := text.NewSegments()
		lines.Append(text.NewSegment(0, len(span.Text)))
		c.formula(syntax.Math{TeX: syntax.Join([]byte(span.Text), lines)}, 0)
		return
	}
	for i, element := range styleElements {
		if span.Style&(1<<i) != 0 {
			c.out.open(&Styled{Style: element})
			defer c.out.close()
		}
	}
	c.out.text(span.Text)
}
