package chart

import (
	"cmp"
	"math"
	"slices"

	"simbook/figures/plot"
)

// interval is a stretch of a straightened axis.
type interval struct{ low, high float64 }

var nothing = interval{math.Inf(1), math.Inf(-1)}

// largest keeps every axis, with its margins and the units of its data, well inside what a float64 holds.
const largest = 1e250

func (i interval) empty() bool     { return i.low > i.high }
func (i interval) length() float64 { return i.high - i.low }

func (i interval) join(o interval) interval { return interval{min(i.low, o.low), max(i.high, o.high)} }

func (i interval) with(v float64) interval {
	if math.IsNaN(v) {
		return i
	}
	v = min(max(v, -largest), largest)
	return i.join(interval{v, v})
}

// typical covers the given share of the intervals' low ends, and of their high ends.
func typical(all []interval, share float64) interval {
	lows, highs := make([]float64, len(all)), make([]float64, len(all))
	for i, one := range all {
		lows[i], highs[i] = one.low, one.high
	}
	slices.Sort(lows)
	slices.Sort(highs)
	rank := int(math.Ceil(share * float64(len(all)-1)))
	return interval{lows[len(all)-1-rank], highs[rank]}
}

// admit widens core by the nearest intervals for as long as it stays within stretch times its length.
func admit(core interval, all []interval, stretch float64) interval {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b interval) int { return cmp.Compare(core.join(a).length(), core.join(b).length()) })
	result := core
	for _, one := range all {
		if wider := result.join(one); core.length() == 0 || wider.length() <= stretch*core.length() {
			result = wider
		}
	}
	return result
}

// A few wild paths or points may leave the chart, so that the rest are not squeezed flat.
const (
	smallestCrowd = 10
	crowdShare    = 0.85
	crowdStretch  = 4
)

func crowd(members []interval) interval {
	members = slices.DeleteFunc(members, interval.empty)
	if len(members) >= smallestCrowd {
		return admit(typical(members, crowdShare), members, crowdStretch)
	}
	all := nothing
	for _, member := range members {
		all = all.join(member)
	}
	return all
}

// measurer finds how far layers reach along one axis.
type measurer struct {
	vertical, log bool
	window        interval // of x, unstraightened: only points inside count towards a vertical axis
}

func (m measurer) span(values ...float64) interval {
	raw := nothing
	for _, v := range values {
		if v > 0 || !m.log {
			raw = raw.with(v)
		}
	}
	if raw.empty() {
		return nothing
	}
	if m.log {
		raw = interval{max(raw.low, 1/largest), max(raw.high, 1/largest)}
	}
	return interval{straighten(raw.low, m.log), straighten(raw.high, m.log)}
}

// coordinates returns a series' numbers along the axis.
func (m measurer) coordinates(s plot.Series) []float64 {
	if !m.vertical {
		return s.X
	}
	var values []float64
	for _, column := range [][]float64{s.Y, s.Low, s.High} {
		for i, v := range column {
			if s.X[i] >= m.window.low && s.X[i] <= m.window.high {
				values = append(values, v)
			}
		}
	}
	return values
}

func (m measurer) layer(kind plot.Kind, data plot.Data) interval {
	switch {
	case data.Box != nil:
		return m.box(data.Box)
	case data.Grid != nil && m.vertical:
		return m.span(cellEdges(data.Grid.Y)...)
	case data.Grid != nil:
		return m.span(data.Grid.X...)
	case data.Reach.HasMin && m.vertical:
		return m.span(data.Reach.Min, data.Reach.Max)
	}
	var members []interval
	for _, s := range data.Series {
		values := m.coordinates(s)
		if kind == plot.Points && len(values) > mostMarkers {
			for _, v := range values {
				members = append(members, m.span(v))
			}
			continue
		}
		member := m.span(values...)
		switch {
		case m.vertical && (kind == plot.Histogram || kind == plot.Bars):
			member = member.join(m.span(0))
		case kind == plot.Histogram:
			member = m.bulk(s)
		case kind == plot.Bars && !member.empty():
			half := halfSpace(s.X, m.log)
			member = interval{member.low - half, member.high + half}
		}
		members = append(members, member)
	}
	if kind == plot.Paths || kind == plot.Trail || kind == plot.Points {
		return crowd(members)
	}
	all := nothing
	for _, member := range members {
		all = all.join(member)
	}
	return all
}

func (m measurer) box(box *plot.Box) interval {
	side, result := box.X, nothing
	if m.vertical {
		side = box.Y
	}
	if side.HasMin {
		result = result.join(m.span(side.Min))
	}
	if side.HasMax {
		result = result.join(m.span(side.Max))
	}
	return result
}

// bulk covers a histogram's filled bins, but for those far out in tails that hold a hundredth of its mass each.
func (m measurer) bulk(s plot.Series) interval {
	const tail, stretch = 0.01, 2
	mass := func(i int) float64 { return float64(s.Y[i] * (s.X[i+1] - s.X[i])) }
	total := 0.0
	for i := range s.Y {
		total += mass(i)
	}
	core, before := nothing, 0.0
	var filled []interval
	for i := range s.Y {
		bin := m.span(s.X[i], s.X[i+1])
		if s.Y[i] > 0 && !bin.empty() {
			filled = append(filled, bin)
			if before+mass(i) > tail*total && before < (1-tail)*total {
				core = core.join(bin)
			}
		}
		before += mass(i)
	}
	if core.empty() {
		return nothing
	}
	return admit(core, filled, stretch)
}

// halfSpace is half the least distance between neighbouring bars or cells, along the straightened axis.
func halfSpace(x []float64, log bool) float64 {
	space := math.Inf(1)
	for i := 1; i < len(x); i++ {
		if gap := math.Abs(straighten(x[i], log) - straighten(x[i-1], log)); gap > 0 {
			space = min(space, gap)
		}
	}
	if math.IsInf(space, 1) {
		return 0.5
	}
	return float64(space / 2)
}

// cellEdges returns the outer edges of equal cells with the given centres.
func cellEdges(centres []float64) []float64 {
	if len(centres) == 0 {
		return nil
	}
	half := halfSpace(centres, false)
	return []float64{centres[0] - half, centres[len(centres)-1] + half}
}
