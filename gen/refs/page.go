package refs

import (
	"simbook/gen/markup"
	"simbook/gen/markup/safehtml"
	"simbook/gen/tex"
)

// Parts supplies what is computed elsewhere. The lesson given to Sim and Value is the one that
// holds them, which in a preview is not the one being rendered.
type Parts struct {
	Formula func(*markup.Formula) tex.Result
	Sim     func(sim SimPlace) string
	Value   func(in *Lesson, value *markup.Value, preview bool) string
}

// SimPlace is a sim about to be rendered.
type SimPlace struct {
	Lesson *Lesson
	Index  int                           // in Document.Sims
	Name   string                        // "Figure 5.1", as plain text
	Inline func(*markup.Document) string // renders one of the page's fragments
}

// Rendered is a lesson as HTML.
type Rendered struct {
	Article  string // with the h1 and the reference list
	Contents []Entry
	Previews []Preview // for targets on other pages
}

// Entry is a heading in the contents list.
type Entry struct {
	Depth            int // 1 for a section, 2 for a subsection
	ID, Number, HTML string
}

// Preview is what a reference shows on hover.
type Preview struct {
	Key, HTML string
	Lang      string // that its lesson is written in
}

// Render writes the lesson.
func (l *Lesson) Render(parts Parts) Rendered {
	var rendered Rendered
	previewed := map[string]bool{}
	w := &writer{lesson: l, page: l.file, parts: parts, onReference: func(t target) {
		if key := markup.ID(t.label.Name); !previewed[key] {
			previewed[key] = true
			rendered.Previews = append(rendered.Previews, Preview{key, t.preview(l.file, parts), t.lesson.Lang})
		}
	}}
	if l.Document.Title == nil && l.Title != nil {
		w.content(markup.Content{markup.HTML("<h1>"), l.Title.Content, markup.HTML("</h1>\n")})
	}
	w.content(l.Document.Content)
	w.referenceList()
	rendered.Article = w.String()

	var sections outline
	for _, item := range l.Document.Items {
		if item.InContents {
			rendered.Contents = append(rendered.Contents, Entry{sections.depth(item.Level), item.ID, l.numberOf(item), l.titleHTML(item.Title, parts)})
		}
	}
	return rendered
}

func (t target) preview(page string, parts Parts) string {
	w := &writer{lesson: t.lesson, page: page, parts: parts, mode: inPreview}
	if t.item.Sim != nil {
		w.simCaption(t.item.Sim)
	} else if t.item.Class == markup.Heading || t.item.Class == markup.Place {
		w.put("<p><strong>")
		w.content(t.item.Title)
		w.put("</strong></p>")
	}
	w.content(t.item.Preview)
	return w.String()
}

func (w *writer) referenceList() {
	l := w.lesson
	if len(l.cited) == 0 {
		return
	}
	w.put(`<section class="references">`, "\n")
	if !l.Document.EndsWithHeading {
		w.put("<h2")
		if !l.Document.Anchors["references"] {
			w.attribute("id", "references")
		}
		w.put(">", safehtml.Escape(l.voice.word("references")), "</h2>\n")
	}
	// Titles of works are not converted to another script.
	w.put(`<ul translate="no">`, "\n")
	for _, entry := range l.cited {
		w.put("<li")
		w.attribute("id", workID(entry))
		w.put(">", safehtml.Escape(entry.Work().Authors+" ("+l.edition.book.years[entry]+"). "))
		w.content(entry.Work().Details.Content)
		w.put("</li>\n")
	}
	w.put("</ul>\n</section>\n")
}

// Inline renders one of the page's fragments for the page at a site path, such as "en/ou.html".
func (l *Lesson) Inline(fragment *markup.Document, page string, parts Parts) string {
	w := &writer{lesson: l, page: page, parts: parts, mode: inPreview}
	w.content(fragment.Content)
	return w.String()
}

func (l *Lesson) title() markup.Content {
	if l.Title != nil {
		return l.Title.Content
	}
	if l.Document != nil && l.Document.Title != nil {
		return l.Document.Title.Title
	}
	return nil
}

// TitleHTML returns the title without links or notes, or nothing if the lesson has none.
func (l *Lesson) TitleHTML(parts Parts) string { return l.titleHTML(l.title(), parts) }

func (l *Lesson) titleHTML(title markup.Content, parts Parts) string {
	w := &writer{lesson: l, page: l.file, parts: parts, mode: inTitle}
	w.content(title)
	return w.String()
}

// TitleText returns the title as plain text, or nothing if the lesson has none.
func (l *Lesson) TitleText() string { return l.title().Plain() }
