package summary_test

import (
	"math"
	"testing"

	"simbook/figures/numeric/summary"
)

// area is positive for the region inside rings and negative for its holes, by the shoelace formula.
func area(xs, ys []float64) float64 {
	sum, start := 0.0, 0
	for i := range xs {
		next := i + 1
		if math.IsNaN(xs[i]) {
			start = next
			continue
		}
		if next == len(xs) || math.IsNaN(xs[next]) {
			next = start
		}
		sum += xs[i]*ys[next] - xs[next]*ys[i]
	}
	return math.Abs(sum / 2)
}

func TestContoursEncloseTheRightArea(t *testing.T) {
	const cells, width = 80, 0.05
	for name, c := range map[string]struct {
		field func(x, y float64) float64
		want  float64
	}{
		"a disc":            {func(x, y float64) float64 { return 2 - math.Hypot(x, y) }, math.Pi},
		"a ring":            {func(x, y float64) float64 { return 1.5 - math.Abs(math.Hypot(x, y)-1) }, 2 * math.Pi},
		"two, at the edges": {func(x, _ float64) float64 { return math.Abs(x) }, 8},
	} {
		var centres, z []float64
		for i := range cells {
			centres = append(centres, -2+(float64(i)+0.5)*width)
		}
		for _, x := range centres {
			for _, y := range centres {
				z = append(z, c.field(x, y))
			}
		}
		// Chords and cut corners lose an area of the order of a cell's.
		if got := area(summary.Contour(centres, centres, z, []float64{-2, 2}, []float64{-2, 2}, 1, 1)); math.Abs(got-c.want) > 2*width*width {
			t.Errorf("%s: area %v, want %v", name, got, c.want)
		}
	}
}
