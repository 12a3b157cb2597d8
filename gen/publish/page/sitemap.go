package page

import "encoding/xml"

// sitemap lists the pages that are worth indexing: not the print pages or untranslated lessons, which repeat others.
func sitemap(subsites []*Subsite) ([]byte, error) {
	type entry struct {
		Location string `xml:"loc"`
	}
	var set struct {
		XMLName xml.Name `xml:"http://www.sitemaps.org/schemas/sitemap/0.9 urlset"`
		Entries []entry  `xml:"url"`
	}
	for _, e := range subsites {
		names := []string{"index.html"}
		for _, lesson := range e.lessons {
			if lesson.Original == nil {
				names = append(names, lesson.file())
			}
		}
		if len(e.Glossary) > 0 {
			names = append(names, e.glossaryFile)
		}
		for _, name := range names {
			set.Entries = append(set.Entries, entry{e.site.absolute(e.inFolder(name))})
		}
	}
	body, err := xml.MarshalIndent(set, "", " ")
	return []byte(xml.Header + string(body) + "\n"), err
}
