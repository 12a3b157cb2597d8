package sims

import (
	"fmt"
	"strings"

	"simbook/figures/scene"
)

// legend lists the labelled layers, and a colour scale whether it has a label or not.
func (w *figureWriter) legend(panel *scene.Panel, s scene.Layout) {
	var entries strings.Builder
	for i, entry := range s.Legend {
		label, absent := w.label(panel.Layers[i].Label, "", w.Word), ""
		if label == "" && entry.Scale == nil {
			continue
		}
		if entry.Absent {
			absent = ` class="sim-absent"`
		}
		if label != "" {
			label = `<span class="sim-name">` + label + `</span>`
		}
		content := keySVG(entry.Key) + " " + label
		if scale := entry.Scale; scale != nil {
			content = fmt.Sprintf(`%s <span class="sim-scale">%s %s %s</span>`, label, scale.Low, keySVG(scale.Ramp), scale.High)
		}
		fmt.Fprintf(&entries, `<li data-series="%d"%s>%s</li> `, entry.Series, absent, content)
	}
	if entries.Len() > 0 {
		w.printf(`<ul class="sim-legend">%s</ul>`, entries.String())
	}
}

func keySVG(key scene.Key) string {
	var svg strings.Builder
	fmt.Fprintf(&svg, `<svg class="sim-key" width="%d" height="%d" aria-hidden="true">`, key.Width, scene.KeyHeight)
	for _, mark := range key.Marks {
		if mark.Radius > 0 {
			fmt.Fprintf(&svg, `<circle cx="%d" cy="%d" r="%g"`, key.Width/2, scene.KeyHeight/2, mark.Radius)
		} else {
			fmt.Fprintf(&svg, `<path d="%s"`, mark.Path)
		}
		if mark.Fill != "" {
			fmt.Fprintf(&svg, ` fill="%s"`, mark.Fill)
		}
		if mark.Fill != "" && mark.FillOpacity < 1 {
			fmt.Fprintf(&svg, ` fill-opacity="%g"`, mark.FillOpacity)
		}
		if mark.Stroke != "" {
			fmt.Fprintf(&svg, ` stroke="%s" stroke-width="%g" stroke-opacity="%g" stroke-linecap="round"`, mark.Stroke, mark.LineWidth, mark.StrokeOpacity)
		}
		if mark.LineDash != nil {
			fmt.Fprintf(&svg, ` stroke-dasharray="%s"`, strings.Trim(fmt.Sprint(mark.LineDash), "[]"))
		}
		svg.WriteString("/>")
	}
	return svg.String() + "</svg>"
}
