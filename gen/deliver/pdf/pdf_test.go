package pdf_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"simbook/gen/deliver/pdf"
)

func TestPrint(t *testing.T) {
	if _, err := pdf.FindBrowser(); err != nil && os.Getenv("CI") == "" {
		t.Skip(err)
	}
	page := filepath.Join(t.TempDir(), "书 #1.html")
	text := `<!doctype html><h1>First</h1><a href="#second">on</a><h1 id="second" style="break-before: page">Second</h1>`
	if err := os.WriteFile(page, []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
	document, err := pdf.Print(t.Context(), page)
	if err != nil {
		t.Fatal(err)
	}
	for what, mark := range map[string]string{"two pages": "/Count 2", "a link": "/Dest /second", "a bookmark": "/Title (Second)"} {
		if !bytes.Contains(document, []byte(mark)) {
			t.Errorf("the PDF lacks %s", what)
		}
	}
}

func TestAMissingBrowserIsExplained(t *testing.T) {
	t.Setenv("SIMBOOK_CHROMIUM", filepath.Join(t.TempDir(), "absent"))
	if _, err := pdf.Print(t.Context(), "a.html"); err == nil || !strings.Contains(err.Error(), "SIMBOOK_CHROMIUM") {
		t.Errorf("got %v", err)
	}
}
