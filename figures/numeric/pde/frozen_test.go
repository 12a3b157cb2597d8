package pde_test

import (
	"testing"

	"simbook/figures/numeric/pde"
)

// The choice of steps magnifies any difference in rounding, so two numbers vouch for the whole solver.
func TestSameBitsOnEveryProcessor(t *testing.T) {
	e := pde.Equation{
		Grid:  pde.Grid{From: -3.1, To: 3.3, Cells: 101},
		Meter: func(int) error { return nil },
		Coefficients: func(t float64, xs, drift, variance []float64) {
			for i, x := range xs {
				drift[i], variance[i] = x-float64(x*x*x), 0.3*t
			}
		},
	}
	u, err := e.Backward(averages(e, positive), []float64{0, 1.1})
	if err != nil {
		t.Fatal(err)
	}
	got := [2]float64{e.At(finalDensity(t, e, e.Point(1.5), 0, 1.1), 0.7), e.At(u[0], 0.2)}
	if want := [2]float64{0.7042394726540125, 0.8030538184805383}; got != want {
		t.Errorf("density and expectation = %v, want %v", got, want)
	}
}
