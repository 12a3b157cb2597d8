package paths

import (
	"slices"

	"simbook/figures/column"
	"simbook/figures/expr"
)

// With few paths, a step is mostly bookkeeping. A leap takes many steps of one path after another,
// and leaves everything just as single steps would have. Its columns are series: they run along
// one path, from the first time of the leap to its last.
const (
	shortestLeap, longestLeap = 8, 512
	mostLeaping               = 6 // paths; more are faster side by side
)

// Tracer is a Recorder that can also take consecutive steps of one path.
type Tracer interface {
	// Trace receives a series for each expression, which begins at the probe's i-th step.
	Trace(i, path int, series [][]float64)
}

func newSeries() []float64 { return make([]float64, longestLeap+1) }

// leaper moves a grid's simulations by leaps.
type leaper struct {
	*ticker
	times []float64 // nil if nothing reads them
	drawn []*source // the draws that steps read, apart from the Brownian motions
	walks []*walk
}

// walk is a member with its calls compiled to read series.
type walk struct {
	*member
	history [][]float64 // of each state
	next    *call
	walker  *column.Walker
	traces  map[*watcher]*call // a leap stops wherever any other watcher is due
}

// newLeaper returns nil unless the worker has a few long paths that all step with the base grid.
func newLeaper(w *worker) *leaper {
	t := w.tickers[0]
	if w.paths > mostLeaping || len(w.tickers) > 1 || t.coarse || !t.Even() || t.last < longestLeap {
		return nil
	}
	l := &leaper{ticker: t}
	for _, v := range t.viewing {
		v.series, v.values = newSeries(), newSeries()
	}
	for _, m := range t.members {
		l.walks = append(l.walks, l.newWalk(m))
	}
	return l
}

func (l *leaper) newWalk(m *member) *walk {
	w := &walk{member: m, traces: map[*watcher]*call{}}
	for range m.states {
		w.history = append(w.history, newSeries())
	}
	for _, source := range m.next.draws {
		if source.series == nil {
			source.series, l.drawn = newSeries(), append(l.drawn, source)
		}
	}
	w.next = l.lengthwise(w, m.next)
	w.walker = w.next.NewWalker()
	for _, state := range m.moving {
		w.next.outputs = append(w.next.outputs, w.history[state][1:])
	}
	for _, watcher := range m.watchers {
		if watcher.canTrace() {
			c := l.lengthwise(w, watcher.call)
			for range watcher.Exprs {
				c.outputs = append(c.outputs, newSeries())
			}
			w.traces[watcher] = c
		}
	}
	return w
}

func (w *watcher) canTrace() bool {
	_, isTracer := w.recorder.(Tracer)
	return isTracer && w.Steps.Stride == 1 && !slices.ContainsFunc(expr.Leaves(w.Exprs...), func(leaf *expr.Node) bool {
		return leaf.Kind != expr.State && leaf.Kind != expr.W && leaf.Kind != expr.Time
	})
}

func (l *leaper) lengthwise(w *walk, across *call) *call {
	c := newCall(expr.Compile(across.Outputs, func(leaf *expr.Node) bool { return leaf.Uses(expr.OnPath) || leaf.Kind == expr.Time }))
	for i, leaf := range c.Columns {
		switch leaf.Kind {
		case expr.State:
			c.columns[i] = w.history[leaf.Index]
		case expr.W:
			c.columns[i] = l.views[leaf.Index].values
		case expr.DW:
			c.columns[i] = l.views[leaf.Index].series
		case expr.Draw:
			c.columns[i] = l.draws[leaf.Index].series
		case expr.Time:
			if l.times == nil {
				l.times = newSeries()
			}
			c.columns[i] = l.times
		}
	}
	return c
}

// room is the number of steps that can be taken at once. The last step may be shorter, so it is never among them.
func (l *leaper) room() int {
	end := min(l.step+longestLeap, l.last-1)
	for _, w := range l.walks {
		for _, watcher := range w.watchers {
			switch {
			case watcher.due <= l.step:
			case w.tracing(watcher):
				end = min(end, watcher.Steps.Last)
			default:
				end = min(end, watcher.due)
			}
		}
	}
	return end - l.step
}

func (w *walk) tracing(watcher *watcher) bool {
	return watcher.due == w.ticker.step+1 && w.traces[watcher] != nil
}

// leap moves on from the present time if that is worth while, and returns the number of steps taken.
func (l *leaper) leap(paths int, scale float64) int {
	n := l.room()
	if l.step < 0 || n < shortestLeap {
		return 0
	}
	l.scale = scale
	for k := range min(n+1, len(l.times)) {
		l.times[k] = l.Time(l.step + k)
	}
	for path := range paths {
		for _, v := range l.viewing {
			v.leap(path, l.On.At(l.step), n, scale)
		}
		for _, source := range l.drawn {
			source.fillSeries(path, l.step, n)
		}
		for _, w := range l.walks {
			if path < w.width && l.step < w.steps {
				w.leap(path, n)
			}
		}
	}
	for _, w := range l.walks {
		for _, watcher := range w.watchers {
			if w.tracing(watcher) {
				watcher.seen, watcher.due = watcher.seen+n-1, l.step+n
			}
		}
	}
	l.arrive(l.step + n)
	return n
}

// leap takes one path n steps on, and traces it up to the last of them, which is observed as usual.
func (w *walk) leap(path, n int) {
	step := w.ticker.step
	for state, history := range w.history {
		if history[0] = w.states[state][path]; !slices.Contains(w.moving, state) {
			for k := range n {
				history[k+1] = history[0]
			}
		}
	}
	w.setUniforms(w.next, step)
	w.walker.Walk(n, w.next.uniforms, w.next.columns, w.next.outputs)
	for _, state := range w.moving {
		history := w.history[state][:min(n, w.steps-step)+1]
		w.states[state][path] = history[len(history)-1]
		if k := column.FirstNonFinite(history); k >= 0 {
			w.fail(Failure{Path: path, Step: step + k, State: state, Value: history[k]})
		}
	}
	for _, watcher := range w.watchers {
		if c := w.traces[watcher]; w.tracing(watcher) && path < watcher.width {
			c.machine.Run(n, nil, c.columns, c.outputs)
			between := make([][]float64, len(c.outputs))
			for i, series := range c.outputs {
				between[i] = series[1:n]
			}
			watcher.recorder.(Tracer).Trace(watcher.seen, path, between)
		}
	}
}
