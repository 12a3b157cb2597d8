package search

import "unicode"

// The pace of someone who studies a text and does not skim it, in milliseconds.
const (
	perWord      = 300 // 200 words a minute
	perCharacter = 200 // 300 a minute, in scripts without spaces
	perDisplay   = 10_000
	perFigure    = 30_000
)

// Minutes estimates the time it takes to read the text, and is at least 1.
func (t Text) Minutes() int {
	total := t.Displays*perDisplay + t.Figures*perFigure
	for _, section := range t.Sections {
		inWord := false
		for _, c := range section.Text {
			unspaced := isUnspaced(c)
			if unspaced {
				total += perCharacter
			}
			if unspaced || c == ' ' {
				inWord = false
			} else if !inWord && (unicode.IsLetter(c) || unicode.IsDigit(c)) {
				total, inWord = total+perWord, true
			}
		}
	}
	return max(1, (total+30_000)/60_000)
}

// isUnspaced spares the main block of Han characters a search of three tables.
func isUnspaced(c rune) bool {
	return c >= '\u3040' && (c >= '\u4e00' && c <= '\u9fff' || unicode.In(c, unicode.Han, unicode.Hiragana, unicode.Katakana))
}
