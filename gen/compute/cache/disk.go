package cache

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
)

// folderBytes bounds the results of all books together. The longest unbuilt book goes first.
const folderBytes = 512 << 20

// Disk is where one book's results outlive the process: a single file, since one read
// of a few megabytes is far quicker than opening a file for each of thousands of formulas.
//
// The file is the program's version, then records of: checksum, length, age, key, value.
// The cache is only ever a short cut, so any failure to read or write it is passed over.
type Disk struct {
	path    string
	version Key
}

// ForBook returns the place for a book's results in the user's cache folder, or nil if there is none.
func ForBook(dir string) *Disk {
	folder, noFolder := os.UserCacheDir()
	version, noVersion := programVersion()
	if noFolder != nil || noVersion != nil {
		return nil
	}
	dir, _ = filepath.Abs(dir)
	name := NewKey(dir)
	return &Disk{filepath.Join(folder, "simbook", "results", fmt.Sprintf("%x", name[:12])), version}
}

// programVersion identifies the running binary. Its first pages hold the Go build id, a hash of
// all its code and embedded files; size and time cover a binary that was linked without one.
func programVersion() (Key, error) {
	path, err := os.Executable()
	if err != nil {
		return Key{}, err
	}
	program, err := os.Open(path)
	if err != nil {
		return Key{}, err
	}
	defer program.Close()
	info, err := program.Stat()
	if err != nil {
		return Key{}, err
	}
	head, err := io.ReadAll(io.LimitReader(program, 64<<10))
	return NewKey(string(head), strconv.FormatInt(info.Size(), 10), strconv.FormatInt(info.ModTime().UnixNano(), 10)), err
}

const (
	keySize    = len(Key{})
	headerSize = 12 + keySize
)

var order = binary.LittleEndian

// Load returns a store of the sound results on disk. They are read while the book is, and its first use waits for them.
func (d *Disk) Load() *Store {
	s := New()
	if d != nil {
		s.mutex.Lock()
		go func() {
			defer s.mutex.Unlock()
			d.read(s)
		}()
	}
	return s
}

func (d *Disk) read(s *Store) {
	data, _ := os.ReadFile(d.path)
	data, sameVersion := bytes.CutPrefix(data, d.version[:])
	sound := sameVersion
	for sameVersion && len(data) >= headerSize {
		size := headerSize + int(order.Uint32(data[4:]))
		if size > len(data) {
			break
		}
		if order.Uint32(data) == crc32.ChecksumIEEE(data[4:size]) {
			s.entries[Key(data[12:headerSize])] = &entry{data[headerSize:size:size], -int(order.Uint32(data[8:])), true}
		} else {
			sound = false
		}
		data = data[size:]
	}
	s.hasFile = sound && len(data) == 0
}

// Save brings the file up to date with the store.
func (d *Disk) Save(s *Store) {
	if d == nil {
		return
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.changed && (s.hasFile && d.extend(s) || d.write(s) == nil) {
		s.changed, s.hasFile = false, false
		trim(filepath.Dir(d.path), folderBytes)
	}
}

// mostAppended is the most that is added to a file without writing it afresh, which also renews the ages.
const mostAppended = 64 << 10

// extend adds a few new results to the file, so that a new formula does not cost a copy of all the others.
func (d *Disk) extend(s *Store) bool {
	var records []byte
	for key, e := range s.entries {
		if e.loaded {
			continue
		}
		if len(records)+len(e.value) > mostAppended {
			return false
		}
		records = s.appendRecord(records, key, e)
	}
	file, err := os.OpenFile(d.path, os.O_RDWR|os.O_APPEND, 0)
	if err != nil {
		return false
	}
	defer file.Close()
	var version Key // another program may have replaced the file
	if _, err := file.ReadAt(version[:], 0); err != nil || version != d.version {
		return false
	}
	_, err = file.Write(records)
	return err == nil
}

func (s *Store) appendRecord(records []byte, key Key, e *entry) []byte {
	start := len(records)
	records = order.AppendUint32(append(records, 0, 0, 0, 0), uint32(len(e.value)))
	records = order.AppendUint32(records, uint32(max(1, s.build-e.lastUsed)))
	records = append(append(records, key[:]...), e.value...)
	order.PutUint32(records[start:], crc32.ChecksumIEEE(records[start+4:]))
	return records
}

func (d *Disk) write(s *Store) error {
	if err := os.MkdirAll(filepath.Dir(d.path), 0o700); err != nil {
		return err
	}
	file, err := os.CreateTemp(filepath.Dir(d.path), "new-")
	if err != nil {
		return err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	// The writer keeps its first error for Flush.
	out := bufio.NewWriterSize(file, 1<<20)
	_, _ = out.Write(d.version[:])
	var record []byte
	for key, e := range s.entries {
		record = s.appendRecord(record[:0], key, e)
		_, _ = out.Write(record)
	}
	if err := out.Flush(); err != nil {
		return err
	}
	if err := file.Close(); err != nil {
		return err
	}
	return os.Rename(file.Name(), d.path)
}

// trim removes the oldest files of a folder until the rest fit in limit bytes.
func trim(folder string, limit int64) {
	entries, _ := os.ReadDir(folder)
	var files []fs.FileInfo
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil {
			files = append(files, info)
		}
	}
	slices.SortFunc(files, func(a, b fs.FileInfo) int { return b.ModTime().Compare(a.ModTime()) })
	for _, file := range files {
		if limit -= file.Size(); limit < 0 {
			_ = os.Remove(filepath.Join(folder, file.Name()))
		}
	}
}
