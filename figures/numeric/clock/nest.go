package clock

import (
	"cmp"
	"math"
	"slices"
)

// Clock is a grid, with the finer one on which its Brownian motions are drawn.
type Clock struct {
	Grid
	Base Grid
	On   Steps // where the grid's times lie in Base
}

// Bases are the grids on which Brownian motions are drawn, finest first.
type Bases []Grid

// BasesOf picks, finest first, the grids that lie on no finer one.
func BasesOf(grids []Grid) Bases {
	grids = slices.Clone(grids)
	slices.SortFunc(grids, func(a, b Grid) int {
		return cmp.Or(cmp.Compare(a.fineness(), b.fineness()), cmp.Compare(b.Steps, a.Steps),
			cmp.Compare(a.From, b.From), cmp.Compare(b.To, a.To), cmp.Compare(a.Step, b.Step))
	})
	var bases Bases
	for _, g := range slices.Compact(grids) {
		if bases.Clock(g).Base == g && g.Steps > 0 {
			bases = append(bases, g)
		}
	}
	return bases
}

// fineness is the step in single precision, so that 0.3/3 and 0.1 are equally fine.
func (g Grid) fineness() float32 { return float32(math.Abs(g.Step)) }

// Clock places a grid on the finest base that holds all its times, or else on itself.
func (b Bases) Clock(g Grid) Clock {
	for _, base := range b {
		if on, ok := base.holds(g); ok {
			return Clock{g, base, on}
		}
	}
	return Clock{g, g, g.All()}
}

func (g Grid) holds(coarse Grid) (Steps, bool) {
	if coarse.Steps == 0 || !g.Even() || !coarse.Even() || (g.Step < 0) != (coarse.Step < 0) {
		return Steps{}, false
	}
	first := g.Nearest(coarse.From)
	on := Steps{first, g.Nearest(coarse.To), g.Nearest(coarse.Time(1)) - first}
	if on.Stride < 1 || on.Count() != coarse.Steps+1 {
		return Steps{}, false
	}
	// Both grids are even but for their last steps, so these times settle the rest.
	for _, k := range []int{0, 1, coarse.Steps - 1, coarse.Steps} {
		if !same((g.Time(on.At(k))-g.From)/g.Step, (coarse.Time(k)-g.From)/g.Step) {
			return Steps{}, false
		}
	}
	return on, true
}
