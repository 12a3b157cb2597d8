// Package sims is the generator's one bridge to figures. It reads sim blocks, pairs translations with
// their models, computes each model once, and writes figures, their values and their data files.
//
// The order of use is Parse, Pair, Compute, and then the methods of Results, which are pure.
package sims

import (
	"fmt"

	"simbook/figures"
	"simbook/gen/cache"
	"simbook/gen/diag"
)

// Limits bound a sim before it runs. A zero field takes its default.
type Limits = figures.Limits

// Block is a sim block that has been read. It is immutable.
type Block struct {
	ID    string   // empty when the author gave none
	IDPos diag.Pos // of the id, or else of the block's first line

	sim    *figures.Sim
	text   string
	at     func(offset int) diag.Pos
	broken bool
	key    cache.Key // equal for blocks that give the same results
}

// Parse reads the text of a block. at gives the place in the lesson of an offset in the text.
func Parse(text string, at func(offset int) diag.Pos) (*Block, diag.List) {
	sim, problems := figures.Parse(text)
	block := &Block{ID: sim.ID, IDPos: at(sim.IDOffset), sim: sim, text: text, at: at, broken: len(problems) > 0}
	// The fingerprint overlooks spacing, but a layer's expression is published as it was written.
	parts := []string{"sim", sim.Fingerprint}
	for _, panel := range sim.Panels {
		for _, layer := range panel.Layers {
			parts = append(parts, layer.Name)
		}
	}
	block.key = cache.NewKey(parts...)
	faults := block.located(problems)
	for _, warning := range sim.Warnings() {
		faults.Warn(at(warning.Offset), warning.Message, warning.Fix)
	}
	return block, faults
}

func (b *Block) located(problems []figures.Problem) diag.List {
	var list diag.List
	for _, problem := range problems {
		list.Error(b.at(problem.Offset), problem.Message, problem.Fix)
	}
	return list
}

// HasModel reports whether the block is more than another language's words for a sim.
func (b *Block) HasModel() bool { return !b.sim.WordsOnly }

// Duplicates reports each block whose id an earlier one has. An id names one sim in a whole edition.
func Duplicates(blocks []*Block) diag.List {
	var list diag.List
	first := map[string]*Block{}
	for _, block := range blocks {
		if earlier := first[block.ID]; earlier != nil {
			list.Error(block.IDPos, fmt.Sprintf("another sim already has the id `%s`", block.ID),
				"rename one of them; the first is at "+place(earlier.IDPos))
		} else if block.ID != "" {
			first[block.ID] = block
		}
	}
	return list
}

func place(at diag.Pos) string {
	line, _ := at.LineColumn()
	return fmt.Sprintf("%s:%d", at.File.Path, line)
}
