package gen

import (
	"cmp"
	"html"
	"html/template"
	"net/url"
	"path"
	"slices"

	"simbook/gen/book"
	"simbook/gen/lang"
	"simbook/gen/markup"
	"simbook/gen/output"
	"simbook/gen/page"
	"simbook/gen/refs"
	"simbook/gen/sims"
	"simbook/gen/sitepath"
	"simbook/gen/tex"
)

// publish lists the site's files: the theme's pages, the sims' data, and the assets that lessons link to.
func (b *build) publish() ([]output.File, error) {
	theme, faults, err := page.LoadTheme(b.book.Theme, b.book.ThemePath)
	if err != nil {
		return nil, err
	}
	b.report(faults)
	site := page.Site{BaseURL: cmp.Or(b.options.BaseURL, b.book.BaseURL), Theme: theme}
	var assets []string
	for _, e := range b.editions {
		site.Editions = append(site.Editions, b.editionPages(e))
		for _, lesson := range e.resolved() {
			assets = append(assets, lesson.Assets...)
		}
	}
	slices.Sort(assets)
	return b.placeFiles(append(site.Files(), b.computed.sims.Files()...), slices.Compact(assets)), nil
}

func language(e *book.Edition) page.Language {
	l := page.Language{Tag: string(e.Tag), Name: e.Name, Dir: "ltr"}
	if e.Tag.RightToLeft() {
		l.Dir = "rtl"
	}
	return l
}

func (b *build) editionPages(e *edition) page.Edition {
	edition := page.Edition{
		Language: language(e.Edition), Folder: e.Folder, Words: e.words, Glossary: b.glossaryPage(e),
		Title: b.plain(e, b.book.Title), Description: b.plain(e, b.book.Description), Author: b.plain(e, b.book.Author),
	}
	if e.front != nil {
		edition.Front = new(b.lessonPage(e, e.front))
		edition.Title = cmp.Or(edition.Title, e.from(e.front.origin.Tag).Text(e.front.resolved.TitleText()))
	}
	for _, p := range e.lessons {
		edition.Lessons = append(edition.Lessons, b.lessonPage(e, p))
	}
	edition.Title = cmp.Or(edition.Title, e.words["book"])
	return edition
}

func (b *build) lessonPage(e *edition, p *shown) page.Lesson {
	convert, fileName := e.from(p.origin.Tag), path.Base(p.resolved.Path)
	lesson := page.Lesson{
		Path:        p.resolved.Path,
		Number:      p.resolved.Number,
		Title:       template.HTML(convert.HTML(cmp.Or(p.resolved.TitleHTML(b.parts(e)), html.EscapeString(fileName)))),
		TitleText:   convert.Text(cmp.Or(p.resolved.TitleText(), fileName)),
		Description: convert.Text(plainText(p.description)),
		HasSims:     len(p.figures) > 0,
		Render:      func() (page.Article, error) { return b.render(e, p), nil },
	}
	if p.origin != e.Edition && convert == nil {
		lesson.Original = new(language(p.origin))
	}
	return lesson
}

func (b *build) render(e *edition, p *shown) page.Article {
	rendered, convert := p.resolved.Render(b.parts(e)), e.from(p.origin.Tag)
	file := path.Join(e.Folder, p.resolved.Path+".html")
	glossary := url.URL{Path: sitepath.Relative(file, e.glossary.file)}
	text, used := e.glossary.linkers[p.origin.Tag].Link(rendered.Article, glossary.String())
	article := page.Article{HTML: template.HTML(convert.HTML(text))}
	for _, entry := range rendered.Contents {
		article.Contents = append(article.Contents, page.Heading{Level: entry.Depth + 1, ID: entry.ID, HTML: template.HTML(convert.HTML(entry.HTML))})
	}
	for _, preview := range rendered.Previews {
		convert := e.from(lang.Tag(preview.Lang)) // its lesson may be derived though this one is not
		article.Previews = append(article.Previews, page.Preview{Key: preview.Key, HTML: template.HTML(convert.HTML(preview.HTML))})
	}
	for _, term := range e.glossary.entries {
		if slices.Contains(used, term.id) {
			article.Previews = append(article.Previews, b.termPreview(e, term, file))
		}
	}
	return article
}

// parts hands the computed formulas, figures and values to the rendering of an edition.
func (b *build) parts(e *edition) refs.Parts {
	figuresOf := func(lesson *refs.Lesson) []figure {
		for _, p := range e.pages() {
			if p.resolved == lesson {
				return p.figures
			}
		}
		return nil
	}
	var parts refs.Parts
	parts.Formula = func(f *markup.Formula) tex.Result { return b.computed.formulas[f.Document][f.Index] }
	parts.Sim = func(place refs.SimPlace) string {
		f := figuresOf(place.Lesson)[place.Index]
		word := func(i int) string { return place.Inline(f.words[i]) }
		return b.computed.sims.HTML(f.Figure, sims.Setting{Name: place.Name, Word: word, Strings: e.words})
	}
	parts.Value = func(in *refs.Lesson, value *markup.Value, preview bool) string {
		use := b.computed.values[valueIn{e, value}]
		for _, f := range figuresOf(in) {
			// The words of a figure may hold a value, which must not lead back into the words.
			if f.Figure == use.Figure {
				return b.computed.sims.Value(use, !preview, func(i int) string {
					if len(f.words[i].Values) > 0 {
						return html.EscapeString(plainText(f.words[i]))
					}
					return in.Inline(f.words[i], path.Join(e.Folder, in.Path+".html"), parts)
				})
			}
		}
		return b.computed.sims.Value(use, false, nil)
	}
	return parts
}
