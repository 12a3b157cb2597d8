// Package hanzi converts between Simplified Chinese and the Traditional Chinese of Taiwan or Hong Kong.
package hanzi

import (
	"simbook/gen/load/lang"
	"simbook/templates"
)

// Converter turns one script into the other. It is safe for concurrent use.
type Converter struct {
	terms       table
	chain       func() chain
	traditional bool
}

// New returns a converter into the script of to, with the character forms of its region.
// The dictionaries are read on first use.
func New(to lang.Tag, terms []Pair) (*Converter, error) {
	c := &Converter{chain: fromTaiwan, traditional: to.Is(lang.Traditional)}
	if usesHongKongForms(to) {
		c.chain = toHongKong
	} else if c.traditional {
		c.chain = toTaiwan
	}
	c.terms = termTable(terms, c.traditional)
	_, err := templates.Prepared()
	return c, err
}

// From returns the converter for a text in a given language, whose region may have forms of its own.
func (c *Converter) From(written lang.Tag) *Converter {
	if c.traditional || !usesHongKongForms(written) {
		return c
	}
	return &Converter{terms: c.terms, chain: fromHongKong}
}

func usesHongKongForms(tag lang.Tag) bool {
	return tag.Is(lang.Traditional+"-HK") || tag.Is(lang.Traditional+"-MO")
}
