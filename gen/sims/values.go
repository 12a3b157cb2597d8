package sims

import (
	"fmt"
	"html"
	"strings"

	"simbook/figures/scene"
	"simbook/figures/spec"
)

// Value returns the HTML of a {{value}}. If live, its figure is on the same page and it follows the controls there.
// word renders one of the Words of the use's Figure, for a choice; without it the choice's name is printed.
func (r *Results) Value(use *Use, live bool, word func(index int) string) string {
	computed := r.of(use.Figure)
	if computed == nil || !use.valid {
		return `<span class="fault">{{` + html.EscapeString(use.text) + `}}</span>`
	}
	controls := use.Figure.sim().Controls
	position := use.pinned
	if position == nil {
		position = scene.DefaultPosition(controls)
	}
	var v scene.Variable
	var shown string
	if use.value < 0 && controls[use.control].Kind == spec.Choice { // which the browser copies from the control
		option := controls[use.control].Options[position[use.control]]
		if v.By, shown = []int{use.control}, html.EscapeString(option.Text); word != nil {
			shown = use.Figure.label(option.Label, option.Text, word)
		}
	} else {
		if use.value >= 0 {
			v = computed.Values.Print(controls, use.value, use.swept, use.format)
		} else {
			v = scene.PrintControl(controls, use.control, use.format)
		}
		shown = v.At(controls, position)
	}
	if !live || use.pinned != nil {
		v = scene.Variable{}
	}
	return valueSpan(v, shown, fmt.Sprintf(` data-of="%s"`, html.EscapeString(use.Figure.ID())))
}

// valueSpan carries the text for every frame, for templates/scripts/figure/values.ts to pick from.
func valueSpan(v scene.Variable, shown, attributes string) string {
	if len(v.By) == 0 {
		return `<span class="sim-value">` + shown + `</span>`
	}
	if v.Texts != nil {
		attributes += ` data-texts="` + strings.Join(v.Texts, "|") + `"`
	}
	return fmt.Sprintf(`<span class="sim-value" data-by="%s"%s>%s</span>`, strings.Trim(fmt.Sprint(v.By), "[]"), attributes, shown)
}

// variable places something that follows the figure's own controls.
func (w *figureWriter) variable(v scene.Variable) string {
	return valueSpan(v, v.At(w.sim().Controls, scene.DefaultPosition(w.sim().Controls)), "")
}
