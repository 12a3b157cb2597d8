// Package tex typesets formulas with KaTeX while the book is built.
//
// [Scan] finds a formula's labels, references and definitions. A [Typesetter] turns formulas into
// results, and [Result.Node] fills in numbers and links, so renumbering typesets nothing again.
// The other half of the work, inside the engine, is in templates/vm/katex.ts.
package tex

import (
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"simbook/gen/cache"
	"simbook/gen/jsvm"
)

// Request asks for one formula. It is comparable, so it can key a map.
type Request struct {
	Source   string // the author's TeX, without dollars; a bare environment keeps its \begin and \end
	Display  bool
	Macros   *Macros // those in force before it
	EveryRow bool    // its rows are numbered as in LaTeX, with or without labels
}

// Error is a fault at a byte offset in the author's TeX.
type Error struct {
	Offset       int
	Message, Fix string
}

// Typesetter is safe for concurrent use. It starts no engine until the cache misses.
type Typesetter struct {
	engines *jsvm.Pool
	store   *cache.Store
	jobs    int
}

// New returns a typesetter that works on up to jobs formulas at once. The store may be nil.
func New(store *cache.Store, jobs int) *Typesetter {
	return &Typesetter{jsvm.New("katex", jobs, store), store, max(jobs, 1)}
}

// Close frees the engines.
func (t *Typesetter) Close() { t.engines.Close() }

// task is one distinct call of KaTeX.
type task struct {
	key         cache.Key
	formula     *Formula
	fault       *Error
	definitions []string
	output      []byte
}

// Typeset returns a result for each formula, in order. Repeated ones cost nothing extra.
// An error means that the work was cancelled or KaTeX could not be started.
func (t *Typesetter) Typeset(ctx context.Context, formulas []*Formula) ([]Result, error) {
	tasks := make([]*task, len(formulas))
	byRequest := make(map[Request]*task, len(formulas))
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

func plan(f *Formula) *task {
	t, scope := &task{formula: f, fault: f.fault}, f.Macros
	for _, d := range f.definitions {
		if d.inTable {
			scope = scope.with(d)
		}
	}
	// A definition is checked without those before it, unless it expands them.
	if scope != nil && f.fault == nil && (!f.Blank || strings.Contains(f.Source, `\edef`) || strings.Contains(f.Source, `\xdef`)) {
		for _, d := range scope.needed(commands(f.Source)) {
			t.definitions = append(t.definitions, d.text)
		}
		if len(t.definitions) > maxMacros {
			t.fault = &Error{0, tooManyMacros, "simplify the macros that it uses"}
		}
	}
	t.key = cache.NewKey(append([]string{"formula", f.Source, strconv.FormatBool(f.Display), strconv.FormatBool(f.EveryRow)}, t.definitions...)...)
	return t
}

// formulasPerStart is about how many formulas take as long as starting an engine.
const formulasPerStart = 50

func (t *Typesetter) run(ctx context.Context, tasks []*task) error {
	group, ctx := errgroup.WithContext(ctx)
	var taken atomic.Int64
	for range min(t.jobs, (len(tasks)+formulasPerStart-1)/formulasPerStart) {
		group.Go(func() error {
			for i := taken.Add(1); i <= int64(len(tasks)); i = taken.Add(1) {
				if err := t.call(ctx, tasks[i-1]); err != nil {
					return err
				}
			}
			return nil
		})
	}
	return group.Wait()
}

func (t *Typesetter) call(ctx context.Context, task *task) error {
	args := []any{task.formula.rewritten(), task.formula.Source, task.formula.Display}
	for _, definition := range task.definitions {
		args = append(args, definition)
	}
	output, err := t.engines.Call(ctx, "typeset", args...)
	if errors.Is(err, jsvm.ErrLimit) {
		task.fault = &Error{0, "the formula is too large to typeset", "simplify it, or split it"}
		return nil
	}
	if err == nil {
		task.output = []byte(output)
		t.store.Put(task.key, task.output)
	}
	return err
}

func (t *Typesetter) results(ctx context.Context, formulas []*Formula, tasks []*task) ([]Result, error) {
	results := make([]Result, len(formulas))
	var vocabulary []string
	for i, task := range tasks {
		f := formulas[i]
		result := Result{Err: task.fault, formula: f}
		if task.fault == nil && task.output[0] == '{' {
			var raw Error
			err := json.Unmarshal(task.output, &raw)
			if err == nil && vocabulary == nil {
				vocabulary, err = t.vocabulary(ctx)
			}
			if err != nil {
				return nil, err
			}
			raw.Offset = f.original(raw.Offset)
			result.Err, result.inherent = f.explain(raw, vocabulary)
		} else if !f.Blank {
			result.output = task.output
		}
		results[i] = result
	}
	return results, nil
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
