package command_test

import (
	"os"
	"path/filepath"
	"testing"

	"simbook/gen"
	"simbook/gen/command"
	"simbook/gen/deliver/pdf"
	"simbook/internal/booktest"
)

func TestThePDFIsARenderingOfItsOwn(t *testing.T) {
	if _, err := pdf.FindBrowser(); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	dir := booktest.Write(t, "-- content/en/a.md --\n## Screen {.content-visible when-format=html}\n\n## Paper {.content-visible when-format=pdf}\n")
	call := command.Call{Options: gen.Options{Dir: dir, Jobs: 1, NoCache: true}}
	if err := call.PDF(t.Context()); err != nil {
		t.Fatal(err)
	}
	printed, err := os.ReadFile(filepath.Join(dir, "pdf", "en", "book.pdf"))
	if err != nil {
		t.Fatal(err)
	}
	// Headings are bookmarks, which are not compressed.
	booktest.Has(t, string(printed), "Paper)")
	booktest.Lacks(t, string(printed), "Screen)")
}
