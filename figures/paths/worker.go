package paths

import (
	"context"
	"slices"

	"simbook/figures/clock"
	"simbook/figures/expr"
	"simbook/figures/noise"
)

// worker takes one block of paths after another through a batch of simulations.
type worker struct {
	seed    uint64
	base    clock.Grid
	width   int // of its columns
	paths   int // the most that any member needs
	motions map[uint64]*motion
	moving  []*motion // the same, to range over quickly
	sources []*source
	tickers []*ticker
	members []*member
	leaper  *leaper // nil if it takes single steps only
}

// ticker is one time grid with the noise and the simulations on it.
type ticker struct {
	clock.Clock
	coarse  bool
	views   map[uint64]*view
	viewing []*view
	draws   map[uint64]*source
	members []*member
	last    int // the last step that any member needs

	step  int // the index of the present time, or -1 before the first
	due   int // the index in the base of the next time, or -1 after the last
	scale float64
}

func newWorker(simulations []*Simulation) *worker {
	w := &worker{seed: simulations[0].Seed, base: simulations[0].Clock.Base, motions: map[uint64]*motion{}}
	for _, s := range simulations {
		paths, _ := s.reach()
		w.paths = max(w.paths, paths)
	}
	w.width = min(w.paths, BlockSize)
	for _, s := range simulations {
		i := slices.IndexFunc(w.tickers, func(t *ticker) bool { return t.Clock == s.Clock })
		if i < 0 {
			i = len(w.tickers)
			w.tickers = append(w.tickers, &ticker{
				Clock: s.Clock, coarse: s.Clock.On.Stride > 1, views: map[uint64]*view{}, draws: map[uint64]*source{},
			})
		}
		t := w.tickers[i]
		m := newMember(w, t, s)
		w.members, t.members, t.last = append(w.members, m), append(t.members, m), max(t.last, m.steps)
	}
	w.leaper = newLeaper(w)
	return w
}

func (w *worker) newColumn() []float64 { return make([]float64, w.width) }

func (w *worker) newSource(stream uint64, law noise.Distribution) *source {
	s := newSource(w.seed, stream, law, w.width)
	w.sources = append(w.sources, s)
	return s
}

// brownian returns the column of a W or DW leaf on a grid.
func (w *worker) brownian(t *ticker, leaf *expr.Node) []float64 {
	if w.motions[leaf.Index] == nil {
		w.motions[leaf.Index] = &motion{source: w.newSource(leaf.Index, noise.Normal)}
		w.moving = append(w.moving, w.motions[leaf.Index])
	}
	if t.views[leaf.Index] == nil {
		t.views[leaf.Index] = &view{motion: w.motions[leaf.Index]}
		t.viewing = append(t.viewing, t.views[leaf.Index])
	}
	v := t.views[leaf.Index]
	if leaf.Kind == expr.DW && !t.coarse {
		return v.column
	}
	if v.total == nil {
		v.total = w.newColumn()
	}
	if leaf.Kind == expr.DW {
		if v.increment == nil {
			v.increment, v.previous = w.newColumn(), w.newColumn()
		}
		return v.increment
	}
	if v.w == nil {
		v.w, v.origin = w.newColumn(), w.newColumn()
	}
	return v.w
}

func (w *worker) draw(t *ticker, stream uint64, law noise.Distribution) *source {
	if t.draws[stream] == nil {
		t.draws[stream] = w.newSource(stream, law)
	}
	return t.draws[stream]
}

// idle reports whether every member has failed.
func (w *worker) idle() bool {
	return !slices.ContainsFunc(w.members, func(m *member) bool { return !m.abandoned })
}

func (w *worker) run(ctx context.Context, firstPath int) {
	for _, s := range w.sources {
		s.begin(firstPath, min(BlockSize, w.paths-firstPath))
	}
	for _, m := range w.moving {
		clear(m.total)
		clear(m.column)
	}
	for _, m := range w.members {
		m.enter(firstPath)
	}
	end := 0
	for _, t := range w.tickers {
		t.step, t.due = -1, t.On.First
		end = max(end, t.On.At(t.last))
	}
	scale := noiseScale(w.base, 0)
	for j := 0; ; j++ {
		for _, t := range w.tickers {
			if t.due == j {
				t.tick(scale)
			}
		}
		for w.leaper != nil && w.going(ctx) {
			steps := w.leaper.leap(w.paths, scale)
			if j += steps; steps == 0 {
				break
			}
		}
		if j == end || j%1024 == 1023 && !w.going(ctx) {
			return
		}
		if j == w.base.Steps-1 || !w.base.Even() {
			scale = noiseScale(w.base, j)
		}
		for _, m := range w.moving {
			if m.seek(j); m.total != nil {
				m.accumulate(scale)
			}
		}
	}
}

func (w *worker) going(ctx context.Context) bool {
	return ctx.Err() == nil && slices.ContainsFunc(w.members, (*member).running)
}

// tick brings the grid's simulations to its next time, the base having just reached it.
func (t *ticker) tick(baseScale float64) {
	if t.step < 0 {
		t.scale = 0
		for _, v := range t.viewing {
			v.begin()
		}
		for _, m := range t.members {
			m.begin()
		}
	} else {
		if t.scale = baseScale; t.coarse {
			t.scale = 1
			for _, v := range t.viewing {
				v.takeIncrement()
			}
		}
		for _, m := range t.members {
			m.advance()
		}
		for _, v := range t.viewing {
			v.takeValue()
		}
	}
	t.arrive(t.step + 1)
}

// arrive makes a step the present one, and lets the probes see it.
func (t *ticker) arrive(step int) {
	t.step = step
	for _, m := range t.members {
		m.observe()
	}
	if t.due = -1; t.step < t.last {
		t.due = t.On.At(t.step + 1)
	}
}

// merge hands over what the block saw, and returns the work that it stands for.
func (w *worker) merge() (work float64) {
	for _, m := range w.members {
		work += m.merge()
	}
	return work
}
