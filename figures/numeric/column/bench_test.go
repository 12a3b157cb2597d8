package column_test

import (
	"fmt"
	"slices"
	"testing"

	"simbook/figures/numeric/column"
	"simbook/figures/numeric/noise"
)

// BenchmarkDoubleWell is the floor for the engine: noise, one step and the check for blow-up.
func BenchmarkDoubleWell(b *testing.B) {
	var f column.Builder
	x, dt := f.Column(0), f.Uniform(0)
	drift := f.Op(column.Sub, x, f.Op(column.Pow, x, f.Const(3)))
	kick := f.Op(column.Mul, f.Const(0.8), f.Op(column.Mul, f.Op(column.Sqrt, dt), f.Column(1)))
	program := f.Compile(f.Op(column.Add, x, f.Op(column.Add, f.Op(column.Mul, drift, dt), kick)))
	for _, paths := range []int{1, 512} {
		b.Run(fmt.Sprint(paths), func(b *testing.B) {
			machine, stream, uniforms := program.NewMachine(), noise.New(1, 0), []float64{0.01}
			columns := [][]float64{slices.Repeat([]float64{1.5}, paths), make([]float64, paths)}
			for step := 0; b.Loop(); step++ {
				stream.FillPaths(noise.Normal, columns[1], 0, step)
				machine.Run(paths, uniforms, columns, columns[:1])
				if column.FirstNonFinite(columns[0]) >= 0 {
					b.Fatal("a path blew up")
				}
			}
			b.ReportMetric(float64(b.Elapsed())/float64(b.N*paths), "ns/path-step")
		})
	}
}
