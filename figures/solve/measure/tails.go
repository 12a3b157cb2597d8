package measure

import (
	"math"

	"simbook/figures/numeric/column"
	"simbook/figures/read/expr"
)

// MassOutside gives the shares of the solved density that lie below low and above high at a step, to within an absolute error.
func (c *Case) MassOutside(low, high, within float64, step int) (shares [2]float64, worst error) {
	g := c.Graph()
	x := g.New(expr.State, uint64(c.study.spec.Kolmogorov.State))
	for side, outside := range [2]*expr.Node{g.Op(column.Less, x, g.Const(low)), g.Op(column.Greater, x, g.Const(high))} {
		share, err := c.leaf(g.New(expr.Integral, math.Float64bits(within), outside), At(step))
		if worst = Worse(worst, err); err == nil {
			shares[side] = share[0]
		}
	}
	return shares, worst
}
