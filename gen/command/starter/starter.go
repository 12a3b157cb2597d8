// Package starter holds the small book that `simbook new` writes.
package starter

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

//go:embed book
var files embed.FS

// Write puts the starter book in dir, which may exist but must not hold a book.
func Write(dir string) error {
	content := filepath.Join(dir, "content")
	if _, err := os.Lstat(content); err == nil {
		return fmt.Errorf("%s already exists; choose a new folder", content)
	}
	book, err := fs.Sub(files, "book")
	if err != nil {
		return err
	}
	return os.CopyFS(dir, book)
}
