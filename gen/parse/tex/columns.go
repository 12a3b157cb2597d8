package tex

import (
	"slices"
	"strconv"
	"strings"
)

// readColumns passes an array's columns, and spells out for KaTeX what it does not know of them:
// *{3}{c}, which MathType writes for every matrix, and @{}, which only adjusts a gap.
func (s *scanner) readColumns() {
	if s.peek() != "{" {
		return
	}
	l := s.lexer
	spec, closed := l.argument()
	if !closed || !strings.ContainsAny(s.text(spec), "*@") {
		return
	}
	if columns, ok := plainColumns(s.text(spec), true); ok {
		s.replace(spec, columns)
		s.lexer = l
	}
}

func plainColumns(spec string, mayRepeat bool) (string, bool) {
	const maxColumns = 200
	var columns strings.Builder
	l := lexer{source: spec}
	for token := l.next(); token != ""; token = l.next() {
		switch {
		case token == "*" && mayRepeat:
			count, _ := l.word()
			repeated, _ := l.word()
			n, err := strconv.Atoi(count)
			repeated, ok := plainColumns(repeated, false)
			if err != nil || !ok || n < 0 || n > maxColumns || columns.Len()+n*len(repeated) > maxColumns {
				return "", false
			}
			columns.WriteString(strings.Repeat(repeated, n))
		case token == "@":
			if gap, ok := l.word(); !ok || !isSpacing(gap) {
				return "", false
			}
		case len(token) == 1 && strings.ContainsAny(token, "lcr|:"):
			columns.WriteString(token)
		default:
			return "", false
		}
	}
	return columns.String(), true
}

func isSpacing(source string) bool {
	l := lexer{source: source}
	for token := l.next(); token != ""; token = l.next() {
		if token == `\hspace` {
			l.argument()
		} else if !slices.Contains(spaces, token) {
			return false
		}
	}
	return true
}
