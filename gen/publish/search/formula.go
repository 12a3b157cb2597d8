package search

import (
	"bytes"
	"html"
	"strings"

	"simbook/gen/base/dom"
)

// joiner is what stands before an element's second and third parts when it is written on one line.
func joiner(element string, part int) string {
	switch {
	case part == 0:
		return ""
	case element == "mfrac":
		return "/"
	case element == "msup" || element == "msubsup" && part == 2:
		return "^"
	case element == "msub" || element == "msubsup":
		return "_"
	}
	return ""
}

// combining holds the marks that put KaTeX's accents on the letter before them.
var combining = map[string]string{"^": "\u0302", "~": "\u0303", "ˉ": "\u0304", "˙": "\u0307"}

// formulaText reads a formula as far as the author's TeX, which follows its MathML.
func formulaText(formula *dom.Element) string {
	var mathML, text strings.Builder
	mathML.WriteString("<>") // a number may come before any tag
	for _, child := range formula.Children {
		if number, ok := child.(dom.Text); ok {
			mathML.WriteString(html.EscapeString(string(number)))
		} else if markup, ok := child.(dom.Opaque); ok {
			before, _, ended := bytes.Cut(markup, []byte("<annotation"))
			if mathML.Write(before); ended {
				break
			}
		}
	}
	writeFormula(&text, mathML.String())
	return html.UnescapeString(text.String())
}

// writeFormula writes KaTeX's MathML much as one would type it, e^(−t) or 1/2, which is enough for a snippet.
func writeFormula(out *strings.Builder, mathML string) {
	type element struct {
		name      string
		parts     int
		bracketed bool
	}
	open := make([]element, 1, 16)
	for token := range strings.SplitSeq(mathML, "<") {
		tag, symbols, _ := strings.Cut(token, ">")
		parent := &open[len(open)-1]
		switch name, _, _ := strings.Cut(tag, " "); {
		case strings.HasPrefix(tag, "/") && len(open) > 1:
			if parent.bracketed {
				out.WriteByte(')')
			}
			open = open[:len(open)-1]
		case tag != "" && !strings.HasSuffix(tag, "/"):
			before := joiner(parent.name, parent.parts)
			bracketed := name == "mrow" && (before != "" || parent.name == "mfrac")
			if name == "msqrt" {
				before, bracketed = before+"√", true
			}
			if out.WriteString(before); bracketed {
				out.WriteByte('(')
			}
			if parent.name == "mover" && combining[symbols] != "" {
				symbols = combining[symbols]
			}
			parent.parts++
			open = append(open, element{name: name, bracketed: bracketed})
		}
		// U+2061 to U+2064 are unseen operators, such as the one that applies a function.
		if symbols < "\u2061" || symbols > "\u2064" {
			out.WriteString(symbols)
		}
	}
}
