package figures_test

import (
	"fmt"
	"math"
	"slices"
	"sort"
	"testing"

	"simbook/figures/show/scene"

	"gonum.org/v1/gonum/floats"
	"pgregory.net/rapid"
)

// heightAt reads a drawn line as the eye does.
func heightAt(s scene.Series, x float64) float64 {
	i := max(1, min(sort.SearchFloat64s(s.X, x), len(s.X)-1))
	return s.Y[i-1] + (s.Y[i]-s.Y[i-1])*(x-s.X[i-1])/(s.X[i]-s.X[i-1])
}

func TestLinesKeepTheirExtremes(t *testing.T) {
	flip := layers(t, "time: {to: 2000, dt: 1}\npaths: 200\nstart: {s: 0}\nstep: {s: 1 - s}\nplot: [{line: mean(s)}]")[0].Series[0]
	for part := range slices.Chunk(flip.Y[:len(flip.Y)-9], 9) {
		near(t, "the swing of the line", slices.Max(part)-slices.Min(part), 1, 0)
	}
	rapid.Check(t, func(t *rapid.T) {
		steps := rapid.IntRange(2, 6000).Draw(t, "steps")
		k := rapid.IntRange(0, steps-1).Draw(t, "spike")
		f := rapid.SampledFrom([]string{"mean(x)", "quantile(x, 0.9)", "mean(x) + sd(x)"}).Draw(t, "statistic")
		_, frames := run(t, fmt.Sprintf(`
paths: %d
time: {to: %d, dt: 1}
start: {x: 0}
step: {x: 5*(t == %d) + uniform()}
values: {top: 'at(%[3]d + 1, %s)', end: '%[4]s'}
plot: [{line: '%[4]s'}, {band: ['-(%[4]s)', 0]}, {points: '%[4]s'}]`, rapid.SampledFrom([]int{3, 520}).Draw(t, "paths"), steps, k, f))
		drawn, want := frames[0].Panels[0].Layers, frames[0].Values
		line := drawn[0].Series[0]
		near(t, "the line's peak", slices.Max(line.Y), want[0], 0)
		near(t, "its end", line.Y[len(line.Y)-1], want[1], 0)
		near(t, "the band's foot", slices.Min(drawn[1].Series[0].Low), -want[0], 0)
		near(t, "the highest dot", slices.Max(drawn[2].Series[0].Y), want[0], 0)
		if len(line.X) > 1004 {
			t.Errorf("%d points", len(line.X))
		}
	})
}

func TestEarlyTimesKeepTheirShapeOnALogAxis(t *testing.T) {
	got := layers(t, "paths: 2\ntime: {to: 1e5, dt: 1}\nstart: {x: 0}\nstep: {x: sin(t + 1)}\nx: {log: true}\nplot: [{paths: x}, {line: mean(x)}]")
	for _, layer := range got {
		for k := 1.0; k < 20; k++ {
			near(t, fmt.Sprint("the height at ", k), heightAt(layer.Series[0], k), math.Sin(k), 1e-12)
		}
	}
}

func TestQuantileLinesAreExactInTheTails(t *testing.T) {
	const paths = 200_000
	got := layers(t, fmt.Sprintf(`
paths: %d
time: {steps: 10}
plot: [{points: [W, exp(W)], show: %[1]d}, {line: 'quantile(exp(W), 0.9999)'}, {line: 'quantile(exp(W), 0.5)'}, {line: 'quantile(exp(W), 0.001)'}]`, paths))
	sorted := slices.Sorted(slices.Values(got[0].Series[0].Y))
	for i, q := range []float64{0.9999, 0.5, 0.001} {
		rank, fraction := math.Modf(q * (paths - 1))
		near(t, fmt.Sprint("quantile ", q), got[i+1].Series[0].Y[10], sorted[int(rank)]+fraction*(sorted[int(rank)+1]-sorted[int(rank)]), 1e-12)
	}
}

func TestCurvesFindNarrowFeatures(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		centre, width := rapid.Float64Range(-4.5, 4.5).Draw(t, "centre"), math.Pow(10, rapid.Float64Range(-7, -1).Draw(t, "log width"))
		feature := rapid.SampledFrom([]string{
			"exp(-(v - c)^2/w^2)", "w*sqrt(2*pi)*normpdf(v, c, w)", "(abs(v - c) < w)", "(c < v < c + w)", "max(0, 1 - abs(v - c)/w)", "1/cosh((v - c)/w)",
		}).Draw(t, "feature")
		form := rapid.SampledFrom([]string{"x: [-5, 5]\nplot: [{curve: f(x)}]", "time: {from: -5, to: 5}\nplot: [{line: f(t)}]"}).Draw(t, "form")
		s := layers(t, fmt.Sprintf("let:\n  c: %v\n  w: %v\n  f(v): 3*%s + sin(v)\n%s", centre, width, feature, form))[0].Series[0]
		top := math.Inf(-1)
		for i, y := range s.Y {
			top = max(top, y-math.Sin(s.X[i]))
		}
		near(t, "the feature's height", top, 3, 0.01)
		for x := -5.0; x < 5; x += 0.0713 {
			if math.Abs(x-centre) > 9*width+0.002 {
				near(t, fmt.Sprint("the curve at ", x), heightAt(s, x), math.Sin(x), 0.02)
			}
		}
	})
}

func TestWavesAreNotAliased(t *testing.T) {
	for _, cycles := range []int{50, 100, 300, 600, 5000, 1_000_000} {
		for _, form := range []string{"x: [0, 1]\nplot: [{curve: sin(2*pi*%d*x + 1)}]", "plot: [{line: sin(2*pi*%d*t + 1)}]"} {
			s := layers(t, fmt.Sprintf(form, cycles))[0].Series[0]
			for from := 0.0; from < 0.97; from += 0.025 {
				part := s.Y[sort.SearchFloat64s(s.X, from):sort.SearchFloat64s(s.X, from+0.025)]
				near(t, fmt.Sprintf(form, cycles)+": the swing", slices.Max(part)-slices.Min(part), 2, 0.03)
			}
		}
	}
}

func TestASmoothCurveGetsNoFurtherPoints(t *testing.T) {
	for _, f := range []string{"normpdf(x, 0.1, 1)", "x^3 - x", "0*x + 2"} {
		if s := layers(t, "x: [-5, 5]\nplot: [{curve: '"+f+"'}]")[0].Series[0]; len(s.X) != 301 {
			t.Errorf("%s has %d points", f, len(s.X))
		}
	}
	// Rounding makes nonsense of this at 0, where it must not be looked at.
	follows(t, "0/0", layers(t, "x: [-0.01, 0.02001]\nplot: [{curve: (1 - cos(x))/x^2}]")[0].Series[0], func(float64) float64 { return 0.5 }, 1e-3)
}

func TestAnEmpiricalDistributionFunctionJumpsAtItsSamples(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count, comparison := rapid.IntRange(2, 60).Draw(t, "paths"), rapid.SampledFrom([]string{"W <= a", "a > W"}).Draw(t, "comparison")
		sim, frames := run(t, fmt.Sprintf("seed: %d\npaths: %d\ntime: {steps: 2}\nx: [-7, 7]\nplot: [{curve: mean(%s), over: a, steps: true}, {points: [W, 0]}]",
			rapid.IntRange(0, 999).Draw(t, "seed"), count, comparison))
		curve, samples := frames[0].Panels[0].Layers[0].Series[0], slices.Sorted(slices.Values(frames[0].Panels[0].Layers[1].Series[0].X))
		held := func(x float64) float64 { return curve.Y[sort.SearchFloat64s(curve.X, x)-1] }
		for i, x := range samples {
			near(t, "before a sample", held(x-1e-12), float64(i)/float64(count), 1e-12)
			near(t, "after it", held(x+1e-12), float64(i+1)/float64(count), 1e-12)
		}
		if name := sim.Panels[0].Y.Name; name != "" {
			t.Errorf("the axis is called %q", name)
		}
	})
}

func TestHistogramsAgreeWithTheirSamples(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		count := rapid.SampledFrom([]int{7, 900, 9000}).Draw(t, "paths")
		law := rapid.SampledFrom([]string{
			"normal()", "normal()/normal()", "0.1*normal() + 10*bernoulli(0.008)", "floor(1000*uniform())/300", "poisson(3)", "if(bernoulli(0.3), -1, floor(500*exponential())/500)",
		}).Draw(t, "law")
		axis := rapid.SampledFrom([]string{"", "x: [0, 2]", "x: [-0.77, 1.31]", "x: {from: 0.1}"}).Draw(t, "axis")
		got := layers(t, fmt.Sprintf("seed: %d\npaths: %d\ntime: {steps: 1}\nstart: {x: '%s'}\n%s\nplot: [{histogram: x}, {points: [x, 0], show: %[2]d}]",
			rapid.IntRange(0, 999).Draw(t, "seed"), count, law, axis))
		h, samples := got[0].Series[0], slices.Sorted(slices.Values(got[1].Series[0].X))
		below := func(x float64) float64 { return float64(sort.SearchFloat64s(samples, x)) / float64(count) }
		sum, slack := got[0].Beyond[0], 1e-8*(h.X[1]-h.X[0])
		for i, edge := range h.X {
			if sum < below(edge-slack)-1e-9 || sum > below(edge+slack)+1e-9 {
				t.Fatalf("the picture has %g below %g, and the samples %g", sum, edge, below(edge))
			}
			if i < len(h.Y) {
				sum += h.Y[i] * (h.X[i+1] - edge)
			}
		}
		near(t, "the whole", sum+got[0].Beyond[1], 1, 1e-9)
	})
}

func TestBinsEndWhereTheRangeOrTheLatticeDoes(t *testing.T) {
	const paths = 50_000
	for _, setting := range []string{"", "x: [0, 4.998]", "x: [1, 4.998]", "x: {from: 1}"} { // uniform on 0, 0.002, ... 4.998
		h := layers(t, fmt.Sprintf("paths: %d\ntime: {steps: 1}\nstart: {x: floor(2500*uniform())/500}\n%s\nplot: [{histogram: x}]", paths, setting))[0].Series[0]
		near(t, setting+" the last edge", h.X[len(h.X)-1], 4.999, 1e-9)
		for i, density := range h.Y {
			near(t, fmt.Sprint(setting, " the density at ", h.X[i]), density, 0.2, 4.5*math.Sqrt(0.2/paths/(h.X[i+1]-h.X[i])))
		}
	}
}

func TestAHeatMapShowsBothHalvesOfAPeriod(t *testing.T) {
	for _, steps := range []int{2000, 50_000} {
		grid := layers(t, fmt.Sprintf("time: {to: %d, dt: 1}\npaths: 20\nstart: {s: 0}\nstep: {s: 1 - s}\nplot: [{heatmap: s}]", steps))[0].Grid
		if len(grid.Y) != 2 {
			t.Fatalf("the rows are at %v", grid.Y)
		}
		ones := 0.0
		for i := range grid.X {
			ones += grid.Z[2*i+1] / float64(len(grid.X))
		}
		near(t, "the share of the time at 1", ones, 0.5, 0.01)
	}
}

func TestAHeatMapKeepsTheMassOfANarrowRidge(t *testing.T) {
	grid := layers(t, "y: [-5, 5]\nplot: [{heatmap: 'normpdf(y, 3*sin(7*t), 0.002)', over: y}]")[0].Grid
	for column := range slices.Chunk(grid.Z, len(grid.Y)) {
		near(t, "a column's mass", floats.Sum(column)*(grid.Y[1]-grid.Y[0]), 1, 1e-3*62.5/2.5) // at worst, a thousandth of the peak all along a cell of 62.5 SD
	}
}

func TestCurvesFindPeaksBesideALandmarkAndRoundSamples(t *testing.T) {
	s := layers(t, "x: [0, 100]\nplot: [{curve: 1e5*x^2*exp(-1e5*x^2)}]")[0].Series[0]
	near(t, "the peak", slices.Max(s.Y), 1/math.E, 1.0/500)
	got := layers(t, "paths: 10\nx: [-4, 4]\nplot: [{curve: mean(abs(W - a) < 0.001), over: a}, {points: [W, 0]}]")
	for _, x := range got[1].Series[0].X {
		near(t, "the bump at a sample", heightAt(got[0].Series[0], x), 0.1, 1e-9)
	}
}
