package noise_test

import (
	"crypto/aes"
	"encoding/binary"
	"fmt"
	"hash/crc64"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"
	"pgregory.net/rapid"

	"simbook/figures/numeric/noise"
)

var distributions = []noise.Distribution{noise.Normal, noise.Uniform, noise.Exponential}

func across(d noise.Distribution, seed, stream uint64, firstPath, step, n int) []float64 {
	xs := make([]float64, n)
	noise.New(seed, stream).FillPaths(d, xs, firstPath, step)
	return xs
}

func along(d noise.Distribution, seed, stream uint64, path, firstStep, n int) []float64 {
	xs := make([]float64, n)
	noise.New(seed, stream).FillSteps(d, xs, path, firstStep)
	return xs
}

// fits fails if counts are less likely than 1 in 30,000 (four standard errors)
// by Pearson's test, as too far from what is expected or too close.
func fits(t *testing.T, what string, counts, expected []float64) {
	t.Helper()
	chi := stat.ChiSquare(counts, expected)
	if p := (distuv.ChiSquared{K: float64(len(counts) - 1)}).Survival(chi); !(p > 3e-5 && p < 1-3e-5) {
		t.Errorf("%s: chi-square %.1f on %d cells, p = %.2g", what, chi, len(counts), p)
	}
}

func evenly(n, cells int) []float64 {
	return slices.Repeat([]float64{float64(n) / float64(cells)}, cells)
}

func TestUniformsAreAESOfTheDocumentedCounter(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		seed, stream := rapid.Uint64().Draw(t, "seed"), rapid.Uint64().Draw(t, "stream")
		first, step := rapid.IntRange(0, 1<<30).Draw(t, "path"), rapid.IntRange(0, 1<<30).Draw(t, "step")
		pair := func(a, b uint64) []byte {
			return binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, a), b)
		}
		cipher, err := aes.NewCipher(pair(seed, stream))
		if err != nil {
			t.Fatal(err)
		}
		for i, got := range across(noise.Uniform, seed, stream, first, step, 75) {
			block := pair(uint64(step), uint64(first+i)/2)
			cipher.Encrypt(block, block)
			if want := (float64(binary.LittleEndian.Uint64(block[(first+i)%2*8:])>>12) + 0.5) / (1 << 52); got != want {
				t.Fatalf("path %d drew %v, want %v", first+i, got, want)
			}
		}
	})
}

// A draw made alone takes the plain Go code, so this also compares the vector code with it.
func TestADrawDependsOnlyOnItsPathAndStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		d, seed := rapid.SampledFrom(distributions).Draw(t, "distribution"), rapid.Uint64().Draw(t, "seed")
		path, step := rapid.IntRange(0, 1<<30).Draw(t, "path"), rapid.IntRange(0, 1<<30).Draw(t, "step")
		n := rapid.SampledFrom([]int{0, 1, 7, 33, 512, 1201}).Draw(t, "n")
		paths, steps := across(d, seed, 0, path, step, n), along(d, seed, 0, path, step, n)
		for i := range n {
			if paths[i] != along(d, seed, 0, path+i, step, 1)[0] || steps[i] != across(d, seed, 0, path, step+i, 1)[0] {
				t.Fatalf("draw %d differs when made alone", i)
			}
		}
	})
}

func poissons(rate float64, n int) []float64 {
	xs := across(noise.Uniform, 1, 0, 0, 0, n)
	for i, u := range xs {
		xs[i] = noise.Poisson(u, rate)
	}
	return xs
}

// A published seed must keep its numbers, on every processor.
func TestStreamsAreFrozen(t *testing.T) {
	const n = 200_000
	for name, c := range map[string]struct {
		xs     []float64
		digest uint64
	}{
		"normal":        {across(noise.Normal, 1, 2, 3, 4, n), 0x9b431fc24be91dd5},
		"normal steps":  {along(noise.Normal, 1, 2, 3, 4, n), 0xa3f522d884b7cc42},
		"uniform":       {across(noise.Uniform, 1, 2, 3, 4, n), 0xc5b66f999d1688a9},
		"exponential":   {across(noise.Exponential, 1, 2, 3, 4, n), 0x52e7018a0bd5e1a7},
		"small Poisson": {poissons(3.5, n), 0xde1b9c44a019a8ba},
		"large Poisson": {poissons(47.5, n), 0x18c75aeadd3bdc5a},
	} {
		bytes, err := binary.Append(nil, binary.BigEndian, c.xs)
		if got := crc64.Checksum(bytes, crc64.MakeTable(crc64.ECMA)); err != nil || got != c.digest {
			t.Errorf("digest of %s = %#x, want %#x (%v)", name, got, c.digest, err)
		}
	}
}

func TestDistributions(t *testing.T) {
	const n, cells = 2_000_000, 2000
	for d, cdf := range map[noise.Distribution]func(float64) float64{
		noise.Normal:      distuv.UnitNormal.CDF,
		noise.Uniform:     distuv.UnitUniform.CDF,
		noise.Exponential: distuv.Exponential{Rate: 1}.CDF,
	} {
		for way, xs := range map[string][]float64{"paths": across(d, 1, 0, 0, 0, n), "steps": along(d, 1, 0, 0, 0, n)} {
			counts := make([]float64, cells)
			for _, x := range xs {
				counts[int(cdf(x)*cells)]++
			}
			fits(t, fmt.Sprint("distribution ", d, " over ", way), counts, evenly(n, cells))
		}
	}
}

func TestNormalTailsAndMoments(t *testing.T) {
	if testing.Short() {
		t.Skip("takes a hundred million draws")
	}
	const paths, steps, n = 10_000, 10_000, 1e8
	edges := []float64{math.Inf(-1), -5, -4.6, -4.3, -4.04, -3.8, -3.5, -3, 3, 3.5, 3.8, 4.04, 4.3, 4.6, 5, math.Inf(1)}
	counts, expected := make([]float64, len(edges)-1), make([]float64, len(edges)-1)
	stream, xs := noise.New(1, 0), make([]float64, paths)
	var first, second, fourth, outside float64
	for step := range steps {
		stream.FillPaths(noise.Normal, xs, 0, step)
		for _, x := range xs {
			first, second, fourth = first+x, second+x*x, fourth+x*x*x*x
			if math.Abs(x) > 3 {
				i, _ := slices.BinarySearch(edges, x)
				counts[i-1]++
				outside++
			}
		}
	}
	counts[len(counts)/2] = n - outside
	for i := range expected {
		expected[i] = n * (distuv.UnitNormal.CDF(edges[i+1]) - distuv.UnitNormal.CDF(edges[i]))
	}
	fits(t, "tails", counts, expected)
	for _, m := range []struct{ sum, want, variance float64 }{{first, 0, 1}, {second, 1, 2}, {fourth, 3, 96}} {
		if !(math.Abs(m.sum/n-m.want) < 4*math.Sqrt(m.variance/n)) {
			t.Errorf("a moment is %v, want %v", m.sum/n, m.want)
		}
	}
}

func TestNeighboursAreIndependent(t *testing.T) {
	const n, side = 400_000, 20
	normal := noise.Normal
	row, path := across(normal, 1, 0, 0, 0, n), along(normal, 1, 0, 0, 0, n)
	for name, pair := range map[string][2][]float64{
		"seeds":                {row, across(normal, 2, 0, 0, 0, n)},
		"streams":              {row, across(normal, 1, 1, 0, 0, n)},
		"seed and stream":      {row, across(normal, 0, 1, 0, 0, n)},
		"steps":                {row, across(normal, 1, 0, 0, 1, n)},
		"paths of one block":   {path, along(normal, 1, 0, 1, 0, n)},
		"paths of two blocks":  {path, along(normal, 1, 0, 2, 0, n)},
		"successive paths":     {row, across(normal, 1, 0, 1, 0, n)},
		"successive steps":     {path, along(normal, 1, 0, 0, 1, n)},
		"path and step traded": {row, path},
	} {
		cell := func(x float64) int { return int(distuv.UnitNormal.CDF(x) * side) }
		counts := make([]float64, side*side)
		for i := 1; i < n; i += 2 { // every other pair, so that successive ones do not overlap
			counts[cell(pair[0][i])*side+cell(pair[1][i])]++
		}
		fits(t, name, counts, evenly(n/2, side*side))
		if r := stat.Correlation(pair[0], pair[1], nil); !(math.Abs(r) < 4/math.Sqrt(n)) {
			t.Errorf("%s: correlation %v", name, r)
		}
	}
}

func TestPoissonAtEveryRate(t *testing.T) {
	const n = 400_000
	for _, rate := range []float64{0.001, 0.7, 5, 31.9, 32, 100.5, 1e4, 1e9, 1e15} {
		cdf := distuv.Poisson{Lambda: rate}.CDF
		if rate > 1e6 { // the skew is then far too small for this sample to show
			cdf = distuv.Normal{Mu: rate - 0.5, Sigma: math.Sqrt(rate)}.CDF
		}
		var tops []float64
		for z := -3.5; z <= 3.5; z += 0.125 {
			tops = append(tops, max(math.Floor(rate+z*math.Sqrt(rate)), 0))
		}
		tops = slices.Compact(tops)
		counts, expected := make([]float64, len(tops)+1), make([]float64, len(tops)+1)
		for _, k := range poissons(rate, n) {
			if k != math.Floor(k) || k < 0 {
				t.Fatalf("rate %v gave the count %v", rate, k)
			}
			i, _ := slices.BinarySearch(tops, k)
			counts[i]++
		}
		expected[len(tops)] = n
		for i, top := range tops {
			expected[i] += n * cdf(top)
			expected[i+1] -= n * cdf(top)
		}
		fits(t, fmt.Sprint("rate ", rate), counts, expected)
	}
}

func TestPoissonAtTheExtremes(t *testing.T) {
	for _, u := range []float64{0x1p-53, 0.5, 1 - 0x1p-53} {
		for _, rate := range []float64{0, 1e-300, 1, 31, 32, 1e30, math.MaxFloat64} {
			if k := noise.Poisson(u, rate); !(k >= 0 && math.Abs(k-rate) <= 20*math.Sqrt(rate)) {
				t.Errorf("Poisson(%v, %v) = %v", u, rate, k)
			}
		}
		for _, rate := range []float64{-1, math.Inf(1), math.NaN()} {
			if k := noise.Poisson(u, rate); !math.IsNaN(k) {
				t.Errorf("Poisson(%v, %v) = %v", u, rate, k)
			}
		}
	}
}

func BenchmarkNormals(b *testing.B) {
	stream, xs := noise.New(1, 0), make([]float64, 512)
	for name, fill := range map[string]func(noise.Distribution, []float64, int, int){
		"Paths": stream.FillPaths, "Steps": stream.FillSteps,
	} {
		b.Run(name, func(b *testing.B) {
			for i := 0; b.Loop(); i++ {
				fill(noise.Normal, xs, 2*i, i)
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(xs)), "ns/draw")
		})
	}
}
