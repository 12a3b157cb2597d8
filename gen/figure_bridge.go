package gen

import (
	"fmt"
	"strconv"

	"simbook/gen/dom"
	"simbook/gen/dom/domtest"
)

// figureTree reads the HTML of package sims, and puts the trees of its words in their places.
func figureTree(write func(word func(int) string) string, word func(int) dom.Nodes) dom.Nodes {
	root := &dom.Element{Children: domtest.Parse(write(func(i int) string { return fmt.Sprintf(`<word n="%d"></word>`, i) }))}
	var fill func(e *dom.Element)
	fill = func(e *dom.Element) {
		children := e.Children
		e.Children = nil
		for _, child := range children {
			inner, ok := child.(*dom.Element)
			if ok && inner.Name == "word" {
				i, _ := strconv.Atoi(inner.Get("n"))
				child = word(i)
			} else if ok {
				if fill(inner); inner.Name == "figure" {
					inner.Role = dom.Sim
				}
			}
			e.Add(child)
		}
	}
	fill(root)
	return root.Children
}
