package gen_test

import (
	"encoding/xml"
	"os"
	"path/filepath"
	"testing"

	"simbook/gen/base/dom"
	"simbook/internal/booktest"
)

func TestEveryArticleIsWellFormedAsXHTML(t *testing.T) {
	books := []string{".."}
	archives, _ := filepath.Glob("../templates/tests/books/*.txtar")
	for _, name := range archives {
		archive, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		books = append(books, booktest.Write(t, string(archive)))
	}
	if corpus := os.Getenv("SIMBOOK_CORPUS"); corpus != "" {
		books = append(books, filepath.Join(corpus, "d2l"))
	}
	for _, dir := range books {
		articles := booktest.BuildDir(t, dir).Articles
		if len(articles) == 0 || len(archives) == 0 {
			t.Fatal("nothing to check in", dir)
		}
		for page, render := range articles {
			if err := xml.Unmarshal([]byte(dom.XHTML(dom.New("article").Add(render()))), new(struct{})); err != nil {
				t.Errorf("%s: %v", page, err)
			}
		}
	}
}
