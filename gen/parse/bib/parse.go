package bib

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"simbook/gen/base/diag"
)

// maxAbbreviation bounds a @string, which could otherwise double with each definition.
const maxAbbreviation = 1000

type parser struct {
	abbreviations map[string]string
	faults        diag.List // those that no entry has taken

	file *diag.File
	text string // up to the end of the current entry
	i    int
}

// parse reads a file's entries. Text between them is a comment, as in BibTeX. An entry cannot run
// past the start of the next, so a missing brace costs only its own.
func (p *parser) parse(file *diag.File) (entries []*Entry) {
	text := string(file.Text)
	p.file = file
	for p.i = 0; p.i < len(text); {
		p.text = text[:nextEntry(text, p.i+1)]
		for p.i < len(p.text) {
			if p.skipSpace(); !startsEntry(p.text[p.i:]) {
				p.i = min(p.i+1, len(p.text))
			} else if entry, ok := p.entry(); !ok {
				p.i = len(p.text)
			} else if entry != nil {
				entries = append(entries, entry)
			}
		}
	}
	return entries
}

// nextEntry finds the next line that opens an entry.
func nextEntry(text string, i int) int {
	for ; i < len(text); i++ {
		if text[i] == '@' && strings.HasSuffix(strings.TrimRightFunc(text[:i], isIndent), "\n") && startsEntry(text[i:]) {
			return i
		}
	}
	return len(text)
}

func startsEntry(text string) bool {
	rest, ok := strings.CutPrefix(text, "@")
	if !ok {
		return false
	}
	after := strings.TrimLeftFunc(rest, isLetter)
	opener := strings.TrimLeftFunc(after, isSpace)
	return len(after) < len(rest) && opener != "" && (opener[0] == '{' || opener[0] == '(')
}

func isLetter(r rune) bool { return r >= 'a' && r <= 'z' || r >= 'A' && r <= 'Z' }

// isSpace includes the no-break and invisible characters of text copied from a web page.
func isSpace(r rune) bool { return unicode.IsSpace(r) || unicode.Is(unicode.Cf, r) }

func isIndent(r rune) bool { return r != '\n' && isSpace(r) }

func trim(text string) string { return strings.TrimFunc(text, isSpace) }

func (p *parser) skipSpace() {
	for p.i < len(p.text) {
		switch r, size := utf8.DecodeRuneInString(p.text[p.i:]); {
		case r == '%':
			p.until("\n")
		case isSpace(r):
			p.i += size
		default:
			return
		}
	}
}

// until reads up to any of the given bytes.
func (p *parser) until(stops string) string {
	start := p.i
	if n := strings.IndexAny(p.text[start:], stops); n >= 0 {
		p.i += n
	} else {
		p.i = len(p.text)
	}
	return p.text[start:p.i]
}

func (p *parser) take(c byte) bool {
	if p.skipSpace(); p.i == len(p.text) || p.text[p.i] != c {
		return false
	}
	p.i++
	return true
}

func (p *parser) fail(offset int, message, fix string) bool {
	p.faults.Error(p.file.At(offset), message, fix)
	return false
}

// entry returns nil for @string, @comment and @preamble.
func (p *parser) entry() (*Entry, bool) {
	start := p.i
	entry := &Entry{kind: strings.ToLower(trim(p.until("{(")[1:])), fields: map[string]field{}}
	closer := byte('}')
	if p.text[p.i] == '(' {
		closer = ')'
	}
	p.i++
	switch entry.kind {
	case "comment", "preamble":
		_, ok := p.delimited(closer)
		return nil, ok
	case "string":
		ok := p.fields(entry, start, closer)
		for name, value := range entry.fields {
			if len(value.text) > maxAbbreviation {
				return nil, p.fail(start, "this abbreviation is longer than 1000 bytes", "write its text in the entries that use it")
			}
			p.abbreviations[name] = value.text
			p.faults = append(p.faults, value.faults...)
		}
		return nil, ok
	}
	p.skipSpace()
	entry.Pos = p.file.At(p.i)
	entry.Key = trim(p.until(",=\n" + string(closer)))
	if entry.Key == "" || p.take('=') {
		return nil, p.fail(start, "this entry has no key", "give it one, as in `@article{ito1944,`")
	}
	if before := len(p.faults); !p.fields(entry, start, closer) {
		entry.faults, p.faults = slices.Clone(p.faults[before:]), p.faults[:before]
		p.i = len(p.text) // keep what was read, so that its citations are not reported too
	}
	return entry, true
}

func (p *parser) fields(entry *Entry, start int, closer byte) bool {
	for first := true; ; first = false {
		separated := first
		for p.take(',') {
			separated = true
		}
		if p.take(closer) {
			return true
		}
		at := p.i
		switch name := strings.ToLower(trim(p.until("\n=,{}\""))); {
		case at == len(p.text):
			return p.fail(start, "this entry is never closed", "check that its braces balance, and end it with `"+string(closer)+"`")
		case !separated:
			return p.fail(at, "a comma is missing before this", "end each field with a comma, and put braces around its value")
		case name == "" || !p.take('='):
			return p.fail(at, "a field should start here", "write it like `title = {A title},`")
		default:
			value, ok := p.value()
			if !ok {
				return false
			}
			if trim(entry.fields[name].text) == "" { // of a repeated field the first counts, as in BibTeX
				entry.fields[name] = value
			}
		}
	}
}
