package sitepath

import (
	"fmt"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"
)

// Tree finds the paths that cannot lie side by side on Linux, macOS and Windows alike.
// Its keys are files and folders as the least discerning of them sees their names.
type Tree map[string]entry

type entry struct {
	name string // as it was first spelt
	file string // the file that it is, or the first one that it holds
}

// Clash is an earlier file that stands in a new one's way.
type Clash struct {
	File   string
	Reason string
}

// Add gives a file its place, unless that is taken.
func (t Tree) Add(file string) *Clash {
	names := []string{file}
	for i, c := range file {
		if c == '/' {
			names = append(names, file[:i])
		}
	}
	keys := make([]string, len(names))
	for i, name := range names {
		keys[i] = Fold(name)
		switch earlier, taken := t[keys[i]]; {
		case !taken:
		case (earlier.name == earlier.file) != (name == file):
			return &Clash{earlier.file, fmt.Sprintf("`%s` would be both a file and a folder", name)}
		case earlier.name != name:
			return &Clash{earlier.file, fmt.Sprintf("`%s` and `%s` are the same name on macOS or Windows", earlier.name, name)}
		case name == file:
			return &Clash{earlier.file, fmt.Sprintf("both would be `%s`", name)}
		}
	}
	for i, name := range names {
		if _, taken := t[keys[i]]; !taken {
			t[keys[i]] = entry{name, file}
		}
	}
	return nil
}

// Fold removes the differences of case and of composition: Unicode's canonical caseless match.
func Fold(name string) string { return norm.NFD.String(cases.Fold().String(norm.NFD.String(name))) }

// Windows keeps these names for devices, whatever extension follows.
var device = regexp.MustCompile(`(?i)^(con|conin\$|conout\$|prn|aux|nul|(?:com|lpt)[1-9¹²³]) *(?:\.|$)`)

// CheckName says why some file system cannot hold a path, if one cannot.
func CheckName(file string) error {
	forbidden := func(c rune) bool { return unicode.IsControl(c) || strings.ContainsRune(`<>:"\|?*`, c) }
	for name := range strings.SplitSeq(file, "/") {
		switch at := strings.IndexFunc(name, forbidden); {
		case !utf8.ValidString(name):
			return fmt.Errorf("macOS cannot hold the name %q, which is not UTF-8", name)
		case at >= 0:
			return fmt.Errorf("on Windows no name can hold %q, as `%s` does", []rune(name[at:])[0], name)
		case strings.HasSuffix(name, ".") || strings.HasSuffix(name, " "):
			return fmt.Errorf("on Windows no name can end with a dot or a space, as `%s` does", name)
		case device.MatchString(name):
			return fmt.Errorf("on Windows `%s` names a device, so nothing can be called `%s`", device.FindStringSubmatch(name)[1], name)
		case len(name) > 255:
			return fmt.Errorf("the name `%s` is longer than the 255 bytes that file systems allow", name)
		}
	}
	return nil
}
