package spec

import (
	"strconv"

	"simbook/figures/expr"
	"simbook/internal/yamltree"
)

func (r *reader) source(n *yamltree.Node) expr.Source {
	return expr.Source{Text: r.scalar(n), OffsetOf: n.OffsetOf}
}

// formula resolves an expression that is measured or drawn.
func (r *reader) formula(n *yamltree.Node, place string) expr.Formula {
	f := r.resolve(n, place)
	if f.Given() {
		f.Node, r.afterStart = r.scope.Guarded(f.Node), append(r.afterStart, f.Node)
	}
	return f
}

// resolve reads an expression that is a number. Its random draws are identified by place, and by
// how many expressions have had that place before.
func (r *reader) resolve(n *yamltree.Node, place string) expr.Formula {
	if n == nil {
		return expr.Formula{}
	}
	r.places[place]++
	f := r.scope.Resolve(r.source(n), place+" "+strconv.Itoa(r.places[place]))
	if f.Words != nil {
		r.problems.Add(f.Offset, "compare it, as in `if(name == \""+f.Words[0]+"\", a, b)`", "`%s` is a word, where a number is needed", f.Text)
	}
	return f
}

// forbid reports the part of f that depends on any of the given things.
func (r *reader) forbid(f expr.Formula, uses expr.Uses, fix, complaint string) {
	if f.Given() && f.Uses(uses) && !f.Uses(expr.Broken) {
		offset, part := f.Blame(uses)
		r.problems.Add(offset, fix, "`%s` %s", part, complaint)
	}
}

func (r *reader) forbidVariables(f expr.Formula) {
	r.forbid(f, expr.OnFree, "give the variable a value, or use it only in a layer that is `over` it", "has a meaning only along a curve")
}

func (r *reader) requireReduction(f expr.Formula, otherwise string) {
	if !f.Given() || r.onePath {
		return
	}
	part := f.Text
	if f.Uses(expr.OnRun) || len(part) > 40 {
		part = "..."
	}
	r.forbid(f, expr.OnPath, "reduce it across the paths, as in `mean("+part+")`"+otherwise, "differs from path to path, so a reduction is missing")
}

// number resolves an expression that must be one number for all paths.
func (r *reader) number(n *yamltree.Node, place string) expr.Formula {
	f := r.formula(n, place)
	r.forbidVariables(f)
	r.requireReduction(f, "")
	r.checkSlope(f)
	return f
}

func (r *reader) checkSlope(f expr.Formula) {
	if r.Swept < 0 {
		r.forbid(f, expr.OnSlope, "add a `sweep`", "needs a sweep, and this sim has none")
	}
}

// fixed resolves an expression that must be known before the simulation starts.
func (r *reader) fixed(n *yamltree.Node, what string) expr.Formula {
	f := r.formula(n, what)
	r.requireFixed(f, what)
	return f
}

func (r *reader) requireFixed(f expr.Formula, what string) {
	r.forbid(f, ^expr.OnSetting, "use numbers, controls, the swept name and `let` names made of them", "cannot stand in "+what+", which is fixed before the run")
}

// pair reads a list of two, or `{x, y}`.
func (r *reader) pair(n *yamltree.Node, form string) (first, second *yamltree.Node) {
	if n == nil {
		return nil, nil
	}
	if x, y := n.Get("x"), n.Get("y"); x != nil && y != nil && len(n.Pairs) == 2 {
		return x, y
	}
	if len(n.Items) != 2 {
		r.problems.Add(n.Offset, "write `"+form+"`", "two expressions are needed here")
		return nil, nil
	}
	return n.Items[0], n.Items[1]
}

// span reads `[low, high]`.
func (r *reader) span(n *yamltree.Node) Span {
	from, to := r.pair(n, "[low, high]")
	return Span{r.number(from, "range"), r.number(to, "range")}
}

// sequence reads a list of numbers or `{from, to, by}`.
func (r *reader) sequence(n *yamltree.Node, what string) Sequence {
	var s Sequence
	if n.Kind == yamltree.List {
		for _, item := range n.Items {
			s.List = append(s.List, r.number(item, what))
		}
		return s
	}
	given := r.fields(n, what, "from", "to", "by")
	if given["from"] == nil || given["to"] == nil {
		r.problems.Add(n.Offset, "write `{from: 0, to: 1}`", "%s needs both `from` and `to`", what)
	}
	return Sequence{Span: Span{r.number(given["from"], what), r.number(given["to"], what)}, By: r.number(given["by"], what)}
}
