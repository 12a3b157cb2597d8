package markup

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"simbook/gen/markup/syntax"
)

// builder collects pieces. It keeps text apart from tags until the end, because the spacing of
// Chinese depends on the characters on either side, whatever tags lie between.
type builder struct {
	tokens []token
	shown  []int    // which of them show something
	inner  *builder // for a nested capture; kept, to reuse its memory
}

type token struct {
	kind  tokenKind
	html  string
	piece Piece
}

type tokenKind int

const (
	tagToken  tokenKind = iota // html or a piece that shows nothing
	textToken                  // html
	wrapToken                  // the end of a source line
	boxToken                   // html or a piece that shows something other than text
)

func (b *builder) tag(html string) { b.tokens = append(b.tokens, token{kind: tagToken, html: html}) }
func (b *builder) box(html string) { b.tokens = append(b.tokens, token{kind: boxToken, html: html}) }
func (b *builder) wrap()           { b.tokens = append(b.tokens, token{kind: wrapToken, html: "\n"}) }
func (b *builder) add(piece Piece) { b.tokens = append(b.tokens, token{kind: boxToken, piece: piece}) }
func (b *builder) quiet(piece Piece) {
	b.tokens = append(b.tokens, token{kind: tagToken, piece: piece})
}

func (b *builder) text(escaped string) {
	if escaped != "" {
		b.tokens = append(b.tokens, token{kind: textToken, html: escaped})
	}
}

// content settles the spacing, merges neighbouring HTML and empties the builder.
func (b *builder) content() Content {
	b.space()
	var content Content
	var run strings.Builder
	flush := func() {
		if run.Len() > 0 {
			content = append(content, HTML(run.String()))
			run.Reset()
		}
	}
	for _, t := range b.tokens {
		if t.piece != nil {
			flush()
			content = append(content, t.piece)
		}
		run.WriteString(t.html)
	}
	flush()
	b.tokens = b.tokens[:0]
	return content
}

func (b *builder) space() {
	shown := b.shown[:0]
	for i := range b.tokens {
		if b.tokens[i].kind != tagToken {
			shown = append(shown, i)
		}
	}
	b.shown = shown
	edge := &token{kind: boxToken}
	neighbour := func(i int) *token {
		if i < 0 || i >= len(shown) {
			return edge
		}
		return &b.tokens[shown[i]]
	}
	touches := func(i int) bool { return i >= 0 && i+1 < len(shown) && shown[i+1] == shown[i]+1 }
	for i := range shown {
		if t := neighbour(i); t.kind == wrapToken && joins(neighbour(i-1).lastRune(), neighbour(i+1).firstRune()) {
			t.html = ""
		}
	}
	for i := range shown {
		t := neighbour(i)
		if t.piece == nil {
			continue
		}
		before, after := side{neighbour(i - 1), neighbour(i - 2)}, side{neighbour(i + 1), neighbour(i + 2)}
		switch piece := t.piece.(type) {
		case *Mention:
			// A space beyond a tag is left alone, as it could not be put back there.
			if touches(i - 1) {
				_, piece.SpaceBefore = before.takeSpace(true)
			}
			if touches(i) {
				_, piece.SpaceAfter = after.takeSpace(false)
			}
		case *Formula:
			if !piece.TeX.Display {
				t.piece = mathRun(piece, before, after, touches(i))
			}
		}
	}
}

// joins reports whether two characters stand together with no space when a line wraps between them.
func joins(before, after rune) bool {
	const shared = "“”‘’…—·" // punctuation that both Chinese and Latin text use
	wideBefore, wideAfter := syntax.IsWide(before), syntax.IsWide(after)
	return wideBefore && (wideAfter || !unicode.IsLetter(before) || strings.ContainsRune(shared, after)) ||
		wideAfter && (!unicode.IsLetter(after) || strings.ContainsRune(shared, before))
}

func (t token) firstRune() rune {
	if r, size := utf8.DecodeRuneInString(t.html); t.kind == textToken && size > 0 {
		return r
	}
	return 0
}

func (t token) lastRune() rune {
	if r, size := utf8.DecodeLastRuneInString(t.html); t.kind == textToken && size > 0 {
		return r
	}
	return 0
}

// side is the two tokens on one side of a gap.
type side struct{ near, far *token }

// takeSpace returns the Chinese character on this side, if there is one, and removes any space
// between it and the gap.
func (s side) takeSpace(isBefore bool) (wide rune, took bool) {
	if s.near.kind != textToken && s.near.kind != wrapToken {
		return 0, false
	}
	trim, edge := strings.TrimLeft, token.firstRune
	if isBefore {
		trim, edge = strings.TrimRight, token.lastRune
	}
	trimmed := token{kind: textToken, html: trim(s.near.html, " \n")}
	if wide = edge(trimmed); trimmed.html == "" {
		wide = edge(*s.far)
	}
	if !syntax.IsWide(wide) {
		return 0, false
	}
	took = trimmed.html != s.near.html
	s.near.html = trimmed.html
	return wide, took
}

// mathRun wraps an inline formula that has Chinese beside it, for its margins, or punctuation
// after it, which must not start a line.
func mathRun(formula *Formula, before, after side, touches bool) Piece {
	class := ""
	if r, _ := before.takeSpace(true); unicode.IsLetter(r) {
		class += " han-before"
	}
	if r, _ := after.takeSpace(false); unicode.IsLetter(r) {
		class += " han-after"
	}
	punctuation := ""
	if text := after.near.html; touches && after.near.kind == textToken {
		after.near.html = strings.TrimLeft(text, ".,;:!?)’”，。、；：！？）」』》．")
		punctuation = text[:len(text)-len(after.near.html)]
	}
	if class == "" && punctuation == "" {
		return formula
	}
	return Content{HTML(`<span class="math-run` + class + `">`), formula, HTML(punctuation + "</span>")}
}
