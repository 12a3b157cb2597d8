package expr

import "strings"

// Advice for what people write from habit, where the nearest known name would mislead.

var otherFunctions = map[string]string{
	"ln": "write `log(x)`", "log10": "write `log(x)/log(10)`", "lg": "write `log(x)/log(10)`", "log2": "write `log(x)/log(2)`",
	"pow": "write `a^b`", "power": "write `a^b`", "cbrt": "write `x^(1/3)`", "sgn": "write `sign(x)`", "int": "write `floor(x)`",
	"cot": "write `1/tan(x)`", "sec": "write `1/cos(x)`", "csc": "write `1/sin(x)`", "coth": "write `1/tanh(x)`", "sech": "write `1/cosh(x)`",
	"erf": "write `2*normcdf(sqrt(2)*x) - 1`", "erfc": "write `2*normcdf(-sqrt(2)*x)`",
	"asinh": "write `log(x + sqrt(x^2 + 1))`", "acosh": "write `log(x + sqrt(x^2 - 1))`", "atanh": "write `log((1 + x)/(1 - x))/2`",
	"asin": noInverse, "acos": noInverse, "atan": noInverse, "atan2": noInverse, "arcsin": noInverse, "arccos": noInverse, "arctan": noInverse,
	"N": "write `normcdf(x)`, or `normal()` for a draw", "Phi": "write `normcdf(x)`", "pnorm": "write `normcdf(x)`", "dnorm": "write `normpdf(x)`",
	"rand": "write `uniform()`", "random": "write `uniform()`", "runif": "write `uniform()`", "randn": "write `normal()`", "rnorm": "write `normal()`",
	"E": "write `mean(e)`", "avg": "write `mean(e)`", "P": "write `mean(condition)`", "median": "write `quantile(e, 0.5)`",
	"cor": "write `cov(a, b)/(sd(a)*sd(b))`", "corr": "write `cov(a, b)/(sd(a)*sd(b))`",
	"sum": "across paths, multiply `mean(e)` by their number; over time, add it up in a state variable",
}

const noInverse = "there are no inverse trigonometric functions; keep an angle as a state variable"

// otherArguments is for built-in functions that take other arguments elsewhere.
var otherArguments = map[string]string{
	"normal":      "for another mean and spread, write `m + s*normal()`",
	"uniform":     "for another interval, write `a + (b - a)*uniform()`",
	"exponential": "for another rate, write `exponential()/rate`",
	"log":         "for another base, write `log(x)/log(base)`",
	"min":         extremesAcrossPaths,
	"max":         extremesAcrossPaths,
}

const extremesAcrossPaths = "the extremes across paths are `quantile(e, 0)` and `quantile(e, 1)`"

var otherNames = map[string]string{
	"e":  "write `exp(x)` for e^x",
	"B":  "the Brownian motion is `W`",
	"dB": "the Brownian increment is `dW`", "dZ": "the Brownian increment is `dW`",
	"dN": "the jumps in a step are `poisson(rate*dt)`",
}

// plainSigns replaces the signs of print, and of Chinese keyboards, by those of expressions.
var plainSigns = strings.NewReplacer(
	"−", "-", "–", "-", "－", "-", "＋", "+", "×", "*", "·", "*", "⋅", "*", "＊", "*", "÷", "/", "／", "/", "²", "^2", "³", "^3",
	"≤", "<=", "≥", ">=", "≠", "!=", "＜", "<", "＞", ">", "（", "(", "）", ")", "，", ",", "。", ".", "“", `"`, "”", `"`, "√", "sqrt",
)
