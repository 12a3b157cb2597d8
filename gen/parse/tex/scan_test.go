package tex

import (
	"fmt"
	"strings"
	"testing"
)

func FuzzScan(f *testing.F) {
	for _, seed := range []string{
		`\begin{align} a \label{p} \\* b \tag*{中} \eqref{q} \end{align}`, `a \tag1 & \\ \label{x} % c`,
		`\begin{aligned}[t] \tag{a} \\ \left( \tag{b} \right) \end{aligned}`, `\verb*|{| \text{a $b$} 5%`,
		`\global\long\def\a#1.{\b} \let\b=\a \newcommand*{\c}[1][x]{#1} \DeclarePairedDelimiter\d() \c`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, source string) {
		macros := new(Scan(Request{Source: source, Display: true})).MacrosAfter()
		s := new(Scan(Request{Source: source, Display: true, Macros: macros}))
		s.Definitions()
		tex := s.Rewritten()
		if s.fault == nil {
			for i := range s.Refs {
				if !strings.Contains(tex, fmt.Sprintf(`%d}`, i)) {
					t.Errorf("reference %d has no slot in %q", i, tex)
				}
			}
		}
		for _, units := range []int{0, len(tex) / 2, len(tex)} {
			offset := s.original(units)
			if fault, _ := s.explain(Error{Offset: offset, Message: "Expected '}'"}, nil); fault.Offset < 0 || fault.Offset > len(source) {
				t.Errorf("offset %d is outside the formula", fault.Offset)
			}
		}
		Skeleton(source)
		Macro{Body: source}.malformed()
	})
}
