package summary

import (
	"image"
	"math"
)

// Simplify drops points that lie within a tolerance of the line between others, by the Douglas–Peucker method.
func Simplify(run []image.Point, tolerance float64) []image.Point {
	if len(run) <= 2 {
		return run
	}
	first, last := run[0], run[len(run)-1]
	furthest, distance := 0, 0.0
	for i, p := range run {
		if d := distanceToSegment(p, first, last); d > distance {
			furthest, distance = i, d
		}
	}
	if distance <= tolerance {
		return []image.Point{first, last}
	}
	before := Simplify(run[:furthest+1], tolerance)
	return append(before[:len(before)-1:len(before)-1], Simplify(run[furthest:], tolerance)...)
}

func distanceToSegment(p, a, b image.Point) float64 {
	length := func(x, y int) float64 { return math.Sqrt(float64(x*x + y*y)) }
	dx, dy := b.X-a.X, b.Y-a.Y
	switch along := (p.X-a.X)*dx + (p.Y-a.Y)*dy; {
	case along <= 0:
		return length(p.X-a.X, p.Y-a.Y)
	case along >= dx*dx+dy*dy:
		return length(p.X-b.X, p.Y-b.Y)
	}
	return math.Abs(float64((p.X-a.X)*dy-(p.Y-a.Y)*dx)) / length(dx, dy)
}
