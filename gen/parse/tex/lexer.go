package tex

import (
	"strings"
	"unicode/utf8"
)

// lexer reads TeX a token at a time, dividing it as KaTeX does. A copy is a bookmark.
type lexer struct {
	source string
	at     int
}

// span is a range of bytes in a formula.
type span struct{ start, end int }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' || c == '@' }

// skip passes white space and comments.
func (l *lexer) skip() {
	for l.at < len(l.source) {
		switch l.source[l.at] {
		case ' ', '\t', '\n', '\r':
			l.at++
		case '%':
			comment, _, _ := strings.Cut(l.source[l.at:], "\n")
			l.at += len(comment)
		default:
			return
		}
	}
}

// next returns a command, a character or a whole \verb, or "" at the end.
func (l *lexer) next() string {
	l.skip()
	rest := l.source[l.at:]
	_, size := utf8.DecodeRuneInString(rest)
	if len(rest) > 1 && rest[0] == '\\' {
		for size < len(rest) && isLetter(rest[size]) {
			size++
		}
		if size == 1 {
			_, symbol := utf8.DecodeRuneInString(rest[1:])
			size += symbol
		} else if rest[:size] == `\verb` {
			size += verbatimLength(rest[size:])
		}
	}
	l.at += size
	return rest[:size]
}

// verbatimLength measures what follows \verb: an optional star, and text between two equal characters.
func verbatimLength(rest string) int {
	text := strings.TrimPrefix(rest, "*")
	_, size := utf8.DecodeRuneInString(text)
	end := strings.Index(text[size:], text[:size])
	if end < 0 || strings.Contains(text[size:size+end], "\n") {
		return 0
	}
	return len(rest) - len(text) + end + 2*size
}

func (l lexer) peek() string { return l.next() }

// accept passes the next token if it is the one given.
func (l *lexer) accept(token string) bool {
	if l.peek() != token {
		return false
	}
	l.next()
	return true
}

// until passes balanced tokens and then a closer, and returns where the closer began.
// If there is none, it passes the rest of the formula, so that no text is read twice.
func (l *lexer) until(closer string) (end int, ok bool) {
	for depth := 0; depth >= 0; {
		switch token := l.next(); {
		case token == closer && depth == 0:
			return l.at - len(token), true
		case token == "{":
			depth++
		case token == "}":
			depth--
		case token == "":
			depth = -1
		}
	}
	l.at = len(l.source)
	return l.at, false
}

// argument passes a group or a single token, and returns what it holds.
func (l *lexer) argument() (inner span, ok bool) {
	token := l.next()
	if token != "{" {
		return span{l.at - len(token), l.at}, token != "" && token != "}"
	}
	inner.start = l.at
	inner.end, ok = l.until("}")
	return inner, ok
}

// word passes an argument and returns its text, trimmed.
func (l *lexer) word() (string, bool) {
	inner, ok := l.argument()
	return strings.TrimSpace(l.text(inner)), ok
}

func (l *lexer) text(s span) string { return l.source[s.start:s.end] }

// commands lists the commands in some TeX.
func commands(source string) []string {
	var names []string
	l := lexer{source: source}
	for token := l.next(); token != ""; token = l.next() {
		if token[0] == '\\' {
			names = append(names, token)
		}
	}
	return names
}
