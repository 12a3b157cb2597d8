package bib

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"simbook/gen/parse/markup"
)

// format follows APA style: Itô, K. (1944). Title. Journal, 20(8), 519–524. Link.
func format(r *record, options markup.Options) *Work {
	authors, editors, role := r.people("author"), people{}, ""
	if !r.isInJournal() || len(authors.list) == 0 {
		editors = r.people("editor")
	}
	if len(authors.list) == 0 && len(editors.list) > 0 {
		authors, editors, role = editors, people{}, " ("+editors.editorRole()+")"
	} else if len(authors.list) == 0 {
		authors.list = []person{{surname: cmp.Or(r.plain("organization", "institution", "publisher", "shorttitle", "title"), r.Key)}}
	}
	work := &Work{Others: authors.others, Authors: authors.inverted() + role, Year: r.year()}
	var names []string
	for _, author := range authors.list {
		work.Surnames, names = append(work.Surnames, author.surname), append(names, author.inverted())
	}
	work.sortKey = fold(strings.Join(names, "\x01") + "\x00" + work.Year + "\x00" + r.plain("title"))
	work.Details = markup.FromSpans(r.details(editors), options)
	work.faults = slices.Concat(r.faults, work.Details.Diagnostics)
	return work
}

var unaccented = strings.NewReplacer("ø", "o", "ł", "l", "đ", "d", "æ", "ae", "ß", "ss")

// fold drops accents and case, so that Øksendal sorts among the Os.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsMark(r) {
			return -1
		}
		return r
	}, norm.NFD.String(unaccented.Replace(strings.ToLower(text))))
}
