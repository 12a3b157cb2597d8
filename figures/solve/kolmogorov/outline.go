package kolmogorov

import (
	"math"
	"slices"

	"simbook/figures/read/expr"
)

// outline says where a formula of one variable must be looked at, so that no pulse, jump or narrow peak
// is stepped over. Sampling cannot find those, but the formula shows them: each lies where one of its
// sums changes sign, or one of its comparisons or roundings changes its result.
type outline struct {
	knots    []float64 // between neighbours the formula is nearly straight
	breaks   []float64 // the two neighbouring floats at each such change
	features []feature // where it is sharper than the points from which the search began
	poles    []float64 // across which it has no integral
	dense    bool      // it has too much detail to follow
}

// feature is a place that needs cells of some size. A size of 0 is a jump.
type feature struct{ at, size float64 }

const (
	mostSamples = 2_000_000
	mostSlopes  = 300 // parts of them, on one tape
	mostKnots   = 100_000
)

// outlineOf searches between ascending points. It passes over any oscillation or staircase that changes
// more than mostChanges times between two of them.
func outlineOf(t *tape, points []float64, mostChanges float64) (o outline) {
	samples := []sample{t.at(points[0])}
	for _, x := range points[1:] {
		left, right := samples[len(samples)-1], t.at(x)
		var watched []int
		for i := range t.nodes {
			from, _ := t.branch(left, i)
			if to, _ := t.branch(right, i); math.Abs(to-from) > mostChanges {
				o.dense = true
			} else {
				watched = append(watched, i)
			}
		}
		var bisect func(p, q sample)
		bisect = func(p, q sample) {
			changed, jumped := t.changes(p, q, watched)
			if !changed || t.samples > mostSamples {
				return
			}
			if x := between(p.x, q.x); p.x < x && x < q.x {
				middle := t.at(x)
				bisect(p, middle)
				bisect(middle, q)
				return
			}
			samples, o.breaks = append(samples, p, q), append(o.breaks, p.x, q.x)
			if size := func(d float64) float64 { return math.Abs(d * t.at(p.x+d).y) }; !(math.Abs(p.y) <= 1e6*min(math.Abs(left.y), math.Abs(right.y))) {
				if d := float64(1e-4 * (right.x - left.x)); size(d/1e4) > size(d)/2 || size(-d/1e4) > size(-d)/2 {
					o.poles = append(o.poles, p.x)
				}
			}
			if jumped && math.Abs(q.y-p.y) > 1e-9*max(math.Abs(p.y), math.Abs(q.y), 1e-200) {
				o.features = append(o.features, feature{at: q.x})
			}
		}
		bisect(left, right)
		samples = append(samples, right)
	}
	o.refine(t, slices.CompactFunc(samples, func(p, q sample) bool { return p.x == q.x }))
	return o
}

// refine halves each interval over which the formula bends by a hundredth, unless that hardly affects its integral.
func (o *outline) refine(t *tape, samples []sample) {
	type knot struct {
		x, y, middle float64 // middle is the value half way to the next
		split        bool    // the interval to the next comes of a split
	}
	halfway := func(a, b float64) float64 { return a + float64((b-a)/2) }
	knots := make([]knot, len(samples))
	for i, s := range samples {
		knots[i] = knot{x: s.x, y: s.y, middle: t.at(halfway(s.x, samples[min(i+1, len(samples)-1)].x)).y}
	}
	for count := 0; count < len(knots) && len(knots) < mostKnots; {
		area := 0.0
		for i, q := range knots[1:] {
			if part := float64(math.Abs(knots[i].middle) * (q.x - knots[i].x)); finite(part) {
				area += part
			}
		}
		towers := func(i int, beside float64) bool { // a peak that is not yet resolved, however small
			height := math.Abs(knots[i].y)
			return i > 0 && i+1 < len(knots) && height > max(1.1*math.Abs(beside), 1e-250) &&
				height >= 0.999*max(math.Abs(knots[i-1].y), math.Abs(knots[i+1].y))
		}
		var finer []knot
		for i, q := range knots[1:] {
			p, x := knots[i], halfway(knots[i].x, q.x)
			bend := math.Abs(p.middle - float64((p.y+q.y)/2))
			faint := bend*(q.x-p.x) <= 1e-7*area && !towers(i, p.middle) && !towers(i+1, p.middle)
			if bend > 0.01*max(math.Abs(p.y), math.Abs(q.y)) && !faint && finite(bend) &&
				q.x-p.x > 1e-13*math.Abs(x) && q.x-p.x > 1e-100 {
				finer = append(finer, knot{p.x, p.y, t.at(halfway(p.x, x)).y, true}, knot{x, p.middle, t.at(halfway(x, q.x)).y, true})
			} else {
				finer = append(finer, p)
			}
		}
		finer = append(finer, knots[len(knots)-1])
		count, knots = len(knots), finer
	}
	o.dense = o.dense || len(knots) >= mostKnots || t.samples > mostSamples
	for i, k := range knots {
		if o.knots = append(o.knots, k.x); k.split {
			o.features = append(o.features, feature{k.x, 4 * (knots[i+1].x - k.x)})
		}
	}
}

// between halves the floats from a to b, so that bisection ends in 64 steps at any scale.
func between(a, b float64) float64 {
	if a < 0 && b > 0 {
		return 0
	}
	middle := math.Float64frombits((math.Float64bits(math.Abs(a)) + math.Float64bits(math.Abs(b))) / 2)
	return math.Copysign(middle, a+b)
}

// partsIn lists the largest parts of the formulas that depend on one variable alone.
func partsIn(variable expr.Kind, formulas ...*expr.Node) (parts []*expr.Node) {
	own := map[expr.Kind]expr.Uses{expr.Time: expr.OnTime, expr.Along: expr.OnAlong}[variable]
	expr.Walk(func(n *expr.Node) bool {
		if n.Uses(own) && !n.Uses(^own) {
			parts = append(parts, n)
			return false
		}
		return n.Kind == expr.Op
	}, formulas...)
	return parts
}

// outlineAll merges the outlines of formulas in the state and the time. Those that use both are looked at
// for some values of the other variable.
func outlineAll(variable expr.Kind, points, others []float64, mostChanges float64, formulas ...*expr.Node) outline {
	var tapes []*tape
	for _, part := range partsIn(variable, formulas...) {
		tapes = append(tapes, newTape(part, variable, 0))
	}
	for _, formula := range formulas {
		for i := 0; formula.Uses(expr.OnTime) && formula.Uses(expr.OnAlong) && i < len(others); i++ {
			tapes = append(tapes, newTape(formula, variable, others[i]))
		}
	}
	all := outline{knots: slices.Clone(points)}
	for _, t := range tapes {
		o := outlineOf(t, points, mostChanges)
		all.knots, all.breaks, all.features = append(all.knots, o.knots...), append(all.breaks, o.breaks...), append(all.features, o.features...)
		all.poles, all.dense = append(all.poles, o.poles...), all.dense || o.dense
	}
	all.knots, all.breaks = ascending(all.knots), ascending(all.breaks)
	return all
}

// ascending sorts numbers in place and drops repeats.
func ascending(xs []float64) []float64 {
	slices.Sort(xs)
	return slices.Compact(xs)
}

// evenly divides an interval into equal parts.
func evenly(from, to float64, parts int) []float64 {
	xs := make([]float64, parts+1)
	for i := range xs {
		xs[i] = from + float64((to-from)*float64(i)/float64(parts))
	}
	xs[parts] = to
	return xs
}

// everyScale lists 0, and points of both signs from 2^-60 to 2^60, with four in each octave.
func everyScale() []float64 {
	xs := []float64{0}
	for i := -240; i <= 240; i++ {
		x := math.Ldexp(1+float64(float64(i&3)/4), i>>2)
		xs = append(xs, -x, x)
	}
	return ascending(xs)
}
