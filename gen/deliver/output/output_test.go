package output

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"simbook/gen/base/sitefile"
)

type tree map[string]string

func write(dir string, site tree) (Changes, error) {
	var files []sitefile.File
	for name, text := range site {
		files = append(files, sitefile.Static(name, []byte(text)))
	}
	return Write(context.Background(), dir, files, 2)
}

func mustWrite(t *testing.T, dir string, site tree) Changes {
	t.Helper()
	changes, err := write(dir, site)
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

func place(t *testing.T, dir string, files tree) {
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

// read returns all that dir holds, with empty folders.
func read(dir string) tree {
	files := tree{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if inside, _ := os.ReadDir(filepath.Join(dir, name)); name != "." && len(inside) == 0 {
			text, _ := os.ReadFile(filepath.Join(dir, name))
			files[name] = string(text)
		}
		return nil
	})
	return files
}

func published(dir string) tree {
	files := read(dir)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.HasPrefix(name, stateFolder) })
	return files
}

func expect(t *testing.T, got, want tree) {
	t.Helper()
	if !maps.Equal(got, want) {
		t.Fatalf("got  %.600v\nwant %.600v", fmt.Sprint(got), fmt.Sprint(want))
	}
}

func TestOnlyOurUntouchedFilesAreRemoved(t *testing.T) {
	dir := t.TempDir()
	place(t, dir, tree{"CNAME": "x", ".git/HEAD": "ref", "en/notes.txt": "mine"})
	mustWrite(t, dir, tree{"en/a.html": "a", "en/old/b.html": "b", "edited.html": "c", "same.html": "s", "x": "file", "y/z": "z"})
	place(t, dir, tree{"edited.html": "now mine"})
	before, _ := os.Stat(filepath.Join(dir, "same.html"))
	changes := mustWrite(t, dir, tree{"en/c.html": "c", "same.html": "s", "x/1": "folder now", "y": "file now"})
	expect(t, published(dir), tree{
		"CNAME": "x", ".git/HEAD": "ref", "en/notes.txt": "mine", "edited.html": "now mine",
		"en/c.html": "c", "same.html": "s", "x/1": "folder now", "y": "file now",
	})
	if after, _ := os.Stat(filepath.Join(dir, "same.html")); !os.SameFile(before, after) || !reflect.DeepEqual(changes, Changes{3, 1, 4, []Stale{{"edited.html", true}}}) {
		t.Errorf("an unchanged file was rewritten, or the counts %+v are wrong", changes)
	}
}

func TestSomeoneElsesFileStopsTheBuildAndNothingChanges(t *testing.T) {
	for _, theirs := range []tree{{"en/a.html": "mine"}, {"en": "mine"}, {"en/a.html/inner": "mine"}} {
		dir := t.TempDir()
		place(t, dir, theirs)
		if _, err := write(dir, tree{"index.html": "i", "en/a.html": "a"}); err == nil || !strings.Contains(err.Error(), "did not write") {
			t.Errorf("%v: got %v", theirs, err)
		}
		expect(t, read(dir), theirs)
	}
}

func TestNothingOutsideTheFolderIsTouched(t *testing.T) {
	outer := t.TempDir()
	dir := filepath.Join(outer, "public")
	place(t, outer, tree{"elsewhere/keep": "k", "public/" + manifestPath: checksum([]byte("k")) + ` "../elsewhere/keep"` + "\n"})
	mustWrite(t, dir, tree{"a": "a"})
	if err := os.Symlink("../elsewhere", filepath.Join(dir, "en")); err != nil {
		t.Skip(err)
	}
	if _, err := write(dir, tree{"en/a.html": "a"}); err == nil {
		t.Error("wrote through a link")
	}
	expect(t, read(filepath.Join(outer, "elsewhere")), tree{"keep": "k"})
}

// version is a site whose files all say which version they are of. Versions share only some names.
func version(n int) tree {
	site := tree{}
	for i := n; i < n+30; i++ {
		site[fmt.Sprintf("part%d/%d.html", i/7, i)] = strings.Repeat(fmt.Sprint(n), 20_000)
	}
	return site
}

func TestBuildsAtOnceLeaveOneWholeSite(t *testing.T) {
	dir := t.TempDir()
	var builds sync.WaitGroup
	for n := range 6 {
		builds.Go(func() {
			if _, err := write(dir, version(n)); err != nil {
				t.Error(err)
			}
		})
	}
	builds.Wait()
	got := published(dir)
	expect(t, got, version(int(got["part1/10.html"][0]-'0')))
}

// TestMain lets a test run builds in a process that it can kill or starve.
func TestMain(m *testing.M) {
	dir := os.Getenv("BUILD_INTO")
	if dir == "" {
		os.Exit(m.Run())
	}
	fmt.Println("started")
	for n := range 1000 {
		if _, err := write(dir, version(n%10)); err != nil {
			fmt.Println(err)
			os.Exit(1)
		}
	}
}

func TestAKillLeavesWholeFilesAndTheNextBuildIsRight(t *testing.T) {
	dir, clean := t.TempDir(), t.TempDir()
	mustWrite(t, clean, version(3))
	random := rand.New(rand.NewPCG(1, 2))
	for range 25 {
		child := exec.Command(os.Args[0])
		child.Env = append(os.Environ(), "BUILD_INTO="+dir)
		started, _ := child.StdoutPipe()
		if err := child.Start(); err != nil {
			t.Fatal(err)
		}
		_, _ = started.Read(make([]byte, 1))
		time.Sleep(time.Duration(random.IntN(20_000)) * time.Microsecond)
		_ = child.Process.Kill()
		_ = child.Wait()
		for name, text := range published(dir) {
			if strings.HasSuffix(name, ".html") && len(text) != 20_000 {
				t.Fatalf("%s is half written", name)
			}
		}
		mustWrite(t, dir, version(3))
		expect(t, read(dir), read(clean))
	}
}

func TestAFullDiskLeavesTheFolderAsItWas(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs ulimit")
	}
	dir := t.TempDir()
	mustWrite(t, dir, version(5))
	before := read(dir)
	// Past the size limit a write fails part way through, as it does on a full disk.
	child := exec.Command("sh", "-c", `ulimit -f 8; exec "$0"`, os.Args[0])
	child.Env = append(os.Environ(), "BUILD_INTO="+dir)
	if said, err := child.Output(); err == nil || !strings.Contains(string(said), "too large") {
		t.Fatalf("the build said %q, %v", said, err)
	}
	expect(t, read(dir), before)
}
