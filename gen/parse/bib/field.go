package bib

import (
	"slices"
	"strings"

	"simbook/gen/base/diag"
)

// field is a value in LaTeX, without its outer braces.
type field struct {
	text   string
	parts  []part
	faults diag.List // reported if the field is shown
}

// part says where in the file the text of a field comes from, from an offset onwards.
type part struct {
	offset int
	pos    diag.Pos
	copied bool // false for an abbreviation, all of which stands at its name
}

// at returns the position in the file of an offset in the text.
func (f field) at(offset int) diag.Pos {
	for _, part := range slices.Backward(f.parts) {
		if part.offset <= offset && part.copied {
			return part.pos.Add(offset - part.offset)
		} else if part.offset <= offset {
			return part.pos
		}
	}
	return diag.Pos{}
}

// value reads parts joined by #: text in braces or quotes, numbers and abbreviations.
func (p *parser) value() (value field, ok bool) {
	const maxParts = 100
	for range maxParts {
		p.skipSpace()
		start, text := p.i, ""
		from := part{len(value.text), p.file.At(start + 1), true}
		switch {
		case p.take('{'):
			text, ok = p.delimited('}')
		case p.take('"'):
			text, ok = p.delimited('"')
		default:
			from.pos, from.copied = p.file.At(start), false
			text, ok = p.abbreviation(&value.faults), true
		}
		if !ok {
			return value, p.fail(start, "this value is never closed", "check that its braces and quotes balance")
		}
		if value.text, value.parts = value.text+text, append(value.parts, from); !p.take('#') {
			break
		}
	}
	return value, true
}

var months = strings.Fields("january february march april may june july august september october november december")

// abbreviation reads a number or the name of a @string.
func (p *parser) abbreviation(faults *diag.List) string {
	at, rest := p.file.At(p.i), p.text[p.i:]
	word := rest[:len(rest)-len(strings.TrimLeftFunc(rest, func(r rune) bool { return !isSpace(r) && !strings.ContainsRune(",#})", r) }))]
	p.i += len(word)
	name := strings.ToLower(word)
	if text, ok := p.abbreviations[name]; ok {
		return text
	}
	if i := slices.IndexFunc(months, func(month string) bool { return len(name) >= 3 && strings.HasPrefix(month, name) }); i >= 0 {
		return strings.ToUpper(months[i][:1]) + months[i][1:]
	}
	if strings.Trim(name, "0123456789-") != "" {
		faults.Warn(at, "there is no @string called `"+word+"`, so its name is shown", "put braces around it, or define it above")
	}
	return word
}

// delimited reads up to a closer outside all braces, and passes it.
func (p *parser) delimited(closer byte) (string, bool) {
	start, open := p.i, 0
	for ; p.i < len(p.text); p.i++ {
		switch c := p.text[p.i]; {
		case c == closer && open == 0:
			p.i++
			return p.text[start : p.i-1], true
		case c == '\\' && closer == '"' && strings.HasPrefix(p.text[p.i+1:], `"`): // an umlaut
			p.i++
		case c == '{':
			open++
		case c == '}':
			open--
		}
	}
	return "", false
}
