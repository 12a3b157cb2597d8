// Package clock lays out the times of a simulation, and finds the grids that lie on finer ones.
package clock

import (
	"cmp"
	"math"
	"slices"
)

// rounding is the part of a step below which two times are the same.
const rounding = 1e-9

// Grid is the times 0 to Steps of a simulation.
type Grid struct {
	From, To float64
	Step     float64 // negative when time runs backward
	Steps    int
	short    bool       // the last step is shorter than the rest
	listed   *[]float64 // the times, if some were added between those that Step leads to
}

// OfSteps divides a span into equal steps.
func OfSteps(from, to float64, steps int) Grid {
	if from == to {
		return Grid{From: from, To: to}
	}
	return Grid{From: from, To: to, Step: (to - from) / float64(steps), Steps: steps}
}

// OfStep crosses a span in steps of the given size, the last of which may be shorter.
func OfStep(from, to, size float64) Grid {
	g := Grid{From: from, To: to, Step: math.Copysign(size, to-from)}
	exact := (to - from) / g.Step
	if g.Steps = int(math.Round(exact)); !same(exact, float64(g.Steps)) {
		g.Steps, g.short = int(math.Ceil(exact)), true
	}
	return g
}

// same compares two counts of steps. Past a million steps, their own rounding exceeds the allowance.
func same(a, b float64) bool { return math.Abs(a-b) < max(rounding, 1e-15*math.Abs(a)) }

// Time returns the k-th time.
func (g Grid) Time(k int) float64 {
	switch {
	case k >= g.Steps:
		return g.To
	case g.listed != nil:
		return (*g.listed)[k]
	case g.short:
		return g.From + float64(float64(k)*g.Step)
	}
	return g.From + (g.To-g.From)*float64(k)/float64(g.Steps)
}

// Dt returns the step that leaves the k-th time.
func (g Grid) Dt(k int) float64 {
	if g.short && k == g.Steps-1 || g.listed != nil && k < g.Steps {
		return g.Time(k+1) - g.Time(k)
	}
	return g.Step
}

// Even reports whether all steps but the last are equal.
func (g Grid) Even() bool { return g.listed == nil }

// Slack is the distance below which two times are the same.
func (g Grid) Slack() float64 {
	return max(float64(rounding*math.Abs(g.Step)), float64(1e-15*max(math.Abs(g.From), math.Abs(g.To))))
}

// Spans reports whether t lies between the grid's ends.
func (g Grid) Spans(t float64) bool {
	return t >= min(g.From, g.To)-g.Slack() && t <= max(g.From, g.To)+g.Slack()
}

// Holds reports whether t is one of the grid's times.
func (g Grid) Holds(t float64) bool { return math.Abs(g.Time(g.Nearest(t))-t) <= g.Slack() }

// position returns t in steps from the start, within the grid.
func (g Grid) position(t float64) float64 {
	if g.Steps == 0 {
		return 0
	}
	if g.listed != nil {
		k, _ := slices.BinarySearchFunc(*g.listed, t, func(a, b float64) int { return cmp.Compare(a*g.Step, b*g.Step) })
		k = max(0, min(k, g.Steps)-1)
		return float64(k) + max(0, min((t-g.Time(k))/g.Dt(k), 1))
	}
	return max(0, min((t-g.From)/g.Step, float64(g.Steps)))
}

// Nearest returns the index of the time nearest to t, the earlier one in a tie.
func (g Grid) Nearest(t float64) int {
	k := int(g.position(t))
	if k < g.Steps && math.Abs(g.Time(k+1)-t) < math.Abs(g.Time(k)-t)-float64(rounding*math.Abs(g.Step)) {
		return k + 1
	}
	return k
}

// All picks every time.
func (g Grid) All() Steps { return Steps{0, g.Steps, 1} }

// Covering returns the fewest consecutive times that reach from a to b, as far as the grid does.
func (g Grid) Covering(a, b float64) Steps {
	p, q := g.position(a), g.position(b)
	return Steps{int(min(p, q) + rounding), int(math.Ceil(max(p, q) - rounding)), 1}
}

// Times lists the times of some steps.
func (g Grid) Times(s Steps) []float64 {
	times := make([]float64, s.Count())
	for i := range times {
		times[i] = g.Time(s.At(i))
	}
	return times
}

// Steps picks indices of a grid: First, First+Stride, ... and always Last.
type Steps struct{ First, Last, Stride int }

// Only picks one index.
func Only(k int) Steps { return Steps{k, k, 1} }

// Count is the number of indices.
func (s Steps) Count() int { return (s.Last-s.First+s.Stride-1)/s.Stride + 1 }

// At returns the i-th index.
func (s Steps) At(i int) int { return min(s.First+i*s.Stride, s.Last) }

// AtMost widens the stride until there are no more than the given number of intervals. The stride
// is one of 1, 2, 5, 10, 20..., since the times that authors ask for are round numbers of steps.
func (s Steps) AtMost(intervals int) Steps {
	s.Stride = 1
	for i := 0; s.Last-s.First > s.Stride*intervals; i++ {
		s.Stride = s.Stride * []int{4, 5, 4}[i%3] / 2
	}
	return s
}
