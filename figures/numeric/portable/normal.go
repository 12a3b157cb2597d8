package portable

import "math"

// NormCDF returns the standard normal distribution function at z. It keeps its
// relative accuracy all the way down the lower tail.
func NormCDF(z float64) float64 {
	square, lost := exactProduct(z, z)
	return float64(erfc(-z/math.Sqrt2, float64(square/2), float64(lost/2)) / 2)
}

// erfcNodes are t² and e^(-t²) at t = (n+½)h for h = ½, smallest weight first.
var erfcNodes = func() (nodes [13]struct{ square, weight float64 }) {
	for i := range nodes {
		square := float64((2*(len(nodes)-i)-1)*(2*(len(nodes)-i)-1)) / 16
		nodes[i].square, nodes[i].weight = square, Exp(-square)
	}
	return nodes
}()

// erfc takes x² in two parts, because e^(-x²) magnifies its rounding error. It is
// the midpoint rule with a correction for the pole, whose error is e^(-π²/h²):
//
//	erfc x = (2hx/π) e^(-x²) Σ e^(-t²)/(t²+x²) + 2/(1+e^(2πx/h))    for 0 ≤ x < π/h
//
// and the same without the last term beyond (Hunter and Regan, Math. Comp. 26, 1972).
func erfc(x, square, lost float64) float64 {
	switch {
	case x < 0:
		return 2 - erfc(-x, square, lost)
	case x > 28:
		return 0
	}
	sum := 0.0
	for _, node := range &erfcNodes {
		sum += node.weight / (node.square + square)
	}
	result := float64(x / math.Pi * sum * expOfSum(-square, -lost))
	if x < 2*math.Pi {
		result += 2 / (1 + Exp(float64(4*math.Pi*x)))
	}
	return result
}
