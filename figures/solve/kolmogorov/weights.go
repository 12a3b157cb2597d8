package kolmogorov

import (
	"math"
	"slices"

	"simbook/figures/numeric/pde"
	"simbook/figures/read/expr"
)

// weights is a function as a mesh sees it.
type weights struct {
	values    []float64 // 0 where it has none
	undefined []float64 // 1 there and 0 elsewhere, or nil if there is no such place
	low, high float64   // of the values; infinite if the function overflows
}

// weigh averages a function round each node. A node at which paths are absorbed takes its value there.
func (g *graded) weigh(mesh pde.Mesh, f Function) (weights, error) {
	stride := max(1, len(mesh)/int(g.counts[len(g.counts)-1]))
	o := outlineIn(f.Formula, every(stride, mesh), 0)
	values, err := mesh.Averages(f.At, o.knots)
	if err == nil {
		err = g.meter(4 * len(mesh))
	}
	if err != nil {
		return weights{}, err
	}
	for _, i := range g.absorbing(mesh) {
		if ys, err := f.At(mesh[i : i+1]); err == nil && finite(ys[0]) {
			values[i] = ys[0]
		}
	}
	// Nothing has a mean across a pole such as that of 1/x, or over paths that have run off to infinity.
	last, near := len(mesh)-1, g.firstWidth()/10
	for _, pole := range slices.Concat(o.poles, g.poles) {
		for i := 1; i < last && pole > mesh[0] && pole < mesh[last]; i++ {
			if mesh[i+1] > pole-near && mesh[i-1] < pole+near {
				values[i] = math.NaN()
			}
		}
	}
	for i, x := range mesh {
		if g.runaway[0] && x < mesh[0]/100 || g.runaway[1] && x > mesh[last]/100 {
			values[i] = math.NaN()
		}
	}
	w := weights{values: values, low: math.Inf(1), high: math.Inf(-1)}
	for i, y := range values {
		if finite(y) || !math.IsNaN(y) && !f.Formula.Uses(expr.OnSolution) { // a solution is 0 past its tails, and has no log there
			w.low, w.high = min(w.low, y), max(w.high, y)
		}
		if !finite(y) {
			if w.undefined == nil {
				w.undefined = make([]float64, len(values))
			}
			values[i], w.undefined[i] = 0, 1
		}
	}
	return w, nil
}

// absorbing lists the ends of a mesh that hold an atom.
func (l *layout) absorbing(mesh pde.Mesh) (ends []int) {
	if mesh[0] == l.floor.at && l.absorbs(l.floor) {
		ends = append(ends, 0)
	}
	if last := len(mesh) - 1; mesh[last] == l.ceiling.at && l.absorbs(l.ceiling) {
		ends = append(ends, last)
	}
	return ends
}
