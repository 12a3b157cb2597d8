package kolmogorov

import (
	"cmp"
	"math"
	"slices"
)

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
