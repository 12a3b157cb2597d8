package page

import (
	"fmt"
	"html/template"
	"strings"
)

// pageWriter collects a template's output. Lessons bypass the template, which would copy
// their megabytes three times: it prints a stand-in, and the lesson is put there.
type pageWriter struct {
	pieces   []string
	standIns map[string][]string
	direct   bool // a template of the book's may do more with a lesson than print it
}

// standIn returns the value for a template to print in place of some HTML.
func (w *pageWriter) standIn(html ...string) template.HTML {
	if w.direct {
		return template.HTML(strings.Join(html, ""))
	}
	if w.standIns == nil {
		w.standIns = map[string][]string{}
	}
	mark := fmt.Sprintf("<!--\x00%d-->", len(w.standIns))
	w.standIns[mark] = html
	return template.HTML(mark)
}

// Write relies on a template printing each value by one call.
func (w *pageWriter) Write(text []byte) (int, error) {
	if html, found := w.standIns[string(text)]; found {
		w.pieces = append(w.pieces, html...)
	} else {
		w.pieces = append(w.pieces, string(text))
	}
	return len(text), nil
}

func (w *pageWriter) bytes() []byte {
	size := 0
	for _, piece := range w.pieces {
		size += len(piece)
	}
	page := make([]byte, 0, size)
	for _, piece := range w.pieces {
		page = append(page, piece...)
	}
	return page
}
