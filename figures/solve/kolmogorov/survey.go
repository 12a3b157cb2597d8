package kolmogorov

import (
	"fmt"
	"math"
	"slices"

	"simbook/figures/numeric/pde"
	"simbook/figures/read/expr"
)

const (
	farthest      = 1e100 // no domain goes beyond
	baseIntervals = 25    // of time, on the coarsest mesh
)

// passage is a process over a part of its span, from some starts. Its ages are measured from the first time.
type passage struct {
	Process
	from, to  float64
	low, high float64    // of the starts
	initial   *expr.Node // their density, in place of low and high
	backward  bool
	anyTime   bool // paths may start between low and high at later times too
}

// survey is what can be learnt of a passage without solving an equation.
type survey struct {
	passage
	span           float64
	evaluate       func(age float64, xs, drift, variance []float64) // the drift is per unit of age
	meter          pde.Meter
	pair           [6]float64
	ages           []float64 // no step crosses one
	floor, ceiling bound
	narrow         []float64 // where the drift has a jump or a narrow feature
	narrowest      float64
	first          *profile // of initial
}

// bound is an end of the states that paths can have.
type bound struct {
	at      float64
	natural bool // the model stops paths there, and not the author's domain
}

func (v *survey) time(age float64) float64 { return v.from + math.Copysign(age, v.to-v.from) }

func newSurvey(p passage, meter pde.Meter) (*survey, error) {
	v := &survey{passage: p, span: math.Abs(p.to - p.from), meter: meter, floor: bound{at: -farthest}, ceiling: bound{at: farthest}}
	inTime := coefficients(p.Process)
	v.evaluate = func(age float64, xs, drift, variance []float64) {
		t := v.time(age)
		if t == p.to && age < v.span { // by rounding; the model may have a pole there
			t = math.Nextafter(t, p.from)
		}
		inTime(t, xs, drift, variance)
		for i := 0; p.Grid.Step < 0 && i < len(xs); i++ {
			drift[i] = -drift[i]
		}
	}
	if p.Low < p.High {
		v.floor.at, v.ceiling.at = p.Low, p.High
	}
	low, high := p.low, p.high
	// A scout's step weakens a steep drift by about e, and 1e80 takes most of its 300 steps.
	if v.evaluate(0.382*v.span, []float64{low}, v.pair[:1], v.pair[1:2]); p.initial == nil && low == high &&
		finite(v.pair[0]) && math.Abs(v.pair[0])*v.span > 1e80*max(math.Abs(low), 1) {
		return nil, fmt.Errorf("%w, at the start", ErrDetail)
	}
	if p.initial != nil {
		var err error
		if v.first, err = profileOf(p.initial, p.from, v.floor.at, v.ceiling.at); err != nil {
			return nil, err
		}
		low, high = v.first.within(1e-3)
	}
	times := outlineAll(expr.Time, evenly(min(p.from, p.to), max(p.from, p.to), baseIntervals), []float64{low, high}, 2000, p.Drift, p.Variance)
	if times.dense {
		return nil, fmt.Errorf("%w, in time", ErrDetail)
	}
	v.ages = evenly(0, v.span, baseIntervals)
	for _, part := range []float64{0.005, 0.01, 0.02, 0.03, 0.06} { // a point or a jump smooths out on the scale of its age
		if p.backward {
			part = 1 - part
		}
		v.ages = append(v.ages, v.span*part)
	}
	for _, t := range times.knots {
		v.ages = append(v.ages, min(math.Abs(t-p.from), v.span))
	}
	v.ages = slices.CompactFunc(ascending(v.ages), func(a, b float64) bool { return math.Abs(a-b) < 1e-14*v.span })
	v.ages[len(v.ages)-1] = v.span
	v.findBounds(low, high)
	return v, nil
}

// someAges picks ages between the knots, so that every long stretch and every pulse is likely to have one.
func (v *survey) someAges(count int) []float64 {
	var ages []float64
	for k := range count {
		i := (2*k + 1) * (len(v.ages) - 1) / (2 * count)
		ages = append(ages, float64((v.ages[i]+v.ages[i+1])/2), v.span*(float64(k)+0.382)/float64(count))
	}
	return ascending(ages)
}

// outlineInState finds the features of the drift and the noise between some points.
func (v *survey) outlineInState(points []float64) outline {
	times := []float64{v.time(0.01 * v.span), v.time(0.5 * v.span), v.time(0.99 * v.span)}
	return outlineAll(expr.Along, points, times, 100, v.Drift, v.Variance)
}

// findBounds looks outward from the starts for the first place that paths cannot pass.
func (v *survey) findBounds(low, high float64) {
	size := max(math.Abs(low), math.Abs(high), 1)
	points := slices.DeleteFunc(everyScale(), func(x float64) bool { return math.Abs(x) > 256*size || x != 0 && math.Abs(x) < size/256 })
	o := v.outlineInState(slices.Concat([]float64{-1e9 * size}, points, []float64{1e9 * size}))
	for _, x := range o.breaks {
		if x <= low && x >= v.floor.at {
			if at, ok := v.stops(x, -1, max(high-x, 1e-6*size)); ok {
				v.floor = bound{at, true}
			}
		}
	}
	for _, x := range slices.Backward(o.breaks) {
		if x >= high && x <= v.ceiling.at {
			if at, ok := v.stops(x, 1, max(x-low, 1e-6*size)); ok {
				v.ceiling = bound{at, true}
			}
		}
	}
	v.narrowest = math.Inf(1)
	for i := 1; i+1 < len(o.breaks) && len(o.features) > 0; i++ {
		if gap := o.breaks[i+1] - o.breaks[i]; gap > 1e-12*size {
			v.narrowest = min(v.narrowest, gap/4)
		}
	}
	for _, f := range o.features {
		if f.size > 0 {
			v.narrowest = min(v.narrowest, f.size/4)
		}
	}
	v.narrow = o.breaks
}

// stops tells whether paths that come to x from inside can go no further outward: because the noise is gone
// and the drift does not lead on, the drift has a pole that repels them, or the model has no meaning beyond.
// It returns the last point at which the model has a value.
func (v *survey) stops(x, outward, distance float64) (float64, bool) {
	if x != 0 && math.Abs(x) < 1e-300 { // the float beside 0, where a square underflows
		return 0, false
	}
	xs, drift, variance := []float64{x, math.Nextafter(x, -farthest), math.Nextafter(x, farthest)}, make([]float64, 3), make([]float64, 3)
	v.evaluate(v.span/2, xs, drift, variance)
	x = xs[max(slices.Index(variance, 0), 0)] // the very float at which the noise ends
	step := max(1e-9*distance, 1e-12*math.Abs(x))
	xs = []float64{x - float64(outward*step), x, x + float64(outward*step)}
	at := x
	for _, age := range v.someAges(6) {
		v.evaluate(age, xs, drift, variance)
		still := variance[1] == 0 && drift[1]*outward <= 0
		repelled := math.IsInf(drift[1], 0) && -drift[0]*outward*step >= 0.49*variance[0]
		if !finite(drift[0], variance[0]) || !still && !repelled && finite(drift[2], variance[2]) {
			return 0, false
		}
		if !finite(drift[1], variance[1]) {
			at = xs[0]
		}
	}
	return at, true
}

// absorbs tells whether paths that come to a bound stay there.
func (v *survey) absorbs(b bound) bool {
	return b.natural && !slices.ContainsFunc(v.someAges(3), func(age float64) bool {
		v.evaluate(age, []float64{b.at}, v.pair[:1], v.pair[1:2])
		return v.pair[0] != 0 || v.pair[1] != 0
	})
}
