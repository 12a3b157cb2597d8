package gen_test

import (
	"cmp"
	"os"
	"runtime"
	"testing"

	"simbook/gen"
	"simbook/gen/deliver/output"
)

// These are for profiling, on the chapter or on the book that SIMBOOK_BOOK names. `make bench` times whole processes.
var profiled = gen.Options{Dir: cmp.Or(os.Getenv("SIMBOOK_BOOK"), ".."), Jobs: runtime.GOMAXPROCS(0)}

func BenchmarkWarmBuild(b *testing.B) {
	out := b.TempDir()
	build := func() {
		builder := gen.NewBuilder(profiled)
		defer builder.Close()
		site, err := builder.Build(b.Context())
		if err == nil {
			_, err = output.Write(b.Context(), out, site.Files, profiled.Jobs)
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	for build(); b.Loop(); {
		build()
	}
}

func BenchmarkPreviewRebuild(b *testing.B) {
	builder := gen.NewBuilder(profiled)
	defer builder.Close()
	build := func() {
		if _, err := builder.Build(b.Context()); err != nil {
			b.Fatal(err)
		}
	}
	for build(); b.Loop(); {
		build()
	}
}
