package page

import (
	"html/template"
	"slices"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"simbook/gen/base/dom"
)

type termView struct {
	ID         string
	Name       string
	Others     []termName // in the languages that write it differently
	Definition template.HTML

	definition dom.Nodes
}

type termName struct{ Tag, Dir, Name string }

func (e *Subsite) glossaryView(file string) *view {
	v := e.newView("glossary", file, e.glossaryFile)
	v.Title = e.Words["glossary"]
	e.listLessons(v, 0, menuSize)
	v.Terms = e.terms()
	return v
}

// terms are in the dictionary order of the edition's language.
func (e *Subsite) terms() []termView {
	var terms []termView
	for _, term := range e.Glossary {
		var names []termName
		for _, other := range append([]*Subsite{e}, e.all...) {
			name := termName{other.Tag, other.Dir, term.Names[other.Tag]}
			if name.Name != "" && !slices.ContainsFunc(names, func(n termName) bool { return n.Name == name.Name }) {
				names = append(names, name)
			}
		}
		if len(names) == 0 {
			continue
		}
		entry := termView{ID: term.ID, Name: names[0].Name, Others: names[1:]}
		if term.Definition != nil {
			entry.definition = term.Definition()
			entry.Definition = printed(entry.definition)
		}
		terms = append(terms, entry)
	}
	order := collate.New(language.Make(e.Tag))
	slices.SortStableFunc(terms, func(a, b termView) int { return order.CompareString(a.Name, b.Name) })
	return terms
}
