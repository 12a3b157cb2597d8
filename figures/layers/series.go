package layers

import (
	"cmp"
	"math"
	"slices"

	"simbook/figures/column"
	"simbook/figures/expr"
	"simbook/figures/measure"
	"simbook/figures/portable"
	"simbook/figures/problem"
	"simbook/figures/scene"
	"simbook/figures/summary"
)

// series evaluates the layer's formulas with table, and puts them against xs unless it has an x of its own.
func (l *job) series(xs []float64, table func(f expr.Formula) ([]float64, error)) (scene.Series, error) {
	formulas := l.formulas()
	columns := make([][]float64, len(formulas))
	var worst error
	for i, f := range formulas {
		if f.Given() {
			var err error
			columns[i], err = table(*f)
			worst = measure.Worse(worst, err)
		}
	}
	if worst != nil {
		return scene.Series{}, worst
	}
	s := scene.Series{X: xs, Y: slices.Concat(columns[2:]...)}
	if l.X.Given() {
		s.X = columns[0]
	}
	if l.kind.edges {
		s.Y, s.Low, s.High = nil, columns[2], columns[3]
	}
	for i := range s.Y {
		if half := columns[1]; half != nil {
			reach := math.Abs(half[min(i, len(half)-1)])
			s.Low, s.High = append(s.Low, s.Y[i]-reach), append(s.High, s.Y[i]+reach)
		}
	}
	return s, nil
}

func (l *job) tabulate(xs []float64, where measure.Where) (scene.Series, error) {
	return l.series(xs, func(f expr.Formula) ([]float64, error) { return l.Table(f, where) })
}

// pick returns the points of a series at some indices.
func pick(s scene.Series, indices []int) scene.Series {
	for _, numbers := range columnsOf(&s) {
		if all := *numbers; all != nil {
			*numbers = make([]float64, len(indices))
			for j, i := range indices {
				(*numbers)[j] = all[i]
			}
		}
	}
	return s
}

func finiteAt(s scene.Series, i int) bool {
	return !slices.ContainsFunc([][]float64{s.X, s.Y, s.Low, s.High}, func(numbers []float64) bool {
		return numbers != nil && column.FirstNonFinite(numbers[i:i+1]) >= 0
	})
}

// finish orders a series from left to right, and cuts it where a formula has no finite value, as 1/t has none at 0.
func (l *job) finish(s scene.Series) (scene.Data, error) {
	order := make([]int, len(s.X))
	for i := range order {
		order[i] = i
	}
	if !l.kind.parametric {
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(s.X[i], s.X[j]) })
	}
	var runs [][]int
	gap := true
	for _, i := range order {
		if !finiteAt(s, i) {
			gap = gap || !l.kind.separate
			continue
		}
		if gap {
			runs, gap = append(runs, nil), false
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], i)
	}
	if len(runs) == 0 {
		return scene.Data{}, problem.New(l.Ys[0].Offset, measure.NotFiniteHint, "`%s` is nowhere a finite number", l.look.Name)
	}
	pieces := make([]scene.Series, len(runs))
	for i, run := range runs {
		pieces[i] = pick(s, run)
	}
	if l.Over.List == nil && !l.Over.By.Given() && (l.runs(overTime) || l.runs(overVariable) && l.joined()) {
		first, last := pieces[0].X[0], slices.Max(pieces[len(pieces)-1].X)
		if l.x.log { // which does not show the time 0
			first = s.X[order[max(0, slices.IndexFunc(order, func(i int) bool { return s.X[i] > 0 }))]]
		}
		for i := range pieces {
			pieces[i] = l.thin(pieces[i], len(order), first, last)
		}
	}
	return scene.Data{Series: pieces}, nil
}

func only(s scene.Series) scene.Data { return scene.Data{Series: []scene.Series{s}} }

// lineStrips is the number of strips of the chart, in each of which a long line keeps its extremes.
const lineStrips = 500

// thin keeps the extremes of each strip of a piece of a line, if the whole line has more points than a screen shows.
func (l *job) thin(piece scene.Series, total int, first, last float64) scene.Series {
	if total <= 2*lineStrips+1 {
		return piece
	}
	strip := func(i int) float64 { return math.Floor(lineStrips * (piece.X[i] - first) / (last - first)) }
	columns := [][]float64{piece.Y, piece.Low, piece.High}
	switch {
	case l.kind.parametric: // which doubles back, and needs more
		strip, columns = func(i int) float64 { return float64(i * 2 * lineStrips / total) }, append(columns, piece.X)
	case l.x.log && first > 0:
		strip = func(i int) float64 {
			return math.Floor(lineStrips * portable.Log(piece.X[i]/first) / portable.Log(last/first))
		}
	}
	return pick(piece, summary.Thin(strip, columns...))
}
