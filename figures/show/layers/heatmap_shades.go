package layers

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"simbook/figures/numeric/summary"
	"simbook/figures/show/scene"
)

// shading draws a grid as a stack of translucent filled contours. They are light, sharp at any size, and take the theme's colours.
type shading struct{}

const (
	shadeCount = 12
	mostCells  = 90 // along either side; finer cells are averaged, which also calms their sampling noise
)

// shadeLevel is the share of the top of the scale at which a shade begins. The levels are closer
// near zero, where a density has its tails and its rarely visited wells.
func shadeLevel(k int) float64 {
	share := float64(k+1) / shadeCount
	return share * math.Sqrt(share)
}

func (shading) Traits() scene.Traits { return scene.Traits{Fills: true, Unbroken: true} }

func (shading) Extent(along scene.Gauge, data scene.Data) scene.Interval {
	if along.Vertical {
		return along.Span(cellEdges(data.Grid.Y)...)
	}
	return along.Span(data.Grid.X...)
}

func (shading) Look(scene.Layer, []scene.Data) scene.Look { return scene.Look{Opacity: 1, Fill: 0.15} }

func (shading) Paint(layer scene.Layer, look scene.Look, frames []scene.Data) scene.Painting {
	s, negativeColor := chooseShades(frames), scene.Color(2)
	if look.Color == negativeColor {
		negativeColor = 1
	}
	var negative []int // of the frame being drawn
	above := stroke(layer, look, scene.Backdrop, func(c *scene.Canvas, data scene.Data) []int {
		grid := coarsen(data.Grid)
		positive := s.contours(c, grid, data.Grid, 1)
		negative = s.contours(c, grid, data.Grid, -1)
		c.SetCells(c.Column(scene.Smooth(c.X), grid.X), c.Column(scene.Smooth(c.Y), grid.Y), c.Column(scene.Rough(scene.Scale{To: s.top}), grid.Z))
		return positive
	})
	below := stroke(layer, look, scene.Backdrop, func(*scene.Canvas, scene.Data) []int { return negative })
	below.Paint.Fill = negativeColor.CSS()
	return scene.Painting{
		Parts: []scene.Part{above, below},
		Key:   key(look, scene.Mark{Path: "M1 1h22v10H1z", Paint: scene.Paint{Fill: look.Color.CSS(), FillOpacity: 1}}),
		Scale: s.legend(look, negativeColor),
	}
}

// shades is the scale of a heat map, the same in every frame.
type shades struct {
	top      float64 // the size of value that gets the deepest shade
	clipped  bool    // some values are greater still
	negative bool    // some values are far enough below zero to be shaded
}

// chooseShades sets the scale by the peaks of most times, since a density that starts from a point has one far above the rest.
func chooseShades(frames []scene.Data) shades {
	const share, stretch = 0.8, 1.5
	var peaks []scene.Interval
	lowest := 0.0
	for _, data := range frames {
		if grid := data.Grid; grid != nil && len(grid.Z) > 0 {
			for column := range slices.Chunk(grid.Z, len(grid.Y)) {
				lowest = min(lowest, slices.Min(column))
				peaks = append(peaks, scene.Interval{}.With(max(slices.Max(column), -slices.Min(column))))
			}
		}
	}
	if len(peaks) == 0 {
		return shades{top: 1}
	}
	top := scene.Admit(scene.Typical(peaks, share), peaks, stretch).High
	if !scene.Distinct(0, top) {
		return shades{top: 1}
	}
	top = scene.RoundUp(top)
	return shades{top, scene.Union(peaks).High > top, -lowest >= top*shadeLevel(0)}
}

// contours draws the shades of one sign from a coarse grid, out to the edges of the fine one.
func (s shades) contours(c *scene.Canvas, coarse, fine *scene.Grid, sign float64) (columns []int) {
	for k := range shadeCount {
		xs, ys := summary.Contour(coarse.X, coarse.Y, coarse.Z, cellEdges(fine.X), cellEdges(fine.Y), sign, float64(s.top*shadeLevel(k)))
		if len(xs) > 0 {
			columns = append(columns, c.Points(scene.Rough(c.X), scene.Rough(c.Y), xs, ys)...)
		}
	}
	return columns
}

// legend stacks the shades as the chart does.
func (s shades) legend(look scene.Look, negativeColor scene.Color) *scene.ColorScale {
	const width = 72
	scale, zero := &scene.ColorScale{Low: "0", High: strconv.FormatFloat(s.top, 'g', -1, 64)}, 0
	stack := func(sign int, color scene.Color) {
		for k := range shadeCount {
			// The deepest shade begins at the top of the scale, so a little of the ramp lies beyond that.
			start := zero + sign*int(math.Round((width-4)*shadeLevel(k)))
			scale.Ramp.Marks = append(scale.Ramp.Marks, scene.Mark{
				Path: fmt.Sprintf("M%d 1H%dv10H%[1]dz", start, zero+sign*width), Paint: scene.Paint{Fill: color.CSS(), FillOpacity: look.Fill},
			})
		}
	}
	if s.negative {
		scale.Low, zero = "−"+scale.High, width
		stack(-1, negativeColor)
	}
	stack(1, look.Color)
	if scale.Ramp.Width = zero + width; s.clipped {
		scale.High = "≥ " + scale.High
	}
	return scale
}

// coarsen averages blocks of cells until neither side has more than mostCells.
func coarsen(grid *scene.Grid) *scene.Grid {
	if len(grid.Z) == 0 {
		return &scene.Grid{}
	}
	across, up := (len(grid.X)+mostCells-1)/mostCells, (len(grid.Y)+mostCells-1)/mostCells
	coarse := &scene.Grid{X: means(grid.X, across), Y: means(grid.Y, up)}
	for block := range slices.Chunk(grid.Z, across*len(grid.Y)) {
		column := make([]float64, len(grid.Y))
		for i, z := range block {
			column[i%len(column)] += float64(z / float64(len(block)/len(column)))
		}
		coarse.Z = append(coarse.Z, means(column, up)...)
	}
	return coarse
}

func means(values []float64, size int) (result []float64) {
	for block := range slices.Chunk(values, size) {
		sum := 0.0
		for _, v := range block {
			sum += v
		}
		result = append(result, sum/float64(len(block)))
	}
	return result
}

// cellEdges returns the outer edges of equal cells with the given centres.
func cellEdges(centres []float64) []float64 {
	if len(centres) == 0 {
		return nil
	}
	half := scene.HalfSpace(centres, false)
	return []float64{centres[0] - half, centres[len(centres)-1] + half}
}

// shadedLaw draws a grid that is a distribution at each time.
type shadedLaw struct {
	shading
	least float64 // a share off the chart that is passed over
}

func (s shadedLaw) Spill(into *scene.Spill, data scene.Data) {
	into.AtMost, into.Least = true, s.least
	half := scene.HalfSpace(data.Grid.Y, false)
	for column := range slices.Chunk(data.Grid.Z, len(data.Grid.Y)) {
		here := scene.Margin{Scale: into.Y.Scale, Shares: data.Beyond}
		for j, z := range column {
			here.Add(data.Grid.Y[j]-half, data.Grid.Y[j]+half, 2*half*z)
		}
		into.Y.Shares = [2]float64{max(into.Y.Shares[0], here.Shares[0]), max(into.Y.Shares[1], here.Shares[1])}
	}
}
