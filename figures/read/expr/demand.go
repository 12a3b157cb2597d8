package expr

import (
	"slices"

	"simbook/figures/numeric/column"
)

// Demand gives, for each part of the arithmetic at the top of the roots, the condition under which its
// value matters. Programs compute every part, but a fault in one that does not matter is no fault:
// `if` needs only the branch taken, and `and` and `or` their right side only if the left leaves them open.
func (g *Graph) Demand(roots ...*Node) map[*Node]*Node {
	demand := map[*Node]*Node{}
	need := func(n, condition *Node) {
		if known := demand[n]; known == nil || condition.Is(1) {
			demand[n] = condition
		} else if known != condition {
			demand[n] = g.Op(column.Or, known, condition)
		}
	}
	for _, root := range roots {
		need(root, g.Const(1))
	}
	for _, n := range slices.Backward(Parts(roots...)) {
		if !n.isArithmetic() {
			continue
		}
		for i, arg := range n.Args {
			switch {
			case n.Kind != Op || i == 0:
				need(arg, demand[n])
			case n.Op == column.And || n.Op == column.Select && i == 1:
				need(arg, g.Op(column.And, demand[n], n.Args[0]))
			case n.Op == column.Or || n.Op == column.Select:
				need(arg, g.Op(column.And, demand[n], g.Op(column.Not, n.Args[0])))
			default:
				need(arg, demand[n])
			}
		}
	}
	return demand
}
