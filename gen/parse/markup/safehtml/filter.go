package safehtml

import (
	"slices"
	"strings"

	"golang.org/x/net/html"

	"simbook/gen/base/diag"
	"simbook/gen/base/dom"
)

// Tag is a start or end tag that has been let through.
type Tag struct {
	Name                string
	Attributes          []html.Attribute
	Closes, SelfClosing bool
	Pos                 diag.Pos
	Length              int // in the source; 0 for an end tag that the author left out
}

// Sink receives what a Filter lets through.
type Sink interface {
	Tag(Tag)
	Text(plain string)
	Verbatim(script string)
	Fault(source string)
}

// Filter checks the raw HTML of one document, piece by piece.
type Filter struct {
	Trust  bool
	Faults *diag.List
	Sink   Sink

	refused string // the last element refused for an attribute, whose end tag is no second fault
	open    []Tag
	floor   int // open[:floor] belong to the Markdown around the current block
}

// maxOpen bounds the nesting of elements.
const maxOpen = 200

// Write filters a piece of HTML. Tags are written anew from their parts, so that no browser can
// read them in another way than we did.
func (f *Filter) Write(source string, at func(offset int) diag.Pos) {
	tokens := html.NewTokenizer(strings.NewReader(source))
	for offset, previous := 0, ""; offset < len(source); {
		kind := tokens.Next()
		raw, pos := source[offset:offset+len(tokens.Raw())], at(offset)
		if kind == html.ErrorToken {
			f.showAsText(source[offset:], pos, "this tag is never finished")
			return
		}
		offset += len(raw)
		token := tokens.Token()
		switch {
		case kind == html.TextToken && f.Trust && holdsRawText(previous):
			f.Sink.Verbatim(raw)
		case kind == html.TextToken:
			f.Sink.Text(token.Data)
		case strings.HasPrefix(raw, "<!--"):
			if !strings.HasSuffix(raw, "-->") {
				f.Faults.Error(pos, "this comment is never closed", "end it with `-->`")
			}
		case kind == html.CommentToken || kind == html.DoctypeToken:
			f.showAsText(raw, pos, "this is not an HTML tag")
		default:
			f.tag(Tag{token.Data, token.Attr, kind == html.EndTagToken, kind == html.SelfClosingTagToken, pos, len(raw)}, raw)
		}
		if previous = ""; kind == html.StartTagToken || kind == html.SelfClosingTagToken {
			previous = token.Data
		}
	}
}

func (f *Filter) showAsText(raw string, at diag.Pos, why string) {
	f.Faults.Warn(at, why+", so it is shown as text", "put maths between dollars and code between backticks, or write `\\<` for the sign")
	f.Sink.Text(raw)
}

func (f *Filter) tag(tag Tag, raw string) {
	if f.Trust {
		f.Sink.Tag(tag)
		return
	}
	isForeign := tag.Name == "svg" || tag.Name == "math" || f.isOpen("svg") || f.isOpen("math")
	switch {
	case isActive(tag.Name):
		if !tag.Closes {
			Refuse(f.Faults, tag.Pos, "`<"+tag.Name+">`")
		}
		f.Sink.Fault(raw)
	case f.hasHazard(tag):
		f.refused = tag.Name
		f.Sink.Fault(raw)
	case tag.Closes && tag.Name == f.refused:
		f.refused = ""
		f.Sink.Fault(raw)
	case !isHTMLElement(tag.Name) && (!isForeign || !isSVGElement(tag.Name) && !isMathElement(tag.Name)):
		if tag.Closes {
			f.Sink.Text(raw)
		} else {
			f.showAsText(raw, tag.Pos, "`<"+tag.Name+">` is not an element that a lesson can hold")
		}
	case tag.Closes:
		f.end(tag)
	case slices.ContainsFunc(tag.Attributes, func(a html.Attribute) bool { return a.Val == "" && !isKnownAttribute(a.Key) }):
		f.showAsText(raw, tag.Pos, "this looks more like an inequality than a tag") // a<b and c>d
	case len(f.open) >= maxOpen:
		f.Faults.Error(f.open[maxOpen-1].Pos, "HTML elements are nested more than 200 deep", "close those that are left open")
	default:
		f.start(tag, isForeign)
	}
}

func (f *Filter) isOpen(name string) bool {
	return slices.ContainsFunc(f.open, func(t Tag) bool { return t.Name == name })
}

func (f *Filter) hasHazard(tag Tag) bool {
	for _, a := range tag.Attributes {
		if hazard := attributeHazard(tag.Name, a.Key, a.Val); hazard != "" {
			Refuse(f.Faults, tag.Pos, hazard)
			return true
		}
	}
	return false
}

func (f *Filter) start(tag Tag, isForeign bool) {
	tag.Attributes = slices.DeleteFunc(tag.Attributes, func(a html.Attribute) bool {
		if !isKnownAttribute(a.Key) {
			f.Faults.Warn(tag.Pos, "the attribute `"+a.Key+"` is left out", trustAdvice)
		}
		return !isKnownAttribute(a.Key)
	})
	if last := len(f.open) - 1; hasOptionalEnd(tag.Name) {
		// A new item, row or cell ends the one before.
		for ; last >= f.floor && hasOptionalEnd(f.open[last].Name); last-- {
			if f.open[last].Name == tag.Name {
				f.closeTo(last)
				break
			}
		}
	}
	isEmpty := tag.SelfClosing
	tag.SelfClosing = isEmpty && isForeign
	f.Sink.Tag(tag)
	switch {
	case dom.IsVoid(tag.Name) || tag.SelfClosing:
	case isEmpty: // HTML would leave <a id="x"/> open
		f.Sink.Tag(Tag{Name: tag.Name, Closes: true, Pos: tag.Pos.Add(tag.Length)})
	default:
		f.open = append(f.open, tag)
	}
}

func (f *Filter) end(tag Tag) {
	for i := len(f.open) - 1; i >= f.floor; i-- {
		if f.open[i].Name == tag.Name {
			f.closeTo(i + 1)
			f.open = f.open[:i]
			f.Sink.Tag(tag)
			return
		}
	}
	switch {
	case tag.Name == "br":
		f.Sink.Tag(Tag{Name: "br", Pos: tag.Pos, Length: tag.Length})
	case !dom.IsVoid(tag.Name) && !hasOptionalEnd(tag.Name):
		f.Faults.Warn(tag.Pos, "`</"+tag.Name+">` closes nothing here, so it is left out", "open and close an element within one paragraph or block")
	}
}

func (f *Filter) closeTo(depth int) {
	for _, tag := range slices.Backward(f.open[depth:]) {
		if !hasOptionalEnd(tag.Name) {
			f.Faults.Warn(tag.Pos, "`<"+tag.Name+">` is never closed", "end it with `</"+tag.Name+">`, or write `\\<` for the sign")
		}
		f.Sink.Tag(Tag{Name: tag.Name, Closes: true, Pos: tag.Pos.Add(tag.Length)})
	}
	f.open = f.open[:depth]
}

// Within runs write, and then closes the elements that it left open, so that HTML cannot reach
// out of the Markdown block that it is in.
func (f *Filter) Within(write func()) {
	outer := f.floor
	f.floor = len(f.open)
	write()
	f.closeTo(f.floor)
	f.floor = outer
}
