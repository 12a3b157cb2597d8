package spec

import (
	"slices"
	"strings"
	"unicode"

	"simbook/figures/column"
	"simbook/figures/expr"
	"simbook/figures/plot"
	"simbook/figures/problem"
	"simbook/internal/yamltree"
)

var (
	wordingKeys = []string{"id", "caption", "alt", "text"}
	topKeys     = append([]string{
		"seed", "controls", "let", "time", "paths", "start", "step", "method", "sweep", "values", "check",
		"plot", "panels", "title", "x", "y", "y2", "initial", "domain", "cells",
	}, wordingKeys...)
)

type reader struct {
	*Spec
	scope        *expr.Scope
	problems     problem.List
	worded       map[*yamltree.Node]bool // the scalars that are words for readers
	places       map[string]int
	variables    []string     // the names of Free nodes
	afterStart   []*expr.Node // every expression but those of `start`
	onePath      bool
	densityGiven bool     // a layer has named the state of Kolmogorov
	playGiven    []string // the controls whose `play` the author set
}

// Read reads a block. The Spec is never nil, but is complete only if there are no problems.
func Read(text string) (*Spec, []problem.Problem) {
	r := &reader{Spec: &Spec{Swept: -1}, worded: map[*yamltree.Node]bool{}, places: map[string]int{}}
	r.scope = expr.NewScope(&r.problems)
	root, warnings, fault := yamltree.Parse(text, isWords)
	for _, warning := range warnings {
		r.Warnings = append(r.Warnings, problem.Problem(warning))
	}
	if fault != nil {
		return r.Spec, []problem.Problem{{Offset: fault.Offset, Message: fault.Message, Fix: fault.Fix}}
	}
	top := r.fields(root, "a sim", topKeys...)
	r.readWording(top)
	r.WordsOnly = r.ID != "" && !slices.ContainsFunc(root.Pairs, func(pair yamltree.Pair) bool {
		return !slices.Contains(wordingKeys, pair.Key.Text)
	})
	before := len(r.problems)
	if r.findSplits(root); len(r.problems) > before {
		return r.Spec, r.problems[before:].Sorted() // what else is wrong may only follow from these
	}

	// Names may be used before they are defined, so all are declared before any is resolved.
	r.declareLets(top["let"])
	r.declareStates(top["start"])
	r.readControls(top["controls"])
	r.readSweep(top["sweep"])
	r.declareValues(top["values"])
	r.declareVariables(root)

	r.readModel(top)
	r.readKolmogorov(top)
	r.readValues(top["values"])
	r.readChecks(top["check"])
	r.readPanels(top)
	r.scope.ResolveUnused()
	r.Kolmogorov.Equations = r.countEquations()
	r.NamesTimes = r.NamesTimes || r.namesTimes()
	r.warnOfFreshDraws()
	r.Fingerprint = r.fingerprint(root)
	return r.Spec, r.problems.Sorted()
}

func (r *reader) readWording(top fields) {
	if id := top["id"]; id != nil {
		r.ID, r.IDOffset = r.scalar(id), id.Offset
		if strings.ContainsFunc(r.ID, func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) && c != '-' && c != '_' }) {
			r.problems.Add(id.Offset, "use only letters, digits, `-` and `_`", "`%s` cannot be an id", r.ID)
			r.ID = ""
		}
	}
	r.Caption, r.Alt = r.prose(top["caption"]), r.prose(top["alt"])
	for _, pair := range r.pairs(top["text"], "`text`") {
		r.Text = append(r.Text, Translation{r.prose(pair.Key), r.prose(pair.Value)})
	}
}

func (r *reader) declareLets(lets *yamltree.Node) {
	for _, pair := range r.pairs(lets, "`let`") {
		name, rest, isFunction := strings.Cut(pair.Key.Text, "(")
		if !isFunction {
			r.scope.DefineLet(name, pair.Key.Offset, r.source(pair.Value))
			continue
		}
		list, closed := strings.CutSuffix(rest, ")")
		var parameters []string
		for parameter := range strings.SplitSeq(list, ",") {
			parameter = strings.TrimSpace(parameter)
			if strings.TrimSpace(list) != "" {
				closed = closed && expr.IsName(parameter) && !slices.Contains(parameters, parameter)
				parameters = append(parameters, parameter)
			}
		}
		if !closed {
			r.problems.Add(pair.Key.Offset, "write `f(x, t)`, with a different name for each parameter", "`%s` cannot define a function", pair.Key.Text)
		}
		r.scope.DefineFunction(strings.TrimSpace(name), pair.Key.Offset, parameters, r.source(pair.Value))
	}
}

// definitionOf returns the expression of a value in its short or its long form.
func definitionOf(value *yamltree.Node) *yamltree.Node {
	if is := value.Get("is"); is != nil {
		return is
	}
	return value
}

func (r *reader) declareValues(values *yamltree.Node) {
	for _, pair := range r.pairs(values, "`values`") {
		if pair.Value.Kind == yamltree.Map && pair.Value.Get("is") == nil {
			r.problems.Add(pair.Value.Offset, "give its expression as `is: ...`", "the value `%s` has no expression", pair.Key.Text)
		}
		r.scope.DefineValue(pair.Key.Text, pair.Key.Offset, r.source(definitionOf(pair.Value)))
	}
}

func (r *reader) readValues(values *yamltree.Node) {
	for _, pair := range r.pairs(values, "`values`") {
		r.Values = append(r.Values, r.readout(pair))
		// The value is resolved under its name, so that it makes the same draws wherever it is used.
		formula := r.number(definitionOf(pair.Value), "")
		formula.Node = r.scope.Lookup(pair.Key.Text, pair.Key.Offset)
		r.Measures = append(r.Measures, formula)
	}
}

func (r *reader) readChecks(checks *yamltree.Node) {
	for _, item := range r.items(checks) {
		check := r.number(item, "check")
		r.Checks = append(r.Checks, Check{check, r.scope.Strict(check.Node), expr.IsCondition(check.Node, r.isSwitch)})
	}
}

func (r *reader) isSwitch(setting *expr.Node) bool {
	return !slices.ContainsFunc(r.Settings[setting.Index], func(number float64) bool { return number != 0 && number != 1 })
}

func (r *reader) namesTimes() bool {
	for n := range r.scope.Nodes() {
		if n.Kind == expr.At || n.Kind == expr.Backward || n.Kind == expr.Op && (n.Op == column.Equal || n.Op == column.NotEqual) && n.Uses(expr.OnTime) {
			return true
		}
	}
	return false
}

func (r *reader) readout(value yamltree.Pair) plot.Readout {
	readout := plot.Readout{Name: value.Key.Text, Show: true}
	if value.Value.Kind == yamltree.Map {
		long := r.fields(value.Value, "a value", "is", "label", "digits", "show")
		readout.Label, readout.Show = r.label(long["label"]), r.boolean(long["show"], true)
		readout.Digits = int(r.bounded(long["digits"], "`digits`", 1, 17))
	}
	return readout
}
