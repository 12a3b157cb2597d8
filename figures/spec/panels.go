package spec

import (
	"cmp"
	"slices"

	"simbook/figures/expr"
	"simbook/figures/plot"
	"simbook/internal/yamltree"
)

// declareVariables defines the new names that layers are `over`, so that `let` may use them too.
// A curve in a sim that has no x may be written in x.
func (r *reader) declareVariables(root *yamltree.Node) {
	lists := []*yamltree.Node{root.Get("plot")}
	for _, panel := range r.items(root.Get("panels")) {
		lists = append(lists, panel.Get("plot"), panel)
	}
	for _, list := range lists {
		for _, layer := range r.items(list) {
			name := &yamltree.Node{Text: "x"}
			if over := layer.Get("over"); over != nil {
				name, _ = splitOver(over)
			} else if layer.Get("curve") == nil {
				continue
			}
			if !r.scope.Defines(name.Text) {
				r.scope.DefineLeaf(name.Text, name.Offset, "the variable of a curve", r.scope.New(expr.Free, uint64(len(r.variables))), nil)
				r.variables = append(r.variables, name.Text)
			}
		}
	}
}

// splitOver takes `x` or `{x: values}` apart.
func splitOver(over *yamltree.Node) (name, values *yamltree.Node) {
	if len(over.Pairs) == 1 {
		return over.Pairs[0].Key, over.Pairs[0].Value
	}
	return over, nil
}

func (r *reader) readPanels(top fields) {
	if top["panels"] == nil {
		if top["plot"] != nil {
			r.readPanel(top, nil)
		}
		return
	}
	for _, key := range []string{"plot", "title"} {
		if n := top[key]; n != nil {
			r.problems.Add(n.Offset, "move it into one of the panels", "a sim with `panels` has no `%s` of its own", key)
		}
	}
	for _, item := range r.items(top["panels"]) {
		given := fields{"plot": item} // a bare list of layers
		if item.Kind != yamltree.List {
			given = r.fields(item, "a panel", "plot", "title", "x", "y", "y2")
		}
		if given["plot"] == nil && len(given) == len(item.Pairs) {
			r.problems.Add(item.Offset, "list its layers under `plot`", "this panel is empty")
		}
		r.readPanel(given, top)
	}
}

func (r *reader) readPanel(given, shared fields) {
	look, panel := plot.Panel{Title: r.label(given["title"])}, Panel{}
	look.X, panel.X = r.readAxis(cmp.Or(given["x"], shared["x"]))
	look.Y, panel.Y = r.readAxis(cmp.Or(given["y"], shared["y"]))
	look.Y2, panel.Y2 = r.readAxis(cmp.Or(given["y2"], shared["y2"]))
	var drafts []*draft
	for _, item := range r.items(given["plot"]) {
		if d := r.readLayer(item); d != nil {
			drafts = append(drafts, d)
		}
	}
	for _, d := range drafts {
		r.settle(d, drafts)
	}
	r.forbidHistogramOverTime(drafts)
	for _, d := range drafts {
		d.look.Solved = len(d.Ys) == 1 && !d.X.Given() && d.Ys[0].Kind == expr.Density && d.Ys[0].Args[0].Kind == expr.Along && d.look.Kind != plot.Points && d.look.Kind != plot.Bars
		d.look.Distribution = d.look.Solved || slices.Contains([]Shape{Histogram, Shares, Heat, Scatter}, d.Shape)
		d.Gridless = d.Shape == OverVariable && len(r.Model.States) == 0 &&
			!slices.ContainsFunc(d.Formulas(), func(f expr.Formula) bool { return f.Uses(expr.OnPath | expr.OnRun) })
		r.NamesTimes = r.NamesTimes || d.At.Given() || d.Window.From.Given() || d.Window.To.Given()
		look.Layers, panel.Layers = append(look.Layers, d.look), append(panel.Layers, d.Layer)
		x, y := r.axisNames(d)
		look.X.Name, look.Y.Name = cmp.Or(look.X.Name, x), cmp.Or(look.Y.Name, y)
		r.markTimeSliders(d.At, d.Window.To)
	}
	r.Panels, r.Charts = append(r.Panels, look), append(r.Charts, panel)
}

// forbidHistogramOverTime refuses a histogram among paths, which would be drawn along their time axis.
func (r *reader) forbidHistogramOverTime(drafts []*draft) {
	always := func(kind plot.Kind) int {
		return slices.IndexFunc(drafts, func(d *draft) bool { return d.look.Kind == kind && !d.look.Y2 && !d.When.Given() })
	}
	if i := always(plot.Histogram); i >= 0 && always(plot.Paths) >= 0 {
		r.problems.Add(drafts[i].Offset, "give each its own entry under `panels`; a histogram of times may use `axis: y2`",
			"this histogram would share its axes with paths, which run over time")
	}
}

func (r *reader) readAxis(n *yamltree.Node) (plot.Axis, Span) {
	switch {
	case n == nil:
		return plot.Axis{}, Span{}
	case n.Kind == yamltree.Scalar:
		return plot.Axis{Label: r.label(n)}, Span{}
	case n.Kind == yamltree.List:
		return plot.Axis{}, r.span(n)
	}
	given := r.fields(n, "an axis", "label", "log", "range", "from", "to", "min", "max", "follow")
	span := Span{r.number(cmp.Or(given["from"], given["min"]), "range"), r.number(cmp.Or(given["to"], given["max"]), "range")}
	if whole := given["range"]; whole != nil {
		if span.From.Given() || span.To.Given() {
			r.problems.Add(whole.Offset, "keep either `range` or its single ends", "this axis has two ranges")
		}
		span = r.span(whole)
	}
	return plot.Axis{Label: r.label(given["label"]), Log: r.boolean(given["log"], false), Follow: r.boolean(given["follow"], false)}, span
}

// axisNames says what a layer puts along each axis, where one name covers it.
func (r *reader) axisNames(d *draft) (x, y string) {
	varying := func(f expr.Formula) string { // a row of dots at the height 0 does not make that the axis's name
		if f.Uses(^expr.OnSetting) || d.Shape == OverSweep && f.Uses(expr.OnSetting) {
			return f.Text
		}
		return ""
	}
	switch {
	case d.X.Given():
		return varying(d.X), varying(d.Ys[0])
	case d.Shape == Heat:
		return "t", d.Ys[0].Text
	case d.Shape == Field:
		return "t", d.Over.Name
	case d.Shape == Traces || d.Shape == OverTime:
		return "t", ""
	case d.Shape == OverSweep:
		return r.Sweep.Name, ""
	case d.Shape == Histogram || d.Shape == Shares:
		return d.Ys[0].Text, ""
	}
	return d.Over.Name, ""
}

// markTimeSliders gives a play button to the sliders that pick the time shown.
func (r *reader) markTimeSliders(times ...expr.Formula) {
	for i, control := range r.Controls {
		setting := r.scope.New(expr.Setting, uint64(i))
		picks := slices.ContainsFunc(times, func(f expr.Formula) bool { return f.Given() && f.Contains(setting) })
		if picks && control.Kind == plot.Slider && !slices.Contains(r.playGiven, control.Name) {
			r.Controls[i].Play = true
		}
	}
}
