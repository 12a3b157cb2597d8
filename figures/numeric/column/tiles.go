package column

import "math"

const (
	tileSize   = 32 // paths that fill half of the vector registers
	worthATile = 5  // fewer paths are faster one at a time
)

// operand is the storage of a slot. A shared value is one tile or one number, which a mask of offsets repeats.
type operand struct {
	data []float64
	mask int // of an offset in bytes
}

const tileMask = 8*tileSize - 1

func (o *operand) isShared() bool { return o.mask >= 0 && o.data != nil }

func (o *operand) tile(path int) *[tileSize]float64 {
	return (*[tileSize]float64)(o.data[8*path&o.mask/8:])
}

// tileMachine runs a program over tiles of paths.
type tileMachine struct {
	program *Program
	slots   []operand
	stages  []stage
	span    int                 // paths in a scratch column
	padded  [][tileSize]float64 // the last few paths of each column and output
}

// stage runs some fused steps, or else a single one, for a whole number of tiles.
type stage func(paths int)

// A fuser makes a stage of as many leading steps as it can, and returns their number.
type fuser func(steps []step, slots []operand) (stage, int)

func stagesOf(steps []step, slots []operand, callers []caller, fuse fuser) (stages []stage) {
	for len(steps) > 0 {
		next, count := fuse(steps, slots)
		switch s := &steps[0]; {
		case s.call != nil:
			next = func(paths int) { callers[s.call.index].onSlots(s.call, slots, 0, paths) }
		case count == 0:
			next = alone(steps, slots)
		}
		stages, steps = append(stages, next), steps[max(count, 1):]
	}
	return stages
}

func runStages(stages []stage, paths int) {
	for _, run := range stages {
		run(paths)
	}
}

// spanFor is the number of paths to take through all the steps at a time, of so many.
func (p *Program) spanFor(paths int) int {
	const cached = 112 // tiles of scratch that fit the first cache
	return tileSize * min(max(1, paths/tileSize), max(2, min(16, cached/max(1, len(p.tiled.scratch)))))
}

func newTileMachine(p *Program, callers []caller, span int) *tileMachine {
	m := &tileMachine{program: p, slots: make([]operand, p.tiled.slots), span: span}
	m.padded = make([][tileSize]float64, len(p.columns)+len(p.outputs))
	for _, s := range p.tiled.spread {
		m.slots[s.slot] = operand{make([]float64, tileSize), tileMask}
	}
	stride := m.span | tileSize // an odd number of tiles, so that the columns fall on different lines of the cache
	scratch := make([]float64, stride*len(p.tiled.scratch))
	for i, s := range p.tiled.scratch {
		m.slots[s] = window(scratch, i*stride, i*stride+m.span)
	}
	m.stages = stagesOf(p.tiled.steps, m.slots, callers, fuse)
	return m
}

func (m *tileMachine) run(n int, values []float64, columns, outputs [][]float64) {
	p := m.program
	for _, s := range p.tiled.spread {
		if tile, v := m.slots[s.slot].tile(0), values[s.value]; math.Float64bits(tile[0]) != math.Float64bits(v) {
			for i := 0; i < tileSize; i += 4 {
				tile[i], tile[i+1], tile[i+2], tile[i+3] = v, v, v, v
			}
		}
	}
	whole := n - n%tileSize
	for from := 0; from < whole; from += m.span {
		to := min(from+m.span, whole)
		p.lay(m.slots, columns, outputs, func(column []float64) operand { return window(column, from, to) })
		runStages(m.stages, to-from)
	}
	if whole < n {
		m.runPadded(whole, n, columns, outputs)
	}
}

// runPadded fills out a last tile with copies of a path, which keep functions on their ordinary arguments.
func (m *tileMachine) runPadded(from, to int, columns, outputs [][]float64) {
	p := m.program
	for i := range m.padded {
		m.slots[i] = window(m.padded[i][:], 0, tileSize)
	}
	for i, in := range p.columns {
		tile := &m.padded[i]
		for k := copy(tile[:], columns[in.index][from:to]); k < tileSize; k++ {
			tile[k] = tile[0]
		}
	}
	runStages(m.stages, tileSize)
	for i := range p.outputs {
		copy(outputs[i][from:to], m.padded[len(p.columns)+i][:])
	}
}

// window makes the one bounds check on which fused steps rely.
func window(column []float64, from, to int) operand { return operand{column[from:to:len(column)], -1} }
