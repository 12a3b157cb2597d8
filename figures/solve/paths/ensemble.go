package paths

import (
	"cmp"
	"slices"

	"simbook/figures/numeric/column"
	"simbook/figures/numeric/noise"
	"simbook/figures/read/expr"
)

// ensemble is one block of a simulation's paths, which one worker steps together.
type ensemble struct {
	*Simulation
	worker       *worker
	timeline     *timeline
	paths, steps int
	work         float64 // for each path, on a first run
	states       [][]float64
	first, next  *kernel
	observers    []*observer
	abandoned    bool // a block has failed, and later ones do not matter

	firstPath, width int
	failure          *Failure
}

// kernel is a program with its inputs in place.
type kernel struct {
	*expr.Program
	machine          *column.Machine
	uniforms         []float64
	columns, outputs [][]float64
	draws            []*variates
}

func newKernel(p *expr.Program) *kernel {
	return &kernel{Program: p, machine: p.NewMachine(), uniforms: make([]float64, len(p.Uniforms)), columns: make([][]float64, len(p.Columns))}
}

// observer evaluates a probe on an ensemble, at the probe's steps.
type observer struct {
	*Probe
	*kernel
	recorder Recorder
	width    int
	seen     int // steps so far
	due      int // the next step, or -1
	visible  [][]float64
	bare     bool // its outputs are columns of the simulation itself, so there is nothing to run
}

func newEnsemble(w *worker, t *timeline, s *Simulation) *ensemble {
	e := &ensemble{Simulation: s, worker: w, timeline: t}
	e.paths, e.steps = s.reach()
	if !s.complete {
		e.work = s.Work() / float64(s.Paths)
	}
	for range s.Start {
		e.states = append(e.states, w.newColumn())
	}
	e.first, e.next = e.connect(s.start, 1), e.connect(s.step, 0)
	e.first.outputs = e.states
	for _, i := range s.moving {
		e.next.outputs = append(e.next.outputs, e.states[i])
	}
	for _, p := range s.probes {
		e.watch(p).recorder = p.NewRecorder()
	}
	return e
}

// connect finds the columns that the simulation supplies. twin is 1 in `start`, whose draws have streams of their own.
func (e *ensemble) connect(p *expr.Program, twin uint64) *kernel {
	k := newKernel(p)
	for i, leaf := range p.Columns {
		switch leaf.Kind {
		case expr.State:
			k.columns[i] = e.states[leaf.Index]
		case expr.W, expr.DW:
			k.columns[i] = e.worker.brownianColumn(e.timeline, leaf)
		case expr.Draw:
			draws := e.worker.draw(e.timeline, leaf.Index|twin, noise.Distribution(leaf.Number))
			k.columns[i], k.draws = draws.column, append(k.draws, draws)
		}
	}
	return k
}

func (e *ensemble) watch(p *Probe) *observer {
	o := &observer{Probe: p, kernel: e.connect(p.program, 0), visible: make([][]float64, len(p.Exprs))}
	for i, leaf := range p.program.Columns {
		if latch := p.Latches[leaf]; latch != nil {
			o.columns[i] = e.watch(latch).outputs[0]
		}
	}
	o.bare = p.NewRecorder != nil && !slices.ContainsFunc(p.Exprs, func(n *expr.Node) bool { return n.Kind != expr.State && n.Kind != expr.W })
	for _, n := range p.Exprs {
		if o.bare {
			o.outputs = append(o.outputs, o.columns[slices.Index(p.program.Columns, n)])
		} else {
			o.outputs = append(o.outputs, make([]float64, min(p.Paths, e.worker.width)))
		}
	}
	e.observers = append(e.observers, o) // after its latches
	return o
}

func (e *ensemble) enter(firstPath int) {
	e.firstPath, e.width, e.failure = firstPath, min(BlockSize, e.paths-firstPath), nil
	for _, o := range e.observers {
		o.width, o.seen, o.due = min(e.width, o.Paths-firstPath), 0, -1
		if o.width <= 0 {
			continue
		}
		o.due = o.Steps.First
		for i, output := range o.outputs {
			o.visible[i] = output[:o.width]
		}
		for i, leaf := range o.program.Columns {
			if kept := o.Kept[leaf]; kept != nil {
				o.columns[i] = kept[firstPath:]
			}
		}
	}
}

func (e *ensemble) running() bool { return e.width > 0 && e.failure == nil && !e.abandoned }

// run evaluates a kernel at a step.
func (e *ensemble) run(k *kernel, width, step int) {
	e.setUniforms(k, step)
	for _, draws := range k.draws {
		draws.seek(step)
	}
	k.machine.Run(width, k.uniforms, k.columns, k.outputs)
}

// setUniforms sets those that the simulation knows. The others are the caller's to set.
func (e *ensemble) setUniforms(k *kernel, step int) {
	t := e.timeline
	for i, leaf := range k.Uniforms {
		switch leaf.Kind {
		case expr.Time:
			k.uniforms[i] = t.Time(step)
		case expr.NoiseScale:
			k.uniforms[i] = t.scale
		case expr.Dt:
			switch {
			case k == e.next:
				k.uniforms[i] = t.Dt(step)
			case !t.Even(): // that of the step just taken, to go with dW
				k.uniforms[i] = t.Dt(max(step-1, 0))
			default:
				k.uniforms[i] = t.Step
			}
		}
	}
}

func (e *ensemble) begin() {
	if e.running() {
		e.run(e.first, e.width, 0)
		for state := range e.states {
			e.check(state, 0)
		}
	}
}

func (e *ensemble) advance() {
	if step := e.timeline.step; e.running() && step < e.steps && len(e.moving) > 0 {
		e.run(e.next, e.width, step)
		for _, state := range e.moving {
			e.check(state, step+1)
		}
	}
}

func (e *ensemble) check(state, step int) {
	if i := column.FirstNonFinite(e.states[state][:e.width]); i >= 0 {
		e.fail(Failure{Path: e.firstPath + i, Step: step, State: state, Value: e.states[state][i]})
	}
}

// fail keeps the block's earliest failure.
func (e *ensemble) fail(f Failure) {
	rank := func(state int) int { return (state + e.Alarms) % len(e.states) } // an alarm names the cause, so it comes first
	if old := e.failure; old == nil || cmp.Or(f.Step-old.Step, rank(f.State)-rank(old.State), f.Path-old.Path) < 0 {
		e.failure = &f
	}
}

func (e *ensemble) observe() {
	for _, o := range e.observers {
		if o.due != e.timeline.step || !e.running() {
			continue
		}
		if len(o.Numbers) > 0 {
			for i, leaf := range o.Uniforms {
				if numbers := o.Numbers[leaf]; numbers != nil {
					o.uniforms[i] = numbers[min(o.seen, len(numbers)-1)]
				}
			}
		}
		if !o.bare {
			e.run(o.kernel, o.width, o.due)
		}
		if o.recorder != nil {
			o.recorder.Record(o.seen, e.firstPath, o.visible)
		}
		o.seen++
		o.due = o.Steps.At(o.seen) // after the last step this is that step again, which is past and so never due
	}
}

func (e *ensemble) merge() (work float64) {
	if e.Failure == nil && e.failure != nil {
		e.Failure = e.failure
	}
	if e.abandoned = e.Failure != nil; e.abandoned || e.width <= 0 {
		return 0
	}
	for _, o := range e.observers {
		if o.recorder != nil && o.width > 0 {
			o.recorder.Merge()
		}
	}
	return float64(e.work * float64(e.width))
}
