package bib

import (
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"simbook/gen/base/diag"
	"simbook/gen/parse/markup"
	"simbook/gen/parse/markup/latex"
)

// decoder turns the LaTeX of a field into spans.
type decoder struct {
	field  field
	i, end int
	faults *diag.List

	group
	outer   []group
	accents []string // waiting for their letter
	quoted  bool     // a single quotation mark is open
	pending strings.Builder
	out     phrase
}

// group is what a pair of braces has set.
type group struct {
	style   markup.Style
	link    string
	closing string
}

// decode reads a field between two offsets.
func decode(f field, from, to int, faults *diag.List) phrase {
	d := decoder{field: f, i: from, end: to, faults: faults}
	for d.i < d.end {
		d.next()
	}
	d.flush()
	return d.out.trimmed()
}

func (d *decoder) rest() string { return d.field.text[d.i:d.end] }

func (d *decoder) take(prefix string) bool {
	found := strings.HasPrefix(d.rest(), prefix)
	if found {
		d.i += len(prefix)
	}
	return found
}

func (d *decoder) skipSpace() { d.i = d.end - len(strings.TrimLeftFunc(d.rest(), unicode.IsSpace)) }

var (
	ligatures   = [][2]string{{"---", "—"}, {"--", "–"}, {"``", "“"}, {"''", "”"}, {"~", "\u00a0"}, {"?`", "¿"}, {"!`", "¡"}}
	bareAddress = regexp.MustCompile(`^https?://(?:[^\s{}<>]|\{\\[_&%#]\})*[^\s{}<>.,;:)\\]`)
)

func (d *decoder) next() {
	for _, ligature := range ligatures {
		if d.take(ligature[0]) {
			d.write(ligature[1])
			return
		}
	}
	switch r, size := utf8.DecodeRuneInString(d.rest()); {
	case d.formula():
	case r == 'h' && d.link == "" && bareAddress.MatchString(d.rest()):
		source := bareAddress.FindString(d.rest())
		d.add(linked(verbatim(source), d.field.at(d.i))...)
		d.i += len(source)
	case d.take(`\`):
		d.command()
	case d.take("{"):
		d.open(d.style, d.link, "")
	case d.take("}"):
		d.close()
	case unicode.IsSpace(r):
		d.skipSpace()
		d.write(" ")
	case d.take("`"):
		d.write("‘")
		d.quoted = true
	case d.quoted && d.take("'"):
		d.write("’")
		d.quoted = unicode.IsLetter(firstRune(d.rest()))
	default:
		d.i += size
		d.write(string(r))
	}
}

func (d *decoder) write(text string) {
	if letter, size := utf8.DecodeRuneInString(text); size > 0 && len(d.accents) > 0 {
		text, d.accents = latex.Stacked(d.accents, letter)+text[size:], nil
	}
	if text != " " || !strings.HasSuffix(d.pending.String(), " ") {
		d.pending.WriteString(text)
	}
}

func (d *decoder) flush() {
	if d.pending.Len() > 0 {
		d.out = append(d.out, untagged(markup.Span{Text: d.pending.String(), Style: d.style, Link: d.link, Pos: d.field.at(d.i)})...)
		d.pending.Reset()
	}
}

func (d *decoder) add(spans ...markup.Span) {
	d.flush()
	d.out = append(d.out, spans...)
}

func (d *decoder) set(g group) {
	if g.style != d.style || g.link != d.link {
		d.flush()
	}
	d.group = g
}

func (d *decoder) open(style markup.Style, link, closing string) {
	d.outer = append(d.outer, d.group)
	d.set(group{style, link, closing})
}

func (d *decoder) close() {
	bare := strings.Join(d.accents, "") // as in \~{}
	d.accents = nil
	d.write(bare + d.closing)
	if n := len(d.outer) - 1; n >= 0 {
		d.set(d.outer[n])
		d.outer = d.outer[:n]
	}
}

// formula reads maths, if that comes next. Prices, as in "$5 or $10", are not.
func (d *decoder) formula() bool {
	const maxLength = 500
	for _, pair := range [][2]string{{"$$", "$$"}, {"$", "$"}, {`\(`, `\)`}} {
		body, opened := strings.CutPrefix(d.rest(), pair[0])
		if !opened {
			continue
		}
		n := strings.Index(strings.ReplaceAll(body[:min(len(body), maxLength)], `\$`, "  "), pair[1])
		if n <= 0 || body[n-1] == ' ' && unicode.IsDigit(firstRune(body[n+len(pair[1]):])) {
			continue
		}
		d.maths(body[:n], d.i+len(pair[0]))
		d.i += len(pair[0]) + n + len(pair[1])
		return true
	}
	return false
}

func (d *decoder) maths(tex string, offset int) {
	code, _ := strings.CutPrefix(tex, `\unicode{`)
	if sign, ok := signs[tex]; ok {
		d.write(sign)
	} else if r, ok := codePoint(strings.TrimSuffix(code, "}")); ok && code != tex {
		d.write(string(r))
	} else if trim(tex) != "" {
		d.add(markup.Span{Text: tex, IsFormula: true, Link: d.link, Pos: d.field.at(offset)})
	}
}

// codePoint reads the argument of \unicode, which arXiv writes as x2013 and DBLP as 8211.
func codePoint(number string) (rune, bool) {
	n, err := strconv.ParseInt(strings.Replace(number, "x", "0x", 1), 0, 32)
	return rune(n), err == nil && unicode.IsGraphic(rune(n))
}
