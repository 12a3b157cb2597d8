// Package scenes runs each distinct sim of a book once, or finds it in the cache, and draws its still pictures.
package scenes

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"simbook/figures"
	"simbook/gen/base/diag"
	"simbook/gen/base/sitefile"
	"simbook/gen/compute/cache"
	"simbook/gen/compute/jsvm"
	"simbook/gen/parse/sims"
)

// Options say how to run sims. None but Limits can change a result.
type Options struct {
	Jobs     int // at least 1
	Limits   figures.Limits
	Store    *cache.Store
	Progress func(done, total float64) // in path-steps; called from any goroutine, one call at a time
}

// Results are the computed sims of a book. They are immutable.
type Results struct {
	byModel map[cache.Key]*Result
	figures map[string]*sims.Figure // one for each block's Key
}

// Compute runs each distinct model that the store does not hold, and draws its still pictures.
func Compute(ctx context.Context, all []*sims.Figure, options Options) (*Results, diag.List, error) {
	r := &Results{map[cache.Key]*Result{}, map[string]*sims.Figure{}}
	var pending []*sims.Figure
	for _, figure := range all {
		if figure.Model == nil {
			continue
		}
		key := keyOf(figure)
		if _, seen := r.byModel[key]; seen {
			continue
		}
		r.figures[figure.Model.Key()] = figure
		if r.byModel[key] = options.recall(figure); r.byModel[key] == nil {
			pending = append(pending, figure)
		}
	}
	engines := jsvm.New("still", options.Jobs)
	defer func() { go engines.Close() }() // nothing need wait for that
	var list diag.List
	for done := 0; done < len(pending); {
		ready := r.moveUpReady(pending[done:])
		round := options
		if options.Progress != nil {
			round.Progress = func(work, total float64) {
				options.Progress(float64(done)+float64(len(ready))*work/total, float64(len(pending)))
			}
		}
		faults, err := r.run(ctx, ready, round, engines)
		if err != nil {
			return nil, nil, err
		}
		list, done = append(list, faults...), done+len(ready)
	}
	return r, list, nil
}

// run computes some sims side by side, since a sim of one path can use only one core, as can each still picture.
func (r *Results) run(ctx context.Context, ready []*sims.Figure, options Options, engines *jsvm.Pool) (list diag.List, err error) {
	var sized []*sims.Figure
	var total float64
	for _, figure := range ready {
		faults, supplied := r.Supply(figure.Model)
		if list = append(list, faults...); !supplied {
			continue
		}
		estimate, problems := figure.Model.Sim.Estimate(figures.Options{Limits: options.Limits})
		if list = append(list, figure.Model.Located(problems)...); len(problems) == 0 {
			sized, total = append(sized, figure), total+estimate.Work
		}
	}
	run := figures.Options{Jobs: options.Jobs, Limits: options.Limits, Progress: options.meter(total)}
	made, faults := make([]*Result, len(sized)), make([]diag.List, len(sized))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(options.Jobs, 1))
	for i, figure := range sized {
		group.Go(func() (err error) {
			if made[i], faults[i], err = compute(ctx, figure, run, engines); err == nil && len(faults[i]) == 0 {
				err = options.remember(figure, made[i])
			}
			return err
		})
	}
	err = group.Wait()
	for i, figure := range sized {
		r.byModel[keyOf(figure)] = made[i]
	}
	return append(list, slices.Concat(faults...)...), err
}

// compute gives a result even after a failed check, as the figure helps to show what went wrong.
func compute(ctx context.Context, f *sims.Figure, run figures.Options, engines *jsvm.Pool) (*Result, diag.List, error) {
	model := f.Model
	frames, problems, err := model.Sim.Run(ctx, run)
	list := model.Located(problems)
	if err != nil || len(frames) == 0 {
		return nil, list, err
	}
	made, err := newResult(ctx, f, frames, run.Limits, engines)
	if errors.Is(err, jsvm.ErrLimit) {
		list.Error(model.IDPos, "this sim's picture is too large to draw", "`show` fewer paths or points")
		return nil, list, nil
	}
	return made, list, err
}

func (o Options) meter(total float64) func(float64) {
	if o.Progress == nil {
		return nil
	}
	var mutex sync.Mutex
	done := 0.0
	return func(work float64) {
		mutex.Lock()
		defer mutex.Unlock()
		done += work
		o.Progress(min(done, total), total)
	}
}

// keyOf is equal for figures that give the same results.
func keyOf(f *sims.Figure) cache.Key {
	// The fingerprint overlooks spacing, but a layer's expression is published as it was written.
	parts := []string{"sim", f.Model.Key(), strconv.FormatBool(f.NoEcho), strconv.FormatBool(f.Live)}
	for _, panel := range f.Model.Sim.Panels {
		for _, layer := range panel.Layers {
			parts = append(parts, layer.Name)
		}
	}
	for _, value := range f.Model.Sim.Values {
		parts = append(parts, strconv.FormatBool(value.Show))
	}
	return cache.NewKey(parts...)
}

// storeKey covers the limits, so that lowering one refuses a sim whether or not it was cached.
func (o Options) storeKey(f *sims.Figure) cache.Key {
	key := keyOf(f)
	return cache.NewKey(string(key[:]), fmt.Sprint(o.Limits))
}

func (o Options) recall(f *sims.Figure) *Result {
	stored, ok := o.Store.Get(o.storeKey(f))
	var r Result
	if !ok || gob.NewDecoder(bytes.NewReader(stored)).Decode(&r) != nil {
		return nil
	}
	return &r
}

func (o Options) remember(f *sims.Figure, r *Result) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(r); err != nil {
		return err
	}
	o.Store.Put(o.storeKey(f), encoded.Bytes())
	return nil
}

// Of returns a figure's result, which is nil after an error.
func (r *Results) Of(f *sims.Figure) *Result {
	if f == nil || f.Model == nil {
		return nil
	}
	return r.byModel[keyOf(f)]
}

// Files returns the data files, one for each model however many languages show it.
func (r *Results) Files() []sitefile.File {
	var files []sitefile.File
	for _, one := range r.byModel {
		if one != nil {
			files = append(files, sitefile.Static(one.Path, one.Script))
		}
		if one != nil && one.Kit != nil {
			files = append(files, sitefile.Static(one.KitPath, one.Kit))
		}
	}
	slices.SortFunc(files, func(a, b sitefile.File) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(files, func(a, b sitefile.File) bool { return a.Path == b.Path })
}
