package syntax

import "strings"

// definitionBodies gives the number of groups that follow the name in each command that defines a macro.
var definitionBodies = map[string]int{
	"newcommand": 1, "renewcommand": 1, "providecommand": 1, "def": 1, "DeclareMathOperator": 1, "DeclarePairedDelimiter": 2, "let": 0,
}

// scanDefinition takes a macro defined outside any formula, as Pandoc does, for a formula that shows nothing.
func scanDefinition(text string, i int) (formula, verdict) {
	command := letters(text[i+1:])
	bodies, ok := definitionBodies[command]
	if !ok {
		return formula{}, notMath
	}
	end := macroEnd(text, skip(text, i+1+len(command), "* "))
	if command == "let" && end > 0 {
		end = macroEnd(text, skip(text, end, "= "))
	}
	for ; bodies > 0 && end > 0; bodies-- {
		end = bodyEnd(text, end)
	}
	if end == 0 {
		return formula{}, notMath
	}
	return formula{i, end, end, false}, isMath
}

// macroEnd returns the offset after \name or {\name}, or 0.
func macroEnd(text string, i int) int {
	if _, end, ok := group(text, i, '{', '}'); ok {
		return end
	}
	if byteAt(text, i) != '\\' || i+1 == len(text) || text[i+1] > '~' {
		return 0
	}
	return i + 1 + max(1, len(letters(text[i+1:])))
}

// bodyEnd returns the offset after a body and the parameters before it, or 0.
func bodyEnd(text string, i int) int {
	for range 3 { // a count of arguments, a default, and the body
		n := strings.IndexAny(head(text[i:], 60), "{[\n")
		if n < 0 {
			break
		}
		i = skip(text, i+n, whiteSpace)
		if _, end, ok := group(text, i, '{', '}'); ok {
			return end
		}
		_, i, _ = group(text, i, '[', ']')
		if text[i-1] != ']' {
			break
		}
	}
	return 0
}
