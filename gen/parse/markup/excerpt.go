package markup

import (
	"simbook/gen/base/diag"
	"simbook/gen/parse/markup/syntax"
)

// Excerpt is text taken from a file, less the indentation and quote marks of the blocks around it.
type Excerpt struct {
	syntax.Joined
	origin diag.Pos
}

// At returns the position in the file of a byte offset in Text.
func (e Excerpt) At(offset int) diag.Pos { return e.origin.Add(e.SourceOffset(offset)) }
