package book

import (
	"fmt"

	"simbook/gen/base/diag"
	"simbook/gen/load/lang"
)

// Term is one row of terms.yaml.
type Term struct {
	Names      Translated
	Definition Translated // empty for a word that only guides Chinese conversion
}

func readTerms(file *diag.File, faults *diag.List) []Term {
	y, root := readYAML(file.At(0), len(file.Text), allValues, faults)
	var terms []Term
	for _, row := range root.AsList() {
		term := Term{Names: Translated{}}
		for _, pair := range y.Pairs(row, "a term") {
			tag, isTag := lang.Parse(pair.Key.Text)
			switch {
			case pair.Key.Text == "definition":
				term.Definition = y.translated(pair.Value)
			case !isTag:
				faults.Error(y.at(pair.Key), fmt.Sprintf("unknown key `%s`", pair.Key.Text),
					"a term's keys are language tags and `definition`, and each term starts with `- `")
			case y.text(pair.Value).Value != "":
				term.Names[tag] = y.text(pair.Value)
			}
		}
		if len(term.Names) == 0 {
			faults.Error(y.at(row), "this term has no name", "name it in each language, like `en: variance`")
			continue
		}
		terms = append(terms, term)
	}
	return terms
}
