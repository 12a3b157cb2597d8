package dom

import (
	"slices"
	"strings"
)

// HTML prints nodes.
func HTML(nodes ...Node) string {
	var w htmlWriter
	w.Grow(size(nodes))
	w.nodes(nodes)
	return w.String()
}

// size is the length in HTML, with a little room for escapes. A lesson runs to hundreds of kilobytes, too much to copy as it grows.
func size(nodes Nodes) (bytes int) {
	for _, node := range nodes {
		switch n := node.(type) {
		case Text:
			bytes += len(n) + len(n)/16
		case Opaque:
			bytes += len(n)
		case Nodes:
			bytes += size(n)
		case *Element:
			bytes += 2*len(n.Name) + len("<></>") + size(n.Children)
			for _, a := range n.Attributes {
				bytes += len(a.Name) + len(a.Value) + len(` ="&quot;"`)
			}
		}
	}
	return bytes
}

type htmlWriter struct{ strings.Builder }

func (w *htmlWriter) put(pieces ...string) {
	for _, piece := range pieces {
		w.WriteString(piece)
	}
}

var escaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;")

var styleEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;")

// flags are the attributes of ours that are written without a value.
var flags = []string{"checked", "data-correct", "disabled", "hidden"}

func (w *htmlWriter) nodes(nodes Nodes) {
	for _, node := range nodes {
		switch n := node.(type) {
		case Nodes:
			w.nodes(n)
		case Text:
			w.put(escaper.Replace(string(n)))
		case Opaque:
			w.Write(n)
		case Verbatim:
			w.put(string(n))
		case EndTag:
			w.put("</", string(n), ">")
		case *Element:
			w.element(n)
		}
	}
}

func (w *htmlWriter) element(e *Element) {
	w.put("<", e.Name)
	for _, a := range e.Attributes {
		if w.put(" ", a.Name); a.Value != "" || !slices.Contains(flags, a.Name) {
			w.put(`="`, escaper.Replace(a.Value), `"`)
		}
	}
	if e.SelfClosing {
		w.put("/>")
		return
	}
	w.put(">")
	for i, child := range e.Children {
		// A browser reads no entities in a style sheet inside foreignObject, so only what must be is escaped.
		if css, ok := child.(Text); ok && e.Name == "style" {
			w.put(styleEscaper.Replace(string(css)))
		} else {
			w.nodes(e.Children[i : i+1])
		}
	}
	if !e.Unclosed && !IsVoid(e.Name) {
		w.put("</", e.Name, ">")
	}
}
