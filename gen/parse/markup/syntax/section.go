package syntax

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

const sectionKey = "section"

// SectionAttributes returns what a heading written in LaTeX says by its star and its \label.
func SectionAttributes(heading *ast.Heading) (Attributes, bool) {
	value, _ := heading.AttributeString(sectionKey)
	attrs, ok := value.(Attributes)
	return attrs, ok
}

var sectionCommands = strings.Fields("chapter section subsection subsubsection")

// sectionParser reads a line of \section{Title} or its kin, and any \label after it, as a heading.
type sectionParser struct{ parser.BlockParser } // goldmark's parser of # headings

func (sectionParser) Trigger() []byte { return []byte{'\\'} }

func (sectionParser) Open(_ ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, start := stateOf(pc).restOfLine(reader)
	name := letters(strings.TrimPrefix(line, `\`))
	level := slices.Index(sectionCommands, name) + 1
	if level == 0 {
		return nil, parser.NoChildren
	}
	open := skip(line, 1+len(name), "* ")
	title, end, _ := group(line, open, '{', '}')
	var attrs Attributes
	rest := skip(line, end, " \t")
	if label, after, ok := group(line, rest+len(`\label`), '{', '}'); ok && strings.HasPrefix(line[rest:], `\label`) {
		attrs.ID, rest = Attribute{Value: strings.TrimSpace(label), Offset: start + rest}, after
	}
	if strings.TrimSpace(title) == "" || rest < len(line) {
		return nil, parser.NoChildren
	}
	if strings.Contains(line[:open], "*") {
		attrs.Classes = []Attribute{{Value: "unnumbered", Offset: start}}
	}
	heading := ast.NewHeading(level)
	heading.Lines().Append(text.NewSegment(start+open+1, start+end-1))
	heading.SetAttributeString(sectionKey, attrs)
	reader.AdvanceToEOL()
	return heading, parser.NoChildren
}
