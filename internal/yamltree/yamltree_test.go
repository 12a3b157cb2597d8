package yamltree

import (
	"strings"
	"testing"
)

func TestScalarsKnowWhereEachCharacterStands(t *testing.T) {
	source := "# 注释 a\n标题: 布朗 运动 Z  # 说明\nflow: {k: [1/2, 'it''s Z'], f: \"a\\\\b Z\"}\nblock: |\n  one\n  two Z\nf(x, t): x -\n  Z\nno: 010\n"
	root, _, err := Parse(source, nil)
	if err != nil {
		t.Fatal(err)
	}
	flow := root.Get("flow")
	seen := map[int]bool{}
	for _, n := range []*Node{root.Get("标题"), flow.Get("k").Items[1], flow.Get("f"), root.Get("block"), root.Get("f(x, t)")} {
		at := n.OffsetOf(strings.Index(n.Text, "Z"))
		if source[at] != 'Z' || seen[at] {
			t.Errorf("%q: Z is placed at %q", n.Text, source[at:])
		}
		seen[at] = true
	}
	if got := root.Get("no").Text; got != "010" {
		t.Errorf("010 was read as %q", got)
	}
}

func TestFaultsAreLocatedAndNamed(t *testing.T) {
	bomb := "a: &a [x, x, x, x, x, x, x, x, x, x]\n"
	for c := 'b'; c < 'j'; c++ {
		bomb += string(c) + ": &" + string(c) + " [" + strings.Repeat("*"+string(c-1)+", ", 10) + "]\n"
	}
	for _, c := range []struct{ source, message, at string }{
		{"a: 1\nb: 2\na: 3\n", "`a` is defined twice", "a: 3"},
		{"a:\n\tb: 1\n", "tab", "\tb: 1"},
		{"a: *bold* text\n", "", ""},
		{"a: " + strings.Repeat("[", 5000), "nested", "["},
		{bomb, "aliases expand", "*"},
	} {
		_, _, err := Parse(c.source, nil)
		if err == nil || !strings.Contains(err.Message, c.message) || !strings.HasPrefix(c.source[err.Offset:], c.at) {
			t.Errorf("%.30q: got %+v", c.source, err)
		}
	}
}
