// Command bench times whole simbook processes beside their peers, and prints a Markdown table.
// Run it from the module's root, through `make bench`.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

// bench is one run. A command that fails ends it, since its time would mean nothing.
type bench struct{ simbook, corpus, scratch string }

func main() {
	simbook := flag.String("simbook", "bin/simbook", "the binary to time")
	corpus := flag.String("corpus", "", "a folder holding d2l/ and books/oi-wiki.tar.xz")
	only := flag.String("only", "", "the groups to run, of: build, preview, lsp, sim, model, live, page, pdf (default all)")
	flag.Parse()
	b := bench{must(filepath.Abs(*simbook)), *corpus, must(os.MkdirTemp("", "simbook-bench"))}
	defer os.RemoveAll(b.scratch)

	fmt.Printf("%s/%s, %d cores\n\n| Work | simbook | Peer | Peer / simbook |\n|---|---|---|---|\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	for _, group := range []struct {
		name string
		run  func()
	}{{"build", b.builds}, {"preview", b.previews}, {"lsp", b.editor}, {"sim", b.sims}, {"model", b.models}, {"live", b.live}, {"page", b.pages}, {"pdf", b.pdfs}} {
		if *only == "" || strings.Contains(*only, group.name) {
			group.run()
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func row(work, format string, args ...any) {
	fmt.Printf("| %s | %s | | |\n", work, fmt.Sprintf(format, args...))
}

// versus prints a row beside a peer, whose figure is zero if it is not installed.
func versus(work, unit string, ours float64, peer string, theirs float64) {
	if theirs == 0 {
		fmt.Printf("| %s | %.3g %s | skipped: %s is not on PATH | |\n", work, ours, unit, peer)
		return
	}
	fmt.Printf("| %s | %.3g %s | %s %.3g %s | %#.2g |\n", work, ours, unit, peer, theirs, unit, theirs/ours)
}
