package spec

import (
	"slices"
	"strings"

	"simbook/figures/plot"
	"simbook/figures/problem"
	"simbook/internal/yamltree"
)

// fields are the entries of a map with fixed keys. A key that is absent or empty gives nil.
type fields map[string]*yamltree.Node

// yaml gives nodes their types.
func (r *reader) yaml() yamltree.Reader {
	return func(fault yamltree.Error) { r.problems = append(r.problems, problem.Problem(fault)) }
}

func (r *reader) fields(n *yamltree.Node, what string, known ...string) fields {
	if what == "`time`" && n != nil && n.Kind != yamltree.Map && !strings.ContainsAny(n.Text, "：=") {
		r.problems.Add(n.Offset, "write it like `{to: 10, dt: 0.01}`", "%s must be a map", what)
		return fields{}
	}
	pairs, unknown := r.yaml().Known(n, what, known)
	for _, key := range unknown {
		r.problems.Add(key.Offset, suggestKey(key.Key, known, "its keys are "), "%s", key.Message)
	}
	found := fields{}
	for _, pair := range pairs {
		if pair.Value.Kind != yamltree.Null {
			found[pair.Key.Text] = pair.Value
		}
	}
	return found
}

func listOf(names []string) string { return yamltree.Listing(names) }

func (r *reader) pairs(n *yamltree.Node, what string) []yamltree.Pair { return r.yaml().Pairs(n, what) }

func (r *reader) items(n *yamltree.Node) []*yamltree.Node { return n.AsList() }

func (r *reader) scalar(n *yamltree.Node) string { return r.yaml().Scalar(n) }

// isWords tells the YAML parser which places prose and label will read.
func isWords(path []string) bool {
	if path[0] == "panels" && len(path) > 1 {
		path = path[1:]
	}
	last := path[len(path)-1]
	switch path[0] {
	case "caption", "alt", "title":
		return len(path) == 1
	case "x", "y", "y2":
		return len(path) == 1 || last == "label"
	case "text":
		return len(path) == 2
	case "values":
		return len(path) == 3 && last == "label"
	case "controls":
		return len(path) == 3 && last == "label" || len(path) == 4 && path[2] == "values" && last != yamltree.AnyKey
	case "plot", "bars", "label": // a panel may be a bare list of layers
		return last == "label" || last == yamltree.AnyKey && slices.Contains(path, "bars")
	}
	return false
}

// prose reads words for readers.
func (r *reader) prose(n *yamltree.Node) plot.Text {
	if n == nil {
		return plot.Text{}
	}
	r.worded[n] = true
	return plot.Text{Text: strings.TrimSpace(r.scalar(n)), Offset: n.OffsetOf(0)}
}

// label reads words that `text` may translate.
func (r *reader) label(n *yamltree.Node) plot.Text {
	text := r.prose(n)
	if text.Text != "" {
		r.Words = append(r.Words, text)
	}
	return text
}

// booleanOf is for where a word may stand as well, so that `[yes, no]` is a choice.
func booleanOf(text string) (value, ok bool) {
	return strings.EqualFold(text, "true"), strings.EqualFold(text, "true") || strings.EqualFold(text, "false")
}

func (r *reader) boolean(n *yamltree.Node, otherwise bool) bool {
	if n == nil {
		return otherwise
	}
	return r.yaml().Bool(n)
}

// bounded reads a plain number, and gives 0 for none.
func (r *reader) bounded(n *yamltree.Node, what string, low, high float64) float64 {
	if n == nil {
		return 0
	}
	return r.yaml().Number(n, what, low, high)
}

// oneOf reads a word from a list, and gives its index, or -1 for none.
func (r *reader) oneOf(n *yamltree.Node, what string, words ...string) int {
	if n == nil {
		return -1
	}
	return r.yaml().OneOf(n, what, words)
}

// findSplits reports the places where a comma inside brackets has cut an expression or a label in two.
func (r *reader) findSplits(n *yamltree.Node) {
	parts := slices.Clone(n.Items)
	for _, pair := range n.Pairs {
		parts = append(parts, pair.Key, pair.Value)
	}
	for i, part := range parts {
		r.findSplits(part)
		if !n.Flow || part.Kind != yamltree.Scalar || part.Quoted || i+1 == len(parts) {
			continue
		}
		unclosed := strings.Count(part.Text, "(") > strings.Count(part.Text, ")")
		strayKey := n.Kind == yamltree.Map && i%2 == 1 && i+2 < len(parts) && parts[i+2].Kind == yamltree.Null && !strings.Contains(parts[i+1].Text, ":")
		if unclosed || strayKey {
			r.problems.Add(part.OffsetOf(len(part.Text)), "put 'single quotes' round the whole of it, or give it a line of its own outside the brackets",
				"inside YAML brackets a comma ends an item, so this one is cut off after `%s`", part.Text)
			return
		}
	}
}
