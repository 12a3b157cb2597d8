package gen

import (
	"fmt"
	"strings"
)

// Coverage says how much of the book an edition has in its own language.
type Coverage struct {
	Language string   `json:"language"`
	Lessons  int      `json:"lessons"`
	Written  int      `json:"written"`
	Derived  int      `json:"derived"` // converted from the other Chinese script
	Missing  []string `json:"missing"`
	Drifted  []string `json:"drifted"` // written, but with warnings that they differ from the source
}

func (c Coverage) String() string {
	covered := c.Written + c.Derived
	text := fmt.Sprintf("%s: %d of %d lessons (%d%%)", c.Language, covered, c.Lessons, 100*covered/max(c.Lessons, 1))
	if c.Derived > 0 {
		text += fmt.Sprintf(", %d derived", c.Derived)
	}
	if len(c.Drifted) > 0 {
		text += fmt.Sprintf(", %d differing from the source", len(c.Drifted))
	}
	if len(c.Missing) > 0 {
		text += "; missing: " + strings.Join(c.Missing, ", ")
	}
	return text
}

func (b *build) coverage() []Coverage {
	var all []Coverage
	for _, e := range b.targets {
		c := Coverage{Language: string(e.Tag), Lessons: len(e.lessons), Missing: []string{}, Drifted: []string{}}
		for i, p := range e.lessons {
			switch p.origin {
			case e.Edition:
				if c.Written++; p.drifted {
					c.Drifted = append(c.Drifted, b.book.Lessons[i])
				}
			case e.Sibling:
				c.Derived++
			default:
				c.Missing = append(c.Missing, b.book.Lessons[i])
			}
		}
		all = append(all, c)
	}
	return all
}
