package markup

import (
	"math"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"
	"golang.org/x/text/width"
)

var (
	vulgarFraction = regexp.MustCompile(`[¼-¾⅐-⅞]`)
	mixedNumber    = regexp.MustCompile(`^([-+]?) ?(\d+) ([1-9]\d*) ?/ ?(\d+)$`)
)

// plainNumber spells a number in ASCII, and 1¾ as 1 3/4.
func plainNumber(text string) string {
	text = vulgarFraction.ReplaceAllStringFunc(text, func(fraction string) string { return " " + norm.NFKC.String(fraction) })
	text = strings.NewReplacer("−", "-", "–", "-", "⁄", "/").Replace(width.Fold.String(text))
	return strings.Replace(strings.Join(strings.Fields(text), " "), "- ", "-", 1)
}

// parseNumber reads a decimal, a fraction or a mixed number. It refuses commas, which differ in meaning between languages.
func parseNumber(text string) (float64, bool) {
	text = plainNumber(text)
	if mixed := mixedNumber.FindStringSubmatch(text); mixed != nil {
		whole, _ := parseNumber(mixed[2])
		fraction, ok := parseNumber(mixed[3] + "/" + mixed[4])
		if mixed[1] == "-" {
			return -whole - fraction, ok && fraction < 1
		}
		return whole + fraction, ok && fraction < 1
	}
	above, below, isFraction := strings.Cut(text, "/")
	if !isFraction {
		below = "1"
	}
	numerator, err1 := strconv.ParseFloat(strings.TrimSpace(above), 64)
	denominator, err2 := strconv.ParseFloat(strings.TrimSpace(below), 64)
	value := numerator / denominator
	return value, err1 == nil && err2 == nil && !math.IsNaN(value) && !math.IsInf(value, 0)
}

// defaultTolerance accepts what rounds to a decimal answer, and three digits of a fraction.
func defaultTolerance(text string, value float64) float64 {
	if text = plainNumber(text); strings.Contains(text, "/") {
		return math.Abs(value) * 0.005
	}
	mantissa, exponent, _ := strings.Cut(strings.ToLower(text), "e")
	_, decimals, hasPoint := strings.Cut(mantissa, ".")
	if !hasPoint {
		return 0
	}
	power, _ := strconv.Atoi(exponent)
	return 0.5 * math.Pow10(power-len(decimals))
}
