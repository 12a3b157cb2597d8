package command

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"simbook/gen/base/sitefile"
	"simbook/gen/deliver/output"
	"simbook/gen/deliver/pdf"
	"simbook/gen/load/lang"
)

// PDF prints each chosen edition.
func (c *Call) PDF(ctx context.Context) error {
	if _, err := pdf.FindBrowser(); err != nil {
		return err
	}
	c.Audience.Format = "pdf"
	site, err := c.build(ctx)
	defer c.saving.Wait()
	if err != nil {
		return err
	}
	tags := slices.Sorted(maps.Keys(site.Printed))
	if c.Language != "" {
		tag, _ := lang.Parse(c.Language)
		if !slices.Contains(tags, tag) {
			return UsageError{fmt.Errorf("--lang %s: the book's languages are %v", c.Language, tags)}
		}
		tags = []lang.Tag{tag}
	}
	if fmt.Fprint(os.Stderr, site.Faults); site.Failed() {
		return ErrReported
	}
	scratch, err := os.MkdirTemp("", "simbook")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	if _, err := c.write(ctx, scratch, site); err != nil {
		return err
	}
	for _, tag := range tags {
		printed, err := pdf.Print(ctx, filepath.Join(scratch, site.Printed[tag]))
		if err != nil {
			return err
		}
		folder, file := filepath.Join(c.Dir, "pdf", string(tag)), sitefile.Static("book.pdf", printed)
		if _, err := output.Write(ctx, folder, []sitefile.File{file}, 1); err != nil {
			return err
		}
		fmt.Println("Printed", filepath.Join(folder, file.Path))
	}
	return nil
}
