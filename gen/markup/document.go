// Package markup turns Markdown with TeX into a Document: finished HTML, with gaps for all that
// depends on the rest of the book, such as numbers, references, formulas and simulations.
// Package refs fills the gaps.
package markup

import (
	"simbook/gen/diag"
	"simbook/gen/markup/syntax"
	"simbook/gen/tex"
)

// Options are the book's settings that affect parsing.
type Options struct {
	Kinds     map[string]Kind // nil stands for BuiltinKinds
	Macros    *tex.Macros
	TrustHTML bool
	Audience  Audience
	Cells     syntax.Cell // the options of code cells that give none
	Titled    bool        // the front matter has a title, so several `#` headings are sections
}

// Audience is the format and the profiles that a book is built for.
type Audience = syntax.Audience

// Document is a parsed lesson or fragment. It never changes, so builds and editions can share it.
// Every list is in reading order.
type Document struct {
	Diagnostics diag.List
	Content     Content
	Title       *Item // the opening `# Heading`, if that is the lesson's title

	Items      []*Item // headings, equations, blocks, figures, tables and sims; Title is not among them
	Formulas   []*Formula
	Sims       []*Sim
	Values     []*Value
	References []*Reference
	Addresses  []*Address
	Labels     map[string]*Item // Title's included
	Anchors    map[string]bool  // every id on the page, apart from those of sims
	// EndsWithHeading says that the last heading has nothing under it, and so heads any reference list.
	EndsWithHeading bool

	Passages   []Passage
	Paragraphs int // how many paragraphs and listings it shows
	// Unabridged is the lesson with nothing hidden, for messages alone. It is nil if nothing is.
	Unabridged *Document

	options Options // with the macros in force at the end
}

// Passage is a part of a lesson that is hidden from some audience.
type Passage struct {
	syntax.Passage
	Pos diag.Pos
}

// Class says what sort of thing an Item is.
type Class int

// The classes of item.
const (
	Heading Class = iota
	Equation
	Block
	Figure // a picture or a sim
	Table
	Place // a plain div or span with a label
)

// Label is a book-wide name.
type Label struct {
	Name string
	Pos  diag.Pos
}

// Item is something that can be numbered or referred to.
type Item struct {
	Index      int // in Document.Items
	Pos        diag.Pos
	Class      Class
	Kind       string  // the key of its name among the interface words: "theorem", "equation", "figure"
	Counter    string  // empty if it takes no number
	Tag        string  // an equation's \tag, which stands for its number
	Group      *Item   // the subequations whose number it takes, with a letter
	Level      int     // of a heading
	InContents bool    // it is a heading outside any block
	Labels     []Label // a sim's label comes from its id, which this package does not read
	ID         string
	Title      Content // of a heading or block, or the caption of a figure or table
	Preview    Content
	Sim        *Sim
}

// Content is a run of HTML and gaps.
type Content []Piece

// Piece is one of HTML, Content, Note, Name, HeadingAttributes, Backdrop, Code, LinkStart, LinkEnd,
// *Formula, *Sim, *Value, *Mention, *Address and *Picture.
type Piece any

// HTML is finished markup.
type HTML string

// Note is a footnote or its mark, which titles and previews leave out.
type Note Content

// Name stands for an item's name and number, as in "Theorem 2.1".
type Name struct{ Item *Item }

// HeadingAttributes stands for a heading's id and number.
type HeadingAttributes struct{ Item *Item }

// Backdrop stands for the further class of a figure whose diagram needs white behind it.
type Backdrop struct{ Address *Address }

// LinkStart is a link's start tag. It is set apart from the link's text, since links cannot nest.
type LinkStart Content

// LinkEnd is a link's end tag.
type LinkEnd struct{}

// Code is a listing, highlighted only when it is shown.
type Code struct{ Language, Text string }

// Formula is inline or displayed maths.
type Formula struct {
	TeX      tex.Formula
	Document *Document
	Index    int // in Document.Formulas
	Excerpt  Excerpt
	Rows     []*Item      // its numbered rows
	Refs     []*Reference // those inside it
}

// Sim is a `sim` block.
type Sim struct {
	Index   int      // in Document.Sims
	Pos     diag.Pos // of the opening fence
	Excerpt Excerpt  // without what it hides
	NoEcho  bool     // its source is not shown
	Item    *Item
}

// Value is a use of a sim's value, such as {{ou.v(h=0.1):3}}.
type Value struct {
	Text string   // what the braces hold, trimmed
	Pos  diag.Pos // of Text
}

// Reference names a label or an entry of the bibliography.
type Reference struct {
	Name string
	Pos  diag.Pos
	Form Form
	// Tentative marks a bare @name, which stays text if it names nothing.
	Tentative bool
	// Before and After are the words around a key in a citation: [see @key, p. 3].
	Before, After Content
}

// Form is how a reference reads.
type Form int

// The forms of reference.
const (
	Full      Form = iota // @name: "Equation (5.2)", "Itô (1944)"
	Short                 // -@name: "(5.2)" for an equation, "2.1" for a theorem, the year for a citation
	Bare                  // \ref: "5.2"
	Bracketed             // \eqref: "(5.2)"
)

// Mention is one or more references in the text.
type Mention struct {
	References []*Reference
	Source     string // as typed
	Grouped    bool   // works cited in it share one pair of brackets
	// SpaceBefore and SpaceAfter stand for a space typed between it and Chinese text, which is
	// dropped if it comes out in Chinese too.
	SpaceBefore, SpaceAfter bool
}

// Address is an attribute that says where a link leads or a picture comes from.
type Address struct {
	Attribute string // such as "href"
	Target    string
	Pos       diag.Pos
	Embedded  bool // the page loads it, rather than linking to it
	Inlined   bool // it is the source of a Picture
}

// Picture is an image that stands alone. An SVG is copied into the page.
type Picture struct {
	Index      int // differs between the pictures of a document
	Address    *Address
	Alt, Title string
	Style      string // its size, in CSS
}
