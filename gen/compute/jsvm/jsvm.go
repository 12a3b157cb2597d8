// Package jsvm runs the scripts of templates/vm in QuickJS, within limits.
package jsvm

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"

	"simbook/templates"
)

// ErrLimit marks a call that ran out of stack, memory or time.
var ErrLimit = errors.New("too large to compute")

// Pool lends out engines that have loaded one script. It starts an engine only when a call
// finds none idle, so an unused pool costs nothing. It is safe for concurrent use.
type Pool struct {
	bytecode func() ([]byte, error)
	slots    chan struct{}
	idle     chan engine
	locals   atomic.Int32
	allLocal atomic.Bool // otherwise each engine after the first is a helper
}

// cores is how many the program had at its start. If it is to use fewer, GOMAXPROCS sees to that, but only within one process.
var cores = runtime.GOMAXPROCS(0)

// Bytecode returns templates/vm/NAME.ts, compiled.
func Bytecode(name string) ([]byte, error) { return templates.Bytecode(name, compile) }

// New returns a pool of at most size engines for templates/vm/NAME.ts.
func New(name string, size int) *Pool {
	return newPool(size, func() ([]byte, error) { return Bytecode(name) })
}

func newPool(size int, bytecode func() ([]byte, error)) *Pool {
	size = max(size, 1)
	p := &Pool{bytecode: sync.OnceValues(bytecode), slots: make(chan struct{}, size), idle: make(chan engine, size)}
	p.allLocal.Store(size < cores)
	return p
}

// Call runs a global function of the script. It takes strings, numbers and booleans, and must return a string.
// Any engine may answer, so the result must not depend on earlier calls.
func (p *Pool) Call(ctx context.Context, function string, args ...any) (string, error) {
	texts, err := p.CallEach(ctx, function, [][]any{args})
	if err != nil {
		return "", err
	}
	return texts[0], nil
}

// CallEach makes several calls in one engine, which saves a helper's waiting between them.
// If one fails, it returns the results of those before.
func (p *Pool) CallEach(ctx context.Context, function string, calls [][]any) ([]string, error) {
	select {
	case p.slots <- struct{}{}:
		defer func() { <-p.slots }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	texts, err := p.try(ctx, function, calls)
	for errors.Is(err, errLost) { // as after an upgrade has removed the program that is running
		p.allLocal.Store(true)
		texts, err = p.try(ctx, function, calls)
	}
	if err != nil && strings.HasPrefix(err.Error(), "InternalError") { // "stack overflow", "out of memory" or "interrupted"
		err = fmt.Errorf("%w: %w", ErrLimit, err)
	}
	return texts, err
}

func (p *Pool) try(ctx context.Context, function string, calls [][]any) ([]string, error) {
	if err := ctx.Err(); err != nil { // or each call that was waiting would start an engine, only to close it
		return nil, err
	}
	e, err := p.take()
	if err != nil {
		return nil, err
	}
	texts, err := e.callEach(ctx, function, calls)
	if err != nil {
		p.discard(e) // the script stopped at an unknown point, so its state cannot be trusted
	} else {
		p.idle <- e
	}
	return texts, err
}

func (p *Pool) take() (engine, error) {
	select {
	case e := <-p.idle:
		return e, nil
	default:
	}
	bytecode, err := p.bytecode()
	if err != nil {
		return nil, err
	}
	if p.locals.Add(1) > 1 && !p.allLocal.Load() {
		p.locals.Add(-1)
		return startHelper(bytecode)
	}
	return startLocal(bytecode)
}

func (p *Pool) discard(e engine) {
	if _, here := e.(local); here {
		p.locals.Add(-1)
	}
	e.close()
}

// Close frees the idle engines. The pool may be used again.
func (p *Pool) Close() {
	for {
		select {
		case e := <-p.idle:
			p.discard(e)
		default:
			return
		}
	}
}
