package safehtml

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"simbook/gen/base/diag"
	"simbook/gen/base/dom"
)

// ParseSVG checks a file. It returns nil if the file is not SVG at all.
func ParseSVG(file *diag.File, trust bool) (*Diagram, diag.List) {
	decoder := xml.NewDecoder(bytes.NewReader(file.Text))
	decoder.Strict, decoder.Entity = false, xml.HTMLEntity
	decoder.CharsetReader = func(_ string, input io.Reader) (io.Reader, error) { return input, nil } // it refuses all but UTF-8 later
	r := &svgReader{trust: trust, drawing: Drawing{IsUsed: Used(string(file.Text))}}
	r.usesTheme = bytes.Contains(file.Text, []byte("var(--")) || bytes.Contains(bytes.ToLower(file.Text), []byte("currentcolor"))
	for {
		r.at = file.At(int(decoder.InputOffset()))
		token, err := decoder.RawToken()
		if errors.Is(err, io.EOF) {
			err = errors.New("it has no complete `<svg>` element")
		} else if err == nil {
			err = r.token(token)
		}
		if err != nil {
			r.faults.Error(r.at, "this is not valid SVG: "+err.Error(), "export the picture again, as plain SVG in UTF-8")
			return nil, r.faults
		}
		if _, ended := token.(xml.EndElement); ended && len(r.open) == 0 {
			r.diagram.svg = r.out.Nodes()
			r.diagram.Themed = r.usesTheme && !r.needsWhite
			return &r.diagram, r.faults
		}
	}
}

type svgReader struct {
	trust   bool
	at      diag.Pos
	faults  diag.List
	diagram Diagram
	out     dom.Builder
	open    []string
	skipped int // the depth of the element being left out, or 0
	css     strings.Builder
	drawing Drawing
	hiding  bool // the element being left out is hidden

	usesTheme, needsWhite bool
}

func (r *svgReader) token(token xml.Token) error {
	switch t := token.(type) {
	case xml.StartElement:
		if len(r.open) == 0 && t.Name.Local != "svg" {
			return errors.New("it starts with `<" + t.Name.Local + ">`")
		} else if len(r.open) >= maxOpen {
			return errors.New("its elements are nested more than 200 deep")
		}
		r.open = append(r.open, t.Name.Local)
		if r.skipped == 0 {
			r.start(t)
		}
	case xml.EndElement:
		if len(r.open) == 0 || r.open[len(r.open)-1] != t.Name.Local {
			return errors.New("`</" + t.Name.Local + ">` does not match the element before it")
		}
		r.end(t.Name.Local)
		r.open = r.open[:len(r.open)-1]
	case xml.CharData:
		isHidden := r.skipped > 0 && r.hiding || r.skipped == 0 && r.drawing.InHidden()
		r.diagram.HidesText = r.diagram.HidesText || isHidden && len(bytes.TrimSpace(t)) > 0
		if r.skipped > 0 || isHidden || len(r.open) == 0 {
			break
		}
		if r.open[len(r.open)-1] == "style" {
			r.css.Write(t)
		} else {
			r.out.Add(dom.Text(t))
		}
	}
	return nil
}

func (r *svgReader) start(element xml.StartElement) {
	name := element.Name.Local
	isOurs := element.Name.Space == "" || element.Name.Space == "svg" || element.Name.Space == "xhtml" || len(r.open) == 1
	isAllowed := isSVGElement(name) || name == "style" || isHTMLElement(name) && slices.Contains(r.open, "foreignObject")
	if !r.trust && !isAllowed && isActive(name) {
		Refuse(&r.faults, r.at, "`<"+name+">`")
	}
	if !isOurs || !isAllowed && (!r.trust || name == "metadata") {
		r.skipped = len(r.open) // editors' own elements, which browsers ignore too
		return
	}
	if r.hiding = r.omits(element); r.hiding && len(r.open) == 1 {
		r.out.Add(&dom.Element{Name: name})
	}
	if r.hiding {
		r.skipped = len(r.open)
		return
	}
	if len(r.open) == 1 {
		element.Attr = r.rootAttributes(element.Attr)
	}
	r.out.Start(&dom.Element{Name: name, Attributes: r.attributes(name, element.Attr)})
}

func (r *svgReader) end(name string) {
	if r.skipped > 0 {
		if r.skipped == len(r.open) {
			r.skipped, r.hiding = 0, false
		}
		return
	}
	r.drawing.Leave(name)
	if name == "style" {
		if hazard := styleHazard(r.css.String()); hazard != "" && !r.trust {
			Refuse(&r.faults, r.at, hazard)
		} else {
			r.out.Add(dom.Text(r.paintStyle(r.css.String())))
		}
		r.css.Reset()
	}
	if !dom.IsVoid(name) {
		r.out.End(name)
	}
}

// rootAttributes leaves the description to the figure, and adds the viewBox
// without which a picture is cropped on a narrow screen, not shrunk.
func (r *svgReader) rootAttributes(attributes []xml.Attr) []xml.Attr {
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

func (r *svgReader) attributes(element string, attributes []xml.Attr) (kept []dom.Attribute) {
	for _, a := range attributes {
		name, value := a.Name.Local, a.Value
		if a.Name.Space == "xml" {
			name = "xml:" + name
		} else if a.Name.Space != "" && name != "href" || name == "xmlns" {
			continue
		}
		if name == "style" {
			value = r.paintStyle(value)
		} else if isPaint(name) && !strings.HasPrefix(element, "animate") && element != "set" { // where `fill` is no colour
			value = r.paint(value)
		}
		hazard := attributeHazard(element, name, value)
		if hazard == "" && IsAddress(name) && element != "a" && !strings.HasPrefix(value, "#") && !strings.HasPrefix(value, "data:") {
			hazard = "a diagram that loads another file"
		}
		switch {
		case !r.trust && hazard != "":
			Refuse(&r.faults, r.at, hazard)
		case !r.trust && !isKnownAttribute(name):
		default:
			kept = append(kept, dom.Attribute{Name: name, Value: value})
		}
	}
	return kept
}
