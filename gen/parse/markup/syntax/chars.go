package syntax

import (
	"strings"
	"unicode"
)

// IsWide reports whether r belongs to writing that puts no spaces between words: Chinese or
// Japanese characters, and full-width punctuation.
func IsWide(r rune) bool {
	return r >= 0x2E80 && (unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Bopomofo) ||
		r >= 0x3000 && r <= 0x30FF || r >= 0xFE30 && r <= 0xFE4F || r >= 0xFF01 && r <= 0xFF65)
}

func isLetter(c byte) bool { return c|0x20 >= 'a' && c|0x20 <= 'z' }
func isDigit(c byte) bool  { return c >= '0' && c <= '9' }
func isSpace(c byte) bool  { return c == ' ' || c == '\t' || c == '\n' }

// byteAt returns 0 outside the text.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

func head(text string, n int) string { return text[:min(n, len(text))] }

// letters returns the ASCII letters that text starts with.
func letters(text string) string {
	n := 0
	for n < len(text) && isLetter(text[n]) {
		n++
	}
	return text[:n]
}

// runLength counts how often the byte at i is repeated from there.
func runLength(text string, i int) int {
	return len(text) - i - len(strings.TrimLeft(text[i:], text[i:i+1]))
}

// skip returns the offset of the first byte from i that is not in set.
func skip(text string, i int, set string) int {
	return len(text) - len(strings.TrimLeft(text[i:], set))
}
