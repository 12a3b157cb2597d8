package parity

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"

	"simbook/gen/base/diag"
	"simbook/gen/parse/tex"
)

// display is a displayed formula. Two are the same if either their skeletons or their letters are.
type display struct {
	at       diag.Pos
	source   string
	skeleton string // without its words, which are translated
	letters  string // with its words, but not their typeface: w_\text{h} is w_h
	labels   []string
}

// excerpt shows a formula on one line, and a long one from a little before where it first differs from other.
func (d display) excerpt(other string) string {
	const longest, lead = 160, 30
	text, otherText := []rune(strings.Join(strings.Fields(d.source), " ")), []rune(strings.Join(strings.Fields(other), " "))
	same := 0
	for same < min(len(text), len(otherText)) && text[same] == otherText[same] {
		same++
	}
	if max(len(text), len(otherText)) > longest && same > lead {
		text = append([]rune("..."), text[same-lead:]...)
	}
	if len(text) > longest {
		return string(text[:longest]) + "..."
	}
	return string(text)
}

var (
	uprightCommand = regexp.MustCompile(`\\(?:text|textrm|mathrm|operatorname)\b`)
	layout         = regexp.MustCompile(`\\(?:begin|end)\{(?:aligned|split|gathered)\}|\\(?:left|right|[bB]igg?[lr]?)\b`)
	rowsAndColumns = strings.NewReplacer(`\\`, " ", "&", " ")
)

// essence drops what a translator is free to change: words, layout, and the punctuation of the sentence around.
func essence(source string) string {
	source = layout.ReplaceAllString(source, " ")
	if !strings.Contains(source, `\begin`) { // in a matrix, rows and columns are not layout
		source = rowsAndColumns.Replace(source)
	}
	return tex.Skeleton(source)
}

func (t Text) displays() []display {
	var list []display
	for _, f := range t.Document.Formulas {
		if !f.TeX.Display || f.TeX.Blank {
			continue
		}
		d := display{at: f.Excerpt.At(0), source: f.TeX.Source}
		for _, row := range f.Rows {
			for _, label := range row.Labels {
				d.labels = append(d.labels, label.Name)
			}
		}
		list = append(list, d)
	}
	return list
}

// analysed works out skeletons and letters.
func analysed(list []display) []display {
	for i, d := range list {
		list[i].skeleton = essence(d.source)
		list[i].letters = list[i].skeleton
		if plain := uprightCommand.ReplaceAllString(d.source, " "); plain != d.source {
			list[i].letters = essence(plain)
		}
	}
	return list
}

// matchFormulas warns of the translation's changed and added formulas, and returns those of the source that it lacks.
func (c *comparison) matchFormulas() (lost []display) {
	ours, theirs := c.translation.displays(), c.source.displays()
	pair := func(key func(display) string) { // an empty key matches nothing
		waiting := map[string][]display{}
		for _, d := range theirs {
			waiting[key(d)] = append(waiting[key(d)], d)
		}
		paired := map[diag.Pos]bool{}
		ours = slices.DeleteFunc(ours, func(d display) bool {
			k := key(d)
			if k == "" || len(waiting[k]) == 0 {
				return false
			}
			c.pairUp(waiting[k][0], d)
			paired[waiting[k][0].at], waiting[k] = true, waiting[k][1:]
			return true
		})
		theirs = slices.DeleteFunc(theirs, func(d display) bool { return paired[d.at] })
	}
	labels := func(d display) string { return strings.Join(d.labels, " ") }
	pair(func(d display) string { return labels(d) + "\n" + d.source }) // most are copies, and need no analysis
	ours, theirs = analysed(ours), analysed(theirs)
	pair(labels)
	pair(func(d display) string { return "=" + d.skeleton })
	pair(func(d display) string { return d.letters })

	var added []display
	for _, d := range ours {
		if i := c.counterpart(d, theirs); i >= 0 {
			c.pairUp(theirs[i], d)
			theirs = slices.Delete(theirs, i, i+1)
		} else {
			added = append(added, d)
		}
	}
	c.reportAdded(added)
	return theirs
}

func (c *comparison) pairUp(theirs, ours display) {
	c.landmarks = append(c.landmarks, landmark{theirs.at, ours.at})
	if theirs.skeleton != ours.skeleton && theirs.letters != ours.letters {
		c.faults.Warn(ours.at, "this formula differs from the source's, at "+theirs.at.Line(),
			"source: "+theirs.excerpt(ours.source)+"\nhere:   "+ours.excerpt(theirs.source))
	}
}

// counterpart returns the index of the source formula that d is a changed copy of: the most
// alike, if under half of it changed, or else the only one left at the same place. It is -1 if there is none.
func (c *comparison) counterpart(d display, candidates []display) int {
	// Edit distance is quadratic, so a huge lesson is judged by its first few candidates and their beginnings.
	const mostCandidates, mostBytes = 32, 400
	best, bestShare := -1, 0.5
	var samePlace []int
	place := c.nearInTranslation(d.at)
	for i, other := range candidates[:min(len(candidates), mostCandidates)] {
		a, b := d.skeleton[:min(len(d.skeleton), mostBytes)], other.skeleton[:min(len(other.skeleton), mostBytes)]
		longer, apart := float64(max(len(a), len(b), 1)), utf8.RuneCountInString(a)-utf8.RuneCountInString(b)
		if float64(max(apart, -apart))/longer < bestShare { // the distance is at least that
			if share := float64(levenshtein.ComputeDistance(a, b)) / longer; share < bestShare {
				best, bestShare = i, share
			}
		}
		if c.near(other.at) == place {
			samePlace = append(samePlace, i)
		}
	}
	if best < 0 && len(samePlace) == 1 {
		return samePlace[0]
	}
	return best
}

// reportAdded gives one warning for each run of formulas that the source does not have.
func (c *comparison) reportAdded(added []display) {
	for len(added) > 0 {
		run := 1
		for run < len(added) && c.nearInTranslation(added[run].at) == c.nearInTranslation(added[0].at) {
			run++
		}
		message := "the source does not have this formula"
		if run > 1 {
			message += fmt.Sprintf(", or the %d after it", run-1)
		}
		c.faults.Warn(added[0].at, message, "add it to "+c.source.Start.File.Path+", or remove it here")
		added = added[run:]
	}
}
