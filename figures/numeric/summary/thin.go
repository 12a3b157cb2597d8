// Package summary boils streams of numbers down to what a chart can show.
package summary

import (
	"math"
	"slices"
	"sort"
)

// Buckets cuts a run of points into stretches. On a log axis they grow with the distance from the axis's zero.
type Buckets struct {
	Least          int
	Offset, Growth float64 // the point i is Offset + i points from that zero
}

// Size is the length of the bucket that starts at the i-th point.
func (b Buckets) Size(i int) int { return max(b.Least, int(math.Abs(b.Offset+float64(i))*b.Growth)) }

// EvenBuckets makes about so many of count points. If keeping their extremes would save nothing, each has one point.
func EvenBuckets(count, buckets, dimensions int) Buckets {
	if size := (count + buckets - 1) / buckets; size > 2*dimensions {
		return Buckets{Least: size}
	}
	return Buckets{Least: 1}
}

// Thinner reduces a run of points in one or two dimensions to a few for each bucket of consecutive
// ones: the lowest and highest in each dimension. It also keeps the first and the last point.
type Thinner struct {
	Indices []int
	Values  [2][]float64

	count, dimensions int
	size              func(first int) int
	left              int // points to the end of this bucket
	extremes          [4]point
}

type point struct {
	index int
	a, b  float64
}

// NewThinner prepares for count points. size gives the length of the bucket that starts at a point.
func NewThinner(count, dimensions int, size func(first int) int) *Thinner {
	return &Thinner{count: count, dimensions: dimensions, size: size}
}

// Thin returns the indices of a run's ends, and of each column's extremes in each strip of consecutive points. A gap, where a
// column is not finite, divides its strip. strip must be monotonic.
func Thin(strip func(i int) float64, columns ...[]float64) (kept []int) {
	const mostGaps = 1000 // beyond which they are too close to be seen
	for _, ys := range columns {
		finite, gaps := func(i int) bool { return math.Abs(ys[i]) <= math.MaxFloat64 }, 0
		t := NewThinner(len(ys), 1, func(first int) int {
			here := strip(first)
			size := 1 + sort.Search(len(ys)-first-1, func(k int) bool { return strip(first+1+k) != here })
			for k := 1; k < size && gaps < mostGaps; k++ {
				if finite(first+k) != finite(first) {
					gaps, kept = gaps+1, append(kept, first+k-1, first+k)
					return k
				}
			}
			return size
		})
		t.AddRun(0, ys, ys)
		kept = append(kept, t.Indices...)
	}
	slices.Sort(kept)
	return slices.Compact(kept)
}

// Add takes the next point, whose index is i. In one dimension b is ignored.
func (t *Thinner) Add(i int, a, b float64) {
	if t.passes(i, a) {
		t.left--
	} else {
		t.add(point{i, a, b})
	}
}

// AddRun takes the next points, of which the first has the index i.
func (t *Thinner) AddRun(i int, as, bs []float64) {
	for k, a := range as {
		if t.passes(i+k, a) {
			t.left--
		} else {
			t.add(point{i + k, a, bs[k]})
		}
	}
}

// passes reports the usual case: a point that is no extreme, and does not end its bucket.
func (t *Thinner) passes(i int, a float64) bool {
	return t.left > 1 && a >= t.extremes[0].a && a <= t.extremes[1].a && t.dimensions == 1 && i < t.count-1
}

func (t *Thinner) add(p point) {
	i, a, b := p.index, p.a, p.b
	e := &t.extremes
	if t.left == 0 {
		if t.left = t.size(i); t.left == 1 || i == 0 {
			t.keep(p)
		}
		if t.left == 1 {
			t.left = 0
			return
		}
		*e = [4]point{p, p, p, p}
	}
	for k, beaten := range [4]bool{a < e[0].a, a > e[1].a, b < e[2].b, b > e[3].b} {
		if beaten {
			e[k] = p
		}
	}
	if t.left--; t.left == 0 || i == t.count-1 {
		found := e[:2*t.dimensions]
		slices.SortFunc(found, func(p, q point) int { return p.index - q.index })
		for _, extreme := range found {
			t.keep(extreme)
		}
	}
	if i == t.count-1 {
		t.keep(p)
	}
}

func (t *Thinner) keep(p point) {
	if n := len(t.Indices); n > 0 && t.Indices[n-1] == p.index {
		return
	}
	t.Indices = append(t.Indices, p.index)
	if t.Values[0] = append(t.Values[0], p.a); t.dimensions == 2 {
		t.Values[1] = append(t.Values[1], p.b)
	}
}
