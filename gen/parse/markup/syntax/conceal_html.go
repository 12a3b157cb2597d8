package syntax

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"golang.org/x/net/html"

	"simbook/gen/base/dom"
	"simbook/gen/parse/markup/safehtml"
)

// hiddenElement is an element of raw HTML that is being passed over.
type hiddenElement struct {
	Passage
	name    string
	depth   int // of elements with that name; 0 outside
	removed ast.Node
	drawing safehtml.Drawing // around it
}

// concealElements removes the hidden elements of raw HTML among a node's children. Such an
// element may start in one block of HTML and end in another, with Markdown between.
func (s *state) concealElements(parent ast.Node, end int) {
	open := hiddenElement{drawing: safehtml.Drawing{IsUsed: s.isUsed}}
	s.passOver(&open, parent)
	if open.depth > 0 {
		s.Faults.Error(s.Origin.Add(open.Start), "this hidden `<"+open.name+">` is never closed",
			"end it with `</"+open.name+">`; to hide several paragraphs, give each tag a line of its own")
		open.End = end
		s.record(open.Passage, open.removed)
	}
}

func (s *state) passOver(open *hiddenElement, parent ast.Node) {
	for node, next := parent.FirstChild(), ast.Node(nil); node != nil; node = next {
		next = node.NextSibling()
		switch n := node.(type) {
		case *ast.HTMLBlock:
			if !s.passedOver[n] {
				s.passedOver[n] = true
				s.passOver(open, n)
			}
		case *ast.RawHTML:
			s.cutHTML(open, n, Join(s.Source, n.Segments))
		case *Raw:
			if !s.passedOver[n] {
				s.cutHTML(open, n, n.HTML)
			}
		default:
			if open.depth > 0 {
				open.removed.AppendChild(open.removed, node)
			} else if open.drawing.InHidden() {
				parent.RemoveChild(parent, node)
			}
		}
	}
}

// cutHTML replaces a node with the parts of it that are shown.
func (s *state) cutHTML(open *hiddenElement, node ast.Node, source Joined) {
	if open.depth == 0 && !open.drawing.InHidden() && !strings.Contains(source.Text, "<") {
		return
	}
	parent, shownFrom := node.Parent(), 0
	show := func(to int) {
		part := &Raw{HTML: source.slice(shownFrom, to)}
		part.SetPos(source.SourceOffset(shownFrom))
		s.passedOver[part] = true
		parent.InsertBefore(parent, node, part)
	}
	tokens := html.NewTokenizer(strings.NewReader(source.Text))
	for start, end := 0, 0; tokens.Next() != html.ErrorToken; start = end {
		end = start + len(tokens.Raw())
		token, wasOpen := tokens.Token(), open.depth > 0
		switch {
		case wasOpen && token.Data == open.name && token.Type == html.StartTagToken:
			open.depth++
		case wasOpen && token.Data == open.name && token.Type == html.EndTagToken:
			open.depth--
		case wasOpen && token.Type == html.TextToken && strings.TrimSpace(token.Data) != "":
			open.removed.AppendChild(open.removed, ast.NewCodeBlock()) // something to read
		case wasOpen:
		case token.Type == html.EndTagToken:
			open.drawing.Leave(token.Data)
		case token.Type == html.TextToken && open.drawing.InHidden():
			show(start)
			shownFrom = end
		case token.Type == html.StartTagToken || token.Type == html.SelfClosingTagToken:
			around := open.drawing
			p, isConditional := s.judge(s.conditionsOf(token, source.SourceOffset(start), &open.drawing))
			isEmpty := token.Type == html.SelfClosingTagToken || dom.IsVoid(token.Data)
			if p.Hidden || isEmpty {
				open.drawing = around
			}
			if p.Start, p.End = source.SourceOffset(start), source.SourceOffset(end); !p.Hidden {
				if isConditional {
					s.passages = append(s.passages, p)
				}
				continue
			}
			show(start)
			*open, wasOpen = hiddenElement{p, token.Data, 1, ast.NewDocument(), around}, true
			if isEmpty {
				open.depth = 0
			}
		}
		if wasOpen && open.depth == 0 {
			shownFrom, open.End = end, source.SourceOffset(end)
			s.record(open.Passage, open.removed)
		}
	}
	if open.depth == 0 {
		show(len(source.Text))
	}
	parent.RemoveChild(parent, node)
}

// conditionsOf reads a tag as Pandoc does. In a trusted book a script may reveal what HTML itself hides, so that stays.
func (s *state) conditionsOf(tag html.Token, offset int, drawing *safehtml.Drawing) (attrs Attributes) {
	for _, a := range tag.Attr {
		switch key := strings.TrimPrefix(a.Key, "data-"); {
		case a.Key == "class":
			for class := range strings.FieldsSeq(a.Val) {
				if class != "hide" || !s.TrustHTML {
					attrs.Classes = append(attrs.Classes, Attribute{Value: class, Offset: offset})
				}
			}
		case isConditionKey(a.Key) && (key == a.Key || !strings.Contains(key, "profile")) || slices.Contains(conditionKeys, key):
			attrs.Pairs = append(attrs.Pairs, Attribute{key, a.Val, offset})
		}
	}
	if !s.TrustHTML {
		if inPicture, omit := drawing.Enter(tag.Data, tag.Attr); omit || !inPicture && slices.ContainsFunc(tag.Attr, safehtml.Hides) {
			attrs.Classes = append(attrs.Classes, Attribute{Value: "hidden", Offset: offset})
		}
	}
	return attrs
}
