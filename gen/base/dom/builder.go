package dom

// Builder nests an author's start and end tags, and what stands between them. The zero value is ready.
type Builder struct {
	root Element
	open []*Element
}

// Add appends to the innermost open element.
func (b *Builder) Add(nodes ...Node) {
	if len(b.open) == 0 {
		b.root.Add(nodes...)
	} else {
		b.open[len(b.open)-1].Add(nodes...)
	}
}

// Start adds an element, and opens it if it can have children.
func (b *Builder) Start(e *Element) {
	if b.Add(e); !e.SelfClosing && !IsVoid(e.Name) {
		e.Unclosed, b.open = true, append(b.open, e)
	}
}

// End closes the innermost open element of a name, and leaves any within it as they were written.
func (b *Builder) End(name string) {
	const reach = 200 // keeps a run of unmatched tags linear
	for i := len(b.open) - 1; i >= max(0, len(b.open)-reach); i-- {
		if b.open[i].Name == name {
			b.open[i].Unclosed, b.open = false, b.open[:i]
			return
		}
	}
	b.Add(EndTag(name))
}

// Nodes returns what has been built.
func (b *Builder) Nodes() Nodes { return b.root.Children }

// IsVoid reports whether an element of HTML has no end tag.
func IsVoid(name string) bool {
	switch name {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr":
		return true
	}
	return false
}
