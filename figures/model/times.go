package model

import (
	"math"

	"simbook/figures/clock"
	"simbook/figures/column"
	"simbook/figures/expr"
)

// Binder returns a rewriter that gives expressions their settings, and makes their comparisons with the time come out
// as in exact arithmetic. The third of seven steps to 0.7 is 0.29999999999999993, and must still count as 0.3.
func Binder(g *expr.Graph, settings []float64, grid clock.Grid) *expr.Rewriter {
	plain, mended := g.Binder(settings), map[*expr.Node]bool{}
	var mender *expr.Rewriter
	mender = g.Rewriter(func(n *expr.Node) *expr.Node {
		if mended[n] || n.Kind == expr.Slope {
			return n
		}
		if n.Kind != expr.Op || !n.Op.IsComparison() || !n.Uses(expr.OnTime) {
			return nil
		}
		result := compare(g, n.Op, mender.Rewrite(n.Args[0]), mender.Rewrite(n.Args[1]), grid.Slack())
		for _, part := range expr.Parts(result) {
			mended[part] = true
		}
		return result
	})
	return g.Rewriter(func(n *expr.Node) *expr.Node { return mender.Rewrite(plain.Rewrite(n)) })
}

var mirrored = map[column.Op]column.Op{
	column.Less: column.Greater, column.LessEqual: column.GreaterEqual, column.Greater: column.Less, column.GreaterEqual: column.LessEqual,
	column.Equal: column.Equal, column.NotEqual: column.NotEqual,
}

// compare builds `a op b`, with times that differ by less than slack taken as equal.
func compare(g *expr.Graph, op column.Op, a, b *expr.Node, slack float64) *expr.Node {
	if rateOf(a) == 0 && rateOf(b) != 0 {
		op, a, b = mirrored[op], b, a
	}
	if slack *= math.Abs(rateOf(a)); slack == 0 {
		return g.Op(op, a, b)
	}
	if dividend, divisor, ok := asRemainder(a); ok { // mod(0.3, 0.1) is 0, and not just short of 0.1
		periods := g.Op(column.Floor, g.Op(column.Div, g.Sum(dividend, g.Product(g.Op(column.Sign, divisor), g.Const(slack))), divisor))
		a = g.Op(column.Sub, dividend, g.Op(column.Mul, divisor, periods))
	}
	low, high := g.Op(column.Sub, a, g.Const(slack)), g.Op(column.Add, a, g.Const(slack))
	switch op {
	case column.Less, column.GreaterEqual:
		return g.Op(op, high, b)
	case column.Greater, column.LessEqual:
		return g.Op(op, low, b)
	}
	equal := g.Op(column.And, g.Op(column.LessEqual, low, b), g.Op(column.GreaterEqual, high, b))
	if op == column.NotEqual {
		return g.Op(column.Not, equal)
	}
	return equal
}

// rateOf is the slope in t of an expression that is affine in t, or is the remainder of one. Otherwise it is 0.
func rateOf(n *expr.Node) float64 {
	if dividend, _, ok := asRemainder(n); ok {
		n = dividend
	}
	slope, _, _ := affine(n)
	return slope
}

// asRemainder recognises mod(a, b), which is a - b*floor(a/b).
func asRemainder(n *expr.Node) (a, b *expr.Node, ok bool) {
	is := func(n *expr.Node, op column.Op) bool { return n.Kind == expr.Op && n.Op == op }
	if !is(n, column.Sub) || !is(n.Args[1], column.Mul) || !is(n.Args[1].Args[1], column.Floor) {
		return nil, nil, false
	}
	a, b, quotient := n.Args[0], n.Args[1].Args[0], n.Args[1].Args[1].Args[0]
	return a, b, is(quotient, column.Div) && quotient.Args[0] == a && quotient.Args[1] == b
}

// affine writes a bound expression as slope*t + intercept, taking dt as 0.
func affine(n *expr.Node) (slope, intercept float64, ok bool) {
	if n.Uses(^(expr.OnTime | expr.OnDt)) {
		return 0, 0, false
	}
	type line struct{ slope, intercept float64 }
	lines := map[*expr.Node]line{}
	for _, part := range expr.Parts(n) {
		var a, b line
		if len(part.Args) > 0 {
			a, b = lines[part.Args[0]], lines[part.Args[len(part.Args)-1]]
		}
		switch {
		case part.Kind == expr.Time:
			lines[part] = line{slope: 1}
		case part.Kind != expr.Op:
			lines[part] = line{intercept: part.Number}
		case part.Op == column.Neg || part.Op == column.Add || part.Op == column.Sub:
			lines[part] = line{part.Op.Apply(a.slope, b.slope, 0), part.Op.Apply(a.intercept, b.intercept, 0)}
		case part.Op == column.Mul && (a.slope == 0 || b.slope == 0):
			lines[part] = line{float64(a.slope*b.intercept) + float64(b.slope*a.intercept), a.intercept * b.intercept}
		case part.Op == column.Div && b.slope == 0 && b.intercept != 0:
			lines[part] = line{a.slope / b.intercept, a.intercept / b.intercept}
		default:
			return 0, 0, false
		}
	}
	return lines[n].slope, lines[n].intercept, true
}

// Event returns the time at which a bound equation such as `t == 0.3` holds, if n is one.
func Event(n *expr.Node) (time float64, ok bool) {
	if n.Kind != expr.Op || n.Op != column.Equal && n.Op != column.NotEqual {
		return 0, false
	}
	leftSlope, left, leftOK := affine(n.Args[0])
	rightSlope, right, rightOK := affine(n.Args[1])
	return (right-left)/(leftSlope-rightSlope) + 0, leftOK && rightOK && leftSlope != rightSlope
}
