package bib

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"simbook/gen/parse/markup"
)

// phrase is a part of a formatted entry. An absent one is empty, and takes its punctuation with it.
type phrase []markup.Span

func text(words string) phrase {
	if words == "" {
		return nil
	}
	return phrase{{Text: words}}
}

func join(separator string, parts ...phrase) (joined phrase) {
	for _, part := range parts {
		if len(joined) > 0 && len(part) > 0 {
			joined = append(joined, text(separator)...)
		}
		joined = append(joined, part...)
	}
	return joined
}

func (p phrase) between(before, after string) phrase {
	if len(p) == 0 {
		return nil
	}
	return slices.Concat(text(before), p, text(after))
}

// italic sets upright what was in italics, as \emph does.
func (p phrase) italic() phrase {
	p = slices.Clone(p)
	for i := range p {
		p[i].Style ^= markup.Italic
	}
	return p
}

func (p phrase) endsWithAny(marks string) bool {
	return len(p) > 0 && !p[len(p)-1].IsFormula && strings.TrimRight(p[len(p)-1].Text, marks) != p[len(p)-1].Text
}

func (p phrase) sentence() phrase {
	if p.endsWithAny(".?!。？！") {
		return p
	}
	return p.between("", ".")
}

func (p phrase) trimmed() phrase {
	if last := len(p) - 1; last >= 0 {
		if !p[0].IsFormula {
			p[0].Text = strings.TrimLeftFunc(p[0].Text, unicode.IsSpace)
		}
		if !p[last].IsFormula {
			p[last].Text = strings.TrimRightFunc(p[last].Text, unicode.IsSpace)
		}
	}
	return slices.DeleteFunc(p, func(span markup.Span) bool { return span.Text == "" })
}

// plain spells formulas as well as plain text allows.
func (p phrase) plain() string {
	var out strings.Builder
	for _, span := range p {
		if span.IsFormula {
			span.Text = markup.FromSpans(phrase{span}, markup.Options{}).Content.Plain()
		}
		out.WriteString(span.Text)
	}
	return out.String()
}

var (
	taggedText = regexp.MustCompile(`<(i|em|b|strong|sup|sub|scp|span)(?: [^<>]*)?>([^<>]*)</(\w+)>`)
	tagStyles  = map[string]markup.Style{
		"i": markup.Italic, "em": markup.Italic, "b": markup.Bold, "strong": markup.Bold, "sup": markup.Superscript, "sub": markup.Subscript,
	}
	entity = regexp.MustCompile(`&#?\w+;`)
)

// untagged reads the HTML that Crossref and Zotero leave in titles, such as <i>Drosophila</i> and &amp;.
func untagged(span markup.Span) (spans phrase) {
	add := func(words string, style markup.Style) {
		part := span
		part.Text, part.Style = entity.ReplaceAllStringFunc(words, html.UnescapeString), span.Style^style
		spans = append(spans, part)
	}
	done := 0
	for _, at := range taggedText.FindAllStringSubmatchIndex(span.Text, -1) {
		if name := span.Text[at[2]:at[3]]; name == span.Text[at[6]:at[7]] {
			add(span.Text[done:at[0]], 0)
			add(span.Text[at[4]:at[5]], tagStyles[name])
			done = at[1]
		}
	}
	add(span.Text[done:], 0)
	return spans
}
