package page

import (
	"maps"
	"slices"
	"strings"

	"simbook/gen/publish/search"
)

func (e *Subsite) searchData() ([]byte, error) {
	var index search.Index
	add := func(name, title string, sections []search.Section) {
		index.Pages = append(index.Pages, search.Page{URL: escapePath(e.inFolder(name)), Title: title, Sections: sections})
	}
	for _, lesson := range e.lessons {
		add(lesson.file(), strings.TrimSpace(lesson.Number+" "+lesson.TitleText), lesson.render().text.Sections)
	}
	if e.front != nil {
		add("index.html", e.Title, e.front.render().text.Sections)
	}
	var entries []search.Section
	for _, term := range e.terms() {
		definition := search.Extract(term.definition).Sections[0].Text
		entries = append(entries, search.Section{ID: term.ID, Heading: term.Name, Text: definition})
	}
	if len(entries) > 0 {
		add(e.glossaryFile, e.Words["glossary"], entries)
	}
	// A term's names differ by more than their script: 方差 is 變異數 in Taiwan.
	for _, term := range e.Glossary {
		if names := slices.Compact(slices.Sorted(maps.Values(term.Names))); len(names) > 1 {
			index.Synonyms = append(index.Synonyms, names)
		}
	}
	return index.Script()
}
