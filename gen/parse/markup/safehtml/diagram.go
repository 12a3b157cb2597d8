package safehtml

import (
	"strings"

	"simbook/gen/base/dom"
)

// Diagram is an SVG file made fit to be copied into a page.
type Diagram struct {
	Themed    bool // it takes colours from the page
	HidesText bool // its file has text that is hidden, and is left out here

	svg dom.Nodes
}

// Copy returns the diagram with its ids and styles confined by a prefix that is unique in the page.
// The description and style are added to its root.
func (d *Diagram) Copy(prefix, description, style string) *dom.Element {
	nodes := d.svg.Clone()
	for e := range nodes.Elements() {
		for i, a := range e.Attributes {
			e.Attributes[i].Value = scopeValue(e.Name, a, prefix)
		}
		if e.Name == "style" {
			e.Children = e.Children.EditText(func(*dom.Element) bool { return false }, func(css string) dom.Node {
				return dom.Text(scopeRules(scopeURLs(css, prefix), prefix))
			})
		}
	}
	root := nodes[0].(*dom.Element)
	root.Attributes = append([]dom.Attribute{{Name: "data-scope", Value: prefix}}, root.Attributes...)
	if description != "" {
		root.Set("role", "img").Set("aria-label", description)
	}
	if style = strings.Trim(root.Get("style")+";"+style, ";"); style != "" {
		root.Set("style", style)
	}
	return root
}

// scopeValue puts the diagram's prefix before the ids in an attribute.
func scopeValue(element string, a dom.Attribute, prefix string) string {
	switch {
	case a.Name == "id":
		return prefix + a.Value
	case a.Name == "aria-labelledby" || a.Name == "aria-describedby":
		return prefix + strings.Join(strings.Fields(a.Value), " "+prefix)
	case a.Name == "href" && element != "a" && strings.HasPrefix(a.Value, "#"):
		return "#" + prefix + a.Value[1:]
	}
	return scopeURLs(a.Value, prefix)
}
