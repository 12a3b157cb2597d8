//go:build embedded

package templates

import (
	"embed"
	"errors"
	"io/fs"
	"path"
)

//go:embed prepared
var embedded embed.FS

func prepared() (fs.FS, error) { return fs.Sub(embedded, "prepared") }

// UseSources does nothing here, so that the linker leaves the sources out.
func UseSources(fs.FS) {}

func bytecode(name string, _ Compiler) ([]byte, error) {
	return embedded.ReadFile("prepared/" + name + ".bytecode")
}

func engine() (Program, error) {
	paths, _ := fs.Glob(embedded, "prepared/engine.*.js")
	if len(paths) != 1 {
		return Program{}, errors.New("this binary holds no engine for browsers: build it with `make install`")
	}
	return Program{path.Base(paths[0]), func() ([]byte, error) { return embedded.ReadFile(paths[0]) }}, nil
}
