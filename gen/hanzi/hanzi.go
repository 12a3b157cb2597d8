// Package hanzi converts between Simplified Chinese and the Traditional Chinese of Taiwan or Hong Kong.
package hanzi

import (
	"html"
	"regexp"
	"strings"
	"unicode/utf8"

	"simbook/gen/htmltext"
	"simbook/gen/lang"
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

// Text converts plain text. A nil converter changes nothing.
func (c *Converter) Text(text string) string {
	if c == nil {
		return text
	}
	return html.UnescapeString(c.HTML(html.EscapeString(text)))
}

var (
	readableAttribute = regexp.MustCompile(` (?:alt|title|aria-label|aria-valuetext|placeholder|label)="[^"]*"`)
	languageAttribute = regexp.MustCompile(` lang="([^"]*)"`)
)

// HTML converts what a reader sees or hears in a fragment, and leaves code, ids, addresses
// and passages marked as another language. A nil converter changes nothing.
func (c *Converter) HTML(fragment string) string {
	if c == nil {
		return fragment
	}
	var marks quotes
	convert := func(text string) string {
		if isASCII(text) {
			return text
		}
		text = c.convert(text)
		if c.traditional {
			return marks.toCorners(text)
		}
		return fromCorners.Replace(text)
	}
	return htmltext.Rewriter{
		Skip: func(name, tag string) bool {
			switch name {
			case "code", "pre", "kbd", "samp", "script", "style":
				return true
			}
			return strings.Contains(tag, ` translate="no"`) || strings.Contains(tag, " lang=") && !isChinese(tag)
		},
		Text:    convert,
		Formula: func(html string) bool { return strings.Contains(html, "cjk_fallback") }, // KaTeX's class for Chinese
		Tag: func(tag string) string {
			if isASCII(tag) {
				return tag
			}
			return readableAttribute.ReplaceAllStringFunc(tag, convert)
		},
	}.Rewrite(fragment)
}

func isChinese(tag string) bool {
	match := languageAttribute.FindStringSubmatch(tag)
	return match == nil || strings.HasPrefix(match[1], "zh")
}

func isASCII(text string) bool { return utf8.RuneCountInString(text) == len(text) }
