package sims

import (
	"fmt"
	"strings"

	"simbook/figures/scene"
	"simbook/figures/spec"
	"simbook/gen/dom"
)

// Value renders a {{value}}. If live, its figure is on the same page and it follows the controls there.
// word renders one of the Words of the use's Figure, for a choice; without it the choice's name is printed.
func (r *Results) Value(use *Use, live bool, word func(index int) dom.Nodes) *dom.Element {
	computed := r.of(use.Figure)
	if computed == nil || !use.valid {
		return span("fault", dom.Text("{{"+use.text+"}}"))
	}
	controls := use.Figure.sim().Controls
	position := use.pinned
	if position == nil {
		position = scene.DefaultPosition(controls)
	}
	var v scene.Variable
	var shown dom.Node
	if use.value < 0 && controls[use.control].Kind == spec.Choice { // which the browser copies from the control
		option := controls[use.control].Options[position[use.control]]
		if v.By, shown = []int{use.control}, dom.Text(option.Text); word != nil {
			shown = use.Figure.label(option.Label, option.Text, word)
		}
	} else {
		if use.value >= 0 {
			v = computed.Values.Print(controls, use.value, use.swept, use.format)
		} else {
			v = scene.PrintControl(controls, use.control, use.format)
		}
		shown = dom.Text(v.At(controls, position))
	}
	if !live || use.pinned != nil {
		v = scene.Variable{}
	}
	return valueSpan(v, shown, use.Figure.ID())
}

// valueSpan carries the text for every frame, for templates/scripts/figure/values.ts to pick from.
func valueSpan(v scene.Variable, shown dom.Node, of string) *dom.Element {
	if len(v.By) == 0 {
		return span("sim-value", shown)
	}
	by := strings.Trim(fmt.Sprint(v.By), "[]")
	return dom.New("span", "class", "sim-value", "data-by", by, "data-of", of, "data-texts", strings.Join(v.Texts, "|")).Add(shown)
}

// variable places something that follows the figure's own controls.
func (w *figureWriter) variable(v scene.Variable) dom.Node {
	return valueSpan(v, dom.Text(v.At(w.sim().Controls, scene.DefaultPosition(w.sim().Controls))), "")
}
