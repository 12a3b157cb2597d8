package heap

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// askForHugePages has the start of the heap filled 2 MB at a time. In pages of 4 kB, the faults are a quarter of a warm build.
// Go has no setting for this, but it reuses a freed block first, and the advice outlives the block. See madvise(2).
func askForHugePages() {
	_ = unix.Madvise(make([]byte, firstCollection*3/5), unix.MADV_HUGEPAGE) // a kernel may have none
	runtime.GC()
}
