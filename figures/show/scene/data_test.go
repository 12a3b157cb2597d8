package scene

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestColumnsKeepNumbersToAPartOfTheirAxis(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from, length := rapid.Float64Range(-1e4, 1e4).Draw(t, "from"), rapid.Float64Range(1e-3, 1e4).Draw(t, "length")
		shares := rapid.SliceOfN(rapid.OneOf(rapid.Float64Range(-3, 3), rapid.Just(math.NaN())), 1, 80).Draw(t, "shares")
		values := make([]float64, len(shares))
		for i, share := range shares {
			values[i] = from + share*length
		}
		p := rapid.SampledFrom([]func(Scale) Precision{Smooth, Rough}).Draw(t, "precision")(Scale{From: from, To: from + length})
		// The first half is there to be shared with the whole.
		columns := shareBeginnings([]Column{p.column(values), p.column(values[:len(values)/2])})
		got := numbers(t, columns, 0)
		near := func(a, b float64) bool {
			return math.Abs(a-b) <= 0.501*length/p.parts || math.IsNaN(a) && math.IsNaN(b)
		}
		if !slices.EqualFunc(got, values, near) {
			t.Fatalf("%v came back as %v", values, got)
		}
	})
}

func TestALogAxisLeavesGaps(t *testing.T) {
	panel := linePanel()
	panel.Y.Log = true
	chart := build(t, panel, views(layer(curve(1, 0, -2, 100))))
	if got := chart.Columns[chart.Frames[0][0].Series[0][1]].plain; got != "[1,null,null,100]" {
		t.Error(got)
	}
}

func TestLinesDifferInColourAndPattern(t *testing.T) {
	panel := &Panel{Layers: []Layer{{Geom: line{}}, {Geom: line{}, Color: 1, Style: Dashed}, {Geom: line{}}}}
	looks := chooseLooks(panel, make([][]Data, 3))
	if looks[1].Color != 1 || looks[0].Dash != nil {
		t.Errorf("got %+v", looks)
	}
	for i, look := range looks {
		for _, other := range looks[:i] {
			if look.Color == other.Color || slices.Equal(look.Dash, other.Dash) {
				t.Errorf("%+v is like %+v", look, other)
			}
		}
	}
}
