package output

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOtherLineEndsAreNoChange(t *testing.T) {
	ends := []string{"a\nb\n", "a\r\nb\r\n", "a\r\nb\n"}
	for _, written := range ends {
		for _, found := range ends {
			dir := t.TempDir()
			mustWrite(t, dir, tree{"data.csv": written})
			place(t, dir, tree{"data.csv": found})
			if changes := mustWrite(t, dir, tree{}); changes.Removed != 1 {
				t.Errorf("%q stays as %q", written, found)
			}
		}
	}
}

func TestARecordOfUnconvertedBytesIsUnderstood(t *testing.T) {
	for written, found := range map[string]string{"a\n": "a\r\n", "a\r\n": "a\n", "a\r\nb\n": "a\r\nb\n"} {
		dir := t.TempDir()
		place(t, dir, tree{"data.csv": found, manifestPath: fmt.Sprintf("%s \"data.csv\"\r\n", checksum([]byte(written)))})
		if changes := mustWrite(t, dir, tree{}); changes.Removed != 1 {
			t.Errorf("%q stays as %q", written, found)
		}
	}
}

func TestAChangedFileIsReportedUntilItGoes(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, tree{"a": "a", "b": "b", "c": "c"})
	place(t, dir, tree{"a": "mine", "b": "mine", "c": "mine"})
	for range 2 {
		if stale := mustWrite(t, dir, tree{}).Stale; !slices.Equal(stale, []Stale{{"a", true}, {"b", true}, {"c", true}}) {
			t.Fatalf("reported %v", stale)
		}
	}
	for _, site := range []tree{{"a": "back"}, {"a/b": "a folder now"}} {
		if _, err := write(dir, site); err == nil || !strings.Contains(err.Error(), "in the way") {
			t.Errorf("%v: got %v", site, err)
		}
	}
	place(t, dir, tree{"b": "b"})
	if err := os.Remove(filepath.Join(dir, "c")); err != nil {
		t.Fatal(err)
	}
	if stale := mustWrite(t, dir, tree{}).Stale; !slices.Equal(stale, []Stale{{"a", true}}) {
		t.Errorf("reported %v", stale)
	}
	expect(t, published(dir), tree{"a": "mine"})
}

func TestAChangedFileWhereAFolderMustGoStopsTheBuildWhole(t *testing.T) {
	dir := t.TempDir()
	mustWrite(t, dir, tree{"a": "a", "b": "b"})
	place(t, dir, tree{"a": "mine"})
	before := read(dir)
	if _, err := write(dir, tree{"a/c": "c"}); err == nil {
		t.Error("the build went ahead")
	}
	expect(t, read(dir), before)
}
