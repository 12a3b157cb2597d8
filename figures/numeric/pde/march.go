package pde

import (
	"cmp"
	"errors"
	"math"
	"slices"
)

const (
	// tolerance bounds the relative error of a step before extrapolation, which removes most of it.
	tolerance = 5e-5

	// Steps are between these parts of the whole span. The upper bound notices a
	// brief change of the coefficients, and the lower one bounds the work.
	longestStep, shortestStep = 1. / 200, 1. / 8000

	// A point or a jump smooths out on the scale of its age, so early steps may be shorter still.
	firstStep, stepPerAge = 1e-9, 1. / 200
)

// stepper holds the state of one solution in progress.
type stepper struct {
	long, short         jumps // of a whole step and of a half
	scheme              scheme
	setRates            func(j *jumps, age, length float64) error // fills in push and spread for a step
	tolerance           float64
	keepTails           bool // the values are all of one sign, and the smallest matter
	meter               Meter
	wanted              float64 // the length that the last error suggests
	whole, half, halves []float64
}

// Meter is told of each step tried, and of how many cells it has. Its error stops the solver.
type Meter func(cells int) error

func newStepper(cells int, sch scheme, tolerance float64, meter Meter) *stepper {
	column := func() []float64 { return make([]float64, cells) }
	newJumps := func() jumps {
		return jumps{spread: column(), push: column(), up: column(), down: column(), inverse: column()}
	}
	return &stepper{
		long: newJumps(), short: newJumps(), scheme: sch, tolerance: tolerance, meter: meter,
		whole: column(), half: column(), halves: column(),
	}
}

// march carries values through the times.
func (e Equation) march(sch scheme, values, times []float64, driftSign float64) ([][]float64, error) {
	s := newStepper(e.Cells, sch, tolerance, e.Meter)
	start, heading, centres := times[0], direction(times), e.Centres()
	s.setRates = func(j *jumps, age, length float64) error {
		return e.setRates(j, centres, start+float64(heading*(age+float64(length/2))), length, driftSign)
	}
	span := math.Abs(times[len(times)-1] - start)
	values = slices.Clone(values)
	solutions := make([][]float64, len(times))
	age := 0.0
	for k, t := range times {
		for goal := math.Abs(t - start); age < goal; {
			shortest := max(min(age*stepPerAge, span*shortestStep), span*firstStep, math.SmallestNonzeroFloat64)
			var err error
			if age, err = s.advance(values, age, goal, shortest, span*longestStep); err != nil {
				return nil, err
			}
		}
		solutions[k] = slices.Clone(values)
	}
	return solutions, nil
}

// advance tries one step toward a goal, and returns the age reached. The step is taken whole and in two
// halves: their difference sets the next step's length, and Richardson extrapolation makes the result second order.
func (s *stepper) advance(values []float64, age, goal, shortest, longest float64) (float64, error) {
	if err := s.meter(len(values)); err != nil {
		return 0, err
	}
	next := min(age+max(min(s.wanted, longest), shortest), goal)
	excess, err := s.try(values, age, next-age)
	if err != nil {
		return 0, err
	}
	forced := s.wanted <= shortest
	s.wanted = (next - age) * min(0.9/math.Sqrt(excess), max(2, s.wanted/(next-age)))
	if excess > 1 && !forced {
		return age, nil
	}
	s.accept(values)
	return next, nil
}

// try takes a step both ways, and returns its error as a multiple of the tolerance.
func (s *stepper) try(values []float64, age, length float64) (float64, error) {
	half := float64(length / 2)
	if err := cmp.Or(s.setRates(&s.long, age, length), s.setRates(&s.short, age, half)); err != nil {
		return 0, err
	}
	s.scheme.assemble(&s.long, values)
	s.scheme.assemble(&s.short, values)
	solveBoth(&s.long, &s.short, values, s.whole, s.half)
	if err := s.setRates(&s.short, age+half, half); err != nil {
		return 0, err
	}
	s.scheme.assemble(&s.short, s.half)
	s.short.solve(s.half, s.halves)
	gap := 0.0
	for i, v := range s.halves {
		gap += math.Abs(v - s.whole[i])
	}
	if !finite(gap) {
		return 0, errors.New("the solution is too large to represent")
	}
	if s.scheme.size() == 0 {
		return 0, nil
	}
	return gap / s.scheme.size() / s.tolerance, nil
}

func (s *stepper) accept(values []float64) {
	for i, v := range s.halves {
		// Far out in a tail the whole step is many times the halves, and extrapolating would wipe the tail out.
		if values[i] = v + (v - s.whole[i]); s.keepTails && values[i]/v < 0.5 {
			values[i] = v / 2
		}
	}
	s.scheme.confine(values)
}

// setRates is given the middle of a step, so the coefficients may be singular at either end of the span.
func (e Equation) setRates(j *jumps, centres []float64, t, length, driftSign float64) error {
	e.Coefficients(t, centres, j.push, j.spread)
	width := e.Width()
	perDrift, perVariance := driftSign*length/(2*width), length/(2*width*width)
	for i, x := range centres {
		push, spread := j.push[i]*perDrift, j.spread[i]*perVariance
		if !finite(push) || !finite(spread) || spread < 0 {
			return &CoefficientError{x, t}
		}
		j.push[i], j.spread[i] = push, spread
	}
	return nil
}
