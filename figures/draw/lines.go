package draw

import (
	"cmp"
	"math"
	"slices"

	"simbook/figures/clock"
	"simbook/figures/column"
	"simbook/figures/expr"
	"simbook/figures/measure"
	"simbook/figures/plot"
	"simbook/figures/problem"
	"simbook/figures/spec"
)

// formulas lists what a layer evaluates at each position: x, the error, and then its ys.
func (l *layer) formulas() []expr.Formula { return append([]expr.Formula{l.X, l.Error}, l.Ys...) }

// series evaluates the layer's formulas with table, and puts them against xs unless it has an x of its own.
func (l *layer) series(xs []float64, table func(f expr.Formula) ([]float64, error)) (plot.Series, error) {
	formulas := l.formulas()
	columns := make([][]float64, len(formulas))
	var worst error
	for i, f := range formulas {
		if f.Given() {
			var err error
			columns[i], err = table(f)
			worst = measure.Worse(worst, err)
		}
	}
	if worst != nil {
		return plot.Series{}, worst
	}
	s := plot.Series{X: xs, Y: slices.Concat(columns[2:]...)}
	if l.X.Given() {
		s.X = columns[0]
	}
	if l.look.Kind == plot.Band {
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

func (l *layer) tabulate(xs []float64, where measure.Where) (plot.Series, error) {
	return l.series(xs, func(f expr.Formula) ([]float64, error) { return l.Table(f, where) })
}

// pick returns the points of a series at some indices.
func pick(s plot.Series, indices []int) plot.Series {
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

func finiteAt(s plot.Series, i int) bool {
	return !slices.ContainsFunc([][]float64{s.X, s.Y, s.Low, s.High}, func(numbers []float64) bool {
		return numbers != nil && column.FirstNonFinite(numbers[i:i+1]) >= 0
	})
}

// finish orders a series from left to right, and cuts it where a formula has no finite value, as 1/t has none at 0.
func (l *layer) finish(s plot.Series) ([]plot.Series, error) {
	order := make([]int, len(s.X))
	for i := range order {
		order[i] = i
	}
	if l.look.Kind != plot.Trail {
		slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(s.X[i], s.X[j]) })
	}
	var runs [][]int
	gap := true
	for _, i := range order {
		if !finiteAt(s, i) {
			gap = gap || l.look.Kind != plot.Points && l.look.Kind != plot.Bars
			continue
		}
		if gap {
			runs, gap = append(runs, nil), false
		}
		runs[len(runs)-1] = append(runs[len(runs)-1], i)
	}
	if len(runs) == 0 {
		return nil, problem.New(l.Ys[0].Offset, measure.NotFiniteHint, "`%s` is nowhere a finite number", l.look.Name)
	}
	pieces := make([]plot.Series, len(runs))
	for i, run := range runs {
		pieces[i] = pick(s, run)
	}
	if l.Over.List == nil && !l.Over.By.Given() && l.look.Kind != plot.Bars && l.Shape != spec.OverSweep && (l.Shape == spec.OverTime || l.joined()) {
		first, last := pieces[0].X[0], slices.Max(pieces[len(pieces)-1].X)
		if l.x.log { // which does not show the time 0
			first = s.X[order[max(0, slices.IndexFunc(order, func(i int) bool { return s.X[i] > 0 }))]]
		}
		for i := range pieces {
			pieces[i] = l.thin(pieces[i], len(order), first, last)
		}
	}
	return pieces, nil
}

func (l *layer) overTime() ([]plot.Series, error) {
	measured := reads(func(n *expr.Node) bool { return n.Uses(expr.OnPath) || n.Uses(expr.OnRun) && n.Uses(expr.OnTime) }, l.formulas()...)
	formula := !measured && l.joined() && !l.look.Steps && !l.Error.Given()
	if formula && l.Over.From.Given() { // which needs no simulation, so it may run past the span
		r, err := evaluate(l.Case, l.Over.Span, l.Grid.Steps)
		if err != nil {
			return nil, err
		}
		if !l.Grid.Spans(r.Min) || !l.Grid.Spans(r.Max) {
			return l.betweenSteps(spread(between(r.Min, r.Max), curvePoints, l.x.log))
		}
	}
	steps, err := l.span(l.x)
	switch {
	case err != nil:
		return nil, err
	case formula && steps.Count() > 1 && !l.onlyOnSteps(steps):
		if steps.Count() < 100 {
			return l.betweenSteps(spread(between(l.Grid.Time(steps.First), l.Grid.Time(steps.Last)), 201, false))
		}
		return l.betweenSteps(slices.Sorted(slices.Values(l.Grid.Times(steps.AtMost(2 * lineStrips)))))
	case reads(isSolution, l.formulas()...) && !reads(isReduction, l.formulas()...) && steps.Count() > solutionIntervals:
		return l.solutionOverTime(steps)
	}
	if err := l.Reserve(steps.Count()); err != nil {
		return nil, err
	}
	s, err := l.tabulate(l.Grid.Times(steps), measure.Where{Steps: steps})
	if err != nil {
		return nil, err
	}
	if err := l.blameReduction(steps); err != nil {
		return nil, err
	}
	return l.finish(s)
}

func (l *layer) betweenSteps(times []float64) ([]plot.Series, error) {
	return l.follow(expr.Time, measure.At(0), times, func(times []float64) (plot.Series, error) { return l.tabulate(times, atTimes(times)) })
}

// onlyOnSteps reports whether a formula has a value at the grid's times but not between them, like (-1)^t.
func (l *layer) onlyOnSteps(steps clock.Steps) bool {
	var times []float64
	for steps, i := steps.AtMost(50), 0; i < steps.Count()-1; i++ {
		k := steps.At(i)
		times = append(times, l.Grid.Time(k), l.Grid.Time(k)+l.Grid.Dt(k)/math.Pi, l.Grid.Time(k+1))
	}
	s, err := l.tabulate(times, atTimes(times))
	for i := 0; err == nil && i < len(times); i += 3 {
		if finiteAt(s, i) && !finiteAt(s, i+1) && finiteAt(s, i+2) {
			return true
		}
	}
	return false
}

// solutionOverTime reads a solution at some of the steps, and at more wherever it moves fast.
func (l *layer) solutionOverTime(steps clock.Steps) ([]plot.Series, error) {
	atSteps := sampler(func(at []float64) (all plot.Series, worst error) {
		for _, step := range at {
			one, err := l.tabulate([]float64{l.Grid.Time(int(step))}, measure.At(int(step)))
			if worst = measure.Worse(worst, err); worst != nil && !pending(worst) {
				break
			}
			for k, column := range columnsOf(&all) {
				*column = append(*column, *columnsOf(&one)[k]...)
			}
		}
		return all, worst
	})
	var first []float64
	for steps, i := steps.AtMost(solutionIntervals), 0; i < steps.Count(); i++ {
		first = append(first, float64(steps.At(i)))
	}
	points, err := atSteps.points(first)
	if err != nil {
		return nil, err
	}
	o := l.closeness()
	o.Whole = true
	return l.refine(points, atSteps, o)
}

func atTimes(times []float64) measure.Where { return measure.Where{Steps: clock.Only(0), Times: times} }

// blameReduction refuses a gap that comes from the paths, and not from a formula around them. It overlooks
// the first time, since all paths may start alike.
func (l *layer) blameReduction(steps clock.Steps) error {
	where := measure.Where{Steps: steps}
	for _, f := range l.Ys {
		ys, _ := l.Table(f, where)
		if column.FirstNonFinite(ys[1:]) < 0 {
			continue
		}
		for _, leaf := range expr.Leaves(l.Binder().Rewrite(f.Node)) {
			if !isReduction(leaf) {
				continue
			}
			numbers, _ := l.Table(expr.Formula{Node: leaf}, where)
			for i := 1; i < len(numbers); i++ {
				if column.FirstNonFinite(ys[i:i+1]) >= 0 && column.FirstNonFinite(numbers[i:i+1]) >= 0 {
					return problem.New(f.Offset, l.Hint(f), "a reduction in `%s` is %s at t = %.6g", f.Text, measure.Describe(numbers[i]), l.Grid.Time(steps.At(i)))
				}
			}
		}
	}
	return nil
}

func isReduction(n *expr.Node) bool { return n.Kind == expr.Reduce }
func isSolution(n *expr.Node) bool  { return n.Uses(expr.OnSolution) }

func (l *layer) overSweep() ([]plot.Series, error) {
	s, err := l.series(l.Sweep().Values, func(f expr.Formula) ([]float64, error) {
		numbers := make([]float64, len(l.Family))
		var worst error
		for i, c := range l.Family {
			step, err := l.stepIn(c)
			if err == nil {
				numbers[i], err = c.Number(f, step)
			}
			worst = measure.Worse(worst, err)
		}
		return numbers, worst
	})
	if err != nil {
		return nil, err
	}
	return l.finish(s)
}

// numbers draws single numbers: one point, or a bar for each formula.
func (l *layer) numbers() ([]plot.Series, error) {
	step, err := l.stepIn(l.Case)
	if err != nil {
		return nil, err
	}
	places := make([]float64, len(l.Ys))
	for i := range places {
		places[i] = float64(i)
	}
	s, err := l.series(places, func(f expr.Formula) ([]float64, error) {
		number, err := l.Number(f, step)
		return []float64{number}, err
	})
	return []plot.Series{s}, err
}
