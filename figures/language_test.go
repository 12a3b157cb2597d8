package figures_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"simbook/figures"
	"simbook/figures/read/spec"
)

func TestExpressions(t *testing.T) {
	for text, want := range map[string]float64{
		"1/2": 0.5, "-3^2": -9, "2^3^2": 512, "2^-1": 0.5, "2**3": 8, "7 - 2 - 1": 4, "8/4/2": 1, "1e3 + .5": 1000.5,
		"θ*2": 6, "(2 > 1) + (2 < 1)": 1, "1 < 2 < 3": 1, "3 > 2 > 2": 0, "2 == 2 and 1 != 1": 0, "0 or 5": 1,
		"not θ > 5": 1, "not θ - 3 > 0 and 0": 0, "not not θ == 3": 1, "(not θ) > -1": 1, "if(not θ > 5, 7, 8)": 7, "1 + (not 0)": 2,
		"if(θ > 0, 1, sqrt(-θ))": 1, "true + true": 2, "pi": math.Pi, "t": 1, "dt": 0.01,
		"min(3, 1, 2)": 1, "max(3, 4)": 4, "floor(-1.5)": -2, "ceil(1.2)": 2, "round(2.5)": 3, "sign(-4)": -1, "mod(-1, 3)": 2,
		"sinh(1e-9)*1e9": 1, "cosh(1)": math.Cosh(1), "tan(1)": math.Tan(1), "tanh(1)": math.Tanh(1),
		"normpdf(1, 3, 2)": 0.12098536225957168, "normcdf(1, 3, 2)": 0.15865525393145707,
		"count(2, 3)": 5, "later": 10, "cube(θ)": 27, "slopeOf(2)": 12, "diff(θ^2, θ)": 6, "diff(diff(t^3, t), t)": 6,
		"scoreOf(100)": -100, // where the density itself underflows
	} {
		got := values(t, `
let:
  later: θ + 7
  θ: 3
  count(a, b): a + b
  cube(t): t^3
  slopeOf(x): diff(cube(x), x)
  scoreOf(x): diff(log(normpdf(x, 0, 1)), x)
values:
  v: '`+text+`'`)
		near(t, text, got["v"], want, 1e-14*math.Abs(want))
	}
}

func TestTimeGrids(t *testing.T) {
	for time, want := range map[string][3]float64{ // steps taken, the sum of dt, and the last dt
		"{}": {100, 1, 0.01}, "{to: 2, steps: 4}": {4, 2, 0.5}, "{dt: 0.3}": {4, 1, 0.1}, "{to: 0.3, dt: 0.1}": {3, 0.3, 0.1},
		"{to: 1 + 1e-11, dt: 0.1}": {10, 1, 0.1}, "{to: 1 + 1e-8, dt: 0.1}": {11, 1 + 1e-8, 1e-8}, "{dt: 5}": {1, 1, 1},
		"{from: 1, to: 0, dt: 0.3}": {4, -1, -0.1}, "{from: 1, to: 0, dt: -0.5}": {2, -1, -0.5}, "{from: 1, to: 1}": {0, 0, 0},
	} {
		got := values(t, "time: "+time+"\nstart: {n: 0, s: 0, l: 0}\nstep: {dn: 1, ds: dt, l: dt}\nvalues: {a: n, b: s, c: l}")
		for i, name := range []string{"a", "b", "c"} {
			near(t, time+" "+name, got[name], want[i], 1e-12)
		}
	}
}

func TestLinesReadTheStateAtTheStartOfTheStep(t *testing.T) {
	table(t, `
time: {steps: 3}
start: {a: 1, b: 2*a, x: 0, dx: 5, still: 7, when: t}
step: {a: b, b: a, dx: dx + 1, when: t}`,
		"a | b | x | dx | still | when | at(0.4, dx) | at(1, dx)", "2 ~ 0 | 1 ~ 0 | 0 ~ 0 | 8 ~ 0 | 7 ~ 0 | 0.66666667 ~ 1e-8 | 6 ~ 0 | 8 ~ 0")
}

func TestDraws(t *testing.T) {
	table(t, `
let:
  z: normal()
  fresh(): normal()
  twice(a): a + a
time: {steps: 1}
paths: 10000
start: {first: z, name: 0, call: 0, argument: 0, u: 0, e: 0, b: 0, n: 0}
step: {name: z + z, call: fresh() + fresh(), argument: twice(normal()), u: uniform(), e: exponential(), b: bernoulli(0.3), n: poisson(40)}`,
		"var(name) | var(call) | var(argument) | cov(first, name) | var(u) | mean(e) | mean(b) | var(n) | mean(0.2 < uniform() < 0.5) | cov(W1, W2) | cov(W, W1) | var(W7)",
		"4 ± 0.057 | 2 ± 0.028 | 4 ± 0.057 | 0 ± 0.02 | 0.083333 ± 0.00075 | 1 ± 0.01 | 0.3 ± 0.0046 | 40 ± 0.57 | 0.3 ± 0.0046 | 0 ± 0.01 | 0 ± 0.01 | 1 ± 0.014")
}

func TestReductions(t *testing.T) {
	table(t, "paths: 10000\nlet: {big: 1e9 + W}",
		"mean((W - mean(W))^4) | var(big) - var(W) | se(W)*100/sd(W) | quantile(W, 0.975) | mean(W > quantile(W, 0.9)) | cov(at(0.25, W), W) | at(0.5, cov(W, at(1, W))) | mean(at(t/2, W^2))",
		"3 ± 0.098 | 0 ~ 1e-8 | 1 ~ 1e-12 | 1.96 ± 0.027 | 0.1 ~ 1e-12 | 0.25 ± 0.0056 | 0.5 ± 0.0087 | 0.5 ± 0.0071")
	two := values(t, "paths: 2\nlet: {gap: 'quantile(W, 1) - quantile(W, 0)'}\nvalues: {ratio: var(W)/gap^2}")
	near(t, "the variance of two, over their gap squared", two["ratio"], 0.5, 1e-12)
}

func TestValuesBuiltOnValuesAreEvaluatedOnce(t *testing.T) {
	lines := []string{"values:", "  v0: W - W", "  v1: 1 + v0"}
	for i := 2; i <= 70; i++ {
		lines = append(lines, fmt.Sprintf("  v%d: v%d + v%d", i, i-1, i-2))
	}
	near(t, "the 70th Fibonacci number", values(t, strings.Join(lines, "\n"))["v70"], 190392490709135, 0)
}

func TestMilsteinWhereTheNoiseVanishes(t *testing.T) {
	table(t, `
method: milstein
paths: 10000
start: {x: 0.01, top: 0}
step:
  dx: (0.05 - x)*dt + sqrt(max(x, 0))*dW
  top: max(top, x)`, "mean(x)", "0.035359 ± 0.0012") // 0.05 - 0.04*0.99^100
}

func TestControls(t *testing.T) {
	sim, frames := run(t, `
let: {unit: 2}
controls:
  h: {values: [1/4, unit/4], default: 0.5}
  g: {from: -0.3, to: 0.3, by: 0.1, default: 0}
  on: [false, true]
  drift: {values: {none: None, well: Double well}, default: well}
values:
  v: h + 10*on + if(drift == "well", 100, 0)`)
	var kinds []spec.ControlKind
	var defaults []int
	for _, control := range sim.Controls {
		kinds, defaults = append(kinds, control.Kind), append(defaults, control.Default)
	}
	if !slices.Equal(kinds, []spec.ControlKind{spec.Slider, spec.Slider, spec.Checkbox, spec.Choice}) || !slices.Equal(defaults, []int{1, 3, 0, 1}) {
		t.Errorf("kinds %v, defaults %v", kinds, defaults)
	}
	for i, want := range []float64{-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3} {
		near(t, "g", sim.Controls[1].Options[i].Number, want, 0)
	}
	if len(frames) != 56 || frames[1].Values[0] != 100.25 || frames[2].Values[0] != 10.25 || frames[55].Values[0] != 110.5 {
		t.Errorf("%d frames: %v", len(frames), frames)
	}
}

func TestNestedGridsSeeOneBrownianPath(t *testing.T) {
	_, frames := run(t, `
controls:
  h: [0.3, 0.1, 0.05, 0.2]
  end: [1, 0.6]
time: {to: end, dt: h}
start: {sum: 0}
step: {dsum: dW}
values: {w: 'at(0.6, W)', miss: sum - W}`)
	for _, frame := range frames {
		near(t, "W(0.6)", frame.Values[0], frames[0].Values[0], 0)
		near(t, "Σ dW - W", frame.Values[1], 0, 1e-15)
	}
	_, frames = run(t, "controls: {s: [0, 0.5]}\ntime: {from: s, dt: 0.1}\nvalues: {rise: 'W - at(0.5, W)', first: 'at(s, W)'}")
	near(t, "the rise after a late start", frames[1].Values[0], frames[0].Values[0], 1e-15)
	near(t, "W at a late start", frames[1].Values[1], 0, 0)
}

func TestViewControlsDoNotSimulateAgain(t *testing.T) {
	work := func(controls string) float64 {
		sim, _ := figures.Parse("controls: " + controls + "\npaths: 100\nstart: {x: 0}\nstep: {dx: g*dW}\nplot: [{histogram: x, at: T}]")
		estimate, problems := sim.Estimate(figures.Options{})
		if len(problems) > 0 || !sim.Controls[0].Play || sim.Controls[1].Play {
			t.Fatal(problems, sim.Controls)
		}
		return estimate.Work
	}
	one := work("{T: [1], g: [1]}")
	near(t, "work for three times", work("{T: [0, 0.5, 1], g: [1]}"), one, 0)
	near(t, "work for two models", work("{T: [1], g: [1, 2]}"), 2*one, 0)
}

func TestSetOutsideTheList(t *testing.T) {
	const text = "controls: {h: [1, 2], kind: [a, b]}\nsweep: h\nvalues: {square: h^2, order: slope(square)}"
	sim, frames := runWith(t, text, figures.Options{Set: map[string]string{"h": "3/2", "kind": "b"}})
	if len(frames) != 1 || !slices.Equal(frames[0].Values, []float64{2.25, 2}) || !slices.Equal(frames[0].Position, []int{-1, 1}) {
		t.Errorf("got %+v", frames)
	}
	for _, set := range []map[string]string{{"kind": "c"}, {"knid": "a"}, {"h": "x"}, {"h": "1/0"}} {
		if sim.CheckSet(set) == nil {
			t.Errorf("%v is accepted", set)
		}
	}
}

func TestWording(t *testing.T) {
	const source = `id: a
caption: One
controls: {h: {label: Step, values: [1, 2]}, kind: [smooth, rough]}
values: {v: {is: h + 1, label: Size}}
x: Time
plot: [{line: h*t, label: Mean}, {bars: {Left: 1}}]`
	sim, _ := figures.Parse(source)
	var words []string
	for _, word := range sim.Words {
		if words = append(words, word.Text); !strings.HasPrefix(source[word.Offset:], word.Text) {
			t.Errorf("%q is not at its offset", word.Text)
		}
	}
	if want := []string{"Step", "smooth", "rough", "Size", "Time", "Mean", "Left"}; !slices.Equal(words, want) || sim.WordsOnly {
		t.Errorf("words %q", words)
	}
	pasted, _ := figures.Parse(strings.NewReplacer("One", "一 # note", "Step", "步长", "Time", "时间", "Left", "左", "h + 1", "h+1").Replace(source) + "\ntext: {rough: 粗}")
	changed, _ := figures.Parse(strings.Replace(source, "h + 1", "h + 2", 1))
	if pasted.Fingerprint != sim.Fingerprint || changed.Fingerprint == sim.Fingerprint {
		t.Error("the fingerprint must follow the model alone")
	}
	translation, problems := figures.Parse("id: a\ncaption: 一\ntext:\n  Step $h$: 步长 $h$")
	if len(problems) > 0 || !translation.WordsOnly || translation.Text[0].To.Text != "步长 $h$" {
		t.Errorf("got %+v, %v", translation.Wording, problems)
	}
}
