package cache

import (
	"bytes"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"
)

func key(i int) Key      { return NewKey("test", strconv.Itoa(i)) }
func value(i int) []byte { return bytes.Repeat([]byte{byte(i)}, 10+i) }

// saved returns a file of 20 results.
func saved(t *testing.T) *Disk {
	disk := &Disk{filepath.Join(t.TempDir(), "book"), NewKey("one version")}
	store := disk.Load()
	for i := range 20 {
		store.Put(key(i), value(i))
	}
	disk.Save(store)
	return disk
}

// found counts the results that a store still has, and fails on a wrong one.
func found(t *testing.T, store *Store, n int) (count int) {
	for i := range n {
		if got, ok := store.Get(key(i)); ok {
			count++
			if !bytes.Equal(got, value(i)) {
				t.Fatalf("result %d came back as %v", i, got)
			}
		}
	}
	return count
}

func TestResultsReturnToTheSameVersionAlone(t *testing.T) {
	disk := saved(t)
	if n := found(t, disk.Load(), 20); n != 20 {
		t.Errorf("the same version found %d of 20", n)
	}
	disk.version = NewKey("the next version")
	if n := found(t, disk.Load(), 20); n != 0 {
		t.Errorf("another version found %d", n)
	}
}

func TestDamageLosesResultsButNeverChangesThem(t *testing.T) {
	disk := saved(t)
	sound, _ := os.ReadFile(disk.path)
	random := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		damaged, at := bytes.Clone(sound), random.IntN(len(sound))
		if damaged[at] ^= 1 << random.IntN(8); random.IntN(3) == 0 {
			damaged = damaged[:at]
		}
		if err := os.WriteFile(disk.path, damaged, 0o644); err != nil {
			t.Fatal(err)
		}
		if found(t, disk.Load(), 20) == 20 {
			t.Fatalf("damage at byte %d went unnoticed", at)
		}
	}
}

// add saves one more result, after something has happened to the file that was loaded.
func add(disk *Disk, i int, meanwhile func()) {
	store := disk.Load()
	store.Put(key(i), value(i))
	meanwhile()
	disk.Save(store)
}

func TestANewResultExtendsTheFile(t *testing.T) {
	disk := saved(t)
	before, _ := os.ReadFile(disk.path)
	add(disk, 20, func() {})
	after, _ := os.ReadFile(disk.path)
	if n := found(t, disk.Load(), 21); n != 21 || !bytes.HasPrefix(after, before) {
		t.Errorf("found %d of 21, in a file that grew from %d to %d bytes", n, len(before), len(after))
	}
}

func TestANewResultIsNotAddedToATornFile(t *testing.T) {
	disk := saved(t)
	sound, _ := os.ReadFile(disk.path)
	if err := os.WriteFile(disk.path, sound[:len(sound)-3], 0o644); err != nil {
		t.Fatal(err)
	}
	add(disk, 20, func() {})
	if n := found(t, disk.Load(), 21); n != 20 {
		t.Errorf("found %d, and not the 19 whole results and the new one", n)
	}
}

func TestANewResultIsNotAddedToAnotherVersionsFile(t *testing.T) {
	disk := saved(t)
	next := &Disk{disk.path, NewKey("the next version")}
	add(disk, 20, func() { add(next, 0, func() {}) })
	if _, leaked := next.Load().Get(key(20)); leaked {
		t.Error("one version has the other's result")
	}
}

func TestKeysKeepTheirPartsApart(t *testing.T) {
	if NewKey("ab", "c") == NewKey("a", "bc") {
		t.Error("two different inputs share a key")
	}
}

func TestAStoreKeepsItsLastAndLastWholeBuildsAndBoundedSpares(t *testing.T) {
	store := New()
	for i := range 10 {
		store.Put(key(i), make([]byte, spareBytes/2))
		store.EndBuild(i == 0)
	}
	for i := range 10 {
		if _, kept := store.Get(key(i)); kept != (i == 0 || i >= 7) {
			t.Errorf("result %d: kept is %v", i, kept)
		}
	}
}

func TestTrimRemovesTheOldestBooks(t *testing.T) {
	folder := t.TempDir()
	for age := range 5 {
		name, when := filepath.Join(folder, strconv.Itoa(age)), time.Now().Add(-time.Duration(age)*time.Hour)
		if os.WriteFile(name, make([]byte, 100), 0o644) != nil || os.Chtimes(name, when, when) != nil {
			t.Fatal("cannot write", name)
		}
	}
	trim(folder, 250)
	if left, _ := os.ReadDir(folder); len(left) != 2 || left[0].Name() != "0" || left[1].Name() != "1" {
		t.Errorf("left %v", left)
	}
}
