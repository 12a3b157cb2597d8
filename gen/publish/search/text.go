// Package search turns rendered lessons into the plain text that the browser searches.
//
// There is no inverted index. A book is a few megabytes of text at most, which a browser scans in
// milliseconds, and matching substrings needs no word boundaries, so it suits Chinese as well as English.
package search

import (
	"bytes"

	"simbook/gen/base/dom"
)

// Section is the text from one heading to the next.
type Section struct {
	ID      string `json:"id"` // empty for the text under the title
	Heading string `json:"heading"`
	Text    string `json:"text"`
}

// Text is an article without its markup.
type Text struct {
	Sections []Section
	Displays int // displayed formulas, which are left out of the sections
	Figures  int
}

// Extract reads an article.
func Extract(article dom.Nodes) Text {
	r := reader{Text: Text{Sections: []Section{{}}}}
	r.read(article)
	r.section().Text = r.take()
	return r.Text
}

type reader struct {
	Text
	words []byte
}

func (r *reader) read(nodes dom.Nodes) {
	for _, node := range nodes {
		switch n := node.(type) {
		case dom.Text:
			r.write(string(n))
		case *dom.Element:
			r.separate(n)
			r.element(n)
			r.separate(n)
		}
	}
}

func (r *reader) element(e *dom.Element) {
	if e.Name == "figure" {
		r.Figures++
	}
	switch {
	case e.Role == dom.InlineMath:
		r.write(formulaText(e))
	case e.Role == dom.DisplayMath:
		r.Displays++
		r.write(" … ")
	case e.Role == dom.Sim: // only its caption, which comes last, is prose
		r.read(e.Children[len(e.Children)-1:])
	case e.Role == dom.NoteLink, e.Name == "script", e.Name == "style", e.Name == "svg", e.Name == "template", e.Name == "select":
	case e.Name == "h1" && len(r.Sections) == 1: // the title is searched as the page's
	case (e.Name == "h2" || e.Name == "h3" || e.Name == "h4") && e.Get("id") != "":
		r.section().Text = r.take()
		r.Sections = append(r.Sections, Section{ID: e.Get("id")})
		r.read(e.Children)
		r.section().Heading = r.take()
	default:
		r.read(e.Children)
	}
}

// separate keeps the words of neighbouring paragraphs and cells apart.
func (r *reader) separate(e *dom.Element) {
	switch e.Name {
	case "a", "abbr", "b", "cite", "code", "del", "dfn", "em", "i", "kbd", "mark", "output", "s", "span", "strong", "sub", "sup", "u", "var":
	default:
		r.write(" ")
	}
}

// write adds text, with each run of white space as one space.
func (r *reader) write(text string) {
	for _, b := range []byte(text) {
		if b > ' ' {
			r.words = append(r.words, b)
		} else if n := len(r.words); n > 0 && r.words[n-1] != ' ' {
			r.words = append(r.words, ' ')
		}
	}
}

// take returns the words written since the last call.
func (r *reader) take() string {
	words := string(bytes.TrimSpace(r.words))
	r.words = r.words[:0]
	return words
}

func (r *reader) section() *Section { return &r.Sections[len(r.Sections)-1] }
