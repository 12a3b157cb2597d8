package portable

// Erfc lets the tests compare the heart of NormCDF with math.Erfc.
func Erfc(x float64) float64 {
	square, lost := exactProduct(x, x)
	return erfc(x, square, lost)
}
