package chart

import (
	"slices"
	"strconv"

	"simbook/figures/plot"
)

// Off is the share of a distribution that lies beyond one edge of its chart.
type Off struct {
	Series int     `json:"series"`
	Side   string  `json:"side"` // left, right, bottom or top
	Edge   float64 `json:"edge"`
	Share  float64 `json:"share"`
	Text   string  `json:"text"`
	Color  string  `json:"color"`
}

// offChart finds what the axes leave out of a histogram, bars of shares, a cloud of points, a density or a heat map.
func offChart(index int, s series, data plot.Data, x, y scale) (offs []Off) {
	if !s.Distribution || data.Hidden {
		return nil
	}
	var across, up [2]float64
	least, prefix := 0.0, ""
	edges := [4]float64{x.from, x.to, y.from, y.to}
	switch s.Kind {
	case plot.Heatmap:
		up, prefix = data.Beyond, "≤ "
		half := halfSpace(data.Grid.Y, false)
		for column := range slices.Chunk(data.Grid.Z, len(data.Grid.Y)) {
			here := data.Beyond
			for j, z := range column {
				y.spill(&here, data.Grid.Y[j]-half, data.Grid.Y[j]+half, 2*half*z)
			}
			up = [2]float64{max(up[0], here[0]), max(up[1], here[1])}
		}
	default:
		across = data.Beyond
	}
	for _, c := range data.Series {
		if s.Kind == plot.Histogram { // whose bins may stop short of the axis
			edges[0], edges[1] = max(x.from, c.X[0]), min(x.to, c.X[len(c.X)-1])
		}
		for i, height := range c.Y {
			switch s.Kind {
			case plot.Histogram:
				x.spill(&across, c.X[i], c.X[i+1], height*(c.X[i+1]-c.X[i]))
			case plot.Bars:
				x.spill(&across, c.X[i], c.X[i], height)
			case plot.Points:
				before := across
				if x.spill(&across, c.X[i], c.X[i], 1/float64(len(c.Y))); across == before {
					y.spill(&up, height, height, 1/float64(len(c.Y)))
				}
			case plot.Line:
				j := max(i-1, 0)
				x.spill(&across, c.X[j], c.X[i], (c.Y[j]+height)/2*(c.X[i]-c.X[j]))
			}
		}
	}
	if s.Solved {
		least = 5e-4 // the tails of a solution never quite end
	}
	for i, share := range [4]float64{across[0], across[1], up[0], up[1]} {
		if share > max(least, 1e-12) {
			text := prefix + percent(share)
			offs = append(offs, Off{
				index, [4]string{"left", "right", "bottom", "top"}[i], rounded(edges[i], 12), rounded(share, 6),
				[4]string{"← " + text, text + " →", text + " ↓", text + " ↑"}[i], s.look.Color,
			})
		}
	}
	return offs
}

// spill adds a mass that lies from low to high to the share below or above the axis, if its middle is off the chart.
func (s scale) spill(shares *[2]float64, low, high, mass float64) {
	slack := float64(1e-9 * (s.to - s.from))
	if s.log {
		slack = float64(1e-9 * s.from)
	}
	switch middle := low + float64((high-low)/2); {
	case middle < s.from-slack:
		shares[0] += float64(mass)
	case middle > s.to+max(slack, float64(1e-12*s.to)):
		shares[1] += float64(mass)
	}
}

func rounded(v float64, digits int) float64 {
	v, _ = strconv.ParseFloat(strconv.FormatFloat(v, 'g', digits, 64), 64)
	return v
}

// percent has two digits, or as many as tell it from 100%.
func percent(share float64) string {
	digits := 2
	for share < 1-1e-9 && rounded(100*share, digits) >= 100 {
		digits++
	}
	return strconv.FormatFloat(rounded(100*share, digits), 'f', -1, 64) + "%"
}
