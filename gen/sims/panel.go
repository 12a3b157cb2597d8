package sims

import (
	"html"
	"strings"

	"simbook/figures/scene"
)

func (w *figureWriter) panels() {
	panels := w.sim().Panels
	if len(panels) == 0 {
		return
	}
	w.printf(`<div class="sim-panels" data-count="%d">`, len(panels))
	for i := range panels {
		w.panel(&panels[i], w.result.Layouts[i], w.result.Stills[i])
	}
	w.WriteString(`</div>`)
	if w.alt >= 0 {
		w.printf(`<p class="sim-alt">%s</p>`, w.Word(w.alt))
	}
}

// The size at which templates/scripts/figure/draw.ts draws.
const viewBox = "0 0 1200 720"

func (w *figureWriter) panel(panel *scene.Panel, s scene.Layout, paths string) {
	w.printf(`<div class="sim-panel" style="--left:%d;--right:%d"><div class="sim-head">`, s.Margins.Left, s.Margins.Right)
	if title := w.label(panel.Title, "", w.Word); title != "" {
		w.printf(`<div class="sim-title">%s</div> `, title)
	}
	// The legend takes the place of a second axis's title, if that is free.
	if panel.UsesY2() {
		w.legend(panel, s)
	}
	w.WriteString(`</div><div class="sim-y-titles">`)
	if title := w.label(panel.Y.Label, panel.Y.Name, w.Word); title != "" || panel.UsesY2() {
		w.printf(`<span class="sim-y-title">%s</span> `, title)
	}
	dotted := ""
	if s.Dotted {
		dotted = " sim-dotted"
	}
	var y2Keys []string
	for _, key := range s.Y2Keys {
		y2Keys = append(y2Keys, keySVG(key))
	}
	if panel.UsesY2() {
		w.printf(`<span class="sim-y-title">%s %s</span> `, strings.Join(y2Keys, " "), w.label(panel.Y2.Label, panel.Y2.Name, w.Word))
	} else {
		w.legend(panel, s)
	}
	w.printf(`</div><div class="sim-plot%s"><svg class="sim-picture" viewBox="%s" preserveAspectRatio="none" role="img" aria-label="%s">%s</svg>`,
		dotted, viewBox, html.EscapeString(w.Name), paths)
	w.printf(`<div class="sim-ticks" aria-hidden="true">%s</div><div class="sim-off">`, s.Ticks)
	for _, side := range scene.Sides {
		w.printf(`<span data-side="%s">`, side)
		for _, off := range s.Off {
			if off.Side == side {
				w.printf(`<span style="--series:%s">%s</span> `, off.Color, off.Text)
			}
		}
		w.WriteString(`</span>`)
	}
	w.WriteString(`</div></div><div class="sim-foot">`)
	if names := panel.Categories(); names != nil {
		w.WriteString(`<div class="sim-bar-names">`)
		for _, name := range names {
			w.printf(`<span>%s</span> `, w.label(name, name.Text, w.Word))
		}
		w.WriteString(`</div>`)
	}
	w.printf(`%s</div></div> `, w.label(panel.X.Label, panel.X.Name, w.Word))
}
