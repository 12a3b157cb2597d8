package tex

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// definition is one command that defines a macro. KaTeX is given its text again
// before each formula that needs it, so an engine remembers nothing between formulas.
type definition struct {
	name, text string
	uses       []string // the commands in its body
	eager      bool     // \let and \edef take the meanings that hold when they are read
	yields     bool     // \providecommand
	inTable    bool     // KaTeX would forget it at the end of the cell

	order  int
	before *Macros // for an eager one, the macros in force when it was read
}

// readDefinition passes a definition, if token begins one. As in LaTeX, a definition
// in braces ends with them. A malformed one is left for KaTeX to report.
func (s *scanner) readDefinition(token string, start int) bool {
	global := token == `\gdef` || token == `\xdef`
	for token == `\global` || token == `\long` {
		global = global || token == `\global`
		token = s.next()
	}
	d := definition{eager: token == `\let` || token == `\edef` || token == `\xdef`, yields: token == `\providecommand`}
	arguments, ok := 1, true
	switch token {
	case `\newcommand`, `\renewcommand`, `\providecommand`, `\DeclareMathOperator`, `\DeclarePairedDelimiter`:
		s.accept("*")
		d.name, ok = s.word()
		if token == `\DeclarePairedDelimiter` {
			arguments = 2
		}
	case `\def`, `\gdef`, `\edef`, `\xdef`, `\let`:
		d.name = s.next()
	default:
		return false
	}
	body := s.at
	switch {
	case token == `\let`:
		s.accept("=")
		arguments, ok = 0, s.next() != ""
	case strings.HasSuffix(token, "def"):
		for next := s.peek(); next != "{" && next != ""; next = s.peek() {
			s.next()
		}
	case strings.HasSuffix(token, "command"):
		for s.accept("[") {
			s.until("]")
		}
	}
	for range arguments {
		_, found := s.argument()
		ok = ok && found
	}
	braced := slices.ContainsFunc(s.open, func(o opening) bool { return o.name == "{" })
	if ok && (global || !braced) {
		d.text, d.uses, d.inTable = s.source[start:s.at], commands(s.source[body:s.at]), len(s.open) > 0
		s.definitions = append(s.definitions, d)
	}
	return true
}

// Macros is an immutable set of definitions. Nil is the empty set.
type Macros struct {
	own   map[string]*definition // these hide outer's
	outer *Macros
	count int
}

// MacrosAfter returns the macros in force after the formula: those before it, unless it defines any.
func (f *Formula) MacrosAfter() *Macros {
	m := f.Macros
	for _, d := range f.definitions {
		m = m.with(d)
	}
	return m
}

func (m *Macros) with(d definition) *Macros {
	if d.yields && m.find(d.name) != nil {
		return m
	}
	if d.eager {
		d.before = m
	}
	if m != nil {
		d.order = m.count
	}
	// Layers merge as a binary counter carries, so both adding and finding take logarithmic time.
	next := &Macros{own: map[string]*definition{d.name: &d}, outer: m, count: d.order + 1}
	for next.outer != nil && len(next.outer.own) <= len(next.own) {
		merged := maps.Clone(next.outer.own)
		maps.Copy(merged, next.own)
		next.own, next.outer = merged, next.outer.outer
	}
	return next
}

func (m *Macros) find(name string) *definition {
	for ; m != nil; m = m.outer {
		if d, ok := m.own[name]; ok {
			return d
		}
	}
	return nil
}

func (m *Macros) all() map[string]*definition {
	if m == nil {
		return map[string]*definition{}
	}
	all := m.outer.all()
	maps.Copy(all, m.own)
	return all
}

// needed returns the definitions that some commands can reach, in the order they were made.
// Only these are part of a formula's cache key, so editing a macro disturbs only its users.
func (m *Macros) needed(names []string) []*definition {
	type use struct {
		definition *definition
		scope      *Macros
	}
	seen := map[use]bool{}
	var found []*definition
	var visit func(names []string, scope *Macros)
	visit = func(names []string, scope *Macros) {
		for _, name := range names {
			if name == `\begin` {
				visit([]string{`\arraystretch`}, scope)
			}
			d := scope.find(name)
			if d == nil || seen[use{d, scope}] || len(found) > maxMacros {
				continue
			}
			seen[use{d, scope}] = true
			found = append(found, d)
			visit(d.uses, scope)
			if d.eager {
				visit(d.uses, d.before)
			}
		}
	}
	visit(names, m)
	if len(found) > maxMacros {
		return found
	}
	slices.SortFunc(found, func(a, b *definition) int { return cmp.Compare(a.order, b.order) })
	return slices.Compact(found)
}
