package draw

import (
	"slices"

	"simbook/figures/clock"
	"simbook/figures/column"
	"simbook/figures/expr"
	"simbook/figures/measure"
	"simbook/figures/plot"
	"simbook/figures/problem"
	"simbook/figures/summary"
)

// columns returns evenly spaced, round steps for a heat map. A map of the model's own law
// leaves out the first time if all paths start at one point, where there is no density.
func (l *layer) columns() (clock.Steps, error) {
	steps, err := l.span(l.x)
	if err != nil {
		return steps, err
	}
	steps = steps.AtMost(heatColumns)
	if steps.Count() > 3 {
		steps.First += (steps.Stride - steps.First%steps.Stride) % steps.Stride
		steps.Last -= steps.Last % steps.Stride
		random := slices.ContainsFunc(l.Start, func(first *expr.Node) bool { return first.Uses(expr.OnPath) })
		if !random && l.Ys[0].Uses(expr.OnPath|expr.OnSolution) {
			steps.First = max(steps.First, steps.Stride)
		}
	}
	return steps, nil
}

// grid lays columns out with time ascending.
func (l *layer) grid(steps clock.Steps, ys []float64, columns [][]float64) *plot.Grid {
	times := l.Grid.Times(steps)
	if l.Grid.Step < 0 {
		slices.Reverse(times)
		slices.Reverse(columns)
	}
	return &plot.Grid{X: times, Y: ys, Z: slices.Concat(columns...)}
}

func (l *layer) heat() (*plot.Grid, error) {
	steps, err := l.columns()
	want, f, binningErr := l.binning(l.y)
	if err = measure.Worse(err, binningErr); err != nil {
		return nil, err
	}
	if want.Count == 0 {
		want.Count = min(heatRows, summary.RiceCount(2*l.Paths))
	}
	h, err := l.Histograms(f, steps, want)
	if err != nil {
		return nil, err
	}
	ys, columns := make([]float64, len(h.Edges)-1), make([][]float64, len(h.Counts))
	for j := range ys {
		ys[j] = h.Centre(j)
	}
	for i, counts := range h.Counts {
		for j, count := range counts {
			columns[i] = append(columns[i], count/float64(l.Paths)/(h.Edges[j+1]-h.Edges[j]))
		}
		for side, count := range h.Beyond[i] {
			l.beyond[side] = max(l.beyond[side], count/float64(l.Paths))
		}
	}
	return l.grid(steps, ys, columns), nil
}

func (l *layer) field() (*plot.Grid, error) {
	steps, err := l.columns()
	if err != nil {
		return nil, err
	}
	l.neighbours, l.neighboursErr = plot.Range{}, nil
	ys, err := l.positions(axis{Range: l.y.Range, err: l.y.err}, heatRows+1)
	if err != nil {
		return nil, err
	}
	f, columns := l.Ys[0], make([][]float64, steps.Count())
	var worst error
	singular := false
	for i := range columns {
		columns[i], err = l.Table(f, measure.Where{Steps: clock.Only(steps.At(i)), Along: ys})
		if j := column.FirstNonFinite(columns[i]); err == nil && j >= 0 && i == 0 && len(columns) > 2 {
			singular = true // as a heat kernel is at its first time
		} else if err == nil && j >= 0 {
			err = problem.New(f.Offset, measure.NotFiniteHint, "`%s` is %s at %.6g, t = %.6g", f.Text, measure.Describe(columns[i][j]), ys[j], l.Grid.Time(steps.At(i)))
		}
		if worst = measure.Worse(worst, err); worst != nil && !pending(worst) {
			break
		}
	}
	if singular {
		steps.First, columns = steps.At(1), columns[1:]
	}
	return l.grid(steps, ys, columns), worst
}
