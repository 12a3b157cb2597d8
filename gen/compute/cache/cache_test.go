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

func saved(t *testing.T, n int) *Disk {
	disk := &Disk{filepath.Join(t.TempDir(), "book"), NewKey("one version")}
	store := disk.Load()
	for i := range n {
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
	disk := saved(t, 20)
	if n := found(t, disk.Load(), 20); n != 20 {
		t.Errorf("the same version found %d of 20", n)
	}
	disk.version = NewKey("the next version")
	if n := found(t, disk.Load(), 20); n != 0 {
		t.Errorf("another version found %d", n)
	}
}

func TestDamageLosesResultsButNeverChangesThem(t *testing.T) {
	disk := saved(t, 20)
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
