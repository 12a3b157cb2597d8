package output

import (
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"slices"
	"strings"
)

// record says that a build wrote these bytes at this path.
type record struct{ path, sum string }

// manifest lists what builds have written and not yet removed. While a build is
// replacing files it lists both versions, so a kill at any moment disowns nothing.
type manifest map[record]bool

// keptMark stands in place of a sum, for a file that has left the site but was changed and so not removed.
const keptMark = "kept"

// checksum need only notice that a person has changed a file, and two CRCs do that far faster than a secure hash.
func checksum(content []byte) string {
	return fmt.Sprintf("%08x%08x", crc32.ChecksumIEEE(content), crc32.Checksum(content, crc32.MakeTable(crc32.Castagnoli)))
}

var lf, crlf = []byte("\n"), []byte("\r\n")

// withLF undoes what Git's autocrlf, or a transfer in text mode, does to a file.
func withLF(content []byte) []byte {
	if !bytes.Contains(content, crlf) {
		return content
	}
	return bytes.ReplaceAll(content, crlf, lf)
}

// wrote reports whether a build wrote these bytes at a path, line ends apart.
// Sums are taken with LF line ends, but simbook 0.1.0 took them of the bytes as they were.
func (m manifest) wrote(path string, content []byte) bool {
	plain := withLF(content)
	return m[record{path, checksum(plain)}] || m[record{path, checksum(content)}] || m[record{path, checksum(bytes.ReplaceAll(plain, lf, crlf))}]
}

func readManifest(root *os.Root) (manifest, error) {
	text, err := root.ReadFile(manifestPath)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	m := manifest{}
	for line := range strings.Lines(string(text)) {
		var r record
		if _, err := fmt.Sscanf(line, "%s %q", &r.sum, &r.path); err == nil {
			m[r] = true
		}
	}
	return m, nil
}

// stage writes the manifest under a temporary name, to be renamed into place.
func (m manifest) stage(root *os.Root, name string) error {
	lines := make([][]byte, 0, len(m))
	for r := range m {
		lines = append(lines, fmt.Appendf(nil, "%s %q\n", r.sum, r.path))
	}
	slices.SortFunc(lines, bytes.Compare)
	return root.WriteFile(name, bytes.Join(lines, nil), 0o644)
}

func (m manifest) paths() map[string]bool {
	paths := map[string]bool{}
	for r := range m {
		paths[r.path] = true
	}
	return paths
}
