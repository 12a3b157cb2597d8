package portable_test

import (
	"encoding/binary"
	"hash/crc64"
	"math"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"simbook/figures/numeric/portable"
)

var specials = []float64{
	0, math.Copysign(0, -1), 1, -1, 2, -2, 3, -3, 4, 5, -5, 0.5, -0.5, 5e-324, -5e-324, 0x1p-1022, 0x1p-54, 1e-300,
	20, 700, -700, 709.7, 709.8, -708.5, -745.1, -745.2, 1 << 20, 1e22, math.MaxFloat64, -math.MaxFloat64,
	math.Inf(1), math.Inf(-1), math.NaN(),
}

// arguments mixes ordinary sizes with all others, using no arithmetic that could differ by processor.
func arguments() []float64 {
	r := rand.New(rand.NewPCG(1, 2))
	xs := slices.Clone(specials)
	for _, exponents := range []int{2, 10, 25, 1070} {
		for range 20000 {
			xs = append(xs, math.Ldexp(float64(int64(r.Uint64())>>10), r.IntN(2*exponents+1)-exponents-53))
		}
	}
	return xs
}

// ulps counts the floating-point numbers from one value to another.
func ulps(got, want float64) uint64 {
	switch {
	case math.IsNaN(got) && math.IsNaN(want):
		return 0
	case math.IsNaN(got) || math.IsNaN(want):
		return math.MaxUint64
	}
	a, b := math.Float64bits(got), math.Float64bits(want)
	return max(a, b) - min(a, b)
}

// Go's own Exp on amd64 overflows early, and its Log mistakes subnormal numbers.
func goExp(x float64) float64 {
	if x > 709 {
		return math.Exp(x-1) * math.E
	}
	return math.Exp(x)
}

func goLog(x float64) float64 {
	if x < 0x1p-1022 {
		return math.Log(x*0x1p60) - 60*math.Ln2
	}
	return math.Log(x)
}

var functions = []struct {
	name         string
	ours, theirs func(float64) float64
	column       func(dst, xs []float64)
	digest       uint64
}{
	{"Exp", portable.Exp, goExp, portable.ExpColumn, 0x8f404cf77acd4fff},
	{"Expm1", portable.Expm1, math.Expm1, nil, 0x34bb40a949c9d63e},
	{"Log", portable.Log, goLog, portable.LogColumn, 0xb2eb8519b06b5950},
	{"Sin", portable.Sin, math.Sin, portable.SinColumn, 0xa597e2d7020ff676},
	{"Cos", portable.Cos, math.Cos, portable.CosColumn, 0x9bb3091602dceacf},
	{"Tan", portable.Tan, math.Tan, nil, 0x1f20bfbddf3338e6},
	{"Tanh", portable.Tanh, math.Tanh, portable.TanhColumn, 0x26ad0a121724fb7b},
	{"Erfc", portable.Erfc, math.Erfc, nil, 0x22d006836e9d6a32},
}

func TestWithinAFewUlpsOfGo(t *testing.T) {
	for _, f := range functions {
		for _, x := range arguments() {
			got, want := f.ours(x), f.theirs(x)
			if ulps(got, want) > 5 && !sameAngle(f.name, got, want) {
				t.Fatalf("%s(%v) = %v, %d ulps from Go's %v", f.name, x, got, ulps(got, want), want)
			}
		}
	}
}

// Near a zero or pole at a large argument Go's error is that of its reduced angle, about 2^-52.
func sameAngle(name string, got, want float64) bool {
	switch name {
	case "Sin", "Cos":
		return math.Abs(got-want) <= 0x1p-51
	case "Tan":
		return math.Abs(got-want) <= (1+want*want)*0x1p-51
	}
	return false
}

// The expected values are glibc's, but for the float nearest of all to a multiple of
// π/2, whose cosine comes from exact fractions and 1,600 bits of π.
func TestTrigonometryAtHardArguments(t *testing.T) {
	for _, c := range []struct{ x, sin, cos float64 }{
		{math.Pi, 1.2246467991473532e-16, -1},
		{math.Pi / 2, 1, 6.123233995736766e-17},
		{355, -3.014435335948845e-05, -0.999999999545659},
		{642615.9188844458, 8.859201669192259e-17, -1},
		{1<<20 - 1, -0.6156211730587509, 0.7880422395289275},
		{1 << 20, 0.3304931400217347, 0.943808393901312},
		{1e22, -0.8522008497671888, 0.523214785395139},
		{-7.41124533059758e+250, 0.9999998869553068, -0.0004754885630464852},
		{6381956970095103 * 0x1p797, 1, -4.687165924254628e-19},
		{math.MaxFloat64, 0.004961954789184062, -0.9999876894265599},
	} {
		if sin, cos := portable.Sin(c.x), portable.Cos(c.x); ulps(sin, c.sin) > 2 || ulps(cos, c.cos) > 2 {
			t.Errorf("sine and cosine of %v = %v, %v; want %v, %v", c.x, sin, cos, c.sin, c.cos)
		}
	}
}

// The expected values come from the Taylor series in 900-digit arithmetic.
func TestNormCDFFarIntoItsTail(t *testing.T) {
	for z, want := range map[float64]float64{
		-37.5: 4.605353009581955e-308, -20: 2.7536241186062337e-89, -10: 7.619853024160525e-24,
		-5: 2.866515718791939e-07, -1.96: 0.024997895148220435, -0.1: 0.460172162722971,
		1: 0.8413447460685429, 6: 0.9999999990134123, -1e200: 0, math.Inf(1): 1,
	} {
		if got := portable.NormCDF(z); ulps(got, want) > 5 {
			t.Errorf("NormCDF(%v) = %v, want %v", z, got, want)
		}
	}
}

func TestColumnsGiveTheScalarBits(t *testing.T) {
	for _, f := range functions {
		if f.column == nil {
			continue
		}
		xs := arguments()
		for _, x := range slices.Clone(xs) { // whole groups that are positive, so that Log too runs in vectors
			xs = append(xs, math.Abs(x))
		}
		for _, x := range specials {
			xs = append(xs, slices.Repeat([]float64{x}, 17)...)
		}
		got := slices.Clone(xs)
		f.column(got, got)
		for i, x := range xs {
			if ulps(got[i], f.ours(x)) != 0 {
				t.Fatalf("%s(%v) = %v in a column, but %v alone", f.name, x, got[i], f.ours(x))
			}
		}
	}
}

func digest(f func(float64) float64) uint64 {
	var bytes []byte
	for _, x := range arguments() {
		if y := f(x); !math.IsNaN(y) {
			bytes = binary.BigEndian.AppendUint64(bytes, math.Float64bits(y))
		}
	}
	return crc64.Checksum(bytes, crc64.MakeTable(crc64.ECMA))
}

// Published figures depend on these bits, on every processor.
func TestBitsAreFrozen(t *testing.T) {
	check := func(name string, f func(float64) float64, want uint64) {
		if got := digest(f); got != want {
			t.Errorf("digest of %s = %#x, want %#x", name, got, want)
		}
	}
	for _, f := range functions {
		check(f.name, f.ours, f.digest)
	}
	check("NormCDF", portable.NormCDF, 0x1f069af233b2bd97)
	check("Pow", func(x float64) float64 { return portable.Pow(math.Abs(x), 1.7) - portable.Pow(1.3, x) }, 0x314c0eb95089d10b)
}

// Go's Pow loses an ulp for each unit of the exponent, so the reference is x^(n/16) in big numbers.
func TestPowAgainstExactArithmetic(t *testing.T) {
	r := rand.New(rand.NewPCG(3, 4))
	for range 3000 {
		x, n := math.Exp(r.NormFloat64()), r.IntN(1<<r.IntN(16))
		root, power := big.NewFloat(x).SetPrec(200), big.NewFloat(1).SetPrec(200)
		for range 4 {
			root.Sqrt(root)
		}
		for k := n; k > 0; k >>= 1 {
			if k&1 == 1 {
				power.Mul(power, root)
			}
			root.Mul(root, root)
		}
		if r.IntN(2) == 0 {
			n, power = -n, power.Quo(big.NewFloat(1), power)
		}
		want, _ := power.Float64()
		if got := portable.Pow(x, float64(n)/16); ulps(got, want) > 2 {
			t.Fatalf("Pow(%v, %v) = %v, want %v", x, float64(n)/16, got, want)
		}
	}
}

func TestPowSpecialAndExactCases(t *testing.T) {
	for _, x := range []float64{0, math.Copysign(0, -1), 1, -1, 2, -2, 0.5, math.Inf(1), math.Inf(-1), math.NaN()} {
		for _, y := range []float64{0, 1, -1, 2, -2, 3, -3, 4, 5, 1023, 1024, -1074, 1e300, -1e300, math.Inf(1), math.Inf(-1), math.NaN()} {
			if got, want := portable.Pow(x, y), math.Pow(x, y); ulps(got, want) != 0 {
				t.Errorf("Pow(%v, %v) = %v, want %v", x, y, got, want)
			}
		}
	}
	for _, c := range [][3]float64{{10, 15, 1e15}, {10, -3, 0.001}, {-3, 5, -243}, {9, 0.5, 3}, {-8, 1. / 3, math.NaN()}} {
		if got := portable.Pow(c[0], c[1]); ulps(got, c[2]) != 0 {
			t.Errorf("Pow(%v, %v) = %v, want %v", c[0], c[1], got, c[2])
		}
	}
}

func BenchmarkColumns(b *testing.B) {
	xs, dst := make([]float64, 512), make([]float64, 512)
	for i := range xs {
		xs[i] = float64(i+1) / 100
	}
	for _, f := range functions {
		if f.column != nil {
			b.Run(f.name, func(b *testing.B) {
				for b.Loop() {
					f.column(dst, xs)
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*len(xs)), "ns/number")
			})
		}
	}
}
