package hanzi

import (
	"bytes"
	"html"
	"slices"
	"strings"
	"unicode/utf8"

	"simbook/gen/base/dom"
)

// Text converts plain text. A nil converter changes nothing.
func (c *Converter) Text(text string) string {
	if c == nil {
		return text
	}
	return (&walk{Converter: c}).text(text)
}

// Tree converts in place what a reader sees or hears, and leaves code, ids, addresses
// and passages marked as another language. A nil converter changes nothing.
func (c *Converter) Tree(nodes dom.Nodes) dom.Nodes {
	if c == nil {
		return nodes
	}
	w := &walk{Converter: c}
	return nodes.EditText(w.enter, func(text string) dom.Node { return dom.Text(w.text(text)) })
}

type walk struct {
	*Converter
	marks quotes
}

func (w *walk) text(text string) string {
	if utf8.RuneCountInString(text) == len(text) {
		return text
	}
	if text = w.convert(text); w.traditional {
		return w.marks.toCorners(text)
	}
	return fromCorners.Replace(text)
}

var (
	codeElements       = []string{"code", "pre", "kbd", "samp", "script", "style"}
	readableAttributes = []string{"alt", "title", "aria-label", "aria-valuetext", "placeholder", "label"}
)

func (w *walk) enter(e *dom.Element) bool {
	isOtherLanguage := slices.ContainsFunc(e.Attributes, func(a dom.Attribute) bool { return a.Name == "lang" && !strings.HasPrefix(a.Value, "zh") })
	if isOtherLanguage || slices.Contains(codeElements, e.Name) || e.Get("translate") == "no" {
		return false
	}
	for i, a := range e.Attributes {
		if slices.Contains(readableAttributes, a.Name) {
			e.Attributes[i].Value = w.text(a.Value)
		}
	}
	if slices.ContainsFunc(e.Children, hasChinese) {
		for i, child := range e.Children {
			if markup, ok := child.(dom.Opaque); ok {
				e.Children[i] = w.formula(markup)
			}
		}
	}
	return true
}

// hasChinese looks for the class that KaTeX gives to Chinese, which is quicker than reading its markup.
func hasChinese(node dom.Node) bool {
	markup, ok := node.(dom.Opaque)
	return ok && bytes.Contains(markup, []byte("cjk_fallback"))
}

// formula converts the text between KaTeX's tags. KaTeX escapes every angle bracket that is not a tag's.
func (w *walk) formula(markup dom.Opaque) (converted dom.Opaque) {
	for piece := range bytes.SplitAfterSeq(markup, []byte(">")) {
		text, _, _ := bytes.Cut(piece, []byte("<"))
		if utf8.RuneCount(text) < len(text) {
			converted, piece = append(converted, html.EscapeString(w.text(html.UnescapeString(string(text))))...), piece[len(text):]
		}
		converted = append(converted, piece...)
	}
	return converted
}
