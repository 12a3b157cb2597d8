package refs

import (
	"slices"

	"simbook/gen/bib"
	"simbook/gen/diag"
	"simbook/gen/lang"
	"simbook/gen/markup"
)

// Resolver resolves a book, and remembers what it can for the next time. The zero value is ready.
type Resolver struct{ previous memo }

type memo struct {
	diagrams map[string]*diagram
	numbers  map[numbering][]number
}

// numbering is all that a lesson's numbers depend on.
type numbering struct {
	document, source *markup.Document
	path             string
}

// Lesson is a resolved page. It is safe for concurrent use.
type Lesson struct {
	Page
	Assets []string // files of content/ that it needs published, under the same names

	edition   *edition
	file      string   // in the site
	voice     *edition // whose words and punctuation suit its text
	numbers   []number // for each of Document.Items
	cited     []*bib.Entry
	addresses map[*markup.Address]destination // those within the book
}

type edition struct {
	Edition
	book    *book
	lessons map[string]*Lesson // by Path
	labels  map[string]target
}

type book struct {
	Book
	editions []*edition
	years    map[*bib.Entry]string
}

// resolution is the state of one call of Resolve.
type resolution struct {
	*book
	faults diag.List
	memo
	previous    memo
	suggestions int
}

// Resolve returns a lesson for each page of each edition, in the same order.
func (r *Resolver) Resolve(b Book) ([][]*Lesson, diag.List) {
	if b.Withheld == nil {
		b.Withheld = func(string) string { return "" }
	}
	run := &resolution{book: &book{Book: b}, memo: memo{map[string]*diagram{}, map[numbering][]number{}}, previous: r.previous}
	lessons := make([][]*Lesson, len(b.Editions))
	for i, e := range b.Editions {
		lessons[i] = run.addEdition(e)
	}
	var cited []*bib.Entry
	for _, l := range slices.Concat(lessons...) {
		l.voice = l.findVoice()
		for _, document := range l.Documents() {
			for _, reference := range document.References {
				run.checkReference(l, reference)
			}
			for _, address := range document.Addresses {
				run.resolveAddress(l, address)
			}
		}
		slices.SortFunc(l.cited, bib.Compare)
		l.cited = slices.Compact(l.cited)
		cited = append(cited, l.cited...)
	}
	run.years, r.previous = bib.Years(cited), run.memo
	return lessons, append(run.faults, b.Bibliography.Faults(cited)...)
}

func (r *resolution) addEdition(given Edition) []*Lesson {
	labels := 0
	for _, page := range given.Pages {
		if page.Document != nil {
			labels += len(page.Document.Labels) + len(page.Sims)
		}
	}
	e := &edition{Edition: given, book: r.book, lessons: map[string]*Lesson{}, labels: make(map[string]target, labels)}
	r.editions = append(r.editions, e)
	lessons := make([]*Lesson, len(e.Pages))
	for i, page := range e.Pages {
		l := &Lesson{Page: page, edition: e, file: e.Folder + "/" + page.Path + ".html"}
		if page.Document != nil {
			r.number(l, r.editions[0].lessons[page.Path])
			r.addLabels(l)
		}
		lessons[i], e.lessons[page.Path] = l, l
	}
	return lessons
}

// findVoice returns the lesson's own edition, unless the lesson is shown untranslated.
func (l *Lesson) findVoice() *edition {
	if !lang.Tag(l.edition.Lang).DerivesFrom(lang.Tag(l.Lang)) && l.edition.Lang != l.Lang {
		for _, e := range l.edition.book.editions {
			if e.Lang == l.Lang {
				return e
			}
		}
	}
	return l.edition
}

// Documents lists the lesson's document and fragments, whose Formulas and Values must be computed.
func (l *Lesson) Documents() []*markup.Document {
	documents := append([]*markup.Document{l.Title, l.Document}, l.Fragments...)
	for _, entry := range l.cited {
		documents = append(documents, entry.Work().Details)
	}
	return slices.DeleteFunc(documents, func(d *markup.Document) bool { return d == nil })
}
