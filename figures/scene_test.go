package figures_test

import (
	"encoding/json"
	"fmt"
	"math"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"simbook/figures/show/scene"
)

func sceneOf(t *testing.T, text string) *scene.Scene {
	t.Helper()
	sim, frames := run(t, text)
	built, err := sim.Scene(frames)
	if err != nil {
		t.Fatal(err)
	}
	return built
}

func TestOutliersLeaveTheChart(t *testing.T) {
	const wild = "controls: {k: [%s]}\nplot: [{line: k*t}]"
	for text, top := range map[string]float64{
		"paths: 20\nstart: {x: 'if(uniform() < 0.05, 1e9, 1)'}\ncheck: [mean(x) > 2]\nplot: [{paths: x*t}]": 1,
		"paths: 9\nstart: {x: 'if(uniform() < 0.5, 1e9, 1)'}\nplot: [{paths: x*t}]":                         1e9, // too few to be a crowd
		fmt.Sprintf(wild, "1, 0.9, 0.8, 1e9"):                                                               1,
		fmt.Sprintf(wild, "1e9, 1, 0.9, 0.8"):                                                               1e9,  // the default frame is always shown
		"controls: {k: [0, 0.1, 0.2, 59]}\nplot: [{line: k + t}]":                                           60,   // as is something of every frame
		"x: [0, 1]\nplot: [{curve: 1/x}]":                                                                   18.5, // 90% of it is below 9.7, and there is as much room again
		"controls: {k: [0.01, 1, 1.01, 1.02]}\npaths: 9000\nplot: [{histogram: k*uniform(), bins: 2}]":      1,
	} {
		if y := sceneOf(t, text).Pictures.Views[0].Axes.Y; y.To < 0.98*top || y.To > 1.3*top {
			t.Errorf("%q: the axis ends at %v, want just above %v", text, y.To, top)
		}
	}
}

func TestFramesShareTheirData(t *testing.T) {
	size := func(controls string) int {
		built := sceneOf(t, "controls: "+controls+"\ntime: {steps: 800}\nx: [0, 1]\ny: [-4, 4]\nplot: [{paths: W, until: T}]")
		var file struct{ Columns json.RawMessage }
		encoded, _ := built.Pictures.MarshalJSON()
		if err := json.Unmarshal(encoded, &file); err != nil {
			t.Fatal(err)
		}
		return len(file.Columns)
	}
	whole := size("{T: [1]}")
	if repeated := size("{T: [1], unused: [1, 2]}"); repeated != whole {
		t.Errorf("one frame takes %d bytes, and two equal ones %d", whole, repeated)
	}
	// Stored apart, twenty ever longer beginnings would take 10.5 times the whole.
	if got := size("{T: {from: 0.05, to: 1, by: 0.05}}"); got > 2*whole {
		t.Errorf("the whole path takes %d bytes, and its beginnings %d", whole, got)
	}
}

func TestRoughLinesStaySolid(t *testing.T) {
	legend := sceneOf(t, "time: {steps: 1000}\nplot: [{line: W}, {line: W1}, {line: t}]").Layouts[0].Legend
	for i, entry := range legend {
		if dashed := entry.Key.Marks[0].LineDash != nil; dashed != (i == 2) {
			t.Errorf("line %d: got %+v", i, entry.Key)
		}
	}
}

func TestWhatLiesOffAChartIsCounted(t *testing.T) {
	const model = "paths: 1000\nstart: {x: 0, n: poisson(3)}\nstep: {dx: dW}\nvalues:\n  share: "
	for _, c := range []struct{ share, plot, side string }{
		{"mean(x > 1)", "x: [-9, 1]\nplot: [{histogram: x}]", "right"},
		{"mean(x < -1)", "x: {from: -1, to: 9}\nplot: [{points: [x, 0]}]", "left"},
		{"mean(x > 1)", "plot: [{histogram: x, bins: {from: -9, to: 1}}]", "right"},
		{"mean(x > 1)", "x: [-9, 1]\nplot: [{histogram: x, bins: {from: -4.4, to: 4, by: 0.8}}]", "right"},
		{"mean(x > 1)", "plot: [{histogram: x, bins: {from: -9, to: 1, by: 0.3}}]", "right"},
		{"1", "time: {steps: 10000}\ny: [-9, 9]\nplot: [{heatmap: x + 50*(t == 0.5002)}]", "top"},
		{"mean(x > 1)", "y: [-9, 1]\nplot: [{points: [0, x]}]", "top"},
		{"mean(n > 4)", "x: [-0.5, 4.5]\nplot: [{bars: n}]", "right"},
		{"at(0.01, mean(x + 9*t < 0.5))", "y: [0.5, 99]\nplot: [{heatmap: x + 9*t}]", "bottom"},
	} {
		built := sceneOf(t, model+c.share+"\n"+c.plot)
		if off := built.Layouts[0].Off; len(off) != 1 || off[0].Side != c.side || math.Abs(off[0].Share-built.Values.Frames[0][0]) > 1e-6 {
			t.Errorf("%q: got %+v, want %v at the %s", c.plot, off, built.Values.Frames[0][0], c.side)
		}
	}
}

func TestTheMassOfASolvedDensityOffItsChartIsShown(t *testing.T) {
	const model = "start: {x: 0}\nstep: {dx: dW}\n"
	for plot, edge := range map[string]float64{"x: [-9, 2]\nplot: [{density: x}]": 2, "y: [-7, 1]\nplot: [{heatmap: density}]": 1} {
		want := distuv.UnitNormal.Survival(edge)
		// The last row of a heat map hangs over the edge by half its height of 0.1.
		if off := sceneOf(t, model+plot).Layouts[0].Off; len(off) != 1 || off[0].Share > 1.01*want || off[0].Share < 0.99*distuv.UnitNormal.Survival(edge+0.05) {
			t.Errorf("%q: got %+v, want %v", plot, off, want)
		}
	}
	if off := sceneOf(t, model+"plot: [{density: x}]").Layouts[0].Off; off != nil {
		t.Errorf("a density that is all on its chart has %+v", off)
	}
}
