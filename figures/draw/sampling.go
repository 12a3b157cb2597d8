package draw

import (
	"cmp"
	"math"
	"slices"

	"simbook/figures/adapt"
	"simbook/figures/expr"
	"simbook/figures/measure"
	"simbook/figures/plot"
	"simbook/figures/portable"
	"simbook/figures/stats"
	"simbook/figures/summary"
)

// sampler evaluates a layer at any values of its parameter.
type sampler func(at []float64) (plot.Series, error)

func (f sampler) points(at []float64) ([]adapt.Point, error) {
	s, err := f(at)
	if err != nil {
		return nil, err
	}
	points := make([]adapt.Point, len(at))
	for k, column := range columnsOf(&s) {
		for i, value := range *column {
			points[i].At, points[i].Values[k] = at[i], value
		}
	}
	return points, nil
}

func columnsOf(s *plot.Series) [4]*[]float64 { return [4]*[]float64{&s.X, &s.Y, &s.Low, &s.High} }

// joined reports whether the layer is a line through its points, which can then be put wherever they are needed.
func (l *layer) joined() bool {
	return l.look.Kind != plot.Points && l.look.Kind != plot.Bars && !l.look.Dots
}

// follow samples a layer along a variable, from the ascending values at and wherever else it needs it, and cuts it at its poles.
func (l *layer) follow(variable expr.Kind, where measure.Where, at []float64, f sampler) ([]plot.Series, error) {
	points, err := f.points(at)
	landmarks, singular, landmarkErr := l.Landmarks(l.Formulas(), variable, where, at)
	if err = measure.Worse(err, landmarkErr); err != nil {
		return nil, err
	}
	first, last := at[0], at[len(at)-1]
	o := l.closeness()
	o.Log = l.x.log && !l.X.Given() && first > 0
	o.Landmarks = slices.DeleteFunc(landmarks, func(x float64) bool { return !(x > first && x < last) })
	poles, err := adapt.Poles(singular, f.points, first, last, o.Log)
	if err != nil {
		return nil, err
	}
	if len(poles) > 0 {
		l.reach = l.awayFromPoles(points)
		for k := 1; k < len(o.Views); k++ {
			o.Views[k] = viewOf(axis{Range: within(l.y.Range, l.reach), log: l.y.log})
		}
	}
	for _, pole := range poles {
		i, _ := slices.BinarySearchFunc(points, pole, func(p adapt.Point, x float64) int { return cmp.Compare(p.At, x) })
		points = slices.Insert(points, i, adapt.Point{At: pole, Values: [4]float64{pole, math.NaN(), math.NaN(), math.NaN()}})
	}
	return l.refine(points, f, o)
}

// closeness says how closely to follow the layer. Each point of a measured curve is a probe of its own.
func (l *layer) closeness() adapt.Options {
	y := viewOf(l.y)
	o := adapt.Options{Views: [4]adapt.View{viewOf(l.x), y, y, y}, Stairs: l.look.Steps, Tolerance: 1.0 / 500, Most: 10_000}
	if reads(isMeasuredAlong, l.formulas()...) {
		o.Tolerance, o.Most = 1.0/100, 1000
	}
	return o
}

func viewOf(a axis) adapt.View {
	r := within(a.Range, between(math.Inf(-1), math.Inf(1)))
	return adapt.View{Low: r.Min, High: r.Max, Log: a.log}
}

func (l *layer) refine(points []adapt.Point, f sampler, o adapt.Options) ([]plot.Series, error) {
	if l.x.err != nil || l.y.err != nil {
		return nil, measure.Worse(l.x.err, l.y.err)
	}
	if !l.X.Given() { // the horizontal position is the parameter, and cannot stray from it
		o.Views[0] = adapt.View{Low: -math.MaxFloat64 / 4, High: math.MaxFloat64 / 4}
	}
	points, err := adapt.Refine(points, f.points, o)
	if err != nil {
		return nil, err
	}
	var s plot.Series
	given := [4]bool{true, l.look.Kind != plot.Band, l.look.Kind == plot.Band || l.Error.Given(), l.look.Kind == plot.Band || l.Error.Given()}
	for k, column := range columnsOf(&s) {
		for i := 0; given[k] && i < len(points); i++ {
			*column = append(*column, points[i].Values[k])
		}
	}
	return l.finish(s)
}

// awayFromPoles covers most of a curve's evenly spread points, with room of the same length on each side where it runs off.
func (l *layer) awayFromPoles(points []adapt.Point) plot.Range {
	var ys []float64
	for _, p := range points {
		for k, y := range p.Values {
			drawn := k == 1 && l.look.Kind != plot.Band || k > 1 && l.look.Kind == plot.Band
			if drawn && math.Abs(y) <= math.MaxFloat64 && (y > 0 || !l.y.log) {
				ys = append(ys, y)
			}
		}
	}
	if len(ys) == 0 {
		return plot.Range{}
	}
	low, high := stats.Quantile(ys, 0.1), stats.Quantile(ys, 0.9)
	if l.y.log {
		return between(max(slices.Min(ys), low*(low/high)), min(slices.Max(ys), high*(high/low)))
	}
	return between(max(slices.Min(ys), low-(high-low)), min(slices.Max(ys), high+(high-low)))
}

// thin keeps the extremes of each strip of a piece of a line, if the whole line has more points than a screen shows.
func (l *layer) thin(piece plot.Series, total int, first, last float64) plot.Series {
	if total <= 2*lineStrips+1 {
		return piece
	}
	strip := func(i int) float64 { return math.Floor(lineStrips * (piece.X[i] - first) / (last - first)) }
	columns := [][]float64{piece.Y, piece.Low, piece.High}
	switch {
	case l.look.Kind == plot.Trail: // which doubles back, and needs more
		strip, columns = func(i int) float64 { return float64(i * 2 * lineStrips / total) }, append(columns, piece.X)
	case l.x.log && first > 0:
		strip = func(i int) float64 {
			return math.Floor(lineStrips * portable.Log(piece.X[i]/first) / portable.Log(last/first))
		}
	}
	return pick(piece, summary.Thin(strip, columns...))
}
