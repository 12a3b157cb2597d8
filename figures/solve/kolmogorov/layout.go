package kolmogorov

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"simbook/figures/numeric/portable"
	"simbook/figures/read/expr"
)

// layout is a domain, and how to share cells over it. Each level halves every cell of the one before.
type layout struct {
	*survey
	extent
	escape    float64   // a bound on the chance that a path comes to an end that is not the model's
	runaway   [2]bool   // whether the scouts ran off to infinity, at each end
	frame     *track    // if not nil, positions are measured from this path
	points    []float64 // ascending, from one end to the other
	perLength []float64 // the coarsest cells in a unit of length, at each point
	counts    []float64 // of coarsest cells, left of each point
	poles     []float64 // of the final function
	anchor    int       // the point that must be a node, or 0
	peclet    float64   // |drift| dx / variance of the coarsest cells, where the paths are
	shortfall float64   // how many times wider than it should be a coarsest cell is
}

// ErrDetail refuses a formula that oscillates or jumps too often.
var ErrDetail = errors.New("a formula has more detail than any mesh can follow")

// layOut chooses the domain that paths reach with some gain, and grades the cells toward what is narrow:
// the start, the density later on, and the features of the model and of the final function, which may be nil.
func (v *survey) layOut(gain float64, final *expr.Node) (*layout, error) {
	l := &layout{survey: v, escape: portable.Exp(-2 * gain * gain)} // the farthest scout is over 2 standard deviations out
	low, high := v.low, v.high
	var features []feature
	if v.first != nil {
		low, high = v.first.within(l.escape * v.first.faintest)
		low, high, l.escape = max(low, v.floor.at), min(high, v.ceiling.at), max(l.escape, v.first.unseen)
		features = slices.Clone(v.first.features)
	}
	l.extent = v.explore(low, high, gain)
	if l.quietUntil == v.span && v.first == nil {
		return l, nil // paths are followed one by one
	}
	if l.quietUntil == v.span {
		l.visited, l.clouds = [2]float64{low, high}, nil
	}
	from, to := padded(l.visited)
	from, lowEnd := l.end(v.floor, from, l.visited[0], gain, high-v.floor.at)
	to, highEnd := l.end(v.ceiling, to, l.visited[1], gain, v.ceiling.at-low)
	if l.runaway[0] && low < from || l.runaway[1] && high > to {
		return nil, errEscape
	}
	features = append(features, lowEnd, highEnd)
	for _, x := range []float64{low, high} { // so that cells grow no faster than their distance from the start
		features = append(features, feature{x, max(high-low, l.firstWidth())})
	}
	points, _ := grade(features, from, to)
	model := v.outlineInState(every(3, points)).features
	shift := func(x float64) float64 { return x }
	if l.travels(gain, high-low, model) {
		if path, err := v.follow(float64((low+high)/2), 0, v.span, v.span/1000); err == nil {
			l.frame = &path
		}
	}
	if path := l.frame; path != nil {
		model = nil
		features = slices.DeleteFunc(features, func(f feature) bool { return f.at < low || f.at > high })
		shift = func(x float64) float64 { return x - path.xs[0] }
		from, to = padded(l.around)
	} else if from == v.floor.at && to == v.ceiling.at {
		l.escape = 0
	}
	for i := range features {
		features[i].at = shift(features[i].at)
	}
	for i := range l.clouds {
		c := &l.clouds[i]
		if l.frame != nil {
			c.middle -= c.centre
		}
		if c.width > 0 && !v.anyTime {
			features = append(features, feature{c.middle, c.width / 3})
		}
	}
	features = append(features, model...)
	if final != nil {
		points, _ = grade(features, from, to)
		o := outlineIn(final, every(3, points), l.offset(v.span))
		l.poles = o.poles
		for _, f := range o.features {
			features = append(features, feature{f.at - l.offset(v.span), f.size})
		}
	}
	var sizes []float64
	if l.points, sizes = grade(features, from, to); len(l.points) > 3*mostCells/4 || len(l.points) < evenCells {
		return nil, ErrDetail
	}
	if low == high {
		l.anchor, _ = slices.BinarySearch(l.points, shift(low))
		l.anchor %= len(l.points) - 1
	}
	l.count(sizes)
	return l, nil
}

// end places an end of the domain, given where it is wanted, how far the scouts went, and how far off the starts are.
// Toward a natural bound cells shrink, since a density may be singular there, or spread over many scales.
func (l *layout) end(b bound, wanted, reached, gain, distance float64) (float64, feature) {
	inward := 1.0
	if b == l.ceiling {
		inward = -1
	}
	if gap := (reached - b.at) * inward; b.natural && gap > 0 {
		gap = max(gap/2, (wanted-b.at)*inward)
		at := b.at + float64(gap*inward)
		return at, feature{at, growth * gap}
	}
	at := max(l.floor.at, min(wanted, l.ceiling.at))
	for l.evaluate(l.span/2, []float64{at}, l.pair[:1], l.pair[1:2]); math.Abs(at) >= farthest || math.Abs(at) > 1e10 && !(math.Abs(l.pair[0])+l.pair[1] < 1e250); {
		at, l.runaway[int(1-inward)/2] = at/10, true
		l.evaluate(l.span/2, []float64{at}, l.pair[:1], l.pair[1:2])
	}
	if !b.natural {
		return at, feature{at, farthest}
	}
	return at, feature{at, cmp.Or(distance, l.visited[1]-l.visited[0]) * portable.Exp(-5*gain)}
}

// travels tells whether the mesh should move with the paths: they go several times what noise adds to the width of their starts,
// and meet no bound, and no narrow feature of the model, on the way.
func (l *layout) travels(gain, starts float64, model []feature) bool {
	wide := l.around[1] - l.around[0] - starts
	for _, b := range []bound{l.floor, l.ceiling} {
		near := func(c cloud) bool { return math.Abs(c.middle-b.at) < 2*c.width }
		if slices.ContainsFunc(l.clouds, near) {
			return false
		}
	}
	return !l.anyTime && !l.transported() && wide < 1.5*gain*l.travel && l.visited[0] > l.floor.at && l.visited[1] < l.ceiling.at &&
		!slices.ContainsFunc(model, func(f feature) bool { return f.size < 3*l.firstWidth() })
}

// padded widens the scouts' range by more than the error of their steps.
func padded(r [2]float64) (from, to float64) {
	margin := float64(0.02 * (r[1] - r[0]))
	return r[0] - margin, r[1] + margin
}

// firstWidth is the size of a cell that resolves the earliest density that is read.
func (l *layout) firstWidth() float64 {
	for _, c := range l.clouds {
		if c.width > 0 {
			return c.width / 3
		}
	}
	return (l.visited[1] - l.visited[0]) / evenCells
}

// offset is where the mesh's 0 is at some age, as near as the coefficients need.
func (l *layout) offset(age float64) float64 {
	if l.frame == nil {
		return 0
	}
	return l.frame.at(age)
}

// outlineIn outlines a function of the state over points that are moved by an offset.
func outlineIn(f *expr.Node, points []float64, offset float64) outline {
	moved := make([]float64, len(points))
	for i, x := range points {
		moved[i] = x + offset
	}
	return outlineAll(expr.Along, moved, nil, 100, f)
}

func every(stride int, xs []float64) (some []float64) {
	for i := 0; i < len(xs)-1; i += stride {
		some = append(some, xs[i])
	}
	return append(some, xs[len(xs)-1])
}

// coefficients evaluates the model on the mesh. In a moving frame the drift is that relative to the frame's.
func (l *layout) coefficients() func(age float64, ys, drift, variance []float64) {
	if l.frame == nil {
		return l.evaluate
	}
	var xs []float64
	return func(age float64, ys, drift, variance []float64) {
		centre := l.frame.at(age)
		l.evaluate(age, []float64{centre}, drift[:1], variance[:1])
		own := drift[0]
		xs = xs[:0]
		for _, y := range ys {
			xs = append(xs, max(l.floor.at, min(centre+y, l.ceiling.at)))
		}
		l.evaluate(age, xs, drift, variance)
		for i := range drift {
			drift[i] -= own
		}
	}
}
