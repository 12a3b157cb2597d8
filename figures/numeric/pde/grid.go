package pde

import "math"

// Grid cuts an interval into equal cells. A solution has one number for each.
type Grid struct {
	From, To float64
	Cells    int
}

// Width is the width of a cell.
func (g Grid) Width() float64 { return (g.To - g.From) / float64(g.Cells) }

// Centres lists the middle of each cell.
func (g Grid) Centres() []float64 { return g.points(0.5) }

func (g Grid) points(offset float64) []float64 {
	xs, width := make([]float64, g.Cells), g.Width()
	for i := range xs {
		xs[i] = g.From + float64((float64(i)+offset)*width)
	}
	return xs
}

// Averages gives the mean of a function over each cell; f must set ys[i] to its
// value at xs[i]. Unlike values at the centres, these tell where in a cell a jump lies.
func (g Grid) Averages(f func(xs, ys []float64)) []float64 {
	const samples = 32
	means, ys := make([]float64, g.Cells), make([]float64, g.Cells)
	for k := range samples {
		f(g.points(float64(float64(2*k+1)/(2*samples))), ys)
		for i, y := range ys {
			means[i] += float64(y / samples)
		}
	}
	return means
}

// Point is the density of a unit mass at x, shared between two cells so that its mean is x.
func (g Grid) Point(x float64) []float64 {
	density := make([]float64, g.Cells)
	i, share := g.locate(x)
	density[i], density[i+1] = (1-share)/g.Width(), share/g.Width()
	return density
}

// At interpolates a solution linearly. Past the outermost centres it is constant.
func (g Grid) At(solution []float64, x float64) float64 {
	i, share := g.locate(x)
	return solution[i] + float64(share*(solution[i+1]-solution[i]))
}

// locate finds the centre left of x, and how far x is on the way to the next.
func (g Grid) locate(x float64) (cell int, share float64) {
	position := min(max((x-g.From)/g.Width()-0.5, 0), float64(g.Cells-1))
	if math.IsNaN(position) {
		return 0, position
	}
	cell = min(int(position), g.Cells-2)
	return cell, position - float64(cell)
}
