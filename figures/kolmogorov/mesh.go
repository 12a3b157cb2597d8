package kolmogorov

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"simbook/figures/expr"
	"simbook/figures/pde"
	"simbook/figures/portable"
)

const (
	growth       = 0.3 // of the cells, from each to the next, away from a feature
	evenCells    = 30  // spread evenly over the coarsest mesh
	jumpFineness = 64  // cells at a jump are this much smaller than those around
)

// layout is a domain, and how to share cells over it. Each level halves every cell of the one before.
type layout struct {
	*survey
	extent
	escape    float64   // a bound on the chance that a path comes to an end that is not the model's
	frame     *track    // if not nil, positions are measured from this path
	points    []float64 // ascending, from one end to the other
	counts    []float64 // of coarsest cells, left of each point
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
		low, high = v.first.within(l.escape)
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
	features = append(features, lowEnd, highEnd)
	if from == v.floor.at && to == v.ceiling.at && to < farthest && from > -farthest {
		l.escape = 0
	}
	for _, x := range []float64{low, high} { // so that cells grow no faster than their distance from the start
		features = append(features, feature{x, max(high-low, l.firstWidth())})
	}
	points, _ := grade(features, from, to)
	model := v.outlineInState(every(3, points)).features
	shift := func(x float64) float64 { return x }
	if l.travels(gain, model) {
		if path, err := v.follow(float64((low+high)/2), 0, v.span, v.span/1000); err == nil {
			l.frame = &path
		}
	}
	if path := l.frame; path != nil {
		model = nil
		features = slices.DeleteFunc(features, func(f feature) bool { return f.at < low || f.at > high })
		shift = func(x float64) float64 { return x - path.xs[0] }
		from, to = padded(l.around)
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
		for _, f := range outlineIn(final, every(3, points), l.offset(v.span)).features {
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
	if !b.natural {
		return at, feature{at, farthest}
	}
	return at, feature{at, cmp.Or(distance, l.visited[1]-l.visited[0]) * portable.Exp(-5*gain)}
}

// travels tells whether the mesh should move with the paths: they go several times their own spread,
// and meet no bound, and no narrow feature of the model, on the way.
func (l *layout) travels(gain float64, model []feature) bool {
	wide := l.around[1] - l.around[0]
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

// grade returns points about a third of a cell apart, and the size of a cell at each: the largest
// that suits every feature and grows no faster than growth.
func grade(features []feature, from, to float64) (points, sizes []float64) {
	widest := (to - from) / evenCells
	fs := slices.DeleteFunc(slices.Clone(features), func(f feature) bool { return !(f.at >= from && f.at <= to) })
	fs = append(fs, feature{from, widest}, feature{to, widest})
	slices.SortFunc(fs, func(a, b feature) int { return cmp.Or(cmp.Compare(a.at, b.at), cmp.Compare(a.size, b.size)) })
	var jumps []int
	for i := range fs {
		if fs[i].size == 0 {
			jumps, fs[i].size = append(jumps, i), widest
		}
	}
	limit := func() {
		for i := 1; i < len(fs); i++ {
			fs[i].size = min(fs[i].size, fs[i-1].size+float64(growth*(fs[i].at-fs[i-1].at)))
		}
		for i := len(fs) - 2; i >= 0; i-- {
			fs[i].size = min(fs[i].size, fs[i+1].size+float64(growth*(fs[i+1].at-fs[i].at)))
		}
	}
	limit()
	for k, i := range jumps {
		for _, j := range jumps[max(k-2, 0):min(k+3, len(jumps))] {
			if gap := math.Abs(fs[j].at - fs[i].at); gap > 1e-12*(to-from) {
				fs[i].size = min(fs[i].size, gap)
			}
		}
		fs[i].size /= jumpFineness
	}
	limit()
	for i, right := range fs[1:] {
		left := fs[i]
		size := func(x float64) float64 {
			return max(min(widest, left.size+float64(growth*(x-left.at)), right.size+float64(growth*(right.at-x))), 1e-11*math.Abs(x), 1e-140)
		}
		// Points are laid from both ends, so that mirrored features give mirrored points.
		var back []float64
		for a, b := left.at, right.at; a < b && len(points) < 3*mostCells; {
			points = append(points, a)
			ahead, behind := size(a)/3, size(b)/3
			if b-a < 1.5*(ahead+behind) {
				break
			}
			if ahead <= behind {
				a += ahead
			} else {
				points = points[:len(points)-1]
			}
			if behind <= ahead {
				b -= behind
				back = append(back, b)
			}
		}
		slices.Reverse(back)
		for points = append(points, back...); len(sizes) < len(points); {
			sizes = append(sizes, size(points[len(sizes)]))
		}
	}
	return append(points, to), append(sizes, max(fs[len(fs)-1].size, 1e-11*math.Abs(to), 1e-140))
}

// count adds to the graded cells those that the model asks for, as far as an allowance for each of its lengths goes:
// the distance σ√T that noise covers, the width σ/√|a′| of a well, and σ²/|a|, past which a cell adds spread of its own.
func (l *layout) count(sizes []float64) {
	n := len(l.points)
	column := func() []float64 { return make([]float64, n) }
	drift, variance, pull, slope, spread := column(), column(), column(), column(), column()
	ages, coefficients := l.someAges(8), l.coefficients()
	firstTurn, lastTurn := n, 0 // of the drift
	for _, age := range ages {
		coefficients(age, l.points, drift, variance)
		for i := range n {
			before, after := max(i-1, 0), min(i+1, n-1)
			pull[i] += math.Abs(drift[i])
			slope[i] += math.Abs(drift[after]-drift[before]) / (l.points[after] - l.points[before])
			spread[i] += variance[i]
			if (drift[i] > 0) != (drift[after] > 0) {
				firstTurn, lastTurn = min(firstTurn, i), max(lastTurn, after)
			}
		}
		// An end that the drift presses against is a well too.
		if drift[0] < 0 && l.points[0] == l.floor.at {
			firstTurn = 0
		}
		if drift[n-1] > 0 && l.points[n-1] == l.ceiling.at {
			lastTurn = n - 1
		}
	}
	integrate := func(perLength func(i int) float64) []float64 {
		counts := column()
		for i := 1; i < n; i++ {
			counts[i] = counts[i-1] + float64((perLength(i-1)+perLength(i))/2*(l.points[i]-l.points[i-1]))
		}
		return counts
	}
	l.counts = integrate(func(i int) float64 { return 1 / sizes[i] })
	for k, term := range []struct {
		allowance float64
		perLength func(i int) float64
	}{
		{80, func(i int) float64 { return 3 / math.Sqrt(spread[i]/float64(len(ages))*l.span) }},
		{30, func(i int) float64 { return 2 * math.Sqrt(slope[i]/spread[i]) }},
		{30, func(i int) float64 { return pull[i] / spread[i] / 2 }},
		{150, func(i int) float64 { // between wells, since wider cells would let nothing over a barrier
			if i < firstTurn || i > lastTurn {
				return 0
			}
			return pull[i] / spread[i]
		}},
	} {
		counts := integrate(func(i int) float64 {
			if d := term.perLength(i); d >= 0 {
				return min(d, 30/sizes[i])
			}
			return 0
		})
		excess := max(1, counts[n-1]/term.allowance)
		for i, c := range counts {
			l.counts[i] += c / excess
		}
		if k == 0 {
			l.shortfall = excess
		}
	}
	for _, c := range l.clouds {
		i, _ := slices.BinarySearch(l.points, c.middle)
		i = max(1, min(i, n-1))
		if cell := (l.points[i] - l.points[i-1]) / (l.counts[i] - l.counts[i-1]); spread[i] > 0 {
			l.peclet = max(l.peclet, cell*pull[i]/spread[i])
		}
	}
}

// mesh places the nodes of a level.
func (l *layout) mesh(level int) pde.Mesh {
	nodes, last := pde.Mesh{l.points[0]}, len(l.points)-1
	for _, part := range [][2]int{{0, l.anchor}, {l.anchor, last}} {
		i, from, to := part[0], l.counts[part[0]], l.counts[part[1]]
		if from == to {
			continue
		}
		for _, count := range evenly(from, to, int(math.Ceil(to-from))<<level)[1:] {
			for l.counts[i+1] < count {
				i++
			}
			nodes = append(nodes, l.points[i]+(l.points[i+1]-l.points[i])*(count-l.counts[i])/(l.counts[i+1]-l.counts[i]))
		}
		nodes[len(nodes)-1] = l.points[part[1]]
	}
	return slices.Compact(nodes)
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
