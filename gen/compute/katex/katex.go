// Package katex typesets formulas while the book is built, each distinct one once.
// The other half of the work, inside the engine, is in templates/vm/katex.ts.
package katex

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/sync/errgroup"

	"simbook/gen/base/diag"
	"simbook/gen/compute/cache"
	"simbook/gen/compute/jsvm"
	"simbook/gen/parse/tex"
)

// Typesetter is safe for concurrent use. It starts no engine until the cache misses.
type Typesetter struct {
	engines *jsvm.Pool
	store   *cache.Store
	jobs    int
}

// New returns a typesetter that works on up to jobs formulas at once. The store may be nil.
func New(store *cache.Store, jobs int) *Typesetter {
	return &Typesetter{jsvm.New("katex", jobs), store, max(jobs, 1)}
}

// Close frees the engines.
func (t *Typesetter) Close() { t.engines.Close() }

// task is one distinct call of KaTeX.
type task struct {
	key         cache.Key
	formula     *tex.Formula
	fault       *tex.Error
	definitions []string
	output      []byte
}

// Typeset returns a result for each formula, in order. Repeated ones cost nothing extra.
// An error means that the work was cancelled or KaTeX could not be started.
func (t *Typesetter) Typeset(ctx context.Context, formulas []*tex.Formula) ([]tex.Result, error) {
	tasks := make([]*task, len(formulas))
	byRequest := make(map[tex.Request]*task, len(formulas))
	byKey := map[cache.Key]*task{}
	var missing []*task
	for i, formula := range formulas {
		request := formula.Request
		if byRequest[request] == nil {
			fresh := plan(formula)
			if byKey[fresh.key] == nil {
				byKey[fresh.key] = fresh
				if fresh.output, _ = t.store.Get(fresh.key); fresh.output == nil && fresh.fault == nil {
					missing = append(missing, fresh)
				}
			}
			byRequest[request] = byKey[fresh.key]
		}
		tasks[i] = byRequest[request]
	}
	if err := t.run(ctx, missing); err != nil {
		return nil, err
	}
	return t.results(ctx, formulas, tasks)
}

func plan(f *tex.Formula) *task {
	t := &task{formula: f}
	t.definitions, t.fault = f.Definitions()
	t.key = cache.NewKey(append([]string{"formula", f.Source, strconv.FormatBool(f.Display), strconv.FormatBool(f.EveryRow)}, t.definitions...)...)
	return t
}

const (
	formulasPerStart = 50 // about how many take as long as starting an engine
	formulasPerTurn  = 12 // few enough that the engines finish together
)

func (t *Typesetter) run(ctx context.Context, tasks []*task) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(min(t.jobs, 1+len(tasks)/formulasPerStart))
	for turn := range slices.Chunk(tasks, formulasPerTurn) {
		group.Go(func() error { return t.call(ctx, turn) })
	}
	return group.Wait()
}

func (t *Typesetter) call(ctx context.Context, tasks []*task) error {
	if len(tasks) == 0 {
		return nil
	}
	calls := make([][]any, len(tasks))
	for i, task := range tasks {
		calls[i] = []any{task.formula.Rewritten(), task.formula.Source, task.formula.Display}
		for _, definition := range task.definitions {
			calls[i] = append(calls[i], definition)
		}
	}
	outputs, err := t.engines.CallEach(ctx, "typeset", calls)
	for i, output := range outputs {
		tasks[i].output = []byte(output)
		t.store.Put(tasks[i].key, tasks[i].output)
	}
	if errors.Is(err, jsvm.ErrLimit) {
		tasks[len(outputs)].fault = &tex.Error{Message: "the formula is too large to typeset", Fix: "simplify it, or split it"}
		return t.call(ctx, tasks[len(outputs)+1:])
	}
	return err
}

func (t *Typesetter) results(ctx context.Context, formulas []*tex.Formula, tasks []*task) ([]tex.Result, error) {
	results := make([]tex.Result, len(formulas))
	var vocabulary []string
	for i, task := range tasks {
		switch f := formulas[i]; {
		case task.fault != nil:
			results[i] = f.Failed(task.fault)
		case task.output[0] == '{':
			var raw tex.Error
			err := json.Unmarshal(task.output, &raw)
			if err == nil && vocabulary == nil {
				vocabulary, err = t.vocabulary(ctx)
			}
			if err != nil {
				return nil, err
			}
			results[i] = f.Rejected(raw, vocabulary)
		default:
			results[i] = f.Typeset(task.output)
		}
	}
	return results, nil
}

// BookMacros checks the book's macros by typesetting a use of each.
func (t *Typesetter) BookMacros(ctx context.Context, macros []tex.Macro, files ...*diag.File) (*tex.Macros, diag.List, error) {
	return tex.BookMacros(files, macros, func(uses []*tex.Formula) ([]tex.Result, error) { return t.Typeset(ctx, uses) })
}

// vocabulary lists the commands and environments that need no definition.
func (t *Typesetter) vocabulary(ctx context.Context) ([]string, error) {
	key := cache.NewKey("TeX vocabulary")
	words, ok := t.store.Get(key)
	if !ok {
		text, err := t.engines.Call(ctx, "vocabulary")
		if err != nil {
			return nil, err
		}
		words = []byte(text + ` \label \ref \eqref`)
		t.store.Put(key, words)
	}
	return strings.Fields(string(words)), nil
}
