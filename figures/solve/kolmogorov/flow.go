package kolmogorov

import (
	"errors"
	"math"
	"slices"

	"simbook/figures/numeric/pde"
	"simbook/figures/numeric/portable"
)

// track is a path without noise.
type track struct{ ages, xs []float64 }

func (t track) end() float64 { return t.xs[len(t.xs)-1] }

// before returns the last point at or before an age.
func (t track) before(age float64) int {
	i, found := slices.BinarySearch(t.ages, age)
	if found {
		return i
	}
	return max(i-1, 0)
}

// at interpolates linearly.
func (t track) at(age float64) float64 {
	i := min(t.before(age), len(t.ages)-2)
	return t.xs[i] + (t.xs[i+1]-t.xs[i])*(age-t.ages[i])/(t.ages[i+1]-t.ages[i])
}

var errEscape = errors.New("paths run off to infinity")

// follow solves dx = a(x, t) dt from one age to a later one, in steps of at most the given length. Each is
// taken whole and in halves, for its error and to extrapolate. None crosses a knot in time or a break in the state.
func (v *survey) follow(x, from, to, longest float64) (track, error) {
	tolerance := 1e-7 // a frame must be exact beside a spread that may be tiny
	if v.Variance.Is(0) {
		tolerance = 1e-5
	}
	path := track{[]float64{from}, []float64{x}}
	length, travel := longest, 0.0
	for age := from; age < to; {
		if err := v.meter(cellsPerPoint); err != nil {
			return path, err
		}
		next, _ := slices.BinarySearch(v.ages, math.Nextafter(age, to))
		shortest := max(min(age-from, v.span)*1e-4, v.span*1e-14)
		end := min(age+max(length, v.span*1e-14), v.ages[min(next, len(v.ages)-1)], to)
		if end <= age {
			end = to
		}
		half := float64((end - age) / 2)
		whole, halves := v.drifted(x, age, end-age), v.drifted(v.drifted(x, age, half), age+half, half)
		moved := math.Abs(halves - x)
		rounding := float64(1e-14 * max(math.Abs(x), min(travel, 1e6))) // a path from far away may yet end on a small scale
		excess := math.Abs(halves-whole) / (float64(tolerance*min(math.Abs(halves), travel+moved)) + rounding + 1e-300)
		if !finite(excess) {
			excess = 1e3
		}
		if room := v.clearance(x); moved > room && end-age > v.span*1e-12 {
			length = (end - age) * min(0.5, room/moved)
			continue
		}
		forced := length <= shortest
		length = min(max(min(length, 4*(end-age)/portable.Pow(max(excess, 1e-3), 1./3)/5), shortest), longest)
		if excess < 0.1 {
			length = min(length+length, longest)
		}
		if excess > 1 && !forced {
			continue
		}
		if !finite(halves, whole) {
			return path, &pde.CoefficientError{X: x, T: v.time(age)}
		}
		if x = max(v.floor.at, min(halves+(halves-whole)/3, v.ceiling.at)); math.Abs(x) >= farthest {
			return path, errEscape
		}
		age, travel = end, travel+moved
		path.ages, path.xs = append(path.ages, age), append(path.xs, x)
	}
	return path, nil
}

// cellsPerPoint is the cost of a step of one path, in steps of a cell.
const cellsPerPoint = 12

// clearance is how far a path may move from x without stepping over a narrow feature of the drift.
// Those lie at breaks, so steps shrink on the way to one, and grow again past it.
func (v *survey) clearance(x float64) float64 {
	room := math.Inf(1)
	next, _ := slices.BinarySearch(v.narrow, x)
	for _, at := range v.narrow[max(next-1, 0):min(next+1, len(v.narrow))] {
		room = min(room, float64(math.Abs(x-at)/2)+v.narrowest)
	}
	return room
}

// drifted takes a step of the exponential Rosenbrock–Euler method, x + h φ(h a′) a, which is second order
// and stable however stiff the drift (Hochbruck, Ostermann and Schweitzer, SIAM J. Numer. Anal. 47, 2009).
func (v *survey) drifted(x, age, length float64) float64 {
	xs, drift := v.pair[:2], v.pair[2:4]
	xs[0], xs[1] = x, v.nudged(x)
	v.evaluate(age+float64(length/2), xs, drift, v.pair[4:])
	if drift[0] == 0 {
		return x
	}
	return max(v.floor.at, min(x+float64(length*drift[0]*phi(length*(drift[1]-drift[0])/(xs[1]-x))), v.ceiling.at))
}

// nudged is a point beside x and within the bounds, for taking a slope.
func (v *survey) nudged(x float64) float64 {
	step := float64(1e-7 * math.Abs(x))
	if step == 0 {
		step = 1e-12
	}
	if x+step > v.ceiling.at {
		return x - step
	}
	return x + step
}

// phi is (eᶻ - 1)/z. Growth is capped, since the slope at a jump is as large as one likes.
func phi(z float64) float64 {
	if z = min(z, 2); math.Abs(z) > 1e-9 {
		return portable.Expm1(z) / z
	}
	return 1
}
