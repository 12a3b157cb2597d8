// Package chart turns a figure's frames into what is drawn: axes, ticks, ECharts options and packed data.
// templates/scripts/figure/data.ts reads the result. Like the numbers, it is the same on every machine,
// so a product that meets a sum is wrapped in float64(), which forbids fusing the two.
package chart

import (
	"encoding/json"
	"slices"

	"simbook/figures/plot"
)

// Chart is every frame of a figure. What frames have in common is stored once.
type Chart struct {
	Columns []Column
	Views   []View
	Frames  [][]Picture // by frame, then panel
	Values  []Value
	Looks   [][]Look // by panel, then layer
}

// View is a panel's axes and styles. Frames share a view for as long as the axes hold still.
type View struct {
	Option   json.RawMessage // for ECharts, with no data
	X, Y, Y2 []Tick
}

// Picture is one panel in one frame.
type Picture struct {
	View   int            `json:"view"`
	Series [][]int        `json:"series"`          // for each series of the option, its curves as columns x, y, x, y...
	Cells  map[int][3]int `json:"cells,omitempty"` // for a heat map's series, the columns of its grid
	Off    []Off          `json:"off,omitempty"`
}

// Value names the column that holds one of the figure's values, frame by frame.
type Value struct {
	Name   string `json:"name"`
	Column int    `json:"column"`
}

// FrameIndex numbers a combination of the controls' positions. The last control changes fastest.
func FrameIndex(controls []plot.Control, position []int) int {
	index := 0
	for i, control := range controls {
		index = index*len(control.Options) + position[i]
	}
	return index
}

// DefaultPosition is where the controls start.
func DefaultPosition(controls []plot.Control) []int {
	position := make([]int, len(controls))
	for i, control := range controls {
		position[i] = control.Default
	}
	return position
}

// Build lays out all the frames of a figure. It reads none of the figure's words.
func Build(figure *plot.Figure, frames []plot.Frame) (*Chart, error) {
	chart := &Chart{Frames: make([][]Picture, len(frames)), Values: []Value{}}
	for f := range frames {
		chart.Frames[f] = make([]Picture, len(figure.Panels))
	}
	store := &columnStore{}
	for p := range figure.Panels {
		views := make([]plot.View, len(frames))
		for f, frame := range frames {
			views[f] = frame.Panels[p]
		}
		if err := chart.addPanel(figure, p, views, store); err != nil {
			return nil, err
		}
	}
	for v, readout := range figure.Values {
		values := make([]float64, len(frames))
		for f, frame := range frames {
			values[f] = frame.Values[v]
		}
		chart.Values = append(chart.Values, Value{readout.Name, store.add(plain(values, allDigits))})
	}
	chart.Columns = store.columns
	return chart, nil
}

func (c *Chart) addPanel(figure *plot.Figure, p int, views []plot.View, store *columnStore) error {
	panel := &figure.Panels[p]
	looks := chooseLooks(panel, views)
	c.Looks = append(c.Looks, looks)
	series := planSeries(panel, looks)
	drawer := drawer{store: store, heat: map[heatKey]heatColumns{}}
	viewOf := map[axes]int{}
	for f, axes := range fitAxes(panel, views, FrameIndex(figure.Controls, DefaultPosition(figure.Controls))) {
		if _, known := viewOf[axes]; !known {
			view, err := newView(panel, figure.Sweep, axes, series)
			if err != nil {
				return err
			}
			viewOf[axes] = len(c.Views)
			c.Views = append(c.Views, view)
		}
		c.Frames[f][p] = drawer.picture(viewOf[axes], series, views[f], axes)
	}
	return nil
}

// Only returns a chart of one panel in one frame, with just the columns that are drawn there.
func (c *Chart) Only(frame, panel int) *Chart {
	picture := c.Frames[frame][panel]
	store := &columnStore{}
	series := make([][]int, len(picture.Series))
	for s, columns := range picture.Series {
		series[s] = slices.Clone(columns)
		for i, column := range columns {
			series[s][i] = store.add(c.Columns[column])
		}
	}
	return &Chart{Columns: store.columns, Views: []View{c.Views[picture.View]}, Frames: [][]Picture{{{Series: series}}}}
}

// Shows reports whether a layer draws anything in a frame.
func (c *Chart) Shows(frame, panel, layer int) bool {
	return len(c.Frames[frame][panel].Series[c.Looks[panel][layer].Series]) > 0
}
