package gen

import (
	"cmp"
	"context"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"simbook/figures"
	"simbook/gen/base/diag"
	"simbook/gen/compute/frames"
	"simbook/gen/load/book"
	"simbook/gen/parse/markup"
	"simbook/gen/parse/sims"
)

// PrintSims runs the sims of one Markdown file and writes their values. The file needs no book,
// but in one it has that book's limits, and a translation takes its models from the other languages.
func PrintSims(ctx context.Context, w io.Writer, file string, selection frames.Selection, audience markup.Audience, jobs int) (diag.List, error) {
	source, faults, err := book.ReadLesson(file)
	if source == nil {
		return faults, err
	}
	b := cmp.Or(enclosingBook(file), &book.Book{})
	options, others := figures.Options{Jobs: jobs, Limits: simLimits(b.Limits)}, otherVersions(b, file)
	blocks, faults := selectedBlocks(source, audience, selection.ID)
	isSelected := func(block *sims.Block) bool { return selection.ID == "" || block.ID == selection.ID }
	if slices.ContainsFunc(blocks, func(block *sims.Block) bool { return isSelected(block) && strings.ContainsAny(block.Source, `$\`) }) {
		pass := &build{Builder: NewBuilder(Options{Audience: audience, Jobs: jobs, NoCache: true}), book: b}
		defer pass.Close()
		if err := pass.checkWords(ctx, append([]*book.Source{source}, others...), isSelected); err != nil {
			return faults, err
		}
		faults = append(faults, pass.faults...)
	}
	for i, block := range blocks {
		for _, other := range others {
			if blocks[i].HasModel() || block.ID == "" {
				break
			}
			models, modelFaults := selectedBlocks(other, audience, block.ID)
			if j := slices.IndexFunc(models, func(m *sims.Block) bool { return m.ID == block.ID && m.HasModel() }); j >= 0 {
				blocks[i], faults = models[j], append(faults, modelFaults...)
			}
		}
	}
	failures, err := frames.Print(ctx, w, blocks, selection, options)
	return append(faults, failures...).Sorted(), err
}

// checkWords reports the faults in the captions and labels of the first source's sims.
func (b *build) checkWords(ctx context.Context, sources []*book.Source, isSelected func(*sims.Block) bool) (err error) {
	if b.parsed, err = b.parseConfig(ctx); err != nil {
		return err
	}
	var words []*markup.Document
	for _, f := range parseLesson(sources, b.parsed.options).versions[0].figures {
		if isSelected(f.Own) {
			words = append(words, f.words...)
		}
	}
	for _, word := range words {
		b.report(word.Diagnostics)
	}
	faults, err := b.typeset(ctx, words)
	b.report(faults)
	return err
}

// selectedBlocks returns all of a file's sims, and the faults of those that the id, if any, does not rule out.
func selectedBlocks(source *book.Source, audience markup.Audience, id string) (blocks []*sims.Block, faults diag.List) {
	for _, sim := range parseSource(source, markup.Options{Audience: audience}).Sims {
		block, own := sims.Parse(sim.Excerpt.Text, sim.Excerpt.At)
		if blocks = append(blocks, block); id == "" || block.ID == "" || block.ID == id {
			faults = append(faults, own...)
		}
	}
	return blocks, faults
}

func enclosingBook(file string) *book.Book {
	folder, _ := filepath.Abs(file)
	for ; filepath.Base(folder) != "content"; folder = filepath.Dir(folder) {
		if folder == filepath.Dir(folder) {
			return nil
		}
	}
	b, _ := (&book.Loader{Dir: filepath.Dir(folder)}).Load()
	return b
}

// otherVersions returns the same lesson in the book's other languages.
func otherVersions(b *book.Book, file string) []*book.Source {
	file, _ = filepath.Abs(file)
	for _, name := range append([]string{book.FrontPage}, b.Lessons...) {
		versions := b.Versions(name)
		if i := slices.IndexFunc(versions, func(s *book.Source) bool { return s.File.Path == file }); i >= 0 {
			return slices.Delete(versions, i, i+1)
		}
	}
	return nil
}
