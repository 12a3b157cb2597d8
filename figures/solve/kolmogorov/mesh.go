package kolmogorov

import (
	"cmp"
	"math"
	"slices"

	"simbook/figures/numeric/pde"
)

const (
	growth       = 0.3 // of the cells, from each to the next, away from a feature
	evenCells    = 30  // spread evenly over the coarsest mesh
	jumpFineness = 64  // cells at a jump are this much smaller than those around
)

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
	integrate := func(perLength []float64) []float64 {
		counts := column()
		for i := 1; i < n; i++ {
			counts[i] = counts[i-1] + float64((perLength[i-1]+perLength[i])/2*(l.points[i]-l.points[i-1]))
		}
		return counts
	}
	l.perLength = column()
	for i, size := range sizes {
		l.perLength[i] = 1 / size
	}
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
		wanted := column()
		for i := range wanted {
			if d := term.perLength(i); d >= 0 {
				wanted[i] = min(d, 30/sizes[i])
			}
		}
		excess := max(1, integrate(wanted)[n-1]/term.allowance)
		for i, d := range wanted {
			l.perLength[i] += d / excess
		}
		if k == 0 {
			l.shortfall = excess
		}
	}
	l.counts = integrate(l.perLength)
	for _, c := range l.clouds {
		for _, x := range []float64{c.middle - float64(c.width/2), c.middle + float64(c.width/2)} {
			if i, _ := slices.BinarySearch(l.points, x); i < n && spread[i] > 0 {
				l.peclet = max(l.peclet, pull[i]/spread[i]/l.perLength[i])
			}
		}
	}
}

// mesh places the nodes of a level. Their spacing is continuous, since a strong drift would pile mass up at any step in it.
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
			// The cells per length are linear between two points, so the count is quadratic.
			share, ratio := (count-l.counts[i])/(l.counts[i+1]-l.counts[i]), l.perLength[i+1]/l.perLength[i]
			way := share * (1 + ratio) / (1 + math.Sqrt(1+float64(share*(float64(ratio*ratio)-1))))
			nodes = append(nodes, l.points[i]+float64((l.points[i+1]-l.points[i])*way))
		}
		nodes[len(nodes)-1] = l.points[part[1]]
	}
	return slices.Compact(nodes)
}
