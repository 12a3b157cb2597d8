package bib

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"simbook/gen/base/diag"
)

// record gives an entry's fields, with those that it inherits, and collects the faults of those that are read.
type record struct {
	*Entry
	layers []map[string]field // its own first
	faults diag.List
}

// record follows crossref, and BibLaTeX's xdata, from an entry.
func (l *Library) record(entry *Entry) *record {
	const most = 20
	r := &record{Entry: entry, layers: []map[string]field{entry.fields}}
	for i, line := 0, []*Entry{entry}; i < len(line); i++ {
		for _, name := range []string{"xdata", "crossref"} {
			keys := line[i].fields[name]
			for key := range strings.SplitSeq(keys.text, ",") {
				key = trim(key)
				switch parent := cmp.Or(l.entries[key], l.folded[strings.ToLower(key)]); {
				case key == "" || len(line) == most || slices.Contains(line, parent):
				case parent == nil:
					r.faults.Warn(keys.at(0), "there is no entry `"+key+"` to take fields from", "add it, or remove this field")
				default:
					line, r.layers = append(line, parent), append(r.layers, r.inherited(parent))
					r.faults = append(r.faults, parent.faults...)
				}
			}
		}
	}
	return r
}

// inherited renames a parent's fields: its title is that of the journal, book or set that holds the entry.
func (r *record) inherited(parent *Entry) map[string]field {
	if parent.kind == "xdata" || r.field("title").text == "" {
		return parent.fields
	}
	whole := "book"
	switch {
	case r.kind == "article" && slices.Contains([]string{"article", "periodical"}, parent.kind):
		whole = "journal"
	case r.isBook() || strings.HasPrefix(parent.kind, "mv"):
		whole = "main"
	}
	fields := maps.Clone(parent.fields)
	for _, name := range []string{"title", "subtitle", "titleaddon", "shorttitle"} {
		if _, given := fields[whole+name]; !given && fields[name].text != r.field(name).text {
			fields[whole+name] = fields[name]
		}
		delete(fields, name)
	}
	return fields
}

func (r *record) isBook() bool {
	return slices.Contains([]string{"book", "collection", "proceedings", "reference"}, strings.TrimPrefix(r.kind, "mv"))
}

// field returns the first of the fields that is present. BibLaTeX's names differ from BibTeX's.
func (r *record) field(names ...string) field {
	for _, fields := range r.layers {
		for _, name := range names {
			if f := fields[name]; trim(f.text) != "" {
				return f
			}
		}
	}
	return field{}
}

func (r *record) has(names ...string) bool { return r.field(names...).text != "" }

func (r *record) phrase(names ...string) phrase {
	f := r.field(names...)
	r.faults = append(r.faults, f.faults...)
	return decode(f, 0, len(f.text), &r.faults)
}

func (r *record) plain(names ...string) string { return r.phrase(names...).plain() }

func (r *record) people(name string) people {
	f := r.field(name)
	r.faults = append(r.faults, f.faults...)
	return readPeople(f, &r.faults)
}

var (
	// isoDates matches a date or a range as BibLaTeX writes them: 1984-05-01, 1984~, 1984/1986, 1984/.
	isoDates  = regexp.MustCompile(`^(-?\d{4})(?:[-?~%][^/]*)?(?:(/)(?:(-?\d{4})(?:[-?~%].*)?|\.\.)?)?$`)
	yearAlone = regexp.MustCompile(`\b\d{4}\b`)
	states    = map[string]string{"inpress": "in press", "inpreparation": "in preparation", "prepublished": "preprint"}
)

func (r *record) year() string {
	date := trim(r.field("date", "year").text)
	if match := isoDates.FindStringSubmatch(date); match != nil {
		if match[2] == "" || match[3] == match[1] {
			return era(match[1])
		}
		return era(match[1]) + "–" + era(match[3])
	}
	date = r.plain("date", "year")
	if years := yearAlone.FindAllString(date, -1); len(years) == 1 && !strings.HasPrefix(date, years[0]) || len(years) == 1 && strings.Count(date, "/") == 2 {
		return years[0] // of "May 1984" or "1984/05/01"
	}
	if date == "" {
		date = r.plain("pubstate")
	}
	return cmp.Or(states[date], date, "n.d.")
}

// era spells a year of ISO 8601, whose year 0 is 1 BCE.
func era(year string) string {
	if n, err := strconv.Atoi(year); err == nil && n <= 0 {
		return strconv.Itoa(1-n) + " BCE"
	}
	return strings.TrimLeft(year, "0")
}
