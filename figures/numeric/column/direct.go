package column

import "math"

// FirstNonFinite is the index of the first NaN or infinity in xs, or -1.
func FirstNonFinite(xs []float64) int {
	const infinity = 0x7ff << 53 // without the sign bit, below which all is finite
	i := finitePrefix(xs)
	for ; i+8 <= len(xs); i += 8 { // a sum is finite only if all its terms are
		if x := (*[8]float64)(xs[i:]); ((x[0]+x[1])+(x[2]+x[3])+((x[4]+x[5])+(x[6]+x[7])))*0 != 0 {
			break
		}
	}
	for ; i < len(xs); i++ {
		if math.Float64bits(xs[i])<<1 >= infinity {
			return i
		}
	}
	return -1
}

// AddScaled sets dst[i] to a[i] + by*b[i], rounding twice. dst may be a or b.
func AddScaled(dst, a []float64, by float64, b []float64) {
	a, b = a[:len(dst)], b[:len(dst)]
	for i := addScaledPrefix(dst, a, by, b); i < len(dst); i++ {
		dst[i] = a[i] + float64(by*b[i])
	}
}
