//go:build !purego

package stats

import "golang.org/x/sys/cpu"

// sumVectors does the work of deviations for whole rounds of the lanes, and returns how many pairs that was.
func sumVectors(sums *laneSums, xs, ys []float64) int {
	whole := len(xs) - len(xs)%lanes
	if whole == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	sumLanes(sums, xs[:whole], ys[:whole])
	return whole
}

//go:noescape
func sumLanes(sums *laneSums, xs, ys []float64)
