package hanzi

import (
	"strings"
	"unicode"
)

var fromCorners = strings.NewReplacer("「", "“", "」", "”", "『", "‘", "』", "’")

// quotes follows quotation marks through a text, since a quotation may span formulas and emphasis.
type quotes struct{ singleOpen bool }

// toCorners writes Taiwan's corner brackets, and keeps an apostrophe such as that of Itô’s.
func (q *quotes) toCorners(text string) string {
	runes := []rune(text)
	for i, r := range runes {
		switch r {
		case '“':
			runes[i] = '「'
		case '”':
			runes[i] = '」'
		case '‘':
			runes[i], q.singleOpen = '『', true
		case '’':
			if inWord := i > 0 && i+1 < len(runes) && isLatin(runes[i-1]) && isLatin(runes[i+1]); q.singleOpen && !inWord {
				runes[i], q.singleOpen = '』', false
			}
		}
	}
	return string(runes)
}

func isLatin(r rune) bool { return unicode.Is(unicode.Latin, r) }
