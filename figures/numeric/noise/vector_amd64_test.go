//go:build !purego

package noise

import "testing"

func TestVectorAESAllocatesNothing(t *testing.T) {
	if !hasVectorAES {
		t.Skip("this processor has no vector AES")
	}
	stream, draws := New(1, 1), make([]float64, 512)
	if count := testing.AllocsPerRun(10, func() { stream.FillPaths(Normal, draws, 0, 0) }); count > 0 {
		t.Errorf("%g allocations for one column", count)
	}
}
