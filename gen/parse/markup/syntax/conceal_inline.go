package syntax

import (
	"strings"

	"github.com/yuin/goldmark/ast"
)

// concealInlines deals with the conditions after an image, link or the like. It fails on those that belong to nothing.
func (s *state) concealInlines(parent ast.Node, end int) bool {
	s.concealElements(parent, end)
	for node, next := parent.FirstChild(), ast.Node(nil); node != nil; node = next {
		next = node.NextSibling()
		if literal, ok := node.(*Literal); ok && literal.Value == "" {
			parent.RemoveChild(parent, node)
		}
		braces, ok := node.(*Braces)
		if !ok {
			if node.HasChildren() && !s.concealInlines(node, startOfNext(node, end)) {
				return false
			}
			continue
		}
		faults := len(*s.Faults)
		p, isConditional := s.judge(braces.Attrs)
		if !isConditional {
			continue
		}
		owner := node.PreviousSibling()
		switch owner.(type) {
		case *ast.Image, *ast.Link, *ast.AutoLink, *ast.CodeSpan, *InlineMath, *NoteMark:
		default:
			if len(*s.Faults) == faults {
				s.Faults.Error(s.Origin.Add(node.Pos()), "these conditions belong to nothing",
					"write `[text]{…}` with its brackets balanced in one paragraph, or `::: {…}` on a line of its own")
			}
			return false
		}
		if p.Start, p.End = owner.Pos(), startOfNext(node, end); p.Hidden {
			s.hide(p, owner, node)
			continue
		}
		s.passages = append(s.passages, p)
		if braces.Attrs = braces.Attrs.unconditional(); braces.Attrs.isEmpty() {
			parent.RemoveChild(parent, node)
		}
	}
	return true
}

// span reads [text]{conditions}. What is shown is read in its place, as if the brackets were not there.
func (s *state) span(text string, i int) (ast.Node, int) {
	closer, closed := s.partner(i)
	if !closed || byteAt(text, closer+1) != '{' {
		return nil, 0
	}
	attrs, end, ok := parseAttributes(text, closer+1, s.block.SourceOffset)
	if !ok {
		attrs, _ = s.unreadable(text[closer+2:], s.block.SourceOffset(closer+1))
		end = closer + 1 + strings.IndexByte(text[closer+1:], '}') + 1
	}
	p, isConditional := s.judge(attrs)
	if !isConditional {
		return nil, 0
	}
	p.Start, p.End = s.block.SourceOffset(i), s.block.SourceOffset(end)
	if !p.Hidden {
		s.passages = append(s.passages, p)
		var rest ast.Node = &Literal{}
		if attrs = attrs.unconditional(); attrs.ID.Value != "" {
			rest = &Braces{Attrs: attrs, Source: "{#" + attrs.ID.Value + "}"}
		}
		s.endWith(closer, ending{rest, end - closer})
		return &Literal{}, i + 1
	}
	p.IsEmpty = p.Condition == ""
	for j := i + 1; j < closer && p.Condition == ""; j = skipOpaque(text, j) {
		if f, v := scanMath(text, j); v == isMath && (text[j] == '$' || text[j] == '\\') {
			s.unseen = append(s.unseen, Math{TeX: s.block.slice(f.from, f.to).Trimmed(), Display: f.display})
		} else if !isSpace(text[j]) {
			p.IsEmpty = false
		}
	}
	s.passages = append(s.passages, p)
	return &Literal{}, end
}
