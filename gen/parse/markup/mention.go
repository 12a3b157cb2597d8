package markup

import (
	"strings"

	"simbook/gen/parse/markup/syntax"
)

func (c *compiler) reference(r *Reference) *Reference {
	c.doc.References = append(c.doc.References, r)
	return r
}

func (c *compiler) mention(node *syntax.Reference) {
	form, grouped := Full, false
	switch node.Command {
	case "ref":
		form = Bare
	case "eqref":
		form = Bracketed
	case "[", "cite", "citep", "parencite", "autocite":
		grouped = true
	}
	mention := &Mention{Source: node.Source, Grouped: grouped}
	for _, key := range node.Keys {
		r := c.reference(&Reference{Name: key.Name, Pos: c.at(key.Offset), Form: form, Tentative: node.Command == "@"})
		if key.Short {
			r.Form = Short
		}
		r.Before, r.After = c.words(key.Before), c.words(key.After)
		mention.References = append(mention.References, r)
	}
	c.out.add(mention)
}

// words compiles what stands before or after a key, less the comma that sets it off.
func (c *compiler) words(text syntax.Joined) Content {
	rest := strings.TrimLeft(text.Text, ",， \n")
	return c.fragment(strings.ReplaceAll(strings.TrimSpace(rest), ".~", ".\u00a0"), c.excerpt(text).At(len(text.Text)-len(rest)))
}
