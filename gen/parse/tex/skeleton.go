package tex

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var spaces = []string{`\,`, `\:`, `\;`, `\!`, `\ `, "\\\n", "~", `\quad`, `\qquad`, `\enspace`, `\thinspace`}

// Skeleton returns a formula without its words, labels, spacing and closing punctuation,
// which are what a translation may change. Maths inside words is kept.
func Skeleton(source string) string {
	tokens := make([]string, 0, len(source)/2)
	var depths []int // the brace depth at which each piece of text began
	depth, inText := 0, false
	l := lexer{source: source}
	for token := l.next(); token != ""; token = l.next() {
		switch token {
		case `\label`, `\tag`, `\hspace`:
			l.accept("*")
			l.argument()
		case `\text`, `\textrm`, `\textnormal`, `\textit`, `\textbf`, `\textsf`, `\emph`, `\mbox`, `\hbox`:
			if l.accept("{") {
				depths = append(depths, depth)
				depth, inText = depth+1, true
			}
		case "$", `\(`, `\)`:
			inText = !inText && len(depths) > 0
		case `\notag`, `\nonumber`:
		default:
			switch token {
			case "{":
				depth++
			case "}":
				depth--
			}
			if last := len(depths) - 1; token == "}" && last >= 0 && depths[last] == depth {
				depths = depths[:last]
				inText = last > 0
			} else if r, _ := utf8.DecodeRuneInString(token); !inText && !unicode.Is(unicode.Han, r) && !slices.Contains(spaces, token) {
				tokens = appendToken(tokens, token)
			}
		}
	}
	return strings.Join(trimPunctuation(tokens), " ")
}

// appendToken takes full-width punctuation for ASCII, drops that which ends a row, and reads x_{t} as x_t.
func appendToken(tokens []string, token string) []string {
	switch token {
	case "，", "、":
		token = ","
	case "。", "．":
		token = "."
	case "；":
		token = ";"
	case `\\`, `\end`:
		tokens = trimPunctuation(tokens)
	case "}":
		if n := len(tokens); n > 2 && tokens[n-2] == "{" && (tokens[n-3] == "_" || tokens[n-3] == "^") {
			return append(tokens[:n-2], tokens[n-1])
		}
	}
	return append(tokens, token)
}

func trimPunctuation(tokens []string) []string {
	if n := len(tokens); n > 0 && slices.Contains([]string{",", ".", ";"}, tokens[n-1]) {
		return tokens[:n-1]
	}
	return tokens
}
