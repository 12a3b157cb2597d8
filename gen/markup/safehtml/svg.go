package safehtml

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"simbook/gen/diag"
)

// Diagram is an SVG file made fit to be copied into a page.
type Diagram struct {
	Themed bool // it takes colours from the page

	root, rest string // the root's attributes, and all that follows its start tag
	style      string // of the root
}

// scopeMark stands where each copy of a diagram puts its own prefix. XML cannot hold it.
const scopeMark = "\x00"

// HTML writes the diagram with its ids and styles confined by a prefix that is unique in the page.
// The attributes and style are added to its root.
func (d *Diagram) HTML(prefix, attributes, style string) string {
	if style = strings.Trim(d.style+";"+style, ";"); style != "" {
		attributes += ` style="` + Escape(style) + `"`
	}
	return strings.ReplaceAll(`<svg data-scope="`+scopeMark+`"`+d.root+attributes+">"+d.rest, scopeMark, prefix)
}

// ParseSVG checks a file. It returns nil if the file is not SVG at all.
func ParseSVG(file *diag.File, trust bool) (*Diagram, diag.List) {
	decoder := xml.NewDecoder(bytes.NewReader(file.Text))
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // it refuses all but UTF-8 later
	w := &svgWriter{trust: trust}
	w.usesTheme = bytes.Contains(file.Text, []byte("var(--")) || bytes.Contains(bytes.ToLower(file.Text), []byte("currentcolor"))
	for {
		w.at = file.At(int(decoder.InputOffset()))
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			err = errors.New("it has no complete `<svg>` element")
		} else if err == nil {
			err = w.token(token)
		}
		if err != nil {
			w.faults.Error(w.at, "this is not valid SVG: "+err.Error(), "export the picture again, as plain SVG in UTF-8")
			return nil, w.faults
		}
		if _, ended := token.(xml.EndElement); ended && len(w.open) == 0 {
			w.diagram.rest = w.out.String()
			w.diagram.Themed = w.usesTheme && !w.needsWhite
			return &w.diagram, w.faults
		}
	}
}

type svgWriter struct {
	trust   bool
	at      diag.Pos
	faults  diag.List
	diagram Diagram
	out     strings.Builder
	open    []string
	skipped int // the depth of the element being left out, or 0
	css     strings.Builder

	usesTheme, needsWhite bool
}

func (w *svgWriter) token(token xml.Token) error {
	switch t := token.(type) {
	case xml.StartElement:
		if len(w.open) == 0 && t.Name.Local != "svg" {
			return errors.New("it starts with `<" + t.Name.Local + ">`")
		} else if len(w.open) >= maxOpen {
			return errors.New("its elements are nested more than 200 deep")
		}
		w.open = append(w.open, t.Name.Local)
		if w.skipped == 0 {
			w.start(t)
		}
	case xml.EndElement:
		if len(w.open) == 0 || w.open[len(w.open)-1] != t.Name.Local {
			return errors.New("`</" + t.Name.Local + ">` does not match the element before it")
		}
		w.end(t.Name.Local)
		w.open = w.open[:len(w.open)-1]
	case xml.CharData:
		if w.skipped > 0 || len(w.open) == 0 {
			break
		}
		if w.open[len(w.open)-1] == "style" {
			w.css.Write(t)
		} else {
			w.out.WriteString(Escape(string(t)))
		}
	}
	return nil
}

func (w *svgWriter) start(element xml.StartElement) {
	name := element.Name.Local
	isOurs := element.Name.Space == "" || element.Name.Space == "svg" || element.Name.Space == "xhtml" || len(w.open) == 1
	isAllowed := isSVGElement(name) || name == "style" || isHTMLElement(name) && slices.Contains(w.open, "foreignObject")
	if !w.trust && !isAllowed && isActive(name) {
		Refuse(&w.faults, w.at, "`<"+name+">`")
	}
	if !isOurs || !isAllowed && (!w.trust || name == "metadata") {
		w.skipped = len(w.open) // editors' own elements, which browsers ignore too
		return
	}
	if len(w.open) == 1 {
		w.diagram.root = w.attributes(name, w.rootAttributes(element.Attr))
	} else {
		w.out.WriteString("<" + name + w.attributes(name, element.Attr) + ">")
	}
}

func (w *svgWriter) end(name string) {
	if w.skipped > 0 {
		if w.skipped == len(w.open) {
			w.skipped = 0
		}
		return
	}
	if name == "style" {
		if hazard := styleHazard(w.css.String()); hazard != "" && !w.trust {
			Refuse(&w.faults, w.at, hazard)
		} else {
			w.out.WriteString(strings.NewReplacer("&", "&amp;", "<", "&lt;").Replace(scopeRules(scopeURLs(w.paintStyle(w.css.String())))))
		}
		w.css.Reset()
	}
	if !isVoid(name) {
		w.out.WriteString("</" + name + ">")
	}
}

// rootAttributes leaves the description to the figure, and adds the viewBox
// without which a picture is cropped on a narrow screen, not shrunk.
func (w *svgWriter) rootAttributes(attributes []xml.Attr) []xml.Attr {
	values := map[string]string{}
	for _, a := range attributes {
		values[a.Name.Local] = a.Value
	}
	attributes = slices.DeleteFunc(attributes, func(a xml.Attr) bool { return a.Name.Local == "role" || a.Name.Local == "aria-label" })
	width, height := pixels(values["width"]), pixels(values["height"])
	if values["viewBox"] == "" && width != "" && height != "" {
		attributes = append(attributes, xml.Attr{Name: xml.Name{Local: "viewBox"}, Value: "0 0 " + width + " " + height})
	}
	return attributes
}

// pixels converts an absolute CSS length, and returns nothing for any other.
func pixels(length string) string {
	number := strings.TrimRight(length, "abcdefghijklmnopqrstuvwxyz")
	scale := map[string]float64{"": 1, "px": 1, "pt": 96.0 / 72, "in": 96, "cm": 96 / 2.54, "mm": 96 / 25.4}[length[len(number):]]
	value, err := strconv.ParseFloat(number, 64)
	if err != nil || scale == 0 {
		return ""
	}
	return strconv.FormatFloat(value*scale, 'g', 6, 64)
}

func (w *svgWriter) attributes(element string, attributes []xml.Attr) string {
	var out strings.Builder
	for _, a := range attributes {
		name, value := a.Name.Local, a.Value
		if a.Name.Space == "xml" {
			name = "xml:" + name
		} else if a.Name.Space != "" && name != "href" || name == "xmlns" {
			continue
		}
		if name == "style" {
			value = w.paintStyle(value)
		} else if isPaint(name) && !strings.HasPrefix(element, "animate") && element != "set" { // where `fill` is no colour
			value = w.paint(value)
		}
		hazard := attributeHazard(element, name, value)
		if hazard == "" && IsAddress(name) && element != "a" && !strings.HasPrefix(value, "#") && !strings.HasPrefix(value, "data:") {
			hazard = "a diagram that loads another file"
		}
		switch {
		case !w.trust && hazard != "":
			Refuse(&w.faults, w.at, hazard)
		case !w.trust && !isKnownAttribute(name):
		case name == "style" && len(w.open) == 1:
			w.diagram.style = scopeURLs(value)
		default:
			out.WriteString(" " + name + `="` + Escape(scopeValue(element, name, value)) + `"`)
		}
	}
	return out.String()
}

// scopeValue puts the diagram's prefix before the ids in an attribute.
func scopeValue(element, name, value string) string {
	switch {
	case name == "id":
		return scopeMark + value
	case name == "aria-labelledby" || name == "aria-describedby":
		return scopeMark + strings.Join(strings.Fields(value), " "+scopeMark)
	case name == "href" && element != "a" && strings.HasPrefix(value, "#"):
		return "#" + scopeMark + value[1:]
	}
	return scopeURLs(value)
}
