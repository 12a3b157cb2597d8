package spec

import (
	"simbook/figures/expr"
)

// ReadKolmogorov reads the settings that stand at the top level or on a layer.
func (r *Reader) ReadKolmogorov(given Fields) {
	k := &r.Kolmogorov
	once := func(key string, setting *expr.Formula, f expr.Formula) {
		if f.Given() && setting.Given() && setting.Text != f.Text {
			r.Problems.Add(f.Offset, "keep one, at the top level: it holds for the whole sim", "`%s` is defined twice", key)
		} else if f.Given() {
			*setting = f
		}
	}
	initial := r.Formula(given["initial"], "initial")
	r.Forbid(initial, ^(expr.OnSetting | expr.OnState | expr.OnTime), "write a formula in the state, such as `normpdf(x, 0, 1)`", "cannot stand in `initial`")
	low, high := r.Pair(given["domain"], "domain: [low, high]")
	once("initial", &k.Initial, initial)
	once("domain", &k.Low, r.Fixed(low, "`domain`"))
	once("domain", &k.High, r.Fixed(high, "`domain`"))
	once("cells", &k.Cells, r.Fixed(given["cells"], "`cells`"))
}

func (r *Reader) countEquations() int {
	finals := map[*expr.Node]bool{} // nil stands for the forward equation
	for n := range r.Scope.Nodes() {
		switch n.Kind {
		case expr.Density, expr.Integral:
			finals[nil] = true
		case expr.Backward:
			finals[n.Args[0]] = true
		}
	}
	return len(finals)
}
