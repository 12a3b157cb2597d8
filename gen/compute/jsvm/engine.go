package jsvm

import (
	"context"
	"fmt"
	"sync/atomic"
	"time"

	"modernc.org/quickjs"
)

// The limits of one call.
const (
	maxCallDepth = 2000
	maxMemory    = 512 << 20
	maxTime      = 60 * time.Second
)

// Reference counting frees most garbage at once, so the search for cycles can wait.
const collectAbove = 32 << 20

// engine has loaded a script, and serves one caller at a time. After an error it can only be closed.
type engine interface {
	callEach(ctx context.Context, function string, calls [][]any) ([]string, error)
	close()
}

// local is an engine in this process.
type local struct{ vm *quickjs.VM }

func compile(script string) ([]byte, error) {
	vm, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	defer vm.Close()
	vm.SetMaxStackSize(maxCallDepth)
	return vm.Compile(script+"\n;undefined", quickjs.EvalGlobal)
}

func startLocal(bytecode []byte) (engine, error) {
	vm, err := quickjs.NewVM()
	if err != nil {
		return nil, err
	}
	vm.SetMaxStackSize(maxCallDepth)
	vm.SetMemoryLimit(maxMemory)
	vm.SetGCThreshold(collectAbove)
	if err = vm.SetEvalTimeout(maxTime); err == nil {
		_, err = vm.EvalBytecode(bytecode)
	}
	if err != nil {
		vm.Close()
		return nil, err
	}
	return local{vm}, nil
}

func (l local) callEach(ctx context.Context, function string, calls [][]any) (texts []string, err error) {
	var returned atomic.Bool
	stop := context.AfterFunc(ctx, func() {
		// QuickJS forgets an interrupt that comes before the call has begun.
		for ; !returned.Load(); time.Sleep(time.Millisecond) {
			l.vm.Interrupt()
		}
	})
	defer func() {
		if returned.Store(true); !stop() {
			texts, err = nil, ctx.Err()
		}
	}()
	for _, args := range calls {
		result, err := l.vm.Call(function, args...)
		if err != nil {
			return texts, err
		}
		text, ok := result.(string)
		if !ok {
			return texts, fmt.Errorf("%s returned %T, not a string", function, result)
		}
		texts = append(texts, text)
	}
	return texts, nil
}

func (l local) close() { l.vm.Close() }
