package serve

import (
	"bytes"
	"crypto/rand"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"simbook/gen/base/sitefile"
	"simbook/templates"
)

const (
	eventsPath = "/.simbook/events"
	scriptPath = "/.simbook/live.js"
	blankPage  = `<!doctype html><html lang="en"><head><meta charset="utf-8"><title>simbook</title></head><body></body></html>`
)

// state is what browsers should show: the last good build, and the faults of any since.
type state struct {
	Version string `json:"version"`
	Faults  string `json:"faults"`

	files    map[string]sitefile.File
	outdated chan struct{}
}

// site answers from memory alone, so no request can reach a file that is not part of the site.
type site struct{ current atomic.Pointer[state] }

func newSite() *site {
	s := &site{}
	s.current.Store(&state{outdated: make(chan struct{})})
	return s
}

func (s *site) publish(outcome Outcome) {
	last := s.current.Load()
	next := &state{last.Version, outcome.Faults, last.files, make(chan struct{})}
	if outcome.Files != nil {
		next.Version, next.files = rand.Text(), make(map[string]sitefile.File, len(outcome.Files))
		for _, file := range outcome.Files {
			next.files[file.Path] = file
		}
	}
	s.current.Store(next)
	close(last.outdated)
}

func (s *site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Another site can point its own name at this address, and would then be allowed to read the drafts.
	if host := (&url.URL{Host: r.Host}).Hostname(); !slices.Contains([]string{"127.0.0.1", "localhost"}, host) {
		http.Error(w, "the preview answers only at 127.0.0.1", http.StatusForbidden)
		return
	}
	w.Header().Set("Cache-Control", "no-cache")
	switch r.URL.Path {
	case eventsPath:
		s.serveEvents(w, r)
	case scriptPath:
		if prepared, err := templates.Prepared(); err == nil {
			http.ServeFileFS(w, r, prepared, "site/live.js")
		}
	default:
		s.serveFile(w, r)
	}
}

func (s *site) serveEvents(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "text/event-stream")
	for {
		now := s.current.Load()
		message, _ := json.Marshal(now)
		fmt.Fprintf(w, "retry: 500\ndata: %s\n\n", message)
		_ = http.NewResponseController(w).Flush()
		select {
		case <-now.outdated:
		case <-r.Context().Done():
			return
		}
	}
}

// built waits for the first build to end, well or badly.
func (s *site) built(r *http.Request) *state {
	if now := s.current.Load(); now.files == nil && now.Faults == "" {
		select {
		case <-now.outdated:
		case <-r.Context().Done():
		}
	}
	return s.current.Load()
}

func (s *site) serveFile(w http.ResponseWriter, r *http.Request) {
	now := s.built(r)
	name := strings.TrimPrefix(r.URL.Path, "/")
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	if _, isFolder := now.files[name+"/index.html"]; isFolder {
		http.Redirect(w, r, r.URL.EscapedPath()+"/", http.StatusFound)
		return
	}
	file, found := now.files[name]
	if !found {
		file = sitefile.Static("404.html", []byte(blankPage))
		if notFound, ok := now.files[file.Path]; ok {
			file = notFound
		}
	}
	content, err := file.Bytes()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	if path.Ext(file.Path) == ".html" {
		script := fmt.Appendf(nil, `<script defer src="%s" data-version="%s"></script></head>`, scriptPath, now.Version)
		content = bytes.Replace(content, []byte("</head>"), script, 1)
	}
	if !found {
		w.WriteHeader(http.StatusNotFound)
		_, _ = w.Write(content)
		return
	}
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sha256.Sum256(content)))
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(content))
}
