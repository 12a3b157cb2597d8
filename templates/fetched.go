//go:build !embedded

package templates

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"

	"simbook/internal/npm"
	"simbook/internal/once"
	"simbook/internal/wasm"
)

var (
	//go:embed package.json package-lock.json
	manifest embed.FS
	//go:embed prepare scripts styles vm
	inputs embed.FS
)

// bundled installs the pinned packages and bundles the theme, once for each version of either, and gives its folder.
var bundled = sync.OnceValues(func() (string, error) {
	folder, err := inWorkFolder(func(home string) (string, error) { return npm.Run(home, manifest, inputs, "prepare/main.ts") })
	if err != nil {
		return "", fmt.Errorf("cannot prepare KaTeX and the theme, which needs Node and npm on first use: %w", err)
	}
	return folder, nil
})

func prepared() (fs.FS, error) {
	folder, err := bundled()
	return os.DirFS(filepath.Join(folder, "prepared")), err
}

func pack(program []byte) ([]byte, error) {
	folder, err := bundled()
	if err != nil {
		return nil, err
	}
	command := exec.Command("node", filepath.Join(folder, "pack.mjs"))
	command.Stdin, command.Stderr = bytes.NewReader(program), os.Stderr
	return command.Output()
}

// sources are the module's. Tests and tools read them from the checkout.
var sources = func() fs.FS {
	_, source, _, _ := runtime.Caller(0)
	return os.DirFS(filepath.Dir(filepath.Dir(source)))
}()

// UseSources gives the sources from which the binary was built, so that the engine is the same code whatever becomes of the checkout.
func UseSources(module fs.FS) { sources = module }

func bytecode(name string, compile Compiler) ([]byte, error) {
	folder, err := bundled()
	if err != nil {
		return nil, err
	}
	versions, err := fs.ReadFile(sources, "go.sum") // QuickJS's among them
	if err != nil {
		return nil, err
	}
	hash := sha256.Sum256(append(versions, folder...))
	return inWorkFolder(func(home string) ([]byte, error) {
		dir := filepath.Join(home, fmt.Sprintf("%s-%x", name, hash[:8]))
		if err := once.Make(dir, func() error {
			script, err := os.ReadFile(filepath.Join(folder, "bundles", name+".js"))
			if err != nil {
				return err
			}
			code, err := compile(string(script))
			return errors.Join(err, os.Mkdir(dir, 0o755), os.WriteFile(filepath.Join(dir, "bytecode"), code, 0o644))
		}); err != nil {
			return nil, err
		}
		return os.ReadFile(filepath.Join(dir, "bytecode"))
	})
}

func engine() (Program, error) {
	// Embedded files cannot fail to be read.
	packages, _ := manifest.ReadFile("package.json")
	packer, _ := inputs.ReadFile("prepare/pack.ts")
	program, err := wasm.Gather(sources, "gen/publish/live/worker", wasm.Packer{Version: append(packages, packer...), Pack: pack})
	return Program{"engine." + program.Hash + ".js", func() ([]byte, error) {
		script, err := inWorkFolder(program.Script)
		if err != nil {
			return nil, fmt.Errorf("cannot compile the engine of live figures, which needs Go on first use; `live: false` in book.yaml does without it: %w", err)
		}
		return script, nil
	}}, err
}

// inWorkFolder finds or makes something in the checkout. It turns to the user's cache if the binary was built
// with -trimpath, has outlived the checkout, or may not write there.
func inWorkFolder[T any](work func(home string) (T, error)) (made T, err error) {
	_, source, _, _ := runtime.Caller(0)
	if _, err := os.Stat(source); err == nil && filepath.IsAbs(source) {
		made, err := work(filepath.Join(filepath.Dir(source), ".npm"))
		if !errors.Is(err, fs.ErrPermission) && !errors.Is(err, syscall.EROFS) {
			return made, err
		}
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return made, err
	}
	return work(filepath.Join(cache, "simbook", "npm"))
}
