package gen

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"simbook/gen/base/diag"
	"simbook/gen/load/book"
	"simbook/gen/load/lang"
	"simbook/gen/parse/bib"
	"simbook/gen/parse/link"
	"simbook/gen/parse/markup"
	"simbook/gen/parse/tex"
)

// parsed is all that depends on nothing but book.yaml and a few files, kept for as long as those are unchanged.
type parsed struct {
	config       *diag.File
	macroFiles   []*diag.File
	options      markup.Options
	configFaults diag.List

	unlinked  map[string]*lesson            // as their own files have them
	lessons   map[string]*lesson            // with what their sims import
	fragments map[diag.Pos]*markup.Document // of book.yaml and terms.yaml
	formulas  typeset

	bibliographies []*diag.File
	library        *bib.Library
}

func (b *build) parse(ctx context.Context) error {
	if b.parsed == nil || b.parsed.config != b.book.File || !slices.Equal(b.parsed.macroFiles, b.book.MacroFiles) {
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

	if err := b.parseLessons(ctx); err != nil {
		return err
	}
	library := b.newLibrary(func() map[string]*lesson { return p.unlinked })
	b.linker = link.New(library, b.linker)
	p.lessons = map[string]*lesson{}
	for _, name := range slices.Sorted(maps.Keys(p.unlinked)) {
		p.lessons[name] = p.unlinked[name].linked(library, b.linker)
		b.report(p.lessons[name].faults)
	}
	b.report(b.linker.Faults)
	return nil
}

// parseLessons parses those whose files have changed, and withdraws the hidden ones from the book.
func (b *build) parseLessons(ctx context.Context) error {
	p, names := b.parsed, append([]string{book.FrontPage}, b.book.Lessons...)
	lessons, sources := make([]*lesson, len(names)), make([][]*book.Source, len(names))
	var changed []int
	for i, name := range names {
		if lessons[i], sources[i] = p.unlinked[name], b.book.Versions(name); !lessons[i].isOf(sources[i]) {
			changed = append(changed, i)
		}
	}
	// The longest come first, so that no core is left to finish one alone.
	slices.SortFunc(changed, func(i, j int) int { return length(sources[j]) - length(sources[i]) })
	var group errgroup.Group
	group.SetLimit(b.options.Jobs)
	for _, i := range changed {
		group.Go(func() error {
			lessons[i] = parseLesson(sources[i], p.options, !b.book.NotLive)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	p.unlinked, b.listed = map[string]*lesson{}, names[1:]
	for i, name := range names {
		p.unlinked[name] = lessons[i]
		for _, v := range lessons[i].versions {
			if v.document.IsHidden() {
				b.book.Withdraw(name, v.source)
			}
		}
	}
	return nil
}

func length(sources []*book.Source) (bytes int) {
	for _, source := range sources {
		bytes += len(source.File.Text)
	}
	return bytes
}

func (b *build) parseConfig(ctx context.Context) (*parsed, error) {
	var definitions []tex.Macro
	for _, macro := range b.book.Macros {
		definitions = append(definitions, tex.Macro{Name: macro.Name.Value, Body: macro.Body.Value, At: macro.Name.At(0)})
	}
	macros, macroFaults, err := b.typesetter.BookMacros(ctx, definitions, b.book.MacroFiles...)
	kinds, kindFaults := blockKinds(b.book)
	return &parsed{
		config:       b.book.File,
		macroFiles:   b.book.MacroFiles,
		options:      markup.Options{Kinds: kinds, Macros: macros, TrustHTML: b.book.TrustHTML, Smart: !b.book.NotSmart, Audience: b.options.Audience},
		configFaults: append(macroFaults, kindFaults...),
		fragments:    map[diag.Pos]*markup.Document{},
	}, err
}

// fragment parses a text of book.yaml or terms.yaml. An absent one gives nil.
func (b *build) fragment(text book.Text, written lang.Tag) *markup.Document {
	if text.Value == "" {
		return nil
	}
	at := text.At(0)
	if b.parsed.fragments[at] == nil {
		options := b.parsed.options
		options.Lang = string(written)
		b.parsed.fragments[at] = markup.ParseInline(text.Value, at, options)
	}
	b.report(b.parsed.fragments[at].Diagnostics)
	return b.parsed.fragments[at]
}
