// Package heap sets up Go's memory for a run that is short, and keeps most of what it allocates.
package heap

import (
	"runtime"
	"runtime/debug"
)

// firstCollection is the size of the process at which it first collects. A small book never reaches it.
const firstCollection = 80 << 20

// Prepare puts off the first collection, and spaces the later ones widely.
func Prepare() {
	debug.SetGCPercent(-1)
	askForHugePages()
	runtime.AddCleanup(new([32]byte), func(limit int64) {
		debug.SetGCPercent(150)
		debug.SetMemoryLimit(limit)
	}, debug.SetMemoryLimit(firstCollection))
}
