// Package draw computes the data of a sim's panels in one frame, thinned to what a screen shows.
package draw

import (
	"errors"
	"math"

	"simbook/figures/clock"
	"simbook/figures/expr"
	"simbook/figures/measure"
	"simbook/figures/plot"
	"simbook/figures/problem"
	"simbook/figures/spec"
)

// axis is an axis in one frame. Its range may still be pending.
type axis struct {
	plot.Range
	log bool
	err error
}

// layer is a layer being computed.
type layer struct {
	*measure.Case
	spec.Layer
	look plot.Layer
	x, y axis

	neighbours    plot.Range // what the panel's other layers span horizontally
	neighboursErr error
	reach         plot.Range
	beyond        [2]float64
}

// Panel computes a panel. It returns measure.ErrPending after asking for all that it can.
func Panel(c *measure.Case, panel spec.Panel, look plot.Panel) (plot.View, error) {
	x, y, y2 := newAxis(c, panel.X, look.X), newAxis(c, panel.Y, look.Y), newAxis(c, panel.Y2, look.Y2)
	view := plot.View{X: x.Range, Y: y.Range, Y2: y2.Range, Layers: make([]plot.Data, len(panel.Layers))}
	worst := measure.Worse(x.err, measure.Worse(y.err, y2.err))
	var extent plot.Range
	var extentErr error
	for _, borrowing := range []bool{false, true} { // curves come last, to take their range from the rest
		for i, s := range panel.Layers {
			if borrowing != (s.Shape == spec.OverVariable && s.Over.List == nil && !s.Over.From.Given()) {
				continue
			}
			l := &layer{Case: c, Layer: s, look: look.Layers[i], x: x, y: y, neighbours: extent, neighboursErr: extentErr}
			if l.look.Y2 {
				l.y = y2
			}
			data, err := l.compute()
			view.Layers[i], worst = data, measure.Worse(worst, c.Locate(err, s.Offset))
			if !borrowing && s.Shape != spec.Box {
				extent, extentErr = widen(extent, data), measure.Worse(extentErr, err)
			}
		}
	}
	return view, worst
}

func newAxis(c *measure.Case, span spec.Span, look plot.Axis) axis {
	a := axis{log: look.Log}
	if a.Range, a.err = evaluate(c, span, c.Grid.Steps); a.err != nil {
		return a
	}
	switch {
	case a.HasMin && a.HasMax && a.Min >= a.Max:
		a.err = problem.New(span.From.Offset, "put the lower end first", "the range from %g to %g is empty", a.Min, a.Max)
	case a.log && a.HasMin && a.Min <= 0:
		a.err = problem.New(span.From.Offset, "start it above 0", "a log axis cannot start at %g", a.Min)
	case a.log && a.HasMax && a.Max <= 0:
		a.err = problem.New(span.To.Offset, "end it above 0", "a log axis cannot end at %g", a.Max)
	}
	a.err = c.Locate(a.err, 0)
	return a
}

func evaluate(c *measure.Case, span spec.Span, step int) (r plot.Range, err error) {
	var other error
	if r.HasMin = span.From.Given(); r.HasMin {
		r.Min, err = c.Number(span.From, step)
	}
	if r.HasMax = span.To.Given(); r.HasMax {
		r.Max, other = c.Number(span.To, step)
	}
	return r, measure.Worse(err, other)
}

func widen(r plot.Range, data plot.Data) plot.Range {
	for _, series := range data.Series {
		for _, x := range series.X {
			if !r.HasMin {
				r = between(x, x)
			}
			r.Min, r.Max = min(r.Min, x), max(r.Max, x)
		}
	}
	return r
}

func between(a, b float64) plot.Range {
	return plot.Range{Min: min(a, b), Max: max(a, b), HasMin: true, HasMax: true}
}

// within gives r the ends of outer where it has none of its own.
func within(r, outer plot.Range) plot.Range {
	if !r.HasMin {
		r.Min, r.HasMin = outer.Min, outer.HasMin
	}
	if !r.HasMax {
		r.Max, r.HasMax = outer.Max, outer.HasMax
	}
	return r
}

func (l *layer) compute() (plot.Data, error) {
	if l.When.Given() {
		if shown, err := l.Final(l.When); err != nil || shown == 0 {
			return plot.Data{Hidden: true}, err
		}
	}
	var data plot.Data
	var err error
	switch l.Shape {
	case spec.Traces:
		data.Series, err = l.traces()
	case spec.OverTime:
		data.Series, err = l.overTime()
	case spec.OverSweep:
		data.Series, err = l.overSweep()
	case spec.OverVariable:
		data.Series, err = l.overVariable()
	case spec.Single, spec.Categories:
		data.Series, err = l.numbers()
	case spec.Scatter:
		data.Series, err = l.scatter()
	case spec.Histogram, spec.Shares:
		data.Series, err = l.histogram()
	case spec.Heat:
		data.Grid, err = l.heat()
	case spec.Field:
		data.Grid, err = l.field()
	case spec.Box:
		data.Box, err = l.box()
	}
	data.Reach, data.Beyond = l.reach, l.beyond
	return data, err
}

// stepIn returns the step at which the layer looks in a case.
func (l *layer) stepIn(c *measure.Case) (int, error) {
	if !l.At.Given() {
		return c.Grid.Steps, nil
	}
	if l.Gridless {
		_, err := c.Final(l.At)
		return c.Grid.Steps, err
	}
	return c.StepAt(l.At)
}

// span returns the steps that the layer draws: those from `since` to `until` that reach across the visible times.
func (l *layer) span(visible axis) (clock.Steps, error) {
	shown := within(visible.Range, between(math.Inf(-1), math.Inf(1)))
	steps, err := l.Grid.Covering(shown.Min, shown.Max), visible.err
	if l.Window.From.Given() {
		first, fault := l.StepAt(l.Window.From)
		steps.First, err = max(steps.First, first), measure.Worse(err, fault)
	}
	if l.Window.To.Given() {
		last, fault := l.StepAt(l.Window.To)
		steps.Last, err = min(steps.Last, last), measure.Worse(err, fault)
	}
	steps.First = min(steps.First, steps.Last)
	return steps, err
}

func (l *layer) box() (*plot.Box, error) {
	step, err := l.stepIn(l.Case)
	if err != nil {
		return nil, err
	}
	var sides [2]plot.Range
	for i, span := range l.Box {
		side, sideErr := evaluate(l.Case, span, step)
		if err = measure.Worse(err, sideErr); side.HasMin {
			sides[i] = between(side.Min, side.Max)
		}
	}
	return &plot.Box{X: sides[0], Y: sides[1]}, err
}

// reads reports whether any of the formulas has a node that passes the test.
func reads(test func(*expr.Node) bool, formulas ...expr.Formula) (found bool) {
	for _, f := range formulas {
		if f.Given() {
			expr.Walk(func(n *expr.Node) bool { found = found || test(n); return !found }, f.Node)
		}
	}
	return found
}

func pending(err error) bool { return errors.Is(err, measure.ErrPending) }
