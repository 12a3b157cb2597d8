package sims

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"simbook/figures"
	"simbook/gen/cache"
	"simbook/gen/diag"
	"simbook/gen/jsvm"
	"simbook/gen/output"
)

// Options say how to run sims. None but Limits can change a result.
type Options struct {
	Jobs     int // at least 1
	Limits   Limits
	Store    *cache.Store
	Progress func(done, total float64) // in path-steps; called from any goroutine, one call at a time
}

// Results are the computed sims of a book. They are immutable.
type Results struct{ byModel map[cache.Key]*result }

// Compute runs each distinct model that the store does not hold, and draws its still pictures.
func Compute(ctx context.Context, all []*Figure, options Options) (*Results, diag.List, error) {
	results := &Results{map[cache.Key]*result{}}
	var list diag.List
	var pending []*Block
	var total float64
	for _, figure := range all {
		model := figure.model
		if model == nil {
			continue
		}
		if _, seen := results.byModel[model.key]; seen {
			continue
		}
		results.byModel[model.key] = options.recall(model)
		if results.byModel[model.key] != nil {
			continue
		}
		estimate, problems := model.sim.Estimate(figures.Options{Limits: options.Limits})
		list = append(list, model.located(problems)...)
		if len(problems) == 0 {
			pending, total = append(pending, model), total+estimate.Work
		}
	}

	engines := jsvm.New("still", options.Jobs, options.Store)
	defer engines.Close()
	run := figures.Options{Jobs: options.Jobs, Limits: options.Limits, Progress: options.meter(total)}
	made, faults := make([]*result, len(pending)), make([]diag.List, len(pending))
	// Sims run side by side, since one of a single path, like each still picture, has work for one core only.
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(max(options.Jobs, 1))
	for i, model := range pending {
		group.Go(func() (err error) {
			if made[i], faults[i], err = compute(ctx, model, run, engines); err == nil && len(faults[i]) == 0 {
				err = options.remember(model, made[i])
			}
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return nil, nil, err
	}
	for i, model := range pending {
		results.byModel[model.key] = made[i]
	}
	return results, append(list, slices.Concat(faults...)...), nil
}

// compute gives a result even after a failed check, as the figure helps to show what went wrong.
func compute(ctx context.Context, model *Block, run figures.Options, engines *jsvm.Pool) (*result, diag.List, error) {
	frames, problems, err := model.sim.Run(ctx, run)
	list := model.located(problems)
	if err != nil || len(frames) == 0 {
		return nil, list, err
	}
	made, err := newResult(ctx, model.sim, frames, engines)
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

// storeKey covers the limits, so that lowering one refuses a sim whether or not it was cached.
func (o Options) storeKey(model *Block) cache.Key {
	return cache.NewKey(string(model.key[:]), fmt.Sprint(o.Limits))
}

func (o Options) recall(model *Block) *result {
	stored, ok := o.Store.Get(o.storeKey(model))
	var r result
	if !ok || gob.NewDecoder(bytes.NewReader(stored)).Decode(&r) != nil {
		return nil
	}
	return &r
}

func (o Options) remember(model *Block, r *result) error {
	var encoded bytes.Buffer
	if err := gob.NewEncoder(&encoded).Encode(r); err != nil {
		return err
	}
	o.Store.Put(o.storeKey(model), encoded.Bytes())
	return nil
}

// of returns a figure's result, which is nil after an error.
func (r *Results) of(f *Figure) *result {
	if f == nil || f.model == nil {
		return nil
	}
	return r.byModel[f.model.key]
}

// Files returns the data files, one for each model however many languages show it.
func (r *Results) Files() []output.File {
	var files []output.File
	for _, one := range r.byModel {
		if one != nil {
			files = append(files, output.Static(one.Path, one.Script))
		}
	}
	slices.SortFunc(files, func(a, b output.File) int { return strings.Compare(a.Path, b.Path) })
	return slices.CompactFunc(files, func(a, b output.File) bool { return a.Path == b.Path })
}
