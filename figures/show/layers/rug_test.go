package layers

import (
	"simbook/figures/read/expr"
	"simbook/figures/show/scene"
	"simbook/internal/yamltree"
)

// The layer that docs/architecture.md adds.

func init() {
	kinds["rug"] = &kind{options: "show at", geom: rug{}, single: true, read: func(r reader, l *Layer, n *yamltree.Node) {
		l.X, l.Ys, l.stat = r.Formula(n, "layer"), []expr.Formula{{Node: r.Scope.Const(0)}}, scatter
	}}
}

type rug struct{ cloud }

func (rug) Look(scene.Layer, []scene.Data) scene.Look { return scene.Look{Dot: 3, Opacity: 0.5} }
