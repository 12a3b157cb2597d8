package syntax

import (
	"bytes"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// linkParser keeps goldmark's link parser linear on brackets that never close.
type linkParser struct{ parser.InlineParser }

func (p linkParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	s := stateOf(pc)
	s.enter(parent)
	line, _ := reader.PeekLine()
	if rest, ok := bytes.CutPrefix(line, []byte("](")); ok && isEndless(rest) {
		return nil
	}
	if line[0] == '[' || bytes.HasPrefix(line, []byte("![")) {
		// goldmark looks for a link's emphasis back to the last mark before it, so give it an empty one here.
		floor := parser.NewDelimiter(false, false, 0, '[', emphasisProcessor('['))
		s.pushDelimiter(floor, pc)
		parent.AppendChild(parent, floor)
	}
	return measured(p).Parse(parent, blockReader{reader, s}, pc)
}

func (p linkParser) CloseBlock(parent ast.Node, reader text.Reader, pc parser.Context) {
	p.InlineParser.(parser.CloseBlocker).CloseBlock(parent, reader, pc)
}

// isEndless reports whether a link's destination opens more brackets than any address would.
func isEndless(destination []byte) bool {
	const maxOpen = 32 // as in cmark
	open := 0
	angled := strings.HasPrefix(strings.TrimLeft(string(destination[:min(len(destination), 8)]), " "), "<")
	for _, c := range destination {
		switch {
		case c == '(' || c == '<':
			open++
		case angled && c == '>', !angled && (isSpace(c) || c == ')' && open == 0):
			return false
		case c == ')' && !angled:
			open--
		}
		if open > maxOpen {
			return true
		}
	}
	return false
}

// blockReader finds a link's label without goldmark's walk over every line of the block.
type blockReader struct {
	text.Reader
	s *state
}

func (r blockReader) Value(segment text.Segment) []byte {
	const maxLabel = 999 // CommonMark's limit
	if segment.Len() > maxLabel {
		return segment.Value(r.s.Source)
	}
	block := r.s.block
	from := block.textOffset(segment.Start)
	return []byte(block.Text[from:max(from, block.textOffset(segment.Stop))])
}

// bareURL reads an http or https address from its colon, since goldmark calls no parser at a
// letter. The address ends where Chinese begins.
func (s *state) bareURL(text string, i int) (ast.Node, int) {
	scheme := "http"
	if strings.HasSuffix(text[:i], "https") {
		scheme = "https"
	}
	start := i - len(scheme)
	before, ok := s.block.node.LastChild().(*ast.Text)
	if !ok || !strings.HasSuffix(text[:i], scheme) || !strings.HasPrefix(text[i:], "://") ||
		before.Segment.Len() < len(scheme) || isLetter(byteAt(text, start-1)) {
		return nil, 0
	}
	end := i + addressLength(text[i:])
	if end <= i+len("://") {
		return nil, 0
	}
	before.Segment.Stop -= len(scheme)
	return &URL{Address: text[start:end]}, end
}

func addressLength(text string) int {
	open := 0
	end := strings.IndexFunc(text, func(r rune) bool {
		switch r {
		case '(', '[':
			open++
		case ')', ']':
			open--
		}
		return open < 0 || unicode.IsSpace(r) || IsWide(r) || strings.ContainsRune("<>\"`“”‘’—…", r)
	})
	if end >= 0 {
		text = text[:end]
	}
	return len(strings.TrimRight(text, ".,:;!?'*_~"))
}
