//go:build !amd64 || purego

package stats

func sumVectors(*laneSums, []float64, []float64) int { return 0 }
