// Package paths runs simulations and lets probes watch them.
//
// Paths go through time in fixed blocks, so memory does not grow with their number, and what
// the blocks saw is merged in their order, so the bits do not depend on the number of workers.
// Simulations with the same seed and base grid advance together and draw their noise once.
package paths

import (
	"math"

	"simbook/figures/numeric/clock"
	"simbook/figures/numeric/column"
	"simbook/figures/read/expr"
)

// BlockSize is the number of paths that advance together. The last bits of every mean depend on it.
const BlockSize = 512

// Model is a simulation with all its settings bound.
type Model struct {
	Seed        uint64
	Paths       int
	Clock       clock.Clock
	Start, Next []*expr.Node // each state's first value, and its value after a step
	Alarms      int          // how many of the last states are there only to stop the run, by ceasing to be finite
}

// Simulation is a model with the probes that wait for its next run.
type Simulation struct {
	Model
	Failure *Failure // why it stopped

	graph    *expr.Graph
	probes   []*Probe
	complete bool // every path has been followed to the end once

	start, step *expr.Program
	moving      []int // the states that a step changes
}

// Failure tells where a state first stopped being a finite number.
type Failure struct {
	Path, Step, State int
	Value             float64
}

// Probe watches expressions along the first paths at some of the times.
type Probe struct {
	Exprs []*expr.Node
	Steps clock.Steps
	Paths int

	// The leaves of Exprs that the simulation cannot supply come from one of these.
	Numbers map[*expr.Node][]float64 // one for all steps, or one for each
	Kept    map[*expr.Node][]float64 // one for each path
	Latches map[*expr.Node]*Probe    // taken at one step, no later than this probe's first

	// NewRecorder makes one worker's recorder. A latch has none.
	NewRecorder func() Recorder

	program *expr.Program
}

// Recorder takes what a probe sees of one block of paths after another.
type Recorder interface {
	// Record receives a column for each expression at the probe's i-th step. It may not keep them.
	Record(i, firstPath int, columns [][]float64)
	// Merge ends a block. Calls for one probe never overlap, and come in the order of the paths.
	Merge()
}

// New prepares a simulation of a model whose expressions are in graph.
func New(graph *expr.Graph, model Model) *Simulation {
	return &Simulation{Model: model, graph: graph}
}

// Watch adds a probe to the next run.
func (s *Simulation) Watch(p *Probe) { s.probes = append(s.probes, p) }

// Waiting reports whether the simulation has yet to run, or has new probes.
func (s *Simulation) Waiting() bool { return s.Failure == nil && (!s.complete || len(s.probes) > 0) }

// A formula longer than shortFormula counts as several, and a block costs no less than fewestPaths.
const shortFormula, fewestPaths = 16, 32

// Work is the cost of evaluating formulas for some paths and steps, in path-steps of a short formula.
func Work(paths, steps int, formulas []*expr.Node) float64 {
	return float64(float64(max(paths, fewestPaths)) * float64(steps) * max(1, float64(expr.Cost(formulas...))/shortFormula))
}

// Work is the cost of a complete run. A coarse grid pays a share of the finer noise beneath it.
func (s *Simulation) Work() float64 {
	return max(Work(s.Paths, s.Clock.Steps+1, s.Next), Work(s.Paths, s.Clock.On.Last/shortFormula, nil))
}

// reach is how many paths and steps the next run needs. The first run takes
// them all, so that a path that blows up is found whatever is being watched.
func (s *Simulation) reach() (paths, steps int) {
	if !s.complete {
		return s.Paths, s.Clock.Steps
	}
	for _, p := range s.probes {
		paths, steps = max(paths, p.Paths), max(steps, p.Steps.Last)
	}
	return paths, steps
}

// prepare compiles the programs of the next run. It adds to the graph, so it is not for workers to call.
func (s *Simulation) prepare() {
	var next []*expr.Node
	s.moving = nil
	for i, n := range s.Next {
		if n != s.graph.New(expr.State, uint64(i)) {
			s.moving, next = append(s.moving, i), append(next, n)
		}
	}
	s.start, s.step = s.compile(s.Start), s.compile(next)
	var compile func(p *Probe)
	compile = func(p *Probe) {
		p.program = s.compile(p.Exprs)
		for _, latch := range p.Latches {
			compile(latch)
		}
	}
	for _, p := range s.probes {
		compile(p)
	}
}

// compile moves the scaling of dW into the program, which saves a pass over the stored draws.
func (s *Simulation) compile(outputs []*expr.Node) *expr.Program {
	scaled := s.graph.Rewriter(func(n *expr.Node) *expr.Node {
		switch n.Kind {
		case expr.DW:
			return s.graph.Op(column.Mul, n, s.graph.New(expr.NoiseScale, 0))
		case expr.Op:
			return nil
		}
		return n
	})
	rewritten := make([]*expr.Node, len(outputs))
	for i, n := range outputs {
		rewritten[i] = scaled.Rewrite(n)
	}
	return expr.Compile(rewritten, func(leaf *expr.Node) bool { return leaf.Uses(expr.OnPath) })
}

// noiseScale turns a standard normal draw into the Brownian increment of a grid's k-th step.
func noiseScale(g clock.Grid, k int) float64 { return math.Sqrt(math.Abs(g.Dt(k))) }
