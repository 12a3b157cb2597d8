// Package spec reads the YAML of a sim block, resolves its expressions and checks all that needs no numbers.
package spec

import (
	"simbook/figures/expr"
	"simbook/figures/plot"
	"simbook/figures/problem"
)

// Spec is a block that has been read. It is immutable.
type Spec struct {
	plot.Figure
	Wording

	// Setters are the controls, and then a swept name that is no control. Setting nodes index them,
	// and Settings holds the number that each of their options has in expressions.
	Setters  []plot.Control
	Settings [][]float64
	Swept    int // index into Settings, or -1
	// SettingsOffset is where to report that there are too many frames.
	SettingsOffset int

	Model      Model
	Kolmogorov Kolmogorov
	Measures   []expr.Formula // the values, in the order of Figure.Values
	Checks     []expr.Formula
	Charts     []Panel // in the order of Figure.Panels
}

// Wording is what a translator sees of a block.
type Wording struct {
	Text        []Translation
	Words       []plot.Text       // every label that `text` may translate; the caption and alt are not among them
	CutWords    []problem.Problem // warnings of comments that may have been meant as words
	WordsOnly   bool              // the block has no model: it gives another language's words for a sim
	Fingerprint string            // equal for two blocks that differ only in words, spacing and comments
}

// Translation is one entry under `text`.
type Translation struct{ From, To plot.Text }

// Model is what is simulated.
type Model struct {
	Seed, Paths         expr.Formula
	From, To, Dt, Steps expr.Formula
	Method              expr.Formula
	Methods             map[float64]Method // by the number of its word
	States              []State
}

// Method is a way to take a step.
type Method string

// The methods.
const (
	Euler    Method = "euler"
	Milstein Method = "milstein"
	Heun     Method = "heun"
)

// State is a state variable with its lines.
type State struct {
	Name      string
	Start     expr.Formula // free of other states
	Step      expr.Formula // not given if the variable stays as it is
	Increment bool         // Step is added to the variable, where it would otherwise replace it
}

// Kolmogorov holds the settings of the forward and backward equations.
type Kolmogorov struct {
	Equations        int // how many different ones the sim reads
	State            int // whose density `density` means
	Initial          expr.Formula
	Low, High, Cells expr.Formula
}

// Panel holds the expressions of a plot.Panel.
type Panel struct {
	X, Y, Y2 Span
	Layers   []Layer
}

// Span is a range with either end optional.
type Span struct{ From, To expr.Formula }

// Shape says how a layer's numbers are made.
type Shape int

// The shapes.
const (
	Traces       Shape = iota // path by path, as time passes
	OverTime                  // one number at each time
	OverSweep                 // one number at each swept value
	OverVariable              // one number at each value of Layer.Over
	Scatter                   // path by path, at one time
	Single                    // one point
	Categories                // one number for each of Layer.Ys
	Histogram
	Shares // of the paths at each value
	Heat   // histograms over time
	Field  // a formula over Layer.Over and time
	Box
	undecided // constant in time: it takes the shape that suits its panel
)

// Layer holds the expressions of a plot.Layer.
type Layer struct {
	Shape  Shape
	Offset int
	X      expr.Formula   // given if it is not simply the time, the swept name or the variable
	Ys     []expr.Formula // two for a band, any number for categories, otherwise one
	Box    [2]Span        // a mark's sides along x and y
	Over   Over
	Bins   Sequence
	Window Span // `since` and `until`

	When, At, Error, Show, BinCount expr.Formula
}

// Over is the variable along a curve.
type Over struct {
	Name     string
	Variable *expr.Node // nil if the formula is constant along the curve
	Sequence
}

// Sequence is a list of numbers, or a range with an optional step.
type Sequence struct {
	List []expr.Formula
	Span
	By expr.Formula
}
