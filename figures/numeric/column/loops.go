package column

import (
	"math"

	"simbook/figures/numeric/noise"
	"simbook/figures/numeric/portable"
)

// alone makes a stage of a step that is not fused.
func alone(steps []step, slots []operand) stage {
	s := &steps[0]
	if f := columnFunctions[s.op]; f != nil {
		return func(paths int) { f(slots[s.result].data[:paths], slots[s.args[0]].data[:paths]) }
	}
	return byTiles(steps[:1], slots)
}

// byTiles takes each tile through several steps, so that the processor has other work while it waits for a root or a quotient.
func byTiles(steps []step, slots []operand) stage {
	cursors := make([][4]cursor, len(steps))
	var moving movingCursors
	for i, s := range steps {
		for k, place := range [4]slot{s.result, s.args[0], s.args[1], s.args[2]} {
			cursors[i][k].source = &slots[place]
			moving.place(&cursors[i][k])
		}
	}
	return func(paths int) {
		moving.follow()
		for offset := 0; offset < 8*paths; offset += 8 * tileSize {
			for i := range cursors {
				at := &cursors[i]
				applyToTile(steps[i].op, at[0].tile(offset), at[1].tile(offset), at[2].tile(offset), at[3].tile(offset))
			}
		}
	}
}

var columnFunctions = [opCount]func(dst, xs []float64){
	Exp: portable.ExpColumn, Log: portable.LogColumn, Sin: portable.SinColumn, Cos: portable.CosColumn, Tanh: portable.TanhColumn,
}

// applyToTile spares the commonest operations a call. It makes choices without branches, which could not be predicted.
func applyToTile(op Op, r, a, b, c *[tileSize]float64) {
	_, _, _, _ = r[0], a[0], b[0], c[0] // which spares each loop its checks for nil
	switch op {
	case move:
		*r = *a
	case Neg:
		for i := range r {
			r[i] = -a[i]
		}
	case Abs:
		for i := range r {
			r[i] = math.Abs(a[i])
		}
	case Sqrt:
		for i := range r {
			r[i] = math.Sqrt(a[i])
		}
	case Div:
		for i := range r {
			r[i] = a[i] / b[i]
		}
	case Greater, GreaterEqual:
		applyToTile(exchanged[op], r, b, a, c)
	case Less:
		for i := range r {
			r[i] = pick(a[i] < b[i], 1, 0)
		}
	case LessEqual:
		for i := range r {
			r[i] = pick(a[i] <= b[i], 1, 0)
		}
	case And:
		for i := range r {
			r[i] = pick(isTrue(a[i]), pick(isTrue(b[i]), 1, 0), 0)
		}
	case Or:
		for i := range r {
			r[i] = pick(isTrue(a[i]), 1, pick(isTrue(b[i]), 1, 0))
		}
	case Select:
		for i := range r {
			r[i] = pick(isTrue(a[i]), b[i], c[i])
		}
	case Min:
		for i := range r {
			r[i] = min(a[i], b[i])
		}
	case Max:
		for i := range r {
			r[i] = max(a[i], b[i])
		}
	case Pow:
		portable.PowColumn(r[:], a[:], b[:])
	case Poisson:
		noise.PoissonColumn(r[:], a[:], b[:])
	case Binomial:
		noise.BinomialColumn(r[:], a[:], b[:], c[:])
	case Alarm:
		alarms(r, a, b)
	default:
		for i := range r {
			r[i] = op.Apply(a[i], b[i], c[i])
		}
	}
}

// isTrue is x != 0, as a test of an integer.
func isTrue(x float64) bool { return math.Float64bits(x)<<1 != 0 }

// pick chooses between integers, which the compiler does by a conditional move.
func pick(first bool, a, b float64) float64 {
	chosen, other := math.Float64bits(b), math.Float64bits(a)
	if first {
		chosen = other
	}
	return math.Float64frombits(chosen)
}
