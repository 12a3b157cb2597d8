package katex

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/goccy/go-yaml"

	"simbook/gen/compute/cache"
	"simbook/gen/compute/jsvm"
	"simbook/gen/parse/tex"
)

func corpus(t testing.TB, parts ...string) string {
	root := os.Getenv("SIMBOOK_CORPUS")
	if root == "" {
		t.Skip("SIMBOOK_CORPUS is not set")
	}
	return filepath.Join(append([]string{root}, parts...)...)
}

// lessonFormulas returns the formulas of the d2l lessons, in order and with their repeats.
func lessonFormulas(t testing.TB) []tex.Request {
	paths, _ := filepath.Glob(corpus(t, "d2l", "content", "*", "*.md"))
	code, maths := regexp.MustCompile("(?s)```.*?```"), regexp.MustCompile(`(?s)\$\$(.+?)\$\$|\$([^$]+)\$`)
	var requests []tex.Request
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, m := range maths.FindAllStringSubmatch(code.ReplaceAllString(string(text), ""), -1) {
			requests = append(requests, tex.Request{Source: strings.TrimSpace(m[1] + m[2]), Display: m[1] != ""})
		}
	}
	if len(requests) < 3000 {
		t.Fatalf("found only %d formulas", len(requests))
	}
	return requests
}

// sameAsStock compares our markup with that of an engine in which KaTeX has not been adapted.
func sameAsStock(t *testing.T, requests []tex.Request) {
	t.Helper()
	stock := jsvm.New("katex", 1)
	defer stock.Close()
	results, err := shared.Typeset(t.Context(), scanAll(requests...))
	if err != nil {
		t.Fatal(err)
	}
	seen := map[tex.Request]bool{}
	for i, request := range requests {
		if seen[request] {
			continue
		}
		seen[request] = true
		want, err := stock.Call(t.Context(), "stock", request.Source, map[string]bool{"displayMode": request.Display, "strict": false})
		if err != nil || results[i].Err != nil {
			t.Errorf("%s: KaTeX says %v, and we say %v", request.Source, err, results[i].Err)
			continue
		}
		if request.Display {
			want = strings.TrimSuffix(strings.TrimPrefix(want, `<span class="katex-display">`), `</span>`)
		}
		got := markup(results[i], nil, nil)
		if strings.Contains(got, `"fold`) || strings.Contains(got, ` fold-grid"`) {
			// Its boxes are grouped afresh. templates/tests/fold.test.mjs compares where they stand.
			got, want = mathML.FindString(got)+symbols(got), mathML.FindString(want)+symbols(want)
		}
		if !strings.Contains(got, want) {
			t.Errorf("%s:\n got %s\nwant %s", request.Source, got, want)
		}
	}
}

// symbols sorts those that a formula shows, since KaTeX writes an alignment by columns.
func symbols(formula string) string {
	shown := strings.Fields(tags.ReplaceAllString(mathML.ReplaceAllString(formula, ""), ""))
	return string(slices.Sorted(slices.Values([]rune(strings.Join(shown, "")))))
}

func TestLessonCorpusEqualsStockKaTeX(t *testing.T) { sameAsStock(t, lessonFormulas(t)) }

func TestKaTeXCorpus(t *testing.T) {
	text, err := os.ReadFile(corpus(t, "katex", "ss_data.yaml"))
	if err != nil {
		t.Fatal(err)
	}
	var cases map[string]any
	if err := yaml.Unmarshal(text, &cases); err != nil {
		t.Fatal(err)
	}
	refused := map[string]string{"HTML": "is not allowed", "Includegraphics": "is not allowed", "UnsupportedCmds": "unknown command"}
	numbered := regexp.MustCompile(`\\tag|\\begin\{(align|alignat|gather|equation)\}`)
	var plain []tex.Request
	for name, value := range cases {
		fields, ok := value.(map[string]any)
		if !ok {
			fields = map[string]any{"tex": value}
		}
		var macros []tex.Macro
		given, _ := fields["macros"].(map[string]any)
		for name, body := range given {
			macros = append(macros, tex.Macro{Name: name, Body: body.(string)})
		}
		request := tex.Request{Source: fields["tex"].(string), Display: fields["display"] != nil, Macros: bookMacros(t, macros...)}
		switch fault := typeset(t, request).Err; {
		case refused[name] != "":
			if fault == nil || !strings.Contains(fault.Message, refused[name]) {
				t.Errorf("%s: got %v, want a refusal", name, fault)
			}
		case fault != nil:
			t.Errorf("%s: %v", name, fault)
		case macros == nil && !numbered.MatchString(request.Source):
			plain = append(plain, request)
		}
	}
	if len(plain) < 100 {
		t.Fatalf("found only %d formulas to compare", len(plain))
	}
	sameAsStock(t, plain)
}

func BenchmarkCorpusCold(b *testing.B) {
	requests := lessonFormulas(b)
	for b.Loop() {
		typesetter := New(nil, 2)
		if _, err := typesetter.Typeset(b.Context(), scanAll(requests...)); err != nil {
			b.Fatal(err)
		}
		typesetter.Close()
	}
}

func BenchmarkCorpusWarm(b *testing.B) {
	requests := lessonFormulas(b)
	typesetter := New(cache.New(), 2)
	defer typesetter.Close()
	results, err := typesetter.Typeset(b.Context(), scanAll(requests...))
	for b.Loop() {
		results, err = typesetter.Typeset(b.Context(), scanAll(requests...))
	}
	if err != nil || len(results) != len(requests) {
		b.Fatal(err)
	}
}
