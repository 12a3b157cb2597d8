package paths

import (
	"cmp"
	"slices"

	"simbook/figures/column"
	"simbook/figures/expr"
	"simbook/figures/noise"
)

// member is one simulation in one worker's hands.
type member struct {
	*Simulation
	worker       *worker
	ticker       *ticker
	paths, steps int
	work         float64 // for each path, on a first run
	states       [][]float64
	first, next  *call
	watchers     []*watcher
	abandoned    bool // a block has failed, and later ones do not matter

	firstPath, width int
	failure          *Failure
}

// call is a program with its inputs in place.
type call struct {
	*expr.Program
	machine          *column.Machine
	uniforms         []float64
	columns, outputs [][]float64
	draws            []*source
}

func newCall(p *expr.Program) *call {
	return &call{Program: p, machine: p.NewMachine(), uniforms: make([]float64, len(p.Uniforms)), columns: make([][]float64, len(p.Columns))}
}

// watcher is one probe in one worker's hands.
type watcher struct {
	*Probe
	*call
	recorder Recorder
	width    int
	seen     int // steps so far
	due      int // the next step, or -1
	visible  [][]float64
	bare     bool // its outputs are columns of the simulation itself, so there is nothing to run
}

func newMember(w *worker, t *ticker, s *Simulation) *member {
	m := &member{Simulation: s, worker: w, ticker: t}
	m.paths, m.steps = s.reach()
	if !s.complete {
		m.work = s.Work() / float64(s.Paths)
	}
	for range s.Start {
		m.states = append(m.states, w.newColumn())
	}
	m.first, m.next = m.connect(s.start, 1), m.connect(s.step, 0)
	m.first.outputs = m.states
	for _, i := range s.moving {
		m.next.outputs = append(m.next.outputs, m.states[i])
	}
	for _, p := range s.probes {
		m.watch(p).recorder = p.NewRecorder()
	}
	return m
}

// connect finds the columns that the simulation supplies. Draws in `start` use their streams' twins.
func (m *member) connect(p *expr.Program, twin uint64) *call {
	c := newCall(p)
	for i, leaf := range p.Columns {
		switch leaf.Kind {
		case expr.State:
			c.columns[i] = m.states[leaf.Index]
		case expr.W, expr.DW:
			c.columns[i] = m.worker.brownian(m.ticker, leaf)
		case expr.Draw:
			source := m.worker.draw(m.ticker, leaf.Index|twin, noise.Distribution(leaf.Number))
			c.columns[i], c.draws = source.column, append(c.draws, source)
		}
	}
	return c
}

func (m *member) watch(p *Probe) *watcher {
	w := &watcher{Probe: p, call: m.connect(p.program, 0), visible: make([][]float64, len(p.Exprs))}
	for i, leaf := range p.program.Columns {
		if latch := p.Latches[leaf]; latch != nil {
			w.columns[i] = m.watch(latch).outputs[0]
		}
	}
	w.bare = p.NewRecorder != nil && !slices.ContainsFunc(p.Exprs, func(n *expr.Node) bool { return n.Kind != expr.State && n.Kind != expr.W })
	for _, n := range p.Exprs {
		if w.bare {
			w.outputs = append(w.outputs, w.columns[slices.Index(p.program.Columns, n)])
		} else {
			w.outputs = append(w.outputs, make([]float64, min(p.Paths, m.worker.width)))
		}
	}
	m.watchers = append(m.watchers, w) // after its latches
	return w
}

func (m *member) enter(firstPath int) {
	m.firstPath, m.width, m.failure = firstPath, min(BlockSize, m.paths-firstPath), nil
	for _, w := range m.watchers {
		w.width, w.seen, w.due = min(m.width, w.Paths-firstPath), 0, -1
		if w.width <= 0 {
			continue
		}
		w.due = w.Steps.First
		for i, output := range w.outputs {
			w.visible[i] = output[:w.width]
		}
		for i, leaf := range w.program.Columns {
			if kept := w.Kept[leaf]; kept != nil {
				w.columns[i] = kept[firstPath:]
			}
		}
	}
}

func (m *member) running() bool { return m.width > 0 && m.failure == nil && !m.abandoned }

// run evaluates a call at a step.
func (m *member) run(c *call, width, step int) {
	m.setUniforms(c, step)
	for _, source := range c.draws {
		source.seek(step)
	}
	c.machine.Run(width, c.uniforms, c.columns, c.outputs)
}

// setUniforms sets those that the simulation knows. The others are the caller's to set.
func (m *member) setUniforms(c *call, step int) {
	t := m.ticker
	for i, leaf := range c.Uniforms {
		switch leaf.Kind {
		case expr.Time:
			c.uniforms[i] = t.Time(step)
		case expr.NoiseScale:
			c.uniforms[i] = t.scale
		case expr.Dt:
			switch {
			case c == m.next:
				c.uniforms[i] = t.Dt(step)
			case !t.Even(): // that of the step just taken, to go with dW
				c.uniforms[i] = t.Dt(max(step-1, 0))
			default:
				c.uniforms[i] = t.Step
			}
		}
	}
}

func (m *member) begin() {
	if m.running() {
		m.run(m.first, m.width, 0)
		for state := range m.states {
			m.check(state, 0)
		}
	}
}

func (m *member) advance() {
	if step := m.ticker.step; m.running() && step < m.steps && len(m.moving) > 0 {
		m.run(m.next, m.width, step)
		for _, state := range m.moving {
			m.check(state, step+1)
		}
	}
}

func (m *member) check(state, step int) {
	if i := column.FirstNonFinite(m.states[state][:m.width]); i >= 0 {
		m.fail(Failure{Path: m.firstPath + i, Step: step, State: state, Value: m.states[state][i]})
	}
}

// fail keeps the block's earliest failure.
func (m *member) fail(f Failure) {
	rank := func(state int) int { return (state + m.Alarms) % len(m.states) } // an alarm names the cause, so it comes first
	if old := m.failure; old == nil || cmp.Or(f.Step-old.Step, rank(f.State)-rank(old.State), f.Path-old.Path) < 0 {
		m.failure = &f
	}
}

func (m *member) observe() {
	for _, w := range m.watchers {
		if w.due != m.ticker.step || !m.running() {
			continue
		}
		if len(w.Numbers) > 0 {
			for i, leaf := range w.Uniforms {
				if numbers := w.Numbers[leaf]; numbers != nil {
					w.uniforms[i] = numbers[min(w.seen, len(numbers)-1)]
				}
			}
		}
		if !w.bare {
			m.run(w.call, w.width, w.due)
		}
		if w.recorder != nil {
			w.recorder.Record(w.seen, m.firstPath, w.visible)
		}
		w.seen++
		w.due = w.Steps.At(w.seen) // the last step again once all are seen, and that never recurs
	}
}

func (m *member) merge() (work float64) {
	if m.Failure == nil && m.failure != nil {
		m.Failure = m.failure
	}
	if m.abandoned = m.Failure != nil; m.abandoned || m.width <= 0 {
		return 0
	}
	for _, w := range m.watchers {
		if w.recorder != nil && w.width > 0 {
			w.recorder.Merge()
		}
	}
	return float64(m.work * float64(m.width))
}
