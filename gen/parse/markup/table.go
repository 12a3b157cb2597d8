package markup

import (
	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"

	"simbook/gen/parse/markup/syntax"
)

// captionEnd returns where the mark that makes a paragraph a table's caption ends, or 0 if it has none.
func (c *compiler) captionEnd(node ast.Node) int {
	if !isParagraph(node) {
		return 0
	}
	line := node.Lines().At(0)
	if prefix := syntax.CaptionPrefix(string(line.Value(c.text))); prefix != "" {
		return line.Start + len(prefix)
	}
	return 0
}

// isCaptionOfNext reports whether a paragraph is a caption written above its table.
func (c *compiler) isCaptionOfNext(node ast.Node) bool {
	next := node.NextSibling()
	return next != nil && next.Kind() == gfm.KindTable && c.captionEnd(node) > 0
}

func (c *compiler) table(table *gfm.Table) {
	caption := table.PreviousSibling()
	if c.captionEnd(caption) == 0 {
		caption = table.NextSibling()
	}
	end := c.captionEnd(caption)
	if end == 0 {
		c.out.add(c.grid(table))
		return
	}
	if words := c.rangeOf(caption); caption == table.NextSibling() {
		c.out.at.End = words.End
	} else {
		c.out.at.Start = words.Start
	}
	caption.Parent().RemoveChild(caption.Parent(), caption)
	c.dropPrefix(caption, end)
	item := c.float(true, table, c.takeBraces(caption).ID)
	item.Title = c.inlinesOf(caption)
	c.addFloat(&Float{Parent: holding(Content{c.grid(table)}), Item: item})
}

func (c *compiler) grid(node *gfm.Table) *Table {
	table := &Table{Parent{Range: c.rangeOf(node)}}
	for line := node.FirstChild(); line != nil; line = line.NextSibling() {
		row := &Row{Parent{Range: c.rangeOf(line)}}
		for cell := line.FirstChild(); cell != nil; cell = cell.NextSibling() {
			heads := line == node.FirstChild() && cell.HasChildren() // an empty corner heads nothing
			align := cell.(*gfm.TableCell).Alignment
			row.Content = append(row.Content, &Cell{Parent{c.rangeOf(cell), c.inlinesOf(cell)}, heads, when(align != gfm.AlignNone, align.String())})
		}
		table.Content = append(table.Content, row)
	}
	return table
}
