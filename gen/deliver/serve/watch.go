package serve

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"

	"simbook/gen/load/book"
)

// settleTime lets an editor finish the few steps of one save.
const settleTime = 12 * time.Millisecond

// watcher watches folders and not files, since many editors save by replacing the file.
type watcher struct {
	*fsnotify.Watcher
	dir string
}

func newWatcher(dir string) (watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return watcher{}, err
	}
	w := watcher{events, filepath.Clean(dir)}
	return w, errors.Join(w.Add(dir), w.addFolders())
}

func (w watcher) addFolders() error {
	for _, top := range book.SourceFolders {
		top = filepath.Join(w.dir, top)
		err := fs.WalkDir(os.DirFS(top), ".", func(name string, entry fs.DirEntry, err error) error {
			switch {
			case err != nil || !entry.IsDir():
				return nil
			case name != "." && book.Ignored(entry.Name()):
				return fs.SkipDir
			}
			return w.Add(filepath.Join(top, name))
		})
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// wait returns once the sources have changed and then been still for a moment.
func (w watcher) wait(ctx context.Context) error {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-settled:
			// Whatever lands in a new folder before it is watched, the coming build reads.
			return w.addFolders()
		case <-w.Errors: // events were lost, so anything may have changed
			settled = time.After(settleTime)
		case event := <-w.Events:
			if w.concernsSources(event) {
				settled = time.After(settleTime)
			}
		}
	}
}

func (w watcher) concernsSources(event fsnotify.Event) bool {
	name := filepath.Base(event.Name)
	if filepath.Dir(event.Name) == w.dir {
		return slices.Contains(book.SourceFolders, name)
	}
	return event.Op != fsnotify.Chmod && !book.Ignored(name)
}
