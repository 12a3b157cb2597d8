package figures_test

import (
	"fmt"
	"reflect"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"simbook/figures"
	"simbook/figures/numeric/noise"
	"simbook/figures/show/scene"
)

// everything uses each kind of draw, reduction and layer, on grids that nest and grids that do not.
const everything = `
seed: {seed}
controls:
  h: [1/8, 1/32, 0.3]
  g: {from: 0.3, to: 0.9, by: 0.6}
sweep: h
let:
  kick: poisson(2*dt)*exponential() - bernoulli(0.1)*uniform()
time: {to: 2, dt: h}
paths: {paths}
start: {x: normal(), y: 1}
step:
  dx: (sin(x) - tanh(y)*x + diff(log(normpdf(x, 0.3, 1.1)), x))*dt + g*dW + kick
  dy: (cos(t) - y + exp(-x^2) + normcdf(x, 0, 2))*dt + 0.3*abs(y)^0.7*(0.6*dW + 0.8*dW1)
values:
  m: mean(x*at(1, y))
  k: mean((x - m)^4) + cov(x, y) + quantile(y, 0.3) + se(W)
  order: slope(k)
panels:
  - plot:
      - paths: x - t*at(2, W)
      - band: ['quantile(x, 0.1)', mean(x) + sd(x)]
      - line: log(1 + t)
      - heatmap: y
  - plot: [{histogram: x, at: 1}, {curve: 'normpdf(x, m, sd(x))'}, {histogram: floor(3*x)/7}]
  - plot: [{points: [x, y]}, {trail: [x, y]}]
  - x: {log: true}
    plot: [{line: k, error: m}, {curve: sqrt(h), over: h}, {mark: h}]`

// solutions uses the Kolmogorov equations in every way, and the layers that everything leaves out.
const solutions = `
controls: {kind: [well, growth]}
cells: 40
time: {from: 0, to: 1, steps: 20}
paths: 30
start: {x: 1.5}
step: {dx: 'if(kind == "well", (x - x^3)*dt + 0.7*dW, 0.1*x*dt + 0.3*x*dW)'}
values: {p: 'density(1.1, 0.37)', m: expect(x^2), u: 'expect(x > 1, 1.2, 0.5)'}
panels:
  - [density: x, bars: floor(x), {bars: mean(x < k), over: k}, window: [0, m]]
  - {x: [0.5, 2], plot: [{expect: cos(x), at: 0.5}, {histogram: x, bins: {from: 0, to: 2, by: 0.1}}]}
  - [{heatmap: density, since: 0.5}, {line: expect(x), when: p > 0}]`

func fill(text string, seed, paths int) string {
	return strings.NewReplacer("{seed}", fmt.Sprint(seed), "{paths}", fmt.Sprint(paths)).Replace(text)
}

func TestJobsAndSetChangeNoBit(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := fill(everything, rapid.IntRange(-5, 1000).Draw(t, "seed"), rapid.IntRange(2, 1100).Draw(t, "paths"))
		sim, want := runWith(t, text, figures.Options{Jobs: 1})
		requireDrawable(t, sim, want)
		options := figures.Options{Jobs: rapid.IntRange(2, 7).Draw(t, "jobs")}
		if rapid.Bool().Draw(t, "set") {
			frame := rapid.SampledFrom(want).Draw(t, "frame")
			want, options.Set = []scene.Frame{frame}, map[string]string{"h": frame.Settings[0].Text, "g": frame.Settings[1].Text}
		}
		if _, got := runWith(t, text, options); !reflect.DeepEqual(got, want) {
			t.Fatal("the frames differ")
		}
	})
}

func TestSetKeepsTheNoiseOfTheFinestGrid(t *testing.T) {
	const text = "controls: {n: [4, 64]}\ntime: {steps: n}\nvalues: {w: W}"
	_, all := run(t, text)
	_, one := runWith(t, text, figures.Options{Set: map[string]string{"n": "4"}})
	near(t, "W", one[0].Values[0], all[1].Values[0], 0)
}

func TestAPathDoesNotDependOnHowManyThereAre(t *testing.T) {
	const text = `
seed: {seed}
paths: {paths}
time: {steps: 300}
start: {x: normal()}
step: {dx: -x^3*dt + exp(-x^2)*dW + dW2/9 + poisson(dt)*uniform()}
plot: [{points: [x, W], show: 2000}]`
	rapid.Check(t, func(t *rapid.T) {
		seed, few := rapid.IntRange(0, 1000).Draw(t, "seed"), rapid.IntRange(1, 600).Draw(t, "few")
		some := layers(t, fill(text, seed, few))[0].Series[0]
		more := layers(t, fill(text, seed, few+rapid.IntRange(1, 600).Draw(t, "more")))[0].Series[0]
		if !slices.Equal(some.X, more.X[:few]) || !slices.Equal(some.Y, more.Y[:few]) {
			t.Fatal("the first paths differ")
		}
	})
}

// A few long paths take many steps at a time, and many paths take them singly.
func TestLongPathsDoNotDependOnHowManyThereAre(t *testing.T) {
	const text = `
seed: {seed}
paths: {paths}
controls: {g: [0.5, 1]}
time: {to: 15.005, dt: 0.01}
start: {x: normal(), y: 1, c: uniform()}
step: {dx: (c - x^3 + sin(t))*dt + g*exp(-y^2)*dW + poisson(dt)*uniform(), y: 'if(W2 > 0, x, y/2) - dW'}
plot:
  - {paths: x*W + t, since: 1, until: 12}
  - trail: [y, c + W2]
  - {paths: 'x - c*at(2, y)', since: 14}
  - {paths: 'x - at(7, y)', until: 3}
  - {points: [dW + normal(), y], at: 9, show: 5}`
	rapid.Check(t, func(t *rapid.T) {
		seed, few := rapid.IntRange(0, 1000).Draw(t, "seed"), rapid.IntRange(5, 6).Draw(t, "few")
		_, some := run(t, fill(text, seed, few))
		_, more := run(t, fill(text, seed, 32))
		for f := range some {
			for i, layer := range some[f].Panels[0].Layers {
				if !reflect.DeepEqual(layer.Series, more[f].Panels[0].Layers[i].Series[:len(layer.Series)]) {
					t.Fatalf("the first paths of layer %d differ", i)
				}
			}
		}
	})
}

// A block that has been mangled gives problems inside its text, or frames that can be drawn.
func TestMangledBlocksFailCleanly(t *testing.T) {
	pieces := append(strings.Fields(`x y t dt W dW h m k 0 1 -1 1e308 1e-320 [ ] { } , : ( ) ' " not mean( at( density( expect( slope( diff( over at show bins
		line curve band bars heatmap points trail mark density expect`), "", "\n", "\n  - ", ": ", " ")
	rapid.Check(t, func(t *rapid.T) {
		tokens := tokensOf(rapid.SampledFrom([]string{fill(everything, 1, 20), solutions}).Draw(t, "block"))
		for range rapid.IntRange(1, 3).Draw(t, "edits") {
			tokens[rapid.IntRange(0, len(tokens)-1).Draw(t, "at")] = rapid.SampledFrom(pieces).Draw(t, "piece")
		}
		text := strings.Join(tokens, "")
		sim, frames, problems := attempt(text, figures.Options{Limits: figures.Limits{Work: 1e8}})
		for _, p := range problems {
			if p.Offset < 0 || p.Offset > len(text) || p.Message == "" {
				t.Fatalf("%+v in\n%s", p, text)
			}
		}
		requireDrawable(t, sim, frames)
	})
}

func tokensOf(text string) []string {
	return regexp.MustCompile(`(?s)[\w.]+|.`).FindAllString(text, -1)
}

func TestAMillionPathsOfAThousandStepsStaySmall(t *testing.T) {
	sim, _ := figures.Parse(`
time: {steps: 1000}
paths: 1e6
start: {x: 1}
step: {dx: -x*dt + dW}
plot: [{line: mean(x)}, {histogram: x}]`)
	estimate, _ := sim.Estimate(figures.Options{})
	// Not all that is allocated is held: without vector AES, crypto/cipher leaves garbage at every step.
	megabytesHeld := func() float64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return float64(stats.HeapAlloc) / 1e6
	}
	var lock sync.Mutex
	var held []float64 // at each twentieth of the work
	var start, end runtime.MemStats
	reported, before := 0.0, megabytesHeld()
	runtime.ReadMemStats(&start)
	frames, problems, err := sim.Run(t.Context(), figures.Options{Jobs: 2, Progress: func(work float64) {
		lock.Lock()
		defer lock.Unlock()
		if reported += work; 20*reported > float64(len(held))*estimate.Work {
			held = append(held, megabytesHeld()-before)
		}
	}})
	runtime.ReadMemStats(&end)
	if err != nil || problems != nil {
		t.Fatal(problems, err)
	}
	stream, draws := noise.New(1, 1), make([]float64, 512)
	noiseAllocates := testing.AllocsPerRun(10, func() { stream.FillPaths(noise.Normal, draws, 0, 0) }) > 0
	if megabytes := float64(end.TotalAlloc-start.TotalAlloc) / 1e6; megabytes > 20 && !noiseAllocates {
		t.Errorf("allocated %.1f MB", megabytes)
	}
	if len(held) < 20 || slices.Max(held) > 20 {
		t.Errorf("held %.1f MB", held)
	}
	means := frames[0].Panels[0].Layers[0].Series[0].Y
	near(t, "the final mean", means[len(means)-1], 0.367695, 4*0.00066) // 0.999^1000
	near(t, "the work reported", reported, estimate.Work, 1)
}
