package layers

import (
	"slices"

	"simbook/figures/read/problem"
	"simbook/figures/show/scene"
)

// Invisible reports the layers of which a log axis would show nothing in any of the frames.
func (p *Panel) Invisible(frames []scene.PanelData) (problems problem.List) {
	for i, l := range p.layers {
		y := p.Look.Y
		if l.look.Y2 {
			y = p.Look.Y2
		}
		drawn, seen := false, false
		for _, frame := range frames {
			for _, series := range frame.Layers[i].Series {
				drawn, seen = true, seen || showsOn(p.Look.X, series.X) && showsOn(y, series.Y, series.High)
			}
		}
		if drawn && !seen {
			problems.Add(l.Offset, "draw its `abs`, or drop `log`", "`%s` has nothing above 0 for the log axis to show", l.look.Name)
		}
	}
	return problems
}

func showsOn(axis scene.Axis, columns ...[]float64) bool {
	return !axis.Log || slices.ContainsFunc(slices.Concat(columns...), func(x float64) bool { return x > 0 })
}
