package kolmogorov

import (
	"cmp"
	"fmt"
	"math"
	"slices"
)

// Expectation reads u(x, s), the expectation of f at the final time, for some states at a step.
// On a curve it is NaN outside the reflecting ends.
func (s *Solver) Expectation(p Process, step int, f Function, xs []float64) ([]float64, error) {
	outside := func(x float64) bool { return p.Low < p.High && (x < p.Low || x > p.High) }
	inside := slices.DeleteFunc(slices.Clone(xs), outside)
	if len(inside) == 0 {
		return nil, OutsideError(fmt.Sprintf("the state %.6g", xs[0]))
	}
	probes := probesOf(xs)
	for i := 0; p.Low < p.High && i < len(probes); i++ {
		probes[i] = max(p.Low, min(probes[i], p.High))
	}
	points := slices.Concat(probes, inside)
	d, err := s.domainOf(p, slices.Min(xs), slices.Max(xs))
	uniform := func() []float64 { return nil }
	if err == nil {
		uniform = func() []float64 { return s.uniformExpectation(p, d, f).read(step, points) }
	}
	values, err := s.expectation(p, step, f, points, len(probes), d, uniform)
	if err != nil {
		return nil, err
	}
	ys, values := make([]float64, len(xs)), values[len(values)-len(inside):]
	for i, x := range xs {
		if ys[i] = math.NaN(); !outside(x) {
			ys[i], values = values[0], values[1:]
		}
	}
	return ys, nil
}

// expectation reads u at some states, of which the first are probes. It may leave those out of its result.
func (s *Solver) expectation(p Process, step int, f Function, xs []float64, probes int, d domain, uniform func() []float64) ([]float64, error) {
	now, end := p.Grid.Time(step), p.Grid.To
	if now == end {
		exact, err := f.At(xs)
		if err != nil {
			return nil, err
		}
		r := reading{values: exact, spread: math.Inf(1), probes: probes}
		if probes > 0 {
			r.floor = s.curveFloor(r)
		}
		return r.choose(slices.Clone(exact), uniform()), nil
	}
	ask := func(over passage, levels int) ([]float64, error) {
		return s.converge(question{
			passage: over, final: f, levels: levels, uniform: uniform(),
			read: func(g *graded, level int) (reading, error) {
				return s.readExpectation(g, level, f, math.Abs(now-over.from), xs, probes)
			},
		})
	}
	// A mesh over the whole of the uniform grid serves all the points and times that share that grid.
	shared := passage{Process: p, from: p.Grid.From, to: end, low: d.outward(d.low), high: d.outward(d.high), backward: true, anyTime: true}
	for 16*math.Abs(end-now) < math.Abs(end-shared.from) {
		shared.from = end - float64((end-shared.from)/16)
	}
	levels := 4 // after which a single point is better served by a mesh of its own
	if probes > 0 {
		levels = 7
	}
	if shared.low <= slices.Min(xs) && slices.Max(xs) <= shared.high && shared.high-shared.low < farthest {
		if l, err := s.layoutOf(shared, gains[0], f); err == nil && !l.transported() && (probes > 0 || l.shortfall < 4) {
			if values, err := ask(shared, levels); err == nil && !slices.ContainsFunc(values, math.IsNaN) {
				return values, nil
			}
		}
	}
	own := passage{Process: p, from: now, to: end, low: slices.Min(xs), high: slices.Max(xs), backward: true}
	l, err := s.layoutOf(own, gains[0], f)
	if err != nil {
		return nil, err
	}
	if l.transported() {
		return l.carry(f, xs[probes:], l.span)
	}
	return ask(own, mostLevels)
}

func (s *Solver) readExpectation(g *graded, level int, f Function, age float64, xs []float64, probes int) (reading, error) {
	read := func(level int, of variant) ([]float64, error) {
		solution, err := s.gradedOf(g.layout, level, f, of)
		if err != nil {
			return nil, err
		}
		now, err := solution.at(age)
		ys := make([]float64, len(xs))
		for i := 0; err == nil && i < len(xs); i++ {
			ys[i] = now.mesh.At(now.values, xs[i])
		}
		return ys, err
	}
	w := g.final
	r := reading{spread: max(w.high-w.low, 0), largest: max(w.high, -w.low, 0), probes: probes}
	r.floor = negligible / agreement * min(r.largest, 1)
	var errs [3]error
	r.values, errs[0] = read(level, itself)
	if w.low < 0 && w.high > 0 {
		r.magnitudes, errs[1] = read(max(level-1, 0), magnitude)
	}
	if w.undefined != nil {
		var chances []float64
		chances, errs[2] = read(level, undefined)
		for i, chance := range chances {
			if chance > mostUndefined && errs[0] == nil {
				r.values[i] = math.NaN()
			}
		}
	}
	if err := cmp.Or(errs[:]...); err != nil {
		return r, err
	}
	if s.Complements && probes == 0 {
		r.spread = min(r.spread, 3*math.Abs(w.high-r.values[0]))
	}
	if g.pinched(g.span) {
		r.floor = 1e-3 * r.largest
	} else if probes > 0 {
		r.floor = max(r.floor, s.curveFloor(r), s.leastCurve()*min(r.largest, 1))
	}
	return r, nil
}
