package bib

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"simbook/gen/base/diag"
	"simbook/gen/parse/markup/latex"
)

// name is the words between two "and"s, in parts that commas divide.
type name struct {
	parts [][]string
	pos   diag.Pos
	tight bool // a comma has no space after it, as in CNKI's lists
}

// readPeople reads a list of names joined by "and", or by semicolons as CNKI has it.
func readPeople(f field, faults *diag.List) (all people) {
	for _, n := range splitNames(f, faults) {
		last := &n.parts[len(n.parts)-1]
		for _, ending := range [][]string{{"others"}, {"et", "al."}, {"et", "al"}, {"等"}} {
			if rest := len(*last) - len(ending); rest >= 0 && slices.Equal((*last)[rest:], ending) {
				*last, all.others = (*last)[:rest], true
			}
		}
		n.parts = slices.DeleteFunc(n.parts, func(words []string) bool { return len(words) == 0 })
		if len(n.parts) > 0 {
			all.list = append(all.list, n.people(faults)...)
		}
	}
	all.list = slices.DeleteFunc(all.list, func(p person) bool { return p.surname == "" })
	return all
}

// splitNames divides a field at the spaces and punctuation outside braces.
func splitNames(f field, faults *diag.List) []name {
	source := f.text + " "
	names := []name{{parts: [][]string{nil}, pos: f.at(0)}}
	for i, start, depth := 0, 0, 0; i < len(source); {
		r, size := utf8.DecodeRuneInString(source[i:])
		isEntity := r == ';' && strings.HasSuffix(source[:i], "&amp")
		if strings.HasPrefix(source[i:], `\ `) && i+2 < len(source) {
			r, size = ' ', 2
		}
		switch {
		case r == '\\':
			size = min(commandLength(source[i:]), len(f.text)-i)
		case r == '{':
			depth++
		case r == '}':
			depth--
		case (depth <= 0 || i == len(f.text)) && !isEntity && (unicode.IsSpace(r) || strings.ContainsRune("~,，、;；", r)):
			n := &names[len(names)-1]
			isAnd := strings.EqualFold(source[start:i], "and")
			if word := trim(decode(f, start, i, faults).plain()); word != "" && !isAnd {
				n.parts[len(n.parts)-1] = append(n.parts[len(n.parts)-1], word)
			}
			if start = i + size; isAnd || strings.ContainsRune("、;；", r) {
				names = append(names, name{parts: [][]string{nil}, pos: f.at(start)})
			} else if r == ',' || r == '，' {
				n.parts, n.tight = append(n.parts, nil), source[start] != ' '
			}
		}
		i += size
	}
	return names
}

// commandLength includes a space that lies inside a word, as in Fran\c cois and S\o ren.
func commandLength(source string) int {
	command := commandName(source[1:])
	rest := strings.TrimLeft(source[1+len(command):], " ")
	if latex.IsAccent(command) || isLetter(firstRune(command)) && unicode.IsLower(firstRune(rest)) && !strings.HasPrefix(rest, "and ") {
		return len(source) - len(rest)
	}
	return 1 + len(command)
}

var (
	suffix    = regexp.MustCompile(`^(?:(?i:jr|sr|jnr|snr|junior|fils|filho)|I{2,3}|IV|\d(?:st|nd|rd|th))\.?$`)
	namedPart = regexp.MustCompile(`^"?(family|given|prefix|suffix|useprefix|[a-z]+-i|id) ?= ?(.*?)"?$`)
)

// people reads BibTeX's "First von Last", "von Last, First" and "von Last, Jr, First", BibLaTeX's
// "family=Last, given=First", or a list in Chinese.
func (n name) people(faults *diag.List) []person {
	parts := make([]string, len(n.parts))
	for i, words := range n.parts {
		parts[i] = strings.Join(words, " ")
	}
	switch {
	case slices.ContainsFunc(parts, namedPart.MatchString):
		return []person{fromNamedParts(parts)}
	case isHan(parts[0]) || len(parts) > 2 && slices.ContainsFunc(parts, isHan):
		return n.chinesePeople()
	case len(parts) == 1:
		return []person{fromWords(n.parts[0])}
	case len(parts) == 2 && len(n.parts[0]) > 1 && strings.HasSuffix(parts[1], "r.") && suffix.MatchString(parts[1]):
		return []person{fromWords(append(n.parts[0], parts[1]))}
	case len(parts) == 2:
		return []person{{surname: parts[0], given: parts[1]}}
	case len(parts) == 3 && suffix.MatchString(parts[1]):
		return []person{{parts[0], parts[2], parts[1]}}
	case len(parts) == 3 && suffix.MatchString(parts[2]): // as ADS has it
		return []person{{parts[0], parts[1], parts[2]}}
	}
	faults.Warn(n.pos, "this name has too many commas, so it is shown as it stands", "put `and` between names, and braces around the name of a body")
	return []person{{surname: strings.Join(parts, ", ")}}
}

func fromWords(words []string) (p person) {
	if last := len(words) - 1; last > 1 && suffix.MatchString(words[last]) {
		words, p.suffix = words[:last], words[last]
	}
	// The surname starts at its first particle, such as "van".
	n := slices.IndexFunc(words, func(word string) bool { return unicode.IsLower(firstRune(word)) })
	if n < 0 {
		n = len(words) - 1
	}
	p.surname, p.given = strings.Join(words[n:], " "), strings.Join(words[:n], " ")
	return p
}

func fromNamedParts(parts []string) person {
	named := map[string]string{}
	for _, part := range parts {
		if match := namedPart.FindStringSubmatch(part); match != nil {
			named[match[1]] = match[2]
		}
	}
	family, given, prefix := named["family"], cmp.Or(named["given"], named["given-i"]), named["prefix"]
	switch {
	case family == "" || isHan(family):
		return person{surname: family + given}
	case named["useprefix"] == "false":
		return person{family, joinPresent(" ", given, prefix), named["suffix"]}
	case strings.TrimRight(prefix, "'’-") != prefix:
		return person{prefix + family, given, named["suffix"]}
	}
	return person{joinPresent(" ", prefix, family), given, named["suffix"]}
}
