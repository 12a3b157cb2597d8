package kolmogorov

import (
	"cmp"
	"errors"
	"fmt"
	"math"

	"simbook/figures/numeric/portable"
)

const (
	agreement  = 0.005 // between two estimates, for the better one to be taken
	allowed    = 0.009 // in the uniform grid's number, beside an estimate that is good to about 0.001
	negligible = 1e-30 // a chance below this need not be told from 0
	slight     = 1e-20 // nor one below this, if that is dear
	largeWork  = 5e8   // path-steps, for one level: about a second
	mostLevels = 12
	mostCells  = 40_000 // past four times this, no mesh is refined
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

// progress is how far an answer moved when the cells and steps were halved, relative to its scale.
type progress struct {
	change   float64 // in the values
	residual float64 // in their extrapolation
}

// settled tells whether the extrapolation can be trusted. Two estimates may agree by chance, so a third must:
// the uniform grid's or another level's. While the drift is taken upwind the error is no power series,
// and the values themselves must agree.
func (p progress) settled(before progress, confirmed, upwind bool) bool {
	if p.change <= 3*agreement && (confirmed || p.residual <= agreement/2) {
		return true
	}
	orderly := p.residual <= 2*agreement && 5*p.residual <= before.residual && 2*p.change <= before.change
	return !upwind && p.change <= 20*agreement && before.residual <= 8*agreement && (p.residual <= agreement/2 || orderly)
}

// passable is the test of the last level. If changes went on falling as they have, the rest would sum to
// change²/(before.change - change).
func (p progress) passable(before progress) bool {
	return p.change <= agreement/2 && before.change <= 3*agreement ||
		p.change <= 3*agreement && p.residual <= 1.5*agreement && p.change*p.change <= allowed*(before.change-p.change)
}

// refine halves the cells and steps of one layout. It returns ErrTails if the domain proves too narrow.
func (s *Solver) refine(q question, l *layout) ([]float64, error) {
	var coarser, earlier []float64 // the last level's values, and their extrapolation
	before := progress{math.Inf(1), math.Inf(1)}
	for level := 0; ; level++ {
		g, err := s.gradedOf(l, level, q.final, itself)
		if err != nil {
			return nil, err
		}
		r, err := q.read(g, level)
		if err != nil {
			return nil, err
		}
		r.floor = max(r.floor, s.Resolution/agreement*min(r.largest, 1))
		held, lenient := r.held(l.escape), level >= 4
		// Coarse meshes overstate the rim, so what rests on it waits for finer ones.
		onlyRim := r.reachable > 0 && l.escape*r.reachable <= 1e-3*r.scale(0, r.values[0], true)
		if !finite(r.largest) && l.escape > 0 || !held && level > 0 && (lenient || !onlyRim) {
			return nil, ErrTails
		}
		if level == 0 {
			coarser = r.values
			continue
		}
		best := extrapolate(coarser, r.values)
		change, worst := r.gap(r.values, coarser, lenient)
		residual, _ := r.gap(best, earlier, lenient)
		now := progress{change, residual}
		if held && (level >= 3 || !r.emerging(coarser)) &&
			now.settled(before, r.confirms(best, q.uniform, agreement), math.Ldexp(l.peclet, -level) > 0.5) {
			return r.choose(best, q.uniform), nil
		}
		// Past the usual sizes, go on only while the error falls as it should, and the limit of work allows.
		cells, large, huge := len(g.chain.Mesh), level >= 6 || level >= 3 && g.work > largeWork, level >= 3 && g.work > 6*largeWork
		last := level+1 >= q.levels || cells > 4*mostCells || (huge || large && level >= 5) && !(2.5*change <= before.change)
		tiny := q.levels == mostLevels && r.probes == 0 && max(math.Abs(r.values[0]), math.Abs(coarser[0])) < slight*min(r.largest, 1)
		switch {
		case (last || huge) && tiny, last && held && now.passable(before):
			return r.choose(best, q.uniform), nil
		case last:
			return nil, &ConvergenceError{cells, coarser[worst], r.values[worst]}
		case large: // refuse the next level now, if it will not fit
			if err := cmp.Or(s.Spend(3*g.work), s.Spend(-3*g.work)); err != nil {
				return nil, err
			}
		}
		coarser, earlier, before = r.values, best, now
	}
}
