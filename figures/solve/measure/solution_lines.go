package measure

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"simbook/figures/numeric/clock"
	"simbook/figures/read/expr"
)

// roughness says that a solution is read for one of many points, and what absolute error would not show among them.
type roughness struct {
	line       bool
	resolution float64
}

// lineKey identifies a line by its ends, whichever of its points are being read.
type lineKey struct {
	c         *Case
	leaf      *expr.Node
	steps     clock.Steps
	low, high float64
}

// line reads a solution at each of some points of a line or a heat map. Errors count beside its highest point.
func (c *Case) line(n *expr.Node, where Where) ([]float64, error) {
	s := &c.study.solving
	key := lineKey{c: c, leaf: n, steps: cmp.Or(where.Line, where.Steps)}
	if where.Along != nil {
		key.low, key.high = slices.Min(where.Along), slices.Max(where.Along)
	}
	if s.resolutions == nil {
		s.resolutions = map[lineKey]float64{}
	}
	resolution, known := s.resolutions[key]
	if !known && !c.study.spec.Kolmogorov.Tails {
		var err error
		if resolution, err = c.resolutionOf(key, where.Along != nil); errors.Is(err, ErrPending) {
			return nil, err
		}
		s.resolutions[key] = resolution
	}
	where.rough = roughness{true, max(resolution, where.rough.resolution)}
	return c.points(n, where)
}

func (c *Case) points(n *expr.Node, where Where) ([]float64, error) {
	if where.Line = (clock.Steps{}); isPointwise(n, where) {
		return c.pointwise(n, where)
	}
	return c.solution(n, where)
}

// resolutionOf reads a few points of a line roughly, and again more finely for as long as the line turns out to be low.
// A point that fails is passed over, since it may be one that is not needed.
func (c *Case) resolutionOf(line lineKey, along bool) (float64, error) {
	const intervals = 10
	steps := line.steps.AtMost(intervals)
	var positions []float64
	for i := 0.0; along && i <= intervals; i++ {
		positions = append(positions, line.low+(line.high-line.low)*i/intervals)
	}
	for resolution := 1e-5; resolution > 1e-30; {
		var err error
		peaks := make([]float64, steps.Count())
		for i := range peaks {
			ys, stepErr := c.points(line.leaf, Where{Steps: clock.Only(steps.At(i)), Along: positions, rough: roughness{true, resolution}})
			err = Worse(err, stepErr)
			for _, y := range ys {
				if math.Abs(y) > peaks[i] && !math.IsInf(y, 0) {
					peaks[i] = math.Abs(y)
				}
			}
		}
		slices.Sort(peaks)
		peak, usual := peaks[len(peaks)-1], peaks[len(peaks)/2]
		if along && len(peaks) > 1 && usual > 500*resolution { // a heat map's shades show no more, and cannot be zoomed
			return usual / 500, err
		}
		if err != nil || resolution <= peak/200 {
			return min(resolution, peak/200), err
		}
		resolution = max(peak/1000, resolution/1e4)
	}
	return 0, nil
}
