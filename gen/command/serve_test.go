package command

import (
	"slices"
	"testing"

	"simbook/gen/base/diag"
)

func TestAPreviewRepeatsErrorsButNotWarnings(t *testing.T) {
	file := &diag.File{Path: "a.md"}
	fault := diag.Diagnostic{Severity: diag.Error, Pos: file.At(0), Message: "wrong"}
	doubt := diag.Diagnostic{Severity: diag.Warning, Pos: file.At(1), Message: "odd"}
	moved := doubt
	moved.Pos = file.At(9)
	var known map[warning]bool
	for n, save := range []struct{ found, printed diag.List }{
		{diag.List{fault, doubt}, diag.List{fault, doubt}},
		{diag.List{fault, moved}, diag.List{fault}},
		{nil, nil},
		{diag.List{doubt}, diag.List{doubt}},
	} {
		var printed diag.List
		if printed, known = withoutKnown(save.found, known); !slices.Equal(printed, save.printed) {
			t.Errorf("save %d prints %v, want %v", n, printed, save.printed)
		}
	}
}
