package markup

import (
	"regexp"
	"strings"
	"sync"

	"simbook/gen/markup/syntax"
	"simbook/gen/tex"
)

// defineUnseen takes the macros from the hidden formulas before an offset. Those that only define are checked like any other.
func (c *compiler) defineUnseen(offset int) {
	for len(c.unseen) > 0 && c.unseen[0].TeX.SourceOffset(0) < offset {
		math := c.unseen[0]
		c.unseen = c.unseen[1:]
		if scanned := tex.Scan(tex.Request{Source: math.TeX.Text, Macros: c.doc.options.Macros}); scanned.Blank {
			c.formula(syntax.Math{TeX: math.TeX, Display: math.Display}, math.TeX.SourceOffset(0))
		} else {
			c.doc.options.Macros = scanned.MacrosAfter()
		}
	}
}

// group starts or ends subequations. They take a number once they have a label or a numbered row.
func (c *compiler) group(node *syntax.Subequations) {
	if node.End {
		c.subequations = nil
		return
	}
	c.subequations = c.item(&Item{Pos: c.at(node.Pos()), Class: EquationItem, Kind: "equation"})
	if c.label(c.subequations, node.Label.Value, c.at(node.Label.Offset)) {
		c.subequations.Counter = "equation"
		c.out.quiet(&Anchor{ID: c.subequations.ID})
	}
}

func (c *compiler) formula(math syntax.Math, offset int) {
	c.defineUnseen(offset)
	if c.subequations == nil && strings.HasPrefix(math.TeX.Text, `\begin{subequations}`) {
		start := &syntax.Subequations{}
		start.SetPos(offset)
		c.group(start)
		defer c.group(&syntax.Subequations{End: true})
	}
	source, options := math.TeX.Text, &c.doc.options
	// The equations of a labelled group would otherwise show no number for a reference to lead to.
	everyRow := math.Display && c.subequations != nil && c.subequations.ID != ""
	f := &Formula{TeX: tex.Scan(tex.Request{Source: source, Display: math.Display, Macros: options.Macros, EveryRow: everyRow}), Excerpt: c.excerpt(math.TeX)}
	if source == "" {
		f.Excerpt.origin = c.at(offset)
		f.Excerpt.Joined = syntax.Joined{}
	}
	f.Document, f.Index = c.doc, len(c.doc.Formulas)
	c.doc.Formulas = append(c.doc.Formulas, f)
	options.Macros = f.TeX.MacrosAfter()
	c.warnOfSlips(f)

	scan := f.TeX
	if everyRow && !scan.Blank {
		c.subequations.Preview = append(c.subequations.Preview, f)
	}
	if len(scan.Rows) == 0 && (math.Label.Value != "" || everyRow && numberedPattern().MatchString(source) && !strings.Contains(source, `\notag`) && !strings.Contains(source, `\nonumber`)) {
		scan.Rows = []tex.Row{{}}
	}
	for i, row := range scan.Rows {
		item := c.item(&Item{Pos: c.at(offset), Class: EquationItem, Kind: "equation", Counter: "equation", Preview: Content{f}})
		if row.Tagged {
			item.Counter, item.Tag = "", plainTeX(strings.ReplaceAll(row.Tag, "$", ""))
		}
		if group := c.subequations; group != nil && !row.Tagged {
			item.Group, group.Counter = group, item.Counter
		}
		if i == 0 {
			c.label(item, math.Label.Value, c.at(math.Label.Offset))
		}
		for _, label := range row.Labels {
			item.Pos = f.Excerpt.At(label.Offset)
			c.label(item, label.Text, item.Pos)
		}
		f.Rows = append(f.Rows, item)
	}
	for _, name := range scan.Refs {
		f.Refs = append(f.Refs, c.reference(&Reference{Name: name.Text, Pos: f.Excerpt.At(name.Offset), Form: Bare}))
	}
	if !scan.Blank || len(f.Rows) > 0 {
		c.out.add(f)
	}
}

var (
	subscriptPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\_(\{|\\[A-Za-z]|[A-Za-z0-9]\b)`) })
	valuePattern     = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\{[A-Za-z][\w-]+\.[A-Za-z]\w*[(:}]`) })
	numberedPattern  = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\\begin\{(equation|multline)\}`) })
	optionPattern    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)(?:^|\s):(?:label|eqlabel|name|nowrap):`) })
	doubledPattern   = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\\\[A-Za-z]{2}`) })
	singlePattern    = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?:^|[^\\])(?:\\\\)*\\[A-Za-z]`) })
)

// warnOfSlips catches valid TeX that does not show what its author meant.
func (c *compiler) warnOfSlips(f *Formula) {
	if strings.Contains(f.TeX.Source, "{{") {
		if match := valuePattern().FindStringIndex(f.TeX.Source); match != nil {
			c.faults.Warn(f.Excerpt.At(match[0]), "a simulation's value is not filled in inside a formula", "end the formula before it: `$v =$ {{sim.v}}`")
		}
	}
	if at := strings.Index(f.TeX.Source, `(\#eq:`); at >= 0 {
		c.faults.Warn(f.Excerpt.At(at), "this bookdown label is shown as part of the formula", "write `\\label{eq:name}`")
	}
	if strings.Count(f.TeX.Source, ":") > 1 {
		if match := optionPattern().FindStringIndex(f.TeX.Source); match != nil {
			c.faults.Error(f.Excerpt.At(match[0]), "this Sphinx option would be typeset as part of the formula", "write `\\label{eq-name}`")
		}
	}
	// Blogs escape TeX to get it past Markdown.
	const fix = "remove the extra backslash: formulas need no escaping"
	if at := escapedSubscript(f.TeX.Source); at >= 0 {
		c.faults.Warn(f.Excerpt.At(at), "`\\_` shows an underscore, not a subscript", fix)
	} else if strings.Contains(f.TeX.Source, `\\`) && !singlePattern().MatchString(f.TeX.Source) {
		if match := doubledPattern().FindStringIndex(f.TeX.Source); match != nil {
			c.faults.Warn(f.Excerpt.At(match[0]), "`\\\\` breaks the line, and does not start a command", fix)
		}
	}
}

// escapedSubscript finds the `\_` of x\_1 or x\_{n}, but not that of batch\_size. It returns -1 if there is none.
func escapedSubscript(source string) int {
	if strings.Contains(source, `\_`) {
		if match := subscriptPattern().FindStringIndex(source); match != nil && (source[match[1]-1] == '{' || !strings.Contains(source, `\text`)) {
			return match[0]
		}
	}
	return -1
}
