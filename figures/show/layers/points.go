package layers

import (
	"simbook/figures/read/expr"
	"simbook/figures/show/scene"
	"simbook/internal/yamltree"
)

func init() {
	kinds["points"] = &kind{options: "show over since until at error", geom: points{}, separate: true, read: readPoints}
}

func readPoints(r reader, l *Layer, n *yamltree.Node) {
	if n.Kind == yamltree.Scalar {
		readLine(r, l, n)
		return
	}
	across, up := r.Pair(n, "points: [a, b]")
	x := r.Formula(across, "layer x")
	if !x.Given() {
		return
	}
	if x.Kind == expr.Time && !l.At.Given() {
		readLine(r, l, up)
		return
	}
	y := r.readY(l, up)
	switch l.X = x; {
	case l.Over.Variable != nil:
		l.stat = r.statOfLine(l)
	case x.Uses(expr.OnPath) || y.Uses(expr.OnPath):
		l.stat, l.look.Geom = scatter, cloud{}
	case r.Swept >= 0:
		l.stat = sweepSeries
	default:
		l.stat = numbers
	}
}

// scatter has a point for each of the first paths, at one time.
var scatter = &stat{perPath: true, size: func(l *job) int { return 2 * l.showing(usualDots) }, measure: func(l *job) (scene.Data, error) {
	step, err := l.stepIn(l.Case)
	if err != nil {
		return scene.Data{}, err
	}
	xs, ys, err := l.Scatter(l.X, l.Ys[0], step, l.showing(usualDots))
	return only(scene.Series{X: xs, Y: ys}), err
}}

const usualDots = 1000

type points struct{}

func (points) Traits() scene.Traits { return scene.Traits{Marked: true} }

func (points) Extent(along scene.Gauge, data scene.Data) scene.Interval {
	var members []scene.Interval
	for _, s := range data.Series {
		values := along.Coordinates(s)
		if len(values) <= mostMarkers {
			members = append(members, along.Span(values...))
			continue
		}
		for _, v := range values {
			members = append(members, along.Span(v))
		}
	}
	return scene.Crowd(members)
}

func (points) Look(_ scene.Layer, frames []scene.Data) scene.Look {
	if most(frames, func(s scene.Series) int { return len(s.X) }) > mostMarkers {
		return scene.Look{Dot: 3.5, Opacity: 0.45}
	}
	return scene.Look{Dot: 7, Opacity: 1}
}

func (points) Paint(layer scene.Layer, look scene.Look, frames []scene.Data) scene.Painting {
	p := roughIf(func(s scene.Series) bool { return len(s.X) > mostMarkers })
	return scene.Painting{Parts: decorations(layer, look, frames, p), Key: key(look, rule(look)...)}
}

// cloud draws points that are a sample.
type cloud struct{ points }

func (cloud) Spill(into *scene.Spill, data scene.Data) {
	s := data.Series[0]
	for i, x := range s.X {
		if share := 1 / float64(len(s.X)); !into.X.Add(x, x, share) {
			into.Y.Add(s.Y[i], s.Y[i], share)
		}
	}
}
