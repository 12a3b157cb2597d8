// Package pdf prints a page through an installed Chromium, Chrome or Edge.
package pdf

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"
)

// timeLimit ends a browser that hangs. A book of a thousand pages takes a fraction of it.
const timeLimit = 15 * time.Minute

// Print returns the PDF of an HTML file on disk.
func Print(ctx context.Context, page string) ([]byte, error) {
	browser, err := FindBrowser()
	if err != nil {
		return nil, err
	}
	if page, err = filepath.Abs(page); err != nil {
		return nil, err
	}
	scratch, err := os.MkdirTemp("", "simbook-pdf-")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(scratch)

	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	result := filepath.Join(scratch, "book.pdf")
	command := exec.CommandContext(ctx, browser, arguments(page, result, filepath.Join(scratch, "profile"))...)
	command.WaitDelay = 5 * time.Second
	log, runErr := command.CombinedOutput()
	if ctx.Err() != nil {
		return nil, fmt.Errorf("%s did not finish printing: %w", browser, ctx.Err())
	}
	document, _ := os.ReadFile(result)
	if !bytes.HasSuffix(bytes.TrimSpace(document), []byte("%%EOF")) {
		return nil, fmt.Errorf("%s wrote no PDF (%v):\n%s", browser, cmp.Or[any](runErr, "exit status 0"), bytes.TrimSpace(log))
	}
	return document, nil
}

func arguments(page, result, profile string) []string {
	args := []string{
		"--headless", "--disable-gpu", "--user-data-dir=" + profile, "--no-first-run", "--disable-extensions",
		"--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-pings",
		"--no-pdf-header-footer", "--generate-pdf-document-outline", "--print-to-pdf=" + result,
	}
	if os.Geteuid() == 0 {
		args = append(args, "--no-sandbox") // Chromium refuses to run as root with it
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(page), "/")}
	return append(args, address.String())
}
