package hanzi

import (
	"cmp"
	"io/fs"
	"iter"
	"strings"
	"unicode/utf8"

	"simbook/templates"
)

// table maps words to their replacements.
type table struct {
	words   map[string]string
	longest *[1 << 16]int32 // bytes of the longest word, by the low bits of its first character
}

func newTable(size int) table { return table{make(map[string]string, size), new([1 << 16]int32)} }

func (t table) add(from, to string) {
	first, _ := utf8.DecodeRuneInString(from)
	t.words[from], t.longest[uint16(first)] = to, max(t.longest[uint16(first)], int32(len(from)))
}

// readTable joins OpenCC dictionaries, which New has made sure are prepared.
func readTable(names ...string) table {
	files, _ := templates.Prepared()
	var text strings.Builder
	for _, name := range names {
		content, err := fs.ReadFile(files, "opencc/"+name+".txt")
		if err != nil {
			panic(err)
		}
		text.Write(content)
	}
	t := newTable(strings.Count(text.String(), "\n"))
	for line := range strings.Lines(text.String()) {
		from, to, _ := strings.Cut(strings.TrimSuffix(line, "\n"), " ")
		t.add(from, to)
	}
	return t
}

// prefix returns the longest word that text starts with, or nothing.
func (t table) prefix(text string) (from, to string) {
	first, _ := utf8.DecodeRuneInString(text)
	for end := min(int(t.longest[uint16(first)]), len(text)); end > 0; end-- {
		if end == len(text) || utf8.RuneStart(text[end]) {
			if to, ok := t.words[text[:end]]; ok {
				return text[:end], to
			}
		}
	}
	return "", ""
}

// segments cuts text into the longest words, from left to right, and the runs between them.
// Each comes with its replacement, which for a run is empty.
func (t table) segments(text string) iter.Seq2[string, string] {
	return func(yield func(from, to string) bool) {
		done := 0
		for at := range text {
			if at < done {
				continue
			}
			if from, to := t.prefix(text[at:]); from != "" {
				if at > done && !yield(text[done:at], "") || !yield(from, to) {
					return
				}
				done = at + len(from)
			}
		}
		if done < len(text) {
			yield(text[done:], "")
		}
	}
}

func (t table) apply(text string) string {
	var out strings.Builder
	for from, to := range t.segments(text) {
		if len(from) == len(text) {
			return cmp.Or(to, from)
		}
		out.WriteString(cmp.Or(to, from))
	}
	return out.String()
}
