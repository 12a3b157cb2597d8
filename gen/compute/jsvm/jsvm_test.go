package jsvm

import (
	"context"
	"errors"
	"strconv"
	"sync"
	"testing"
	"time"
)

const script = `
	const engine = Math.random();
	function identify() { return String(engine); }
	function join(text, number, object) { return text + number + object.Key; }
	function recurse() { return recurse() + ""; }
	function hoard() { return String(new ArrayBuffer(2 ** 30)); }
	function spin() { for (;;); }
	function fail() { throw new Error("no"); }
	function count() { return 1; }`

func testPool(t *testing.T, size int) *Pool {
	pool := newPool(size, nil, func() (string, error) { return script, nil })
	t.Cleanup(pool.Close)
	return pool
}

func TestCall(t *testing.T) {
	got, err := testPool(t, 1).Call(t.Context(), "join", "中", 1, struct{ Key string }{"𝐀"})
	if got != "中1𝐀" || err != nil {
		t.Error(got, err)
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

func TestFailuresLeaveThePoolUsable(t *testing.T) {
	pool := testPool(t, 1)
	for function, limit := range map[string]bool{"recurse": true, "hoard": true, "fail": false, "count": false} {
		if _, err := pool.Call(t.Context(), function); err == nil || errors.Is(err, ErrLimit) != limit {
			t.Errorf("%s: %v", function, err)
		}
		if _, err := pool.Call(t.Context(), "identify"); err != nil {
			t.Errorf("after %s: %v", function, err)
		}
	}
}

func TestCancellation(t *testing.T) {
	pool := testPool(t, 1)
	// The earliest deadlines fall before the script has begun.
	for _, wait := range []time.Duration{0, 50 * time.Microsecond, 20 * time.Millisecond} {
		ctx, cancel := context.WithTimeout(t.Context(), wait)
		if _, err := pool.Call(ctx, "spin"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("after %v: %v", wait, err)
		}
		cancel()
	}
}
