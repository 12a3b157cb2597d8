package draw

import (
	"simbook/figures/measure"
	"simbook/figures/model"
	"simbook/figures/plot"
	"simbook/figures/spec"
)

// How much of each kind of layer is kept.
const (
	defaultPaths, defaultTrails, defaultDots = 20, 5, 1000

	fewPaths                   = 4 // up to which a path is seen in all its detail
	fineBuckets, coarseBuckets = 500, 150
	lineStrips                 = 500 // each of which keeps a line's extremes
	solutionIntervals          = 200 // before any are cut finer
	curvePoints                = 301
	measuredCurvePoints        = 61 // when each is a reduction of its own
	heatColumns, heatRows      = 125, 80
	finestHeatColumns          = 4000 // for paths that move faster than the usual columns show
)

// shown returns how many paths a layer shows.
func shown(c *measure.Case, l spec.Layer, kind plot.Kind) (int, error) {
	count := defaultPaths
	switch {
	case l.Shape == spec.Scatter:
		count = defaultDots
	case kind == plot.Trail:
		count = defaultTrails
	}
	count, err := model.Whole(l.Show, c.Binder(), "`show`", count, 1, 1<<40)
	return min(count, c.Paths), c.Locate(err, 0)
}

// bucketsFor gives a path the more detail the fewer there are. A trail doubles back, and needs it all.
func bucketsFor(paths int, kind plot.Kind) int {
	if paths <= fewPaths || kind == plot.Trail {
		return fineBuckets
	}
	return coarseBuckets
}

// Points estimates how many numbers a layer holds in a frame.
func Points(c *measure.Case, l spec.Layer, kind plot.Kind) (float64, error) {
	count, err := shown(c, l, kind)
	size := curvePoints
	switch l.Shape {
	case spec.Traces:
		size = count * min(c.Grid.Steps+1, 4*bucketsFor(count, kind))
	case spec.Scatter:
		size = 2 * count
	case spec.OverTime:
		size = len(l.Ys) * max(curvePoints, min(c.Grid.Steps+1, 2*lineStrips))
	case spec.OverSweep:
		size = len(l.Ys) * len(c.Family)
	case spec.OverVariable:
		size = max(size, len(l.Over.List))
	case spec.Heat, spec.Field:
		size = heatColumns * heatRows
	case spec.Single, spec.Categories, spec.Box:
		size = 4 + len(l.Ys)
	}
	return float64(size), err
}
