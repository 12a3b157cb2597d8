package syntax

import (
	"regexp"
	"strings"
	"sync"
)

// intervalPattern matches [0, 1) and (a, b], and the French [0, 1[ and ]0, 1[. An end has at most one letter, so it is no prose.
var intervalPattern = sync.OnceValue(func() *regexp.Regexp {
	const sign = `[^\pL\s\[\](){}$,;，\x60]`
	const end = sign + `*(?:[\d∞a-zA-Z\p{Greek}]|inf[a-z]*)` + sign + `*`
	const ends = end + ` *[,;，] *` + end
	return regexp.MustCompile(`^(?:\[ *` + ends + ` *[)）]|\( *` + ends + ` *\]|[\[\]]` + ends + `\[)`)
})

// partner returns the offset of the bracket or brace that closes the one at an offset in the current block.
func (s *state) partner(opener int) (int, bool) {
	if s.block.partners == nil {
		s.pairBrackets()
	}
	closer, ok := s.block.partners[opener]
	return closer, ok
}

// mayStartEarlier reports whether what looks like a span may be only the end of one that starts at a loose bracket.
func (s *state) mayStartEarlier(opener, closer int) bool {
	inside := head(s.block.Text[opener:closer], 100)
	return s.block.loose < opener || len(s.loose) > 0 && s.loose[0] < s.block.SourceOffset(opener) && strings.Count(inside, ")") > strings.Count(inside, "(")
}

// pairBrackets passes over the brackets of intervals. It also finds the block's first loose `[`: one that is never
// closed, or only by what may end an interval.
func (s *state) pairBrackets() {
	b := &s.block
	b.partners, b.loose = map[int]int{}, len(b.Text)
	var open [2][]int // brackets and braces
	parenthesis := -1
	for i, text := 0, b.Text; i < len(text); i = skipOpaque(text, i) {
		if c := text[i]; c == '[' || len(open[0]) > 0 && (c == '(' || c == ']') {
			if n := len(intervalPattern().FindString(head(text[i:], 60))); n > 0 && byteAt(text, i+n) != '{' {
				i += n - 1
				continue
			}
		}
		if n := strings.IndexByte("[{", text[i]); n >= 0 {
			open[n] = append(open[n], i)
		} else if n := strings.IndexByte("]}", text[i]); n >= 0 && len(open[n]) > 0 {
			opener := open[n][len(open[n])-1]
			b.partners[opener], open[n] = i, open[n][:len(open[n])-1]
			if n == 0 && parenthesis > opener && byteAt(text, i+1) != '{' {
				b.loose = min(b.loose, opener)
			}
		} else if text[i] == '(' {
			parenthesis = i
		} else if text[i] == ')' {
			parenthesis = -1
		}
	}
	if len(open[0]) > 0 {
		b.loose = min(b.loose, open[0][0])
	}
	if b.loose < len(b.Text) {
		s.loose = append(s.loose, b.SourceOffset(b.loose))
	}
}
