package kolmogorov

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"simbook/figures/portable"
)

const (
	agreement  = 0.005 // between two estimates, for the better one to be taken
	allowed    = 0.009 // in the uniform grid's number, beside an estimate that is good to about 0.001
	negligible = 1e-30 // a chance below this need not be told from 0
	slight     = 1e-20 // nor one below this, if that is dear
	mostLevels = 12
	mostCells  = 40_000
)

// gains are the scouts' in turn. Each widens the domain by about half.
var gains = []float64{3, 4.5, 6, 8, 10.5, 14, 18}

// ErrTails refuses a quantity that the widest domain does not hold.
var ErrTails = errors.New("the result is infinite, or comes from further out in the tails than any domain reaches")

// ConvergenceError refuses a quantity that refinement does not settle.
type ConvergenceError struct {
	Cells           int
	Coarser, Finest float64
}

func (e *ConvergenceError) Error() string {
	return fmt.Sprintf("the result does not converge: halving the cells, to %d of them, still moves it from %.4g to %.4g", e.Cells, e.Coarser, e.Finest)
}

// reading is some numbers from one solution, with the sizes against which their errors count.
type reading struct {
	values     []float64
	spread     float64   // an error must be small beside this too, so that a mean far from 0 is still sharp
	floor      float64   // but need not be smaller than beside this
	magnitudes []float64 // what the values would be if nothing cancelled; nil if nothing does
	largest    float64   // that a path which leaves the domain could contribute
	reachable  float64   // the same, from where the masses show that paths go; 0 if they are not known
	rim        float64   // what the outermost nodes do contribute
	exempt     []bool    // the points at which there is nothing to converge to; may be nil
	probes     int       // if not 0, a curve is judged at so many points, and the rest are only read
}

// scale is the size of value i. Coarse levels are cheap, and are held to more: to a value that has nearly
// cancelled, and to its spread. Lenient is for the rest.
func (r reading) scale(i int, value float64, lenient bool) float64 {
	cancelled, spread := 1e-4, max(r.spread, 1e-9*math.Abs(value))
	if lenient {
		cancelled, spread = 1e-2, max(r.spread, 0.1*math.Abs(value))
	}
	scale := max(min(math.Abs(value), spread), r.floor)
	if r.magnitudes != nil {
		scale = max(scale, cancelled*min(r.magnitudes[i], spread))
	}
	return scale
}

// gap is the largest relative difference between two lists of values, and its place.
func (r reading) gap(a, b []float64, lenient bool) (worst float64, at int) {
	if b == nil {
		return math.Inf(1), 0
	}
	for i := range cmp.Or(r.probes, len(a)) {
		if a[i] == b[i] || math.IsNaN(a[i]) && math.IsNaN(b[i]) || r.exempt != nil && r.exempt[i] {
			continue
		}
		d := math.Abs(a[i]-b[i]) / r.scale(i, a[i], lenient)
		if math.IsNaN(d) {
			return math.Inf(1), i
		}
		if d > worst {
			worst, at = d, i
		}
	}
	return worst, at
}

// confirms tells whether the uniform grid's numbers are right, given better ones.
func (r reading) confirms(best, uniform []float64, tolerance float64) bool {
	if uniform == nil {
		return false
	}
	uniform = slices.Clone(uniform)
	for i, value := range best {
		// A true 0 has no digits to get right.
		if r.magnitudes != nil && math.Abs(value) <= 1e-6*r.magnitudes[i] && math.Abs(uniform[i]) <= 1e-4*min(r.magnitudes[i], r.spread) {
			uniform[i] = value
		}
	}
	gap, _ := r.gap(best, uniform, false)
	return gap <= tolerance
}

// choose returns the uniform grid's numbers if they are right, and otherwise the better ones.
func (r reading) choose(best, uniform []float64) []float64 {
	if r.confirms(best, uniform, allowed) {
		return uniform
	}
	for i, exempt := range r.exempt {
		if exempt && uniform != nil {
			best[i] = uniform[i]
		}
	}
	return best
}

// held tells whether paths that leave a domain, with the given chance, could not change the values.
func (r reading) held(escape float64) bool {
	for i, value := range r.values[:cmp.Or(r.probes, len(r.values))] {
		scale := r.scale(i, value, true)
		bounded := escape*r.largest <= 1e-3*scale || r.reachable > 0 && max(escape*r.reachable, 10*r.rim) <= 1e-3*scale
		if escape > 0 && !math.IsNaN(value) && (!bounded || scale == 0 && escape > negligible) {
			return false
		}
	}
	return true
}

// emerging tells whether a value that seems too small to matter may be one that coarse meshes have cut off.
func (r reading) emerging(coarser []float64) bool {
	if r.probes > 0 || r.largest == 0 || r.magnitudes != nil && r.magnitudes[0] > r.floor {
		return false
	}
	value := math.Abs(r.values[0])
	growth := max(1, value/math.Abs(coarser[0]))
	return value < r.floor && !(value*growth*growth*growth < r.floor)
}

// extrapolate removes the second-order error, by Richardson's rule. For values of one sign it works in
// the logarithm, since the error of a tail or a high moment is one in the exponent.
func extrapolate(coarse, fine []float64) []float64 {
	best := make([]float64, len(fine))
	for i, value := range fine {
		if ratio := value / coarse[i]; ratio > 0 && finite(ratio) {
			best[i] = float64(value * portable.Pow(ratio, 1./3))
		} else if best[i] = value; value != 0 && coarse[i] != 0 {
			best[i] += (value - coarse[i]) / 3
		}
	}
	return best
}

// question is something to read from a passage's solution.
type question struct {
	passage
	final   Function // of a backward equation
	levels  int
	read    func(g *graded, level int) (reading, error)
	uniform []float64 // what the uniform grid gives; may be nil
}

// converge widens the domain and refines the mesh until the answer no longer depends on either.
func (s *Solver) converge(q question) ([]float64, error) {
	for _, gain := range gains {
		l, err := s.layoutOf(q.passage, gain, q.final)
		if err != nil {
			return nil, err
		}
		if values, err := s.refine(q, l); !errors.Is(err, ErrTails) {
			return values, err
		}
	}
	return nil, ErrTails
}

func (s *Solver) refine(q question, l *layout) ([]float64, error) {
	var coarser, earlier []float64 // the last level's values, and its extrapolation
	lastChange, lastDrift := math.Inf(1), math.Inf(1)
	for level := 0; ; level++ {
		g, err := s.gradedOf(l, level, q.final, itself)
		if err != nil {
			return nil, err
		}
		r, err := q.read(g, level)
		if err != nil {
			return nil, err
		}
		// Past the usual sizes, ask less, and go on only while the error falls as it should and the limit of work allows.
		large := level >= 6 || level >= 3 && g.work > 5e8
		if large {
			r.floor = max(r.floor, slight/agreement*min(r.largest, 1))
		}
		r.floor = max(r.floor, s.Resolution/agreement*min(r.largest, 1))
		held := r.held(l.escape)
		// Coarse meshes overstate the rim, so what rests on it waits for finer ones.
		if !finite(r.largest) && l.escape > 0 || !held && (level >= 4 || level > 0 && !(r.reachable > 0 && l.escape*r.reachable <= 1e-3*r.scale(0, r.values[0], true))) {
			return nil, ErrTails
		}
		if level == 0 {
			coarser = r.values
			continue
		}
		best := extrapolate(coarser, r.values)
		change, worst := r.gap(r.values, coarser, level >= 4)
		drift, _ := r.gap(best, earlier, level >= 4)
		// While the drift is taken upwind the error is no power series, and extrapolation proves little.
		regular := math.Ldexp(l.peclet, -level) <= 0.5 || change <= 3*agreement
		// Two estimates may agree by chance, so a third must: the uniform grid's, or another level's.
		settled := change <= 3*agreement && (r.confirms(best, q.uniform, agreement) || drift <= agreement/2) ||
			regular && change <= 20*agreement && lastDrift <= 8*agreement && (drift <= agreement/2 || drift <= 2*agreement && 5*drift <= lastDrift && 2*change <= lastChange)
		if settled && held && (level >= 3 || !r.emerging(coarser)) {
			return r.choose(best, q.uniform), nil
		}
		cells := len(g.chain.Mesh)
		if level+1 >= q.levels || 2*cells > 8*mostCells || large && !(2.5*change <= lastChange) {
			// If changes went on falling as they have, they would sum to change²/(lastChange - change).
			if change <= agreement/2 && lastChange <= 3*agreement || change <= 3*agreement && drift <= 1.5*agreement && change*change <= allowed*(lastChange-change) {
				return r.choose(best, q.uniform), nil
			}
			return nil, &ConvergenceError{cells, coarser[worst], r.values[worst]}
		}
		if large {
			if err := cmp.Or(s.Spend(3*g.work), s.Spend(-3*g.work)); err != nil {
				return nil, err
			}
		}
		coarser, earlier, lastChange, lastDrift = r.values, best, change, drift
	}
}
