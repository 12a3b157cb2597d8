package sims

import (
	"encoding/json"
	"fmt"
	"html"
	"strings"

	"simbook/figures/scene"
	"simbook/figures/spec"
)

// Setting is what a page supplies for one of its figures.
type Setting struct {
	Name    string                 // "Figure 5.1", as plain text
	Word    func(index int) string // renders one of the figure's Words
	Strings map[string]string      // the interface words
}

// HTML returns a figure whole, with its still pictures. Its controls are disabled until a script takes them over.
func (r *Results) HTML(f *Figure, setting Setting) string {
	w := &figureWriter{Figure: f, Setting: setting, result: r.of(f)}
	w.WriteString(`<figure class="sim"`)
	if id := html.EscapeString(f.ID()); id != "" {
		w.printf(` id="fig-%s" data-sim="%s"`, id, id)
	}
	if w.result == nil {
		w.printf(`><pre class="fault" translate="no"><code>%s</code></pre>`, html.EscapeString(f.own.text))
	} else {
		w.printf(` data-src="%s">`, w.result.Path)
		w.panels()
		w.dashboard()
		w.tools()
	}
	w.printf(`<figcaption><span class="caption-name">%s</span>`, html.EscapeString(setting.Name))
	if f.caption >= 0 {
		w.WriteString(" " + setting.Word(f.caption))
	}
	w.WriteString("</figcaption></figure>\n")
	return w.String()
}

type figureWriter struct {
	strings.Builder
	*Figure
	Setting
	result *result
}

func (w *figureWriter) printf(format string, args ...any) { fmt.Fprintf(w, format, args...) }

func (w *figureWriter) say(key string) string { return html.EscapeString(w.Strings[key]) }

// label renders an author's label in the page's language, or else a name from the model.
func (f *Figure) label(text spec.Text, name string, word func(int) string) string {
	index, known := f.labels[text.Text]
	switch {
	case known && index >= 0:
		return word(index)
	case name == "":
		return ""
	case len([]rune(strings.TrimRight(name, "0123456789"))) == 1:
		return `<var translate="no">` + html.EscapeString(name) + `</var>`
	}
	return `<span translate="no">` + html.EscapeString(name) + `</span>`
}

// dashboard holds the controls and the readouts.
func (w *figureWriter) dashboard() {
	controls := w.sim().Controls
	var readouts strings.Builder
	for i, readout := range w.sim().Values {
		if readout.Show {
			v := w.result.Values.Print(controls, i, -1, scene.Format{Digits: readout.Digits})
			fmt.Fprintf(&readouts, `<div><dt>%s</dt> <dd style="min-width:%dch">%s</dd></div> `,
				w.label(readout.Label, readout.Name, w.Word), v.Width(), w.variable(v))
		}
	}
	if len(controls) == 0 && readouts.Len() == 0 {
		return
	}
	w.WriteString(`<div class="sim-dashboard">`)
	if len(controls) > 0 {
		// The form keeps its radio buttons apart from those of other figures.
		w.WriteString(`<form class="sim-controls" autocomplete="off">`)
		for i := range controls {
			w.control(i)
		}
		w.WriteString(`</form>`)
	}
	if readouts.Len() > 0 {
		w.printf(`<dl class="sim-readouts">%s</dl>`, readouts.String())
	}
	w.WriteString(`</div>`)
}

// mostStops is the number of values up to which a slider marks each one.
const mostStops = 9

func (w *figureWriter) control(index int) {
	controls := w.sim().Controls
	control := controls[index]
	name, label := html.EscapeString(control.Name), w.label(control.Label, control.Name, w.Word)
	values := optionTexts(control)
	for i, option := range control.Options {
		if control.Kind == spec.Slider {
			values[i] = fmt.Sprintf("%.12g", option.Number)
		}
	}
	valuesJSON, _ := json.Marshal(values)
	w.printf(`<div class="sim-control" data-name="%s" data-values="%s" data-default="%d">`, name, html.EscapeString(string(valuesJSON)), control.Default)
	checked := map[bool]string{true: " checked"}
	switch control.Kind {
	case spec.Slider:
		v, stops := scene.PrintControl(controls, index, scene.Format{}), ""
		if count := len(control.Options); count > 1 && count <= mostStops {
			stops = fmt.Sprintf(` style="--stops:%d"`, count)
		}
		w.printf(`<label><span class="sim-label">%s</span> <input type="range" name="%s" min="0" max="%d" value="%d"%s disabled></label>`,
			label, name, len(control.Options)-1, control.Default, stops)
		w.printf(`<span class="sim-setting" style="min-width:%dch">%s</span>`, v.Width(), w.variable(v))
		if control.Play && len(control.Options) > 1 {
			w.printf(`<button type="button" class="sim-play" disabled><span data-word="play">%s</span><span data-word="pause" hidden>%s</span></button>`,
				w.say("play"), w.say("pause"))
		}
	case spec.Choice:
		w.printf(`<fieldset><legend class="sim-label">%s</legend> <div class="sim-choices">`, label)
		for i, option := range control.Options {
			w.printf(`<label><input type="radio" name="%s" value="%s"%s disabled><span>%s</span></label> `,
				name, html.EscapeString(option.Text), checked[i == control.Default], w.label(option.Label, option.Text, w.Word))
		}
		w.WriteString(`</div></fieldset>`)
	case spec.Checkbox:
		w.printf(`<label><span class="sim-label">%s</span> <input type="checkbox" name="%s"%s disabled></label>`,
			label, name, checked[control.Options[control.Default].Number != 0])
	}
	w.WriteString(`</div> `)
}

// tools come before the caption, which must be a figure's last child, but are shown after it.
func (w *figureWriter) tools() {
	button := func(class, key string) {
		w.printf(`<button type="button" class="%s" disabled>%s</button> `, class, w.say(key))
	}
	w.printf(`<div class="sim-tools"><span class="sim-seed">%s <span translate="no">%s</span></span> `, w.say("seed"), w.seed())
	if len(w.sim().Controls) > 0 {
		button("sim-reset", "reset")
	}
	button("sim-csv", "download-csv")
	if len(w.sim().Panels) > 0 {
		button("sim-svg", "download-svg")
	}
	w.printf(`<details class="sim-source"><summary>%s</summary><pre tabindex="0" translate="no"><code>%s</code></pre></details></div>`,
		w.say("figure-source"), html.EscapeString(withoutTrailingSpace(w.shown.text)))
}

// seed is the expression as written, or the control's value if that is all it is.
func (w *figureWriter) seed() string {
	controls := w.sim().Controls
	for i, control := range controls {
		if control.Name == w.sim().Seed && control.Kind == spec.Slider {
			return w.variable(scene.PrintControl(controls, i, scene.Format{}))
		}
	}
	return html.EscapeString(w.sim().Seed)
}

func withoutTrailingSpace(text string) string {
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t")
	}
	return strings.TrimRight(strings.Join(lines, "\n"), "\n")
}
