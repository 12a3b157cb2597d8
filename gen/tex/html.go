package tex

import (
	"bytes"
	"html"
	"strconv"
	"strings"
)

// Result is a typeset formula, or the reason why there is none.
type Result struct {
	Err *Error

	inherent *Error
	formula  *Formula
	output   []byte // as templates/vm/katex.ts returns it; nil for a blank formula
}

// Number is what a row shows, without brackets, and the ids that lead to it. A tagged row ignores Text.
type Number struct {
	Text string
	IDs  []string
}

// Link is a resolved reference. Text is the bare number; Preview, if set, becomes data-preview.
// Without an Href it is plain text.
type Link struct{ Text, Href, Preview string }

// Widths, in em, past which a formula may not fit: inline on a phone, and displayed on paper.
const narrowLine, narrowPage = 11, 20

// numberWidth allows, in em, for a number and the gap before it.
const numberWidth = 4

// HTML returns the whole element, given a number for each of [Formula.Rows] and a link for each of
// [Formula.Refs]. A display with no such rows may be given one number, for a label written after it.
// A blank formula gives nothing, and a faulty one its source, marked as a fault.
func (r Result) HTML(numbers []Number, links []Link) string {
	if r.Err != nil {
		return r.faultHTML(numbers)
	}
	if r.output == nil {
		return ""
	}
	digits, rest, _ := bytes.Cut(r.output, []byte("<!>"))
	column, formula, _ := bytes.Cut(rest, []byte("<!>"))
	width, _ := strconv.Atoi(string(digits))
	w := writer{numbers: numbers, links: links}
	w.Grow(len(r.output) + 256)

	if !r.formula.Display {
		if width > narrowLine {
			w.WriteString(`<span class="math wide" tabindex="0"`)
			w.width(width)
		} else {
			w.WriteString(`<span class="math"`)
		}
		w.WriteString(">")
		w.katex(formula)
		w.WriteString(`</span>`)
		return w.String()
	}

	w.WriteString(`<span class="math display"`)
	if len(numbers) == 1 && len(numbers[0].IDs) > 0 {
		// A link to the only number leads to the whole formula.
		w.attribute("id", numbers[0].IDs[0])
		w.numbers = []Number{{numbers[0].Text, numbers[0].IDs[1:]}}
	}
	if width > narrowPage {
		w.width(width + numberWidth*min(len(column)+len(numbers), 1))
	}
	w.WriteString(`><span class="math-scroll" tabindex="0">`)
	w.katex(formula)
	w.WriteString(`</span>`)
	if len(r.formula.Rows) == 0 && len(numbers) > 0 {
		column = []byte("(<!n0>)")
	}
	if len(column) > 0 {
		w.WriteString(`<span class="math-number">`)
		w.katex(column)
		w.WriteString(`</span>`)
	}
	w.WriteString(`</span>`)
	return w.String()
}

func (r Result) faultHTML(numbers []Number) string {
	var w writer
	w.WriteString(`<span class="math fault"`)
	w.attribute("title", r.Err.Message)
	w.WriteString(">")
	for _, number := range numbers {
		w.anchors(number.IDs)
	}
	w.WriteString("<code>" + html.EscapeString(r.formula.Source) + "</code></span>")
	return w.String()
}

type writer struct {
	strings.Builder
	numbers []Number
	links   []Link
}

func (w *writer) attribute(name, value string) {
	w.WriteString(" " + name + `="` + html.EscapeString(value) + `"`)
}

// width tells the style sheet how many ems of text a formula needs, for printing without scripts.
// Formulas are set a tenth larger than text, and the estimate may be a little short.
func (w *writer) width(ems int) { w.attribute("style", "--ems:"+strconv.Itoa(ems*6/5)) }

func (w *writer) anchors(ids []string) {
	for _, id := range ids {
		w.WriteString(`<span class="math-anchor"`)
		w.attribute("id", id)
		w.WriteString(`></span>`)
	}
}

// katex writes KaTeX's markup, filling each slot <!KINDindex>.
func (w *writer) katex(markup []byte) {
	w.WriteString(`<span class="katex">`)
	for {
		// Searching for the rare second byte is much quicker than for the first.
		i := bytes.IndexByte(markup, '!')
		if i < 0 {
			break
		}
		if i == 0 || markup[i-1] != '<' {
			w.Write(markup[:i+1])
			markup = markup[i+1:]
			continue
		}
		w.Write(markup[:i-1])
		var slot []byte
		slot, markup, _ = bytes.Cut(markup[i+1:], []byte(">"))
		if len(slot) > 1 {
			index, _ := strconv.Atoi(string(slot[1:]))
			w.fill(slot[0], index)
		}
	}
	w.Write(markup)
	w.WriteString(`</span>`)
}

// fill writes a row's number (n) or just its anchors (t), or a \ref (r) or \eqref (e).
// A capital marks the copy in the MathML.
func (w *writer) fill(kind byte, index int) {
	switch kind {
	case 'n', 't':
		if index < len(w.numbers) {
			w.anchors(w.numbers[index].IDs)
			if kind == 'n' {
				w.WriteString(html.EscapeString(w.numbers[index].Text))
			}
		}
	case 'r', 'e', 'R', 'E':
		link := Link{Text: "??"}
		if index < len(w.links) {
			link = w.links[index]
		}
		text := html.EscapeString(link.Text)
		if kind == 'e' || kind == 'E' {
			text = "(" + text + ")"
		}
		if link.Href == "" || kind == 'R' || kind == 'E' {
			w.WriteString(text)
			return
		}
		// KaTeX hides its HTML from screen readers, so nothing in it may be a tab stop.
		w.WriteString(`<a class="ref" tabindex="-1"`)
		w.attribute("href", link.Href)
		if link.Preview != "" {
			w.attribute("data-preview", link.Preview)
		}
		w.WriteString(">" + text + "</a>")
	}
}
