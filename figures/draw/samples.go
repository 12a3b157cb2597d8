package draw

import (
	"math"
	"slices"

	"simbook/figures/clock"
	"simbook/figures/column"
	"simbook/figures/expr"
	"simbook/figures/measure"
	"simbook/figures/model"
	"simbook/figures/plot"
	"simbook/figures/portable"
	"simbook/figures/problem"
	"simbook/figures/spec"
	"simbook/figures/summary"
)

func (l *layer) traces() ([]plot.Series, error) {
	visible := l.x
	if l.X.Given() {
		visible = axis{} // time is not along a trail's axes
	}
	steps, err := l.span(visible)
	if err != nil {
		return nil, err
	}
	count, err := shown(l.Case, l.Layer, l.look.Kind)
	if err != nil {
		return nil, err
	}
	if !l.Ys[0].Uses(expr.OnPath) && (!l.X.Given() || !l.X.Uses(expr.OnPath)) {
		count = 1 // all are alike
	}
	traces, err := l.Traces(l.Ys[0], l.X, steps, count, l.buckets(steps, bucketsFor(count, l.look.Kind)))
	all := make([]plot.Series, len(traces))
	for i, trace := range traces {
		s := plot.Series{X: trace.Values[1], Y: trace.Values[0]}
		if !l.X.Given() {
			s.X = make([]float64, len(s.Y))
			for j, index := range trace.Indices {
				s.X[j] = l.Grid.Time(steps.At(index))
			}
			if l.Grid.Step < 0 {
				s.Y = slices.Clone(s.Y)
				slices.Reverse(s.X)
				slices.Reverse(s.Y)
			}
		}
		all[i] = s
	}
	return all, err
}

// buckets cuts the steps of a path into about count stretches, of one width on the chart.
func (l *layer) buckets(steps clock.Steps, count int) summary.Buckets {
	if l.X.Given() {
		return summary.EvenBuckets(steps.Count(), count, 2)
	}
	even := summary.EvenBuckets(steps.Count(), count, 1)
	first, last := l.Grid.Time(steps.First), l.Grid.Time(steps.Last)
	if !l.x.log || even.Least == 1 || max(first, last) <= 0 {
		return even
	}
	earliest := max(min(first, last), math.Abs(l.Grid.Step))
	return summary.Buckets{Least: 1, Offset: first / l.Grid.Step, Growth: portable.Log(max(first, last)/earliest) / float64(count)}
}

func (l *layer) scatter() ([]plot.Series, error) {
	step, err := l.stepIn(l.Case)
	count, countErr := shown(l.Case, l.Layer, l.look.Kind)
	if err = measure.Worse(err, countErr); err != nil {
		return nil, err
	}
	xs, ys, err := l.Scatter(l.X, l.Ys[0], step, count)
	return []plot.Series{{X: xs, Y: ys}}, err
}

// binning gathers what the author asked of the bins along an axis. On a log axis they are even in the logarithm.
func (l *layer) binning(along axis) (want summary.Binning, f expr.Formula, err error) {
	f = l.Ys[0]
	want.Shares = l.Shape == spec.Shares
	want.Count, err = model.Whole(l.BinCount, l.Binder(), "`bins`", 0, 1, summary.MaxBins)
	r, rangeErr := along.Range, along.err
	if l.Bins.From.Given() {
		r, rangeErr = evaluate(l.Case, l.Bins.Span, l.Grid.Steps)
	}
	if err = measure.Worse(err, rangeErr); err != nil {
		return want, f, err
	}
	want.From, want.To, want.OnlyFrom, want.OnlyTo = r.Min, r.Max, r.HasMin && !r.HasMax, r.HasMax && !r.HasMin
	if l.Bins.From.Given() && want.From >= want.To {
		return want, f, problem.New(l.Bins.From.Offset, "put the lower end first", "the bins from %g to %g are empty", want.From, want.To)
	}
	if l.Bins.By.Given() {
		width, err := l.Final(l.Bins.By)
		count := math.Ceil((want.To-want.From)/width - 1e-9)
		if err == nil && !(count >= 1 && count <= summary.MaxBins) {
			err = problem.New(l.Bins.By.Offset, "change `by`", "this makes %g bins, where there can be 1 to %d", count, summary.MaxBins)
		}
		want.To, want.Count, want.Exact = want.From+float64(count*width), int(count), true
		return want, f, err
	}
	if along.log && !want.Shares && l.Shape != spec.Heat && want.From >= 0 {
		f.Node = l.Graph().Op(column.Log, f.Node)
		if r.HasMin && want.From == 0 { // which is no end on a log axis
			return summary.Binning{Count: want.Count}, f, nil
		}
		if r.HasMin {
			want.From = portable.Log(want.From)
		}
		if r.HasMax {
			want.To = portable.Log(want.To)
		}
	}
	return want, f, nil
}

func (l *layer) histogram() ([]plot.Series, error) {
	step, err := l.stepIn(l.Case)
	want, f, binningErr := l.binning(l.x)
	if err = measure.Worse(err, binningErr); err != nil {
		return nil, err
	}
	h, err := l.Histograms(f, clock.Only(step), want)
	if err != nil {
		return nil, err
	}
	var s plot.Series
	l.beyond = [2]float64{h.Beyond[0][0] / float64(l.Paths), h.Beyond[0][1] / float64(l.Paths)}
	if want.Shares {
		if !h.Lattice || len(h.Edges) > summary.MaxBins+1 {
			return nil, problem.New(f.Offset, "draw it with `histogram`, or reduce it to one number", "`%s` takes too many values to have a bar for each", f.Text)
		}
		for i, count := range h.Counts[0] {
			s.X, s.Y = append(s.X, h.Centre(i)), append(s.Y, count/float64(l.Paths))
		}
		return []plot.Series{s}, nil
	}
	for i, edge := range h.Edges {
		if s.X = append(s.X, edge); f.Node != l.Ys[0].Node {
			s.X[i] = portable.Exp(s.X[i])
		}
	}
	for i, count := range h.Counts[0] {
		s.Y = append(s.Y, count/float64(l.Paths)/(s.X[i+1]-s.X[i]))
	}
	if column.FirstNonFinite(s.X) >= 0 || column.FirstNonFinite(s.Y) >= 0 {
		return nil, problem.New(f.Offset, "give the axis a `range`", "the values of `%s` span too much for a log axis", f.Text)
	}
	return []plot.Series{s}, nil
}
