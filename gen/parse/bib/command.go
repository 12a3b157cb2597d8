package bib

import (
	"slices"
	"strings"
	"unicode/utf8"

	"simbook/gen/parse/markup/latex"
)

// commandName returns the name that text starts with: letters, or else one character.
func commandName(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return text[:max(size, len(text)-len(strings.TrimLeftFunc(text, isLetter)))]
}

// command reads what follows a backslash.
func (d *decoder) command() {
	start, name := d.i-1, commandName(d.rest())
	d.i += len(name)
	isWord := isLetter(firstRune(name))
	if isWord || latex.IsAccent(name) {
		d.skipSpace()
	}
	if latex.IsAccent(name) {
		d.accents = append(d.accents, name)
	} else if text, ok := symbol(name); ok {
		d.write(text)
	} else if style, ok := switches[name]; ok {
		d.set(group{d.style ^ style, d.link, d.closing})
	} else if !isWord {
		d.write(name)
	} else if !d.withArgument(name) {
		d.faults.Warn(d.field.at(start), "the command `\\"+name+"` is not understood in a bibliography",
			"write out the text that it stands for, or put maths between dollars")
		if !strings.HasPrefix(d.rest(), "{") || strings.HasPrefix(d.rest(), "{}") {
			d.write(d.field.text[start:d.i])
		}
	}
}

// symbol also takes \alpha for \textalpha, as titles often have it outside maths.
func symbol(name string) (string, bool) {
	if text, ok := words[name]; ok {
		return text, true
	}
	if text, ok := latex.Symbol(name); ok {
		return text, true
	}
	return latex.Symbol("text" + name)
}

// withArgument reads a command that takes one, and reports whether it is known.
func (d *decoder) withArgument(name string) bool {
	style, isStyle := styleCommands[name]
	marks, isBracket := brackets[name]
	switch start := d.i; {
	case !strings.HasPrefix(d.rest(), "{"):
		return false
	case isStyle || isBracket:
		d.i++
		d.write(marks[0])
		d.open(d.style^style, d.link, marks[1])
	case slices.Contains(silent, name):
		d.argument()
	case name == "ensuremath":
		d.maths(d.argument(), start+1)
	case name == "unicode":
		r, ok := codePoint(d.argument())
		if !ok {
			d.i = start
			return false
		}
		d.write(string(r))
	case name == "url" || name == "path" || name == "nolinkurl":
		d.add(linked(verbatim(d.argument()), d.field.at(start))...)
	case name == "doi":
		d.add(doiLink(verbatim(d.argument()), d.field.at(start))...)
	case name == "href":
		address := verbatim(d.argument())
		if d.skipSpace(); isWeb(address) && d.take("{") {
			d.open(d.style, address, "")
		}
	default:
		return false
	}
	return true
}

// argument passes over the group that comes next, and returns what it holds.
func (d *decoder) argument() string {
	start := d.i + 1
	for depth := 0; d.i < d.end; d.i++ {
		switch d.field.text[d.i] {
		case '\\':
			d.i++
		case '{':
			depth++
		case '}':
			if depth--; depth == 0 {
				d.i++
				return d.field.text[start : d.i-1]
			}
		}
	}
	d.i = d.end
	return d.field.text[start:d.end]
}
