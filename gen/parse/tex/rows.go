package tex

import (
	"slices"
	"strconv"
	"strings"
)

// mark is a \label or a \tag, or the end of a row that is numbered without either.
type mark struct {
	whole, argument span
	tag             bool
	table           place // in the innermost environment that numbers its rows, if any
	outer           place // in the outermost environment, or else in the formula
}

// place is a line of the environment that begins at an offset, or of the formula if that is -1.
type place struct{ at, line int }

var nowhere = place{at: -1}

func numbersRows(environment string) bool {
	return slices.Contains([]string{"align", "alignat", "flalign", "gather", "eqnarray"}, strings.TrimSuffix(environment, "*"))
}

func (s *scanner) mark(m mark) {
	m.table, m.outer = nowhere, place{-1, s.lines}
	for _, o := range s.open {
		if numbersRows(o.name) {
			m.table = place{o.at, o.line}
		}
		if m.outer.at < 0 && o.names != nil && !onlyWraps(o.name) {
			m.outer = place{o.at, o.line}
		}
	}
	s.marks = append(s.marks, m)
}

// endRow marks the row that ends here, if it is one that LaTeX would number and every such row is wanted.
func (s *scanner) endRow(at int) {
	if inner := s.innermost(); s.EveryRow && inner != nil && numbersRows(inner.name) {
		if !s.unnumbered && s.previous != `\\` && !strings.HasSuffix(inner.name, "*") {
			s.mark(mark{whole: span{at, at}})
		}
		s.unnumbered = false
	}
}

// numberRows gathers the marks into rows, and leaves each row one \tag, which holds its slot.
func (s *scanner) numberRows() {
	if len(s.marks) == 0 {
		return
	}
	byLine := s.promote()
	var rows [][]mark
	index := map[place]int{}
	for _, m := range s.marks {
		row := m.table
		if byLine {
			row = m.outer
		}
		if _, seen := index[row]; !seen {
			index[row] = len(rows)
			rows = append(rows, nil)
		}
		rows[index[row]] = append(rows[index[row]], m)
	}
	for i, marks := range rows {
		s.Rows = append(s.Rows, s.numberRow(marks, `\@slot{n`+strconv.Itoa(i)+"}"))
	}
}

func (s *scanner) numberRow(marks []mark, slot string) (row Row) {
	tagged := slices.ContainsFunc(marks, func(m mark) bool { return m.tag })
	for i, m := range marks {
		text := strings.TrimSpace(s.text(m.argument))
		switch {
		case !m.tag && !tagged && i == 0:
			s.replace(m.whole, `\tag{`+slot+"}")
		case !m.tag:
			s.replace(m.whole, " ")
		case row.Tagged:
			s.fail(m.whole.start, "this equation already has a `\\tag`", "to number several rows, use `align` or `gather`")
		default:
			row.Tagged, row.Tag = true, text
			// The slot of a tagged row holds only its anchors.
			s.replace(span{m.argument.start, m.argument.start}, "{"+strings.Replace(slot, "{n", "{t", 1))
			s.replace(span{m.argument.end, m.argument.end}, "}")
		}
		if !m.tag && text != "" {
			row.Labels = append(row.Labels, Name{text, m.whole.start})
		}
	}
	return row
}

// promote lets lines be numbered one by one where LaTeX would not: in a formula that is one
// aligned or gathered environment, or is broken by bare \\. It acts only if several are marked.
func (s *scanner) promote() bool {
	first, several := s.marks[0].outer, false
	for _, m := range s.marks {
		if m.table != nowhere || m.outer.at != first.at {
			return false
		}
		several = several || m.outer != first
	}
	if !several {
		return false
	}
	if first.at < 0 {
		environment := "gather"
		if s.aligned {
			environment = "align"
		}
		s.replace(span{0, 0}, `\begin{`+environment+"}")
		s.replace(span{len(s.source), len(s.source)}, "\n"+`\end{`+environment+"}")
		return true
	}
	for _, o := range s.outermosts {
		if o.at == first.at && slices.Contains([]string{"aligned", "alignedat", "gathered", "split"}, o.name) {
			for _, name := range o.names {
				s.replace(name, strings.NewReplacer("ed", "", "split", "align").Replace(o.name))
			}
			return true
		}
	}
	return false
}
