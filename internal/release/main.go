// Command release makes binaries that need no Node or network. Run it from the module's root.
//
//	release embed              copy the prepared theme and engine to where the build tag "embedded" finds them
//	release dist OS/ARCH...    after that, write an archive for each system, and checksums, to dist/
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"

	"simbook/gen/compute/jsvm"
	"simbook/internal/gotool"
	"simbook/templates"
)

const embeddedFolder = "templates/prepared"

func main() {
	err := errors.New("usage: release embed | release dist OS/ARCH")
	if len(os.Args) == 2 && os.Args[1] == "embed" {
		err = embed()
	} else if len(os.Args) > 2 && os.Args[1] == "dist" {
		err = dist(os.Args[2:])
	}
	if err != nil {
		log.Fatal(err)
	}
}

func embed() error {
	prepared, err := templates.Prepared()
	if err != nil {
		return err
	}
	engine, err := templates.Engine()
	if err != nil {
		return err
	}
	script, err := engine.Script()
	if err != nil {
		return err
	}
	err = errors.Join(os.RemoveAll(embeddedFolder), os.CopyFS(embeddedFolder, prepared),
		os.WriteFile(filepath.Join(embeddedFolder, engine.Name), script, 0o644))
	sources, _ := filepath.Glob("templates/vm/*.ts")
	for _, source := range sources {
		name := strings.TrimSuffix(filepath.Base(source), ".ts")
		bytecode, failure := jsvm.Bytecode(name)
		err = errors.Join(err, failure, os.WriteFile(filepath.Join(embeddedFolder, name+".bytecode"), bytecode, 0o644))
	}
	return err
}

func dist(systems []string) error {
	if err := errors.Join(os.RemoveAll("dist"), os.Mkdir("dist", 0o755)); err != nil {
		return err
	}
	var sums []byte
	for _, system := range systems {
		goos, goarch, _ := strings.Cut(system, "/")
		files, err := contents(goos, goarch)
		if err != nil {
			return err
		}
		name, pack := "simbook-"+goos+"-"+goarch+".tar.gz", packTar
		if goos == "windows" {
			name, pack = "simbook-"+goos+"-"+goarch+".zip", packZip
		}
		var archive bytes.Buffer
		if err := errors.Join(pack(&archive, files), os.WriteFile(filepath.Join("dist", name), archive.Bytes(), 0o644)); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive.Bytes()), name)
		fmt.Println(filepath.Join("dist", name))
	}
	return os.WriteFile("dist/SHA256SUMS", sums, 0o644)
}

// contents builds the binary for one system, and gathers what travels with it.
func contents(goos, goarch string) (fs.FS, error) {
	goTool := gotool.Tool{Env: []string{"GOOS=" + goos, "GOARCH=" + goarch, "CGO_ENABLED=0"}}
	name := "simbook"
	if goos == "windows" {
		name += ".exe"
	}
	built := filepath.Join("dist", name)
	defer os.Remove(built)
	if _, err := goTool.Run("build", "-tags=embedded", "-trimpath", "-ldflags=-s -w", "-o", built, "."); err != nil {
		return nil, err
	}
	notices, errNotices := goTool.Licences("-tags=embedded", ".")
	themeNotices, errTheme := os.ReadFile(embeddedFolder + "/licenses.txt")
	binary, errBinary := os.ReadFile(built)
	readme, errReadme := os.ReadFile("README.md")
	return fstest.MapFS{
		name:                       {Data: binary, Mode: 0o755},
		"README.md":                {Data: readme, Mode: 0o644},
		"THIRD-PARTY-LICENSES.txt": {Data: append(themeNotices, notices...), Mode: 0o644},
	}, errors.Join(errNotices, errTheme, errBinary, errReadme)
}

func packTar(out *bytes.Buffer, files fs.FS) error {
	compressed := gzip.NewWriter(out)
	archive := tar.NewWriter(compressed)
	return errors.Join(archive.AddFS(files), archive.Close(), compressed.Close())
}

func packZip(out *bytes.Buffer, files fs.FS) error {
	archive := zip.NewWriter(out)
	return errors.Join(archive.AddFS(files), archive.Close())
}
