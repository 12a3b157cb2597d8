package chart

import (
	"math"
	"slices"

	"simbook/figures/plot"
	"simbook/figures/summary"
)

// How finely numbers are kept, in parts of their axis. Coarser rounding would show on a smooth curve, but not on a random one.
const (
	smoothParts = 4000
	roughParts  = 600
	timeParts   = 1000
	fewPoints   = 32 // a column this short keeps six digits, for those who download it
)

// A layer of paths shares this many strips of the chart, each of which keeps a path's highest and lowest point.
const (
	stripsForAll             = 3000
	fewestStrips, mostStrips = 50, 1200
)

// drawer puts the layers of one panel into the store.
type drawer struct {
	store *columnStore
	heat  map[heatKey]heatColumns
}

func (d drawer) picture(view int, all []series, frame plot.View, a axes) Picture {
	picture := Picture{View: view, Series: make([][]int, len(all))}
	for i, s := range all {
		data, y := frame.Layers[s.layer], a.vertical(s.Y2)
		if picture.Series[i] = []int{}; s.main {
			picture.Off = append(picture.Off, offChart(i, s, data, a.x, y)...)
		}
		switch {
		case data.Grid != nil:
			heat := d.heatMap(heatKey{data.Grid, s.look.Shades, a.x, y})
			if s.part == belowZero {
				picture.Series[i] = heat.below
				continue
			}
			if picture.Cells == nil {
				picture.Cells = map[int][3]int{}
			}
			picture.Series[i], picture.Cells[i] = heat.above, heat.cells
		case data.Box != nil:
			xs, ys := outline(*data.Box, a.x, y)
			if s.part == speck {
				if !tiny(xs, a.x) || !tiny(ys, y) {
					continue
				}
				xs, ys = xs[:1], ys[:1]
			}
			picture.Series[i] = []int{d.store.add(plain(xs, allDigits)), d.store.add(plain(ys, allDigits))}
		default:
			for _, curve := range data.Series {
				picture.Series[i] = append(picture.Series[i], d.curve(s, curve, len(data.Series), a.x, y)...)
			}
		}
	}
	return picture
}

// curve stores one of a layer's count curves, and returns its columns.
func (d drawer) curve(s series, curve plot.Series, count int, x, y scale) []int {
	xs, ys := curve.X, curve.Y
	if len(xs) == 0 {
		return nil
	}
	across, up := smooth(x), smooth(y)
	switch {
	case s.Kind == plot.Paths:
		xs, ys = thin(xs, ys, x, min(max(stripsForAll/count, fewestStrips), mostStrips))
		across = precision{scale: x, parts: timeParts, tens: true}
		if random(ys) {
			up = rough(y)
		}
	case s.Kind == plot.Trail && random(ys) || s.Kind == plot.Points && len(xs) > mostMarkers:
		across, up = rough(x), rough(y)
	}
	if s.part == heads {
		xs, ys = xs[len(xs)-1:], ys[len(ys)-1:]
	}
	column := d.store.add(across.column(showable(xs, x)))
	if s.part != edges {
		return []int{column, d.store.add(up.column(showable(ys, y)))}
	}
	if len(curve.Low) == 0 {
		return nil
	}
	// An edge that a log axis cannot show is kept, and drawn at the foot of the chart.
	return []int{column, d.store.add(up.column(curve.Low)), column, d.store.add(up.column(curve.High))}
}

// random tells a noisy path, which turns at about every other step, from one that solves an ordinary equation.
func random(ys []float64) bool { return 8*turns(ys) >= len(ys) }

// showable leaves gaps for what a log axis cannot show.
func showable(values []float64, s scale) []float64 {
	if !s.log {
		return values
	}
	values = slices.Clone(values)
	for i, v := range values {
		if v <= 0 {
			values[i] = math.NaN()
		}
	}
	return values
}

// outline traces a mark: one point for a dot, two for a rule, or a closed rectangle.
func outline(box plot.Box, x, y scale) (xs, ys []float64) {
	sides := func(r plot.Range, s scale) (low, high float64) {
		low, high = s.from, s.to
		if r.HasMin {
			low = r.Min
		}
		if r.HasMax {
			high = r.Max
		}
		return low, high
	}
	left, right := sides(box.X, x)
	bottom, top := sides(box.Y, y)
	switch {
	case left == right && bottom == top:
		return []float64{left}, []float64{bottom}
	case left == right || bottom == top:
		return []float64{left, right}, []float64{bottom, top}
	}
	return []float64{left, right, right, left, left}, []float64{bottom, bottom, top, top, bottom}
}

func tiny(values []float64, s scale) bool {
	const share = 0.02
	return math.Abs(s.fraction(slices.Max(values))-s.fraction(slices.Min(values))) < share
}

// thin keeps a path's ends, and its highest and lowest point in each strip of the axis. Strips belong to
// the axis, so a path drawn only up to some time starts with the same points as the whole of it.
func thin(xs, ys []float64, axis scale, strips int) (thinX, thinY []float64) {
	strip := func(i int) float64 { return math.Floor(axis.fraction(xs[i]) * float64(strips)) }
	// Dropping only a few points would cost more than it saved, as paths would no longer share their times.
	const worthwhile = 3
	last := len(xs) - 1
	covered := math.Abs(axis.fraction(xs[last])-axis.fraction(xs[0])) * float64(strips)
	if float64(last) <= worthwhile*covered {
		return xs, ys
	}
	for _, i := range summary.Thin(strip, ys) {
		thinX, thinY = append(thinX, xs[i]), append(thinY, ys[i])
	}
	return thinX, thinY
}
