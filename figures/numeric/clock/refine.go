package clock

import "slices"

// finestSplit is the most equal parts into which a step is cut to reach the times asked for.
const finestSplit = 10

// Through returns a grid that holds g's times and those of the given ones that it spans. That is g itself if it will
// do, or else g with each step cut into the fewest equal parts. Where that takes too many, the times are simply added.
func (g Grid) Through(times []float64) Grid {
	missing := slices.DeleteFunc(slices.Clone(times), func(t float64) bool { return !g.Spans(t) || g.Holds(t) })
	if len(missing) == 0 {
		return g
	}
	for parts := 2; parts <= finestSplit; parts++ {
		finer := OfSteps(g.From, g.To, parts*g.Steps)
		if !slices.ContainsFunc(missing, func(t float64) bool { return !finer.Holds(t) }) {
			return finer
		}
	}
	all := append(g.Times(g.All()), missing...)
	slices.Sort(all)
	if all = slices.CompactFunc(all, func(a, b float64) bool { return max(a-b, b-a) <= g.Slack() }); g.Step < 0 {
		slices.Reverse(all)
	}
	g.Steps, g.listed = len(all)-1, &all
	return g
}
