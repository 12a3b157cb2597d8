package kolmogorov

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"simbook/figures/read/expr"
)

// profile is a first density, with every mode found however narrow or far away.
type profile struct {
	outline
	at       func(xs []float64) []float64
	masses   []float64 // between each knot and the next, as parts of the whole
	mass     float64   // of the formula as it is written
	faintest float64   // about the mass of the least mode
	unseen   float64   // about the part that lies beyond the knots
}

// InitialError is a fault in the first density.
type InitialError struct{ error }

func profileOf(formula *expr.Node, time, low, high float64) (*profile, error) {
	points := slices.DeleteFunc(everyScale(), func(x float64) bool { return x <= low || x >= high })
	if high < farthest {
		points = ascending(append(points, evenly(low, high, 64)...))
	}
	p := &profile{outline: outlineOf(newTape(formula, expr.State, time), points, 100), at: densityOf(formula, time)}
	middles := make([]float64, len(p.knots)-1)
	for i := range middles {
		middles[i] = float64((p.knots[i] + p.knots[i+1]) / 2)
	}
	p.masses = p.at(middles)
	for i, y := range p.masses {
		if y < 0 {
			return nil, InitialError{fmt.Errorf("`initial` is negative at x = %.4g", middles[i])}
		}
		if p.masses[i] = float64(y * (p.knots[i+1] - p.knots[i])); !finite(y) && p.knots[i+1]-p.knots[i] < 1e-100 {
			p.masses[i] = 0 // a pole
		}
		p.mass += p.masses[i]
	}
	if p.mass == 0 {
		return nil, InitialError{errors.New("`initial` is 0 all over the domain")}
	}
	for i, x := range middles {
		if p.masses[i] /= p.mass; high == farthest && max(x, -x) > 0x1p58 {
			p.unseen += p.masses[i]
		}
	}
	p.faintest = 1
	for i, heights := 1, p.at(middles); i+1 < len(heights); i++ {
		if heights[i] > heights[i+1] && heights[i] >= heights[i-1] && p.masses[i]+p.masses[i+1] > negligible {
			p.faintest = min(p.faintest, 100*(p.masses[i]+p.masses[i+1]))
		}
	}
	if !finite(p.mass) || p.unseen > 1e-4 {
		return nil, InitialError{errors.New("`initial` has no finite mass")}
	}
	// A formula that is a density over the whole line was not meant to be cut and scaled up.
	if high < farthest && p.mass < 0.99 {
		if whole, err := profileOf(formula, time, -farthest, farthest); err == nil && math.Abs(whole.mass-1) < 0.01 && p.mass < 0.99*whole.mass {
			return nil, OutsideError(fmt.Sprintf("%.0f%% of `initial`", 100*(1-p.mass/whole.mass)))
		}
	}
	return p, nil
}

// within is the range that leaves out no more than the given mass on each side.
func (p *profile) within(tail float64) (low, high float64) {
	first, last := withoutTails(p.masses, tail)
	return p.knots[first], p.knots[last+1]
}
