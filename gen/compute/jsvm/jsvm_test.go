package jsvm

import (
	"bytes"
	"context"
	"encoding/gob"
	"errors"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"
)

const script = `
	const engine = Math.random();
	function identify() { return String(engine); }
	function join(text, number, truth) { return text + number + truth; }
	function recurse() { return recurse() + ""; }
	function nest(n) { return n ? "(" + nest(n - 1) + ")" : ""; }
	function hoard() { return String(new ArrayBuffer(2 ** 30)); }
	function spin() { for (;;); }
	function fail() { throw new Error("no"); }
	function count() { return 1; }`

func testPool(t *testing.T, size int) *Pool {
	pool := newPool(size, func() ([]byte, error) { return compile(script) })
	t.Cleanup(pool.Close)
	return pool
}

// helperPool answers every call from a helper, as if its first engine were busy.
func helperPool(t *testing.T) *Pool {
	pool := testPool(t, cores)
	pool.locals.Store(1)
	return pool
}

// eachKind runs a test on an engine in this process, and on one in another.
func eachKind(t *testing.T, test func(*testing.T, *Pool)) {
	t.Run("local", func(t *testing.T) { test(t, testPool(t, 1)) })
	t.Run("helper", func(t *testing.T) {
		pool := helperPool(t)
		if test(t, pool); pool.allLocal.Load() {
			t.Error("a helper was lost")
		}
	})
}

func wantJoin(t *testing.T, pool *Pool) {
	if got, err := pool.Call(t.Context(), "join", "中𝐀", 1, false); got != "中𝐀1false" || err != nil {
		t.Error(got, err)
	}
}

func TestCall(t *testing.T) { eachKind(t, wantJoin) }

func TestAFailedCallKeepsTheResultsBeforeIt(t *testing.T) {
	eachKind(t, func(t *testing.T, pool *Pool) {
		got, err := pool.CallEach(t.Context(), "nest", [][]any{{2}, {1}, {1e6}, {3}})
		if !slices.Equal(got, []string{"(())", "()"}) || !errors.Is(err, ErrLimit) {
			t.Error(got, err)
		}
	})
}

func TestAKilledHelpersWorkIsDoneHere(t *testing.T) {
	pool := helperPool(t)
	wantJoin(t, pool)
	idle := (<-pool.idle).(*helper)
	if err := idle.process.Process.Kill(); err != nil {
		t.Fatal(err)
	}
	pool.idle <- idle
	wantJoin(t, pool)
}

func TestAHelperEndsWithItsParent(t *testing.T) {
	program, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	bytecode, err := compile(script)
	var input bytes.Buffer
	if err := errors.Join(err, gob.NewEncoder(&input).Encode(bytecode)); err != nil {
		t.Fatal(err)
	}
	process := exec.CommandContext(t.Context(), program, helperFlag)
	process.Stdin = &input
	if output, err := process.CombinedOutput(); err != nil || len(output) > 0 {
		t.Errorf("%v: %s", err, output)
	}
}

func TestFewerJobsThanCoresStayInThisProcess(t *testing.T) {
	defer func(was int) { cores = was }(cores)
	cores = 3
	pool := testPool(t, 2)
	pool.locals.Store(1)
	wantJoin(t, pool)
	e := <-pool.idle
	defer e.close()
	if _, here := e.(local); !here {
		t.Error("a helper was started")
	}
}

func TestEnginesAreReusedUpToTheSize(t *testing.T) {
	pool := testPool(t, 2)
	var engines sync.Map
	var callers sync.WaitGroup
	for range 20 {
		callers.Go(func() {
			id, err := pool.Call(t.Context(), "identify")
			if _, bad := strconv.ParseFloat(id, 64); err != nil || bad != nil {
				t.Error(id, err)
			}
			engines.Store(id, true)
		})
	}
	callers.Wait()
	count := 0
	for range engines.Range {
		count++
	}
	if count > 2 {
		t.Errorf("%d engines", count)
	}
}

func TestFailuresLeaveThePoolUsable(t *testing.T) { eachKind(t, failAndRecover) }

func failAndRecover(t *testing.T, pool *Pool) {
	for function, limit := range map[string]bool{"recurse": true, "hoard": true, "fail": false, "count": false} {
		if _, err := pool.Call(t.Context(), function); err == nil || errors.Is(err, ErrLimit) != limit {
			t.Errorf("%s: %v", function, err)
		}
		if _, err := pool.Call(t.Context(), "identify"); err != nil {
			t.Errorf("after %s: %v", function, err)
		}
	}
}

func TestACancelledCallStartsNoEngine(t *testing.T) {
	pool := newPool(1, func() ([]byte, error) {
		t.Error("an engine was started")
		return compile(script)
	})
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for range 50 { // a select takes either of two ready cases
		if _, err := pool.Call(ctx, "identify"); !errors.Is(err, context.Canceled) {
			t.Error(err)
		}
	}
}

func TestCancellation(t *testing.T) { eachKind(t, cancelSpins) }

func cancelSpins(t *testing.T, pool *Pool) {
	// The earliest deadlines fall before the script has begun.
	for _, wait := range []time.Duration{0, 50 * time.Microsecond, 20 * time.Millisecond} {
		ctx, cancel := context.WithTimeout(t.Context(), wait)
		if _, err := pool.Call(ctx, "spin"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("after %v: %v", wait, err)
		}
		cancel()
	}
}
