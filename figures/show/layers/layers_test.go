package layers_test

import (
	"math"
	"testing"

	"simbook/figures"
)

func TestANewLayerIsOneFile(t *testing.T) {
	sim, problems := figures.Parse("paths: 50\nx: [-9, 0]\nvalues: {right: mean(W > 0)}\nplot: [{rug: W, label: Ends}]")
	if problems != nil {
		t.Fatal(problems)
	}
	frames, problems, err := sim.Run(t.Context(), figures.Options{})
	if problems != nil || err != nil {
		t.Fatal(problems, err)
	}
	built, err := sim.Scene(frames)
	if err != nil {
		t.Fatal(err)
	}
	layout := built.Layouts[0]
	if dots := frames[0].Panels[0].Layers[0].Series[0]; len(dots.X) != 50 || layout.Legend[0].Absent || math.Abs(layout.Off[0].Share-frames[0].Values[0]) > 1e-9 {
		t.Errorf("got %+v and %+v", dots, layout)
	}
}
