// Package plot describes a figure and its computed frames, apart from how either is made or drawn.
package plot

// Text is a piece of an author's writing for readers: inline Markdown with TeX.
type Text struct {
	Text   string // empty when the author gave none
	Offset int    // of its first byte in the block
}

// Figure is the part of a sim that is the same in every frame.
type Figure struct {
	ID       string // empty when the author gave none
	IDOffset int
	Caption  Text
	Alt      Text   // a description for readers who cannot see the picture
	Seed     string // the seed's expression as written
	Controls []Control
	Sweep    *Sweep
	Values   []Readout
	Panels   []Panel
}

// ControlKind is the widget of a control.
type ControlKind int

// The widgets.
const (
	Slider ControlKind = iota
	Choice
	Checkbox
)

// Control is something the reader can change.
type Control struct {
	Name    string
	Label   Text
	Kind    ControlKind
	Options []Option
	Default int  // index into Options
	Play    bool // it picks the time shown, or the author asked for a play button
}

// Option is one position of a control.
type Option struct {
	Text   string  // as written: "0.3", "1/16", "euler", "true"
	Number float64 // a slider's value, or a checkbox's 0 or 1
	Label  Text    // what a choice shows; the word itself unless the author gave a label
}

// Sweep is the name that runs through a list of values inside each frame.
type Sweep struct {
	Name    string
	Values  []float64
	Control int // index into Figure.Controls, or -1 when the name is no control
}

// Readout says how a value is displayed.
type Readout struct {
	Name   string
	Label  Text
	Digits int  // significant digits; 0 leaves the choice to the display
	Show   bool // false keeps it out of the figure, though prose may still print it
}

// Panel is one chart.
type Panel struct {
	Title    Text
	X, Y, Y2 Axis // Y2 is in use when a layer asks for it
	Layers   []Layer
}

// Axis is the fixed description of an axis. Its range comes with each frame.
type Axis struct {
	Label  Text
	Name   string // the variable along it, such as "t", to show when there is no label; may be empty
	Log    bool
	Follow bool // an automatic range fits each frame, where it would otherwise hold still
}

// Kind is the way a layer is drawn. It decides which fields of Data are set.
type Kind int

// The kinds. Curves and solutions of the Kolmogorov equations are Lines.
const (
	Paths     Kind = iota // one Series for each path
	Line                  // one Series, or several where a formula has gaps
	Band                  // as Line, with Low and High in place of Y
	Histogram             // one Series: X holds the edges, one more than the densities in Y
	Points                // one Series
	Trail                 // one Series for each path, in order of time; X is not sorted
	Heatmap               // Grid
	Bars                  // one Series; with Layer.Names, X is 0, 1, 2...
	Mark                  // Box
)

// Layer is the fixed description of one thing drawn in a panel.
type Layer struct {
	Kind  Kind
	Label Text
	Name  string // the layer's expression as written, to head a column of data
	Y2    bool   // measured on the second vertical axis
	Color Color
	Style Style
	Width float64 // of the stroke, in pixels; 0 leaves the choice to the chart
	Dots  bool    // a line also marks its points
	Steps bool    // each value holds until the next, as between jumps
	Names []Text  // the categories of Bars

	Distribution bool // it shows where the paths or their law lie, so what the axes leave out is reported
	Solved       bool // it comes from the Fokker–Planck equation
}

// Color is a place in the theme's palette: 1 to 6, or one of the constants.
type Color int

// Colours beyond the six of the palette.
const (
	AutoColor Color = 0
	Grey      Color = 7 // the colour of muted text
	Ink       Color = 8 // the colour of text
)

// Style is the pattern of a stroke.
type Style int

// The patterns.
const (
	AutoStyle Style = iota
	Solid
	Dashed
	Dotted
)
