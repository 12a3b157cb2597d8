package figures_test

import (
	"fmt"
	"os"
	"regexp"
	"testing"
)

// Every example in the manual runs, draws, and passes its own checks.
func TestDocumentedExamples(t *testing.T) {
	for _, page := range []string{"sim.md", "gallery.md", "kolmogorov.md"} {
		text, err := os.ReadFile("../docs/" + page)
		if err != nil {
			t.Fatal(err)
		}
		blocks := regexp.MustCompile("(?ms)^```sim\n(.*?)^```").FindAllSubmatch(text, -1)
		if len(blocks) < 3 {
			t.Fatalf("%s has only %d examples", page, len(blocks))
		}
		for i, block := range blocks {
			t.Run(fmt.Sprint(page, "/", i+1), func(t *testing.T) {
				sim, frames := run(t, string(block[1]))
				requireDrawable(t, sim, frames)
			})
		}
	}
}
