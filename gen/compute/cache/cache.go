// Package cache keeps computed results by the content that they were computed from.
package cache

import (
	"crypto/sha256"
	"encoding/binary"
	"slices"
	"sync"
)

// Key names a result by everything that it depends on.
type Key [sha256.Size]byte

// NewKey hashes its parts, keeping their boundaries. The first part should name the kind of result.
// The program's version need not be among them: a store holds one version's results.
func NewKey(parts ...string) Key {
	var joined []byte
	for _, part := range parts {
		joined = append(binary.AppendUvarint(joined, uint64(len(part))), part...)
	}
	return sha256.Sum256(joined)
}

// Store is safe for concurrent use. A nil store holds nothing.
type Store struct {
	mutex     sync.Mutex
	entries   map[Key]*entry
	changed   bool
	hasFile   bool // a sound file holds the loaded entries, and no others
	build     int  // counts builds, to tell how lately an entry was used
	lastWhole int
	added     int // bytes, since results were last dropped
}

type entry struct {
	value    []byte
	lastUsed int
	loaded   bool
}

// New returns an empty store.
func New() *Store { return &Store{entries: map[Key]*entry{}} }

// Get returns a stored result, which the caller must not change.
func (s *Store) Get(key Key) ([]byte, bool) {
	if s == nil {
		return nil, false
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	e, ok := s.entries[key]
	if !ok {
		return nil, false
	}
	e.lastUsed = s.build
	return e.value, true
}

// Put stores a result, which the caller must not change afterwards.
func (s *Store) Put(key Key, value []byte) {
	if s == nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.entries[key], s.changed = &entry{value: value, lastUsed: s.build}, true
	s.added += len(value)
}

// spareBytes is how much a store keeps beyond what its last build used, so that undoing an edit is quick.
const spareBytes = 8 << 20

// EndBuild drops the longest unused results that exceed the spare room. A build that was
// not whole asked only for what had changed, so the last whole one's results count as used.
func (s *Store) EndBuild(whole bool) {
	if s == nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if whole {
		s.lastWhole = s.build
	}
	s.build++
	if !whole && s.added < spareBytes/8 {
		return // too little is new to be worth a look at every result
	}
	s.added = 0
	var unused []Key
	for key, e := range s.entries {
		if e.lastUsed != s.build-1 && e.lastUsed != s.lastWhole {
			unused = append(unused, key)
		}
	}
	slices.SortFunc(unused, func(a, b Key) int { return s.entries[b].lastUsed - s.entries[a].lastUsed })
	spare := 0
	for _, key := range unused {
		if spare += len(s.entries[key].value); spare > spareBytes {
			delete(s.entries, key)
			s.changed, s.hasFile = true, false
		}
	}
}
