package spec

import (
	"math"

	"simbook/figures/numeric/column"
	"simbook/figures/read/expr"
)

// Resolution is an absolute error in a leaf that reads a solution, too small to show in the formula that holds it.
// A chance of 1e-15 is dear to get right, and need not be where it is only rounded, or checked to within 0.002.
func Resolution(leaf *expr.Node) float64 { return math.Float64frombits(leaf.Index) }

// markResolutions gives each such leaf in the values and the checks its resolution.
func (r *Reader) markResolutions() {
	type use struct {
		node       *expr.Node
		resolution float64
	}
	marked := map[use]*expr.Node{}
	var mark func(n *expr.Node, resolution float64) *expr.Node
	mark = func(n *expr.Node, resolution float64) *expr.Node {
		if n == nil || !n.Uses(expr.OnSolution) || n.Uses(expr.Broken) || len(marked) > 10_000 {
			return n
		}
		u := use{n, resolution}
		if marked[u] != nil {
			return marked[u]
		}
		args := make([]*expr.Node, len(n.Args))
		for i := range args {
			args[i] = mark(n.Args[i], resolutionOf(n, i, resolution))
		}
		switch marked[u] = n; n.Kind {
		case expr.Density, expr.Integral, expr.Backward:
			marked[u] = r.Scope.New(n.Kind, math.Float64bits(resolution), n.Args...)
		case expr.Named, expr.Value, expr.At:
			marked[u] = r.Scope.New(n.Kind, n.Index, args...)
		case expr.Op:
			marked[u] = r.Scope.Op(n.Op, args...)
		}
		return marked[u]
	}
	for i := range r.Measures {
		resolution := 0.0
		if !r.Values[i].Show {
			resolution = 1e-20
		}
		r.Measures[i].Node = mark(r.Measures[i].Node, resolution)
	}
	for i, check := range r.Checks {
		if node := mark(check.Node, 0); node != check.Node {
			r.Checks[i].Node, r.Checks[i].Strict = node, r.Scope.Strict(node)
		}
	}
}

// resolutionOf gives that of a node's i-th argument, from the node's own.
func resolutionOf(n *expr.Node, i int, own float64) float64 {
	const part = 1e-3 // of a unit of rounding, or of a bound
	if n.Kind == expr.Named || n.Kind == expr.Value || n.Kind == expr.At && i == 1 {
		return own
	}
	switch {
	case n.Kind != expr.Op:
	case n.Op == column.Add || n.Op == column.Sub || n.Op == column.Neg || n.Op == column.Abs:
		return own
	case n.Op == column.Mul && n.Args[1-i].Kind == expr.Const && n.Args[1-i].Number != 0:
		return own / math.Abs(n.Args[1-i].Number)
	case n.Op == column.Floor:
		return 10 * part
	case (n.Op == column.Less || n.Op == column.LessEqual) && i == 0:
		return part * constantTerm(n.Args[1])
	}
	return 0
}

// constantTerm is the positive number that a bound is, or that is added to it last.
func constantTerm(bound *expr.Node) float64 {
	if bound = bound.Plain(); bound.Applies(column.Add) {
		bound = bound.Args[1].Plain()
	}
	if bound.Kind == expr.Const && bound.Number > 0 {
		return bound.Number
	}
	return 0
}
