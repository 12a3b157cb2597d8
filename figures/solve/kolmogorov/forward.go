package kolmogorov

import (
	"fmt"
	"math"
)

// OutsideError names something that is not between the reflecting ends.
type OutsideError string

func (e OutsideError) Error() string { return string(e) + " lies outside `domain`" }

// toward returns the layout from which a step is read, and its age there. An early step has a passage
// of its own, a sixteenth as long or less, so that the young density is not lost in a domain made for the old.
func (s *Solver) toward(law Law, step int) (*layout, float64, error) {
	grid := law.Grid
	if law.Initial == nil && law.Low < law.High && !(law.Low <= law.Point && law.Point <= law.High) {
		return nil, 0, OutsideError(fmt.Sprintf("the start %.6g", law.Point))
	}
	p := passage{Process: law.Process, from: grid.From, to: grid.To, low: law.Point, high: law.Point, initial: law.Initial}
	if grid.Steps == 0 {
		p.to = p.from + float64(1e-6*max(1, math.Abs(p.from)))
	}
	age := math.Abs(grid.Time(step) - grid.From)
	for age > 0 && 16*age < math.Abs(p.to-p.from) {
		p.to = p.from + float64((p.to-p.from)/16)
	}
	l, err := s.layoutOf(p, gains[0], Function{})
	return l, age, err
}

// atom tells whether all the mass is still at one point.
func (l *layout) atom(age float64) bool { return l.first == nil && age <= l.quietUntil }

// pinched tells whether the drift has a pole in time at an age, as a bridge's has at its end.
// The density may then have shrunk to a point.
func (l *layout) pinched(age float64) bool {
	l.evaluate(age, []float64{float64((l.visited[0] + l.visited[1]) / 2)}, l.pair[:1], l.pair[1:2])
	return age > 0 && !finite(l.pair[0])
}

// Integral integrates f against the density at a step.
func (s *Solver) Integral(law Law, step int, f Function) (float64, error) {
	l, age, err := s.toward(law, step)
	if err != nil {
		return 0, err
	}
	var values []float64
	if l.atom(age) {
		values, err = l.carry(f, []float64{law.Point}, age)
		if err == nil && !l.transported() {
			values = reading{spread: math.Inf(1)}.choose(values, s.uniformDensity(law).integral(step, f))
		}
	} else {
		values, err = s.converge(question{
			passage: l.passage, levels: mostLevels, uniform: s.uniformDensity(law).integral(step, f),
			read: func(g *graded, _ int) (reading, error) { return s.integral(g, age, f) },
		})
	}
	if err != nil {
		return 0, err
	}
	return values[0], nil
}

// carry evaluates f where paths without noise have come to at an age.
func (v *survey) carry(f Function, starts []float64, age float64) ([]float64, error) {
	ends := make([]float64, len(starts))
	for i, x := range starts {
		path, err := v.follow(x, 0, age, v.span)
		if err != nil {
			return nil, err
		}
		ends[i] = path.end()
	}
	return f.At(ends)
}

func (s *Solver) integral(g *graded, age float64, f Function) (reading, error) {
	now, err := g.at(age)
	if err != nil {
		return reading{}, err
	}
	w, err := cached(s, [2]any{&now.mesh[0], f.Key}, func() (weights, int, error) {
		w, err := g.weigh(now.mesh, f)
		return w, 3 * len(now.mesh), err
	})
	if err != nil {
		return reading{}, err
	}
	mean, size, deviation, lost := 0.0, 0.0, 0.0, 0.0
	for i, mass := range now.values {
		mean, size = mean+float64(mass*w.values[i]), size+float64(mass*math.Abs(w.values[i]))
	}
	for i, mass := range now.values {
		if deviation += float64(mass * math.Abs(w.values[i]-mean)); w.undefined != nil {
			lost += float64(mass * w.undefined[i])
		}
	}
	r := reading{values: []float64{mean}, spread: 3 * deviation, magnitudes: []float64{size}, largest: max(w.high, -w.low, 0)}
	if !s.Complements {
		r.spread = max(r.spread, 0.2*min(size, w.high-w.low))
	}
	if r.floor = negligible / agreement * min(r.largest, 1); g.pinched(age) {
		r.floor = 1e-3 * r.largest
	}
	// The masses show better than the scouts how much the far tails matter.
	first, last := withoutTails(now.values, g.escape)
	rim := len(now.mesh) / 8
	for i, mass := range now.values {
		if weight := math.Abs(w.values[i]); i >= first && i <= last {
			r.reachable = max(r.reachable, weight)
		}
		if i < rim && now.mesh[0] != g.floor.at || i >= len(now.mesh)-rim && now.mesh[len(now.mesh)-1] != g.ceiling.at {
			r.rim += float64(mass * math.Abs(w.values[i]))
		}
	}
	if lost > mostUndefined && g.runaway != [2]bool{} {
		return r, errEscape
	} else if lost > mostUndefined {
		r.values[0] = math.NaN()
	}
	return r, nil
}

// mostUndefined is the chance with which a path may end where a function has no value.
const mostUndefined = 1e-6
