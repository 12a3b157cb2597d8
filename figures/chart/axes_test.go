package chart

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"simbook/figures/plot"
)

func labels(ticks []Tick) string {
	var all []string
	for _, tick := range ticks {
		all = append(all, strings.TrimSuffix(tick.Text+"^"+tick.Power, "^"))
	}
	return strings.Join(all, " ")
}

func TestTicks(t *testing.T) {
	for want, r := range map[string]ruler{
		"0 1 2 3 4 5 6":                  {scale: scale{from: 0, to: 6}},
		"0 0.2 0.4 0.6 0.8 1.0":          {scale: scale{from: 0, to: 1}},
		"−0.2 0 0.2 0.4":                 {scale: scale{from: -0.3, to: 0.5}, vertical: true},
		"0.499 0.500 0.501":              {scale: scale{from: 0.4981, to: 0.5019}},
		"0 1×10^−7 2×10^−7 3×10^−7":      {scale: scale{from: 0, to: 3.9e-7}, vertical: true},
		"0 1 2":                          {scale: scale{from: -0.5, to: 2.5}, whole: true},
		"1 2 5 10 20":                    {scale: scale{1, 30, true}},
		"0.001 0.01 0.1 1":               {scale: scale{0.001, 1, true}},
		"10^−10 10^−8 10^−6 10^−4 10^−2": {scale: scale{1e-10, 0.5, true}},
		"100 105 110 115":                {scale: scale{100, 119, true}},
		"1/256 1/64 1/16":                {scale: scale{0.003, 0.07, true}, swept: []float64{1. / 16, 1. / 64, 1. / 256}},
	} {
		if got := labels(r.ticks()); got != want {
			t.Errorf("%+v: got %s, want %s", r, got, want)
		}
	}
}

func TestAnyDataGetsAnAxisWithTrueTicks(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		panel := panelOf(plot.Line)
		panel.Y.Log = rapid.Bool().Draw(t, "log")
		ys := rapid.SliceOfN(rapid.Float64(), 1, 4).Draw(t, "ys")
		all := views(layer(curve(ys...)))
		all[0].Y = plot.Range{
			Min: rapid.Float64().Draw(t, "min"), Max: rapid.Float64().Draw(t, "max"),
			HasMin: rapid.Bool().Draw(t, "has min"), HasMax: rapid.Bool().Draw(t, "has max"),
		}
		chart, err := Build(&plot.Figure{Panels: []plot.Panel{*panel}}, []plot.Frame{{Panels: all}})
		if err != nil {
			t.Fatal(err)
		}
		axis := fitAxes(panel, all, 0)[0].y
		ticks := chart.Views[0].Y
		if len(ticks) < 2 || len(ticks) > 8 {
			t.Fatalf("%+v has ticks %s", axis, labels(ticks))
		}
		for _, tick := range ticks {
			text := strings.ReplaceAll(tick.Text, "×10", "")
			if tick.Power != "" {
				text = strings.Replace(text+"e"+tick.Power, "10e", "1e", 1)
			}
			read, err := strconv.ParseFloat(strings.ReplaceAll(text, "−", "-"), 64)
			if err != nil || !(math.Abs(axis.fraction(read)-tick.At) < 1e-3) {
				t.Fatalf("on %+v, %s stands at %v", axis, text, tick.At)
			}
		}
	})
}

func TestAxesHoldStillUnlessTheAuthorMovesThem(t *testing.T) {
	panel, all := panelOf(plot.Line), views(layer(curve(-1, 1)), layer(curve(-2, 1)), layer(curve(0, 3)))
	if chart := build(t, panel, all); len(chart.Views) != 1 {
		t.Errorf("%d views for axes that should hold still", len(chart.Views))
	}
	if y := fitAxes(panel, all, 0)[0].y; y.from > -2 || y.from < -2.7 || y.to < 3 || y.to > 3.7 {
		t.Errorf("data from -2 to 3 got %+v", y)
	}

	panel.Y.Follow = true
	if fitted := fitAxes(panel, all, 0); fitted[0].y.to > 1.3 || fitted[2].y.from != 0 {
		t.Errorf("a following axis got %+v", fitted)
	}

	all[1].Y = between(5, 7)
	all[2].Y = plot.Range{Max: 10, HasMax: true}
	if fitted := fitAxes(panel, all, 0); fitted[1].y != (scale{from: 5, to: 7}) || fitted[2].y != (scale{from: 0, to: 10}) {
		t.Errorf("the author's ranges became %+v", fitted)
	}
}

func TestOutliersLeaveTheChart(t *testing.T) {
	calm := layer(curve(-1, 1))
	wild := layer(curve(0, 1e9))
	crowd := layer(append(slices.Repeat(calm.Series, 19), wild.Series...)...)
	spike := layer(plot.Series{X: []float64{0, 0.01}, Y: []float64{100}})
	flat := layer(plot.Series{X: []float64{0, 1}, Y: []float64{1}})
	for name, c := range map[string]struct {
		kind  plot.Kind
		views []plot.View
		top   float64
	}{
		"one wild path":          {plot.Paths, views(crowd), 1},
		"a pole":                 {plot.Line, views(plot.Data{Reach: plot.Range{Min: -3, Max: 3, HasMin: true, HasMax: true}, Series: append(slices.Repeat(calm.Series, 19), wild.Series...)}), 3},
		"one wild frame":         {plot.Line, views(calm, calm, calm, wild), 1},
		"a density from a point": {plot.Histogram, views(spike, flat, flat, flat), 1},
		"but not the default":    {plot.Line, views(wild, calm, calm, calm), 1e9},
		"nor one of a few paths": {plot.Paths, views(layer(calm.Series[0], wild.Series[0])), 1e9},
		"nor a whole frame":      {plot.Line, views(calm, calm, calm, layer(curve(50, 60))), 60},
	} {
		if y := fitAxes(panelOf(c.kind), c.views, 0)[0].y; y.to < c.top || y.to > 1.3*c.top {
			t.Errorf("%s: the axis ends at %v, want just above %v", name, y.to, c.top)
		}
	}
}

func TestVerticalAxesFitWhatIsTheirsAndInView(t *testing.T) {
	panel := &plot.Panel{Y2: plot.Axis{Log: true}, Layers: []plot.Layer{{Kind: plot.Line}, {Kind: plot.Line, Y2: true}}}
	all := []plot.View{{X: between(0, 2), Layers: []plot.Data{layer(curve(0, 1, 2, 500)), layer(curve(-1, 10, 1000, 1e9))}}}
	a := fitAxes(panel, all, 0)[0]
	if a.y.from != 0 || a.y.to > 2.3 || a.y2.from < 7 || a.y2.from > 10 || a.y2.to < 1000 || a.y2.to > 1500 {
		t.Errorf("got %+v", a)
	}
}

func TestALogLogLineKeepsItsEnds(t *testing.T) {
	panel := panelOf(plot.Line)
	panel.X.Log, panel.Y.Log = true, true
	for i := 1; i < 50; i++ {
		ends := []float64{float64(i) / 100, float64(i)}
		if y := fitAxes(panel, views(layer(plot.Series{X: ends, Y: []float64{1e-3, 1e3}})), 0)[0].y; y.from > 1e-3 || y.to < 1e3 {
			t.Errorf("x from %v got %+v", ends, y)
		}
	}
}
