package stats

import (
	"math"
	"slices"
)

// Quantile is the exact q-quantile of xs, interpolated between neighbours as in
// NumPy and R. It is NaN if xs is empty or holds a NaN, or if q is outside [0, 1].
// It reorders xs, since a copy of a large sample would double its memory.
func Quantile(xs []float64, q float64) float64 {
	if len(xs) == 0 || !(q >= 0 && q <= 1) {
		return math.NaN()
	}
	if slices.ContainsFunc(xs, math.IsNaN) {
		return math.NaN()
	}
	return interpolate(len(xs), q, func(rank int) float64 { return selectRank(xs, rank) })
}

// selectRank finds the number of a rank by partitioning (Hoare, "Algorithm 65: Find", 1961).
// It sorts what is left if the pivots have been bad for too long.
func selectRank(xs []float64, rank int) float64 {
	for tries := 64; len(xs) > 16 && tries > 0; tries-- {
		a, b, c := xs[0], xs[len(xs)/2], xs[len(xs)-1]
		pivot := max(min(a, b), min(max(a, b), c))
		i, j := 0, len(xs)-1
		for i <= j {
			for xs[i] < pivot {
				i++
			}
			for xs[j] > pivot {
				j--
			}
			if i <= j {
				xs[i], xs[j] = xs[j], xs[i]
				i, j = i+1, j-1
			}
		}
		switch {
		case rank <= j:
			xs = xs[:j+1]
		case rank >= i:
			xs, rank = xs[i:], rank-i
		default:
			return pivot
		}
	}
	slices.Sort(xs)
	return xs[rank]
}

// interpolate finds a quantile of n numbers, given the number of each rank.
func interpolate(n int, q float64, ranked func(int) float64) float64 {
	rank, fraction := math.Modf(float64(q * float64(n-1)))
	low := ranked(int(rank))
	if fraction == 0 || math.IsInf(low, 0) {
		return low
	}
	return low + float64(fraction*(ranked(int(rank)+1)-low))
}
