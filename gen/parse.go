package gen

import (
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"simbook/gen/base/diag"
	"simbook/gen/load/book"
	"simbook/gen/parse/bib"
	"simbook/gen/parse/markup"
	"simbook/gen/parse/parity"
	"simbook/gen/parse/sims"
	"simbook/gen/parse/tex"
)

// parsed is all that depends on nothing but book.yaml and a few files, kept for as long as those are unchanged.
type parsed struct {
	config       *diag.File
	options      markup.Options
	configFaults diag.List

	lessons   map[string]*lesson
	fragments map[diag.Pos]*markup.Document // of book.yaml and terms.yaml
	formulas  typeset

	bibliographies []*diag.File
	library        *bib.Library
}

// lesson is one lesson in every language in which it is written, the source's first.
type lesson struct {
	versions []*version
	faults   diag.List
}

// version is one Markdown file.
type version struct {
	source             *book.Source
	document           *markup.Document
	title, description *markup.Document // nil when the front matter has none
	blocks             []*sims.Block
	figures            []wordedSim
	drifted            bool // it differs from the source's version
}

// wordedSim is a sim with its words parsed.
type wordedSim struct {
	*sims.Figure
	words []*markup.Document
}

func (b *build) parse(ctx context.Context) error {
	if b.parsed == nil || b.parsed.config != b.book.File {
		fresh, err := b.parseConfig(ctx)
		if err != nil {
			return err
		}
		b.parsed = fresh
	}
	p := b.parsed
	if p.library == nil || !slices.Equal(p.bibliographies, b.book.Bibliographies) {
		p.bibliographies = b.book.Bibliographies
		p.library = bib.Parse(p.bibliographies, p.options)
	}
	b.report(p.configFaults)

	names := append([]string{book.FrontPage}, b.book.Lessons...)
	lessons := make([]*lesson, len(names))
	var group errgroup.Group
	group.SetLimit(b.options.Jobs)
	for i, name := range names {
		sources := b.book.Versions(name)
		if lessons[i] = p.lessons[name]; !lessons[i].isOf(sources) {
			group.Go(func() error {
				lessons[i] = parseLesson(sources, p.options)
				return ctx.Err()
			})
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	p.lessons = map[string]*lesson{}
	for i, name := range names {
		p.lessons[name] = lessons[i]
		b.report(lessons[i].faults)
		for _, v := range lessons[i].versions {
			if v.document.IsHidden() {
				b.book.Withdraw(name, v.source)
			}
		}
	}
	return nil
}

func (b *build) parseConfig(ctx context.Context) (*parsed, error) {
	var definitions []tex.Macro
	for _, macro := range b.book.Macros {
		definitions = append(definitions, tex.Macro{Name: macro.Name.Value, Body: macro.Body.Value, At: macro.Name.At(0)})
	}
	macros, macroFaults, err := b.typesetter.BookMacros(ctx, definitions)
	kinds, kindFaults := blockKinds(b.book)
	return &parsed{
		config:       b.book.File,
		options:      markup.Options{Kinds: kinds, Macros: macros, TrustHTML: b.book.TrustHTML, Audience: b.options.Audience},
		configFaults: append(macroFaults, kindFaults...),
		fragments:    map[diag.Pos]*markup.Document{},
	}, err
}

// fragment parses a text of book.yaml or terms.yaml. An absent one gives nil.
func (b *build) fragment(text book.Text) *markup.Document {
	if text.Value == "" {
		return nil
	}
	at := text.At(0)
	if b.parsed.fragments[at] == nil {
		b.parsed.fragments[at] = markup.ParseInline(text.Value, at, b.parsed.options)
	}
	b.report(b.parsed.fragments[at].Diagnostics)
	return b.parsed.fragments[at]
}

func (l *lesson) isOf(sources []*book.Source) bool {
	return l != nil && slices.EqualFunc(l.versions, sources, func(v *version, s *book.Source) bool { return v.source.File == s.File })
}

// versionOf returns the version parsed from a file of the lesson.
func (l *lesson) versionOf(file *diag.File) *version {
	return l.versions[slices.IndexFunc(l.versions, func(v *version) bool { return v.source.File == file })]
}

func parseLesson(sources []*book.Source, options markup.Options) *lesson {
	l := &lesson{}
	var blocks sims.Versions
	noEcho := map[string]bool{} // a translation would show the source that its original holds back
	for _, source := range sources {
		v := l.parseVersion(source, options)
		l.versions, blocks = append(l.versions, v), append(blocks, v.blocks)
		for n, block := range v.blocks {
			noEcho[block.ID] = noEcho[block.ID] || v.document.Sims[n].NoEcho
		}
	}
	for i, v := range l.versions {
		figures, faults := blocks.Pair(i)
		l.faults = append(l.faults, faults...)
		for n, f := range figures {
			words := make([]*markup.Document, len(f.Words))
			for j, word := range f.Words {
				// An untranslated word keeps the macros of the file that it stands in.
				words[j] = l.fragment(l.versionOf(word.Pos.File), word.Text, word.Pos)
			}
			f.NoEcho = v.document.Sims[n].NoEcho || f.ID() != "" && noEcho[f.ID()]
			v.figures = append(v.figures, wordedSim{f, words})
		}
		if i > 0 && len(v.source.File.Text) > 0 {
			warnings := parity.Compare(l.versions[0].forParity(), v.forParity())
			l.faults, v.drifted = append(l.faults, warnings...), len(warnings) > 0
		}
	}
	return l
}

func parseSource(source *book.Source, options markup.Options) *markup.Document {
	options.Titled = source.Title.Value != ""
	options.Cells.NoEcho, options.Cells.NoInclude = source.NoEcho, source.NoInclude
	return markup.Parse(source.File, source.Body, options)
}

func (l *lesson) parseVersion(source *book.Source, options markup.Options) *version {
	v := &version{source: source, document: parseSource(source, options)}
	l.faults = append(l.faults, v.document.Diagnostics...)
	if text := source.Title; text.Value != "" {
		v.title = l.fragment(v, text.Value, text.At(0))
	}
	if text := source.Description; text.Value != "" {
		v.description = l.fragment(v, text.Value, text.At(0))
	}
	for _, sim := range v.document.Sims {
		block, faults := sims.Parse(sim.Excerpt.Text, sim.Excerpt.At)
		v.blocks, l.faults = append(v.blocks, block), append(l.faults, faults...)
	}
	return v
}

func (l *lesson) fragment(in *version, text string, at diag.Pos) *markup.Document {
	document := in.document.ParseInline(text, at)
	l.faults = append(l.faults, document.Diagnostics...)
	return document
}

func (v *version) forParity() parity.Text {
	text := parity.Text{Start: v.source.File.At(v.source.Body), Document: v.document}
	for _, block := range v.blocks {
		text.SimIDs = append(text.SimIDs, block.ID)
	}
	text.Withheld = withheldLabels(v.document)
	return text
}
