package syntax

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Ends holds where nodes end, since goldmark keeps only where they start. It has those whose content does not tell.
type Ends map[ast.Node]int

// Of returns the offset after a node's source. A block runs to the end of its last line.
func (e Ends) Of(node ast.Node, source []byte) int {
	end, known := e[node]
	switch n := node.(type) {
	case *ast.Text:
		return n.Segment.Stop
	case *ast.Emphasis:
		end = n.Level
	case *gfm.Strikethrough:
		end = len("~~")
	case *Raw:
		return max(end, n.HTML.SourceOffset(len(n.HTML.Text)))
	}
	if known {
		return end
	}
	if node.Type() == ast.TypeBlock && node.Lines().Len() > 0 {
		end = node.Lines().At(node.Lines().Len()-1).Stop - 1
	} else if node.HasChildren() {
		end += e.Of(node.LastChild(), source)
	}
	end = min(max(end, node.Pos(), 0), len(source))
	if node.Kind() == gfm.KindTableCell {
		return min(end+1, len(source))
	} else if node.Type() == ast.TypeBlock {
		end += max(0, bytes.IndexByte(source[end:], '\n'))
	}
	return end
}

// measured notes where each node of an inline parser ends.
type measured struct{ parser.InlineParser }

func (m measured) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	node := m.InlineParser.Parse(parent, reader, pc)
	stateOf(pc).endAt(node, reader)
	return node
}

func (s *state) endAt(node ast.Node, reader text.Reader) {
	if node != nil {
		_, position := reader.Position()
		s.ends[node] = position.Start
	}
}
