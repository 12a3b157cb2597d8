// Package spec reads the YAML of a sim block, resolves its expressions and checks all that needs no numbers.
package spec

import (
	"slices"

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
	Checks     []Check
	NamesTimes bool // some expression or layer may ask for a particular time
	Warnings   []problem.Problem
	Charts     []Panel // in the order of Figure.Panels
}

// Check is a condition that must hold.
type Check struct {
	expr.Formula
	Strict      *expr.Node // the same, but NaN wherever it compares a NaN
	IsCondition bool       // if not, it fails whatever its value
}

// Wording is what a translator sees of a block.
type Wording struct {
	Text  []Translation
	Words []plot.Text // every label that `text` may translate; the caption and alt are not among them

	WordsOnly   bool   // the block has no model: it gives another language's words for a sim
	Fingerprint string // equal for two blocks that differ only in words, spacing and comments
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

	StartGuards, StepGuards []expr.Guard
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

	Gridless bool // it is a formula in a sim that has no state, so its `at` may be any time
}

// Formulas lists what the layer evaluates at each of its positions.
func (l Layer) Formulas() []expr.Formula {
	return given(append([]expr.Formula{l.X, l.Error, l.Box[0].From, l.Box[0].To, l.Box[1].From, l.Box[1].To}, l.Ys...))
}

// Settings lists what the layer evaluates once.
func (l Layer) Settings() []expr.Formula {
	return given(append([]expr.Formula{l.At, l.Window.From, l.Window.To, l.Bins.From, l.Bins.To, l.Bins.By, l.Over.From, l.Over.To, l.Over.By}, l.Over.List...))
}

func given(formulas []expr.Formula) []expr.Formula {
	return slices.DeleteFunc(formulas, func(f expr.Formula) bool { return !f.Given() })
}

// RunsOverTime reports whether the layer's formulas are taken at many times.
func (l Layer) RunsOverTime() bool {
	return l.Shape == Traces || l.Shape == OverTime || l.Shape == Heat || l.Shape == Field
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
