package refs_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"simbook/gen/base/diag"
	"simbook/gen/parse/markup"
	"simbook/gen/resolve/refs"
)

// BenchmarkResolve is the work of every save in the preview: 240 lessons in three editions, each
// with 40 labels and 40 references.
func BenchmarkResolve(b *testing.B) {
	var book refs.Book
	for _, tag := range []string{"en", "zh-Hans", "zh-Hant"} {
		edition := refs.Scope{Lang: tag, Folder: tag}
		for lesson := range 240 {
			var text strings.Builder
			for i := range 20 {
				fmt.Fprintf(&text, "## S {#sec-%d-%d}\n$$x$$ {#eq-%[1]d-%[2]d} @eq-%d-%[2]d @sec-%[1]d-0\n", lesson, i, lesson/2)
			}
			name, document := strconv.Itoa(lesson), markup.Parse(&diag.File{Text: []byte(text.String())}, 0, markup.Options{})
			edition.Pages = append(edition.Pages, refs.Page{Path: name, Number: name, Chapter: name, Folder: tag, Lang: tag, Document: document})
		}
		book.Scopes = append(book.Scopes, edition)
	}
	var resolver refs.Resolver
	for b.Loop() {
		if _, faults := resolver.Resolve(book); len(faults) > 0 {
			b.Fatal(faults.String())
		}
	}
}
