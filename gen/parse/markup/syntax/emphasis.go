package syntax

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// emphasisParser reads *, _ and ~~. CommonMark wants a space outside a mark that has punctuation
// inside it, as in **定义：**文; Chinese has no spaces, so a Chinese neighbour does as well.
type emphasisParser struct{}

func (emphasisParser) Trigger() []byte { return []byte("*_~") }

func (emphasisParser) Parse(parent ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	before := reader.PrecendingCharacter()
	line, segment := reader.PeekLine()
	mark := parser.ScanDelimiter(line, before, 1, emphasisProcessor(line[0]))
	mark.Segment = segment.WithStop(segment.Start + mark.Length)
	reader.Advance(mark.Length)
	if mark.Char == '~' && mark.Length != 2 {
		return ast.NewTextSegment(mark.Segment)
	}
	after, size := utf8.DecodeRune(line[mark.Length:])
	if mark.Char != '_' && (isEastAsian(before) || isEastAsian(after)) {
		mark.CanOpen = size > 0 && !unicode.IsSpace(after)
		mark.CanClose = !unicode.IsSpace(before)
		// Nothing starts with closing punctuation or ends with an opening bracket.
		if mark.CanOpen && mark.CanClose {
			mark.CanClose = !unicode.In(before, unicode.Ps, unicode.Pi)
			mark.CanOpen = !mark.CanClose || !unicode.In(after, unicode.Pe, unicode.Pf)
		}
	}
	// A formula counts as a word, as in **$n$**th.
	if _, afterFormula := parent.LastChild().(*InlineMath); afterFormula && mark.Char == '*' && before == '$' {
		mark.CanClose = true
	}
	s := stateOf(pc)
	s.enter(parent)
	s.pushDelimiter(mark, pc)
	return mark
}

// pushDelimiter pairs long runs of marks in batches, since goldmark compares each unmatched one
// with all before it. If it can, it ends a batch where a link or new emphasis starts.
func (s *state) pushDelimiter(mark *parser.Delimiter, pc parser.Context) {
	batch := 1000
	if mark.Length == 0 {
		batch = 500
	} else if !mark.CanClose {
		batch = 750
	}
	if s.block.delimiters++; s.block.delimiters > batch {
		parser.ProcessDelimiters(s.block.batchStart, pc)
		s.block.delimiters, s.block.batchStart = 1, &Literal{}
		s.block.node.AppendChild(s.block.node, s.block.batchStart)
	}
	pc.PushDelimiter(mark)
}

func isEastAsian(r rune) bool { return IsWide(r) || unicode.Is(unicode.Hangul, r) }

type emphasisProcessor byte

func (emphasisProcessor) IsDelimiter(byte) bool { return true }

func (emphasisProcessor) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (p emphasisProcessor) OnMatch(length int) ast.Node {
	if p == '~' {
		return gfm.NewStrikethrough()
	}
	return ast.NewEmphasis(length)
}

// unmatchedBackticks spares goldmark a search to the end of the block for each run that has no partner.
func (s *state) unmatchedBackticks(text string, i int) (ast.Node, int) {
	if s.block.backticks == nil {
		s.block.backticks = map[int]int{}
		for j := i; j < len(text); j++ {
			if text[j] == '`' {
				n := runLength(text, j)
				s.block.backticks[n] = j
				j += n
			}
		}
	}
	if n := runLength(text, i); s.block.backticks[n] <= i {
		return &Literal{Value: text[i : i+n]}, i + n
	}
	return nil, 0
}
