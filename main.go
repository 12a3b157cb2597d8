// Command simbook turns Markdown lessons with TeX and simulations into a static, multilingual textbook.
package main

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"syscall"

	"github.com/spf13/cobra"

	"simbook/figures"
	"simbook/gen/command"
	"simbook/gen/parse/markup/syntax"
	"simbook/internal/heap"
	"simbook/templates"
)

const version = "0.3.0"

const maxSeeds = 100_000

// runError comes from a command whose arguments were understood. All other errors are cobra's, about the call.
type runError struct{ error }

func (e runError) Unwrap() error { return e.error }

// sources hold the engine of live figures, which a plain binary compiles for browsers on first use.
//
//go:embed go.mod go.sum figures gen internal
var sources embed.FS

func main() {
	templates.UseSources(sources)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop) // a second interrupt ends the program at once
	called, err := newRoot().ExecuteContextC(ctx)
	if err == nil {
		return
	}
	if errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "simbook: interrupted")
	} else if !errors.Is(err, command.ErrReported) {
		fmt.Fprintln(os.Stderr, "simbook:", err)
	}
	if _, ran := errors.AsType[runError](err); !ran || errors.As(err, new(command.UsageError)) {
		fmt.Fprintf(os.Stderr, "See `%s --help`.\n", called.CommandPath())
		os.Exit(2)
	}
	os.Exit(1)
}

func whole(text string, low, high int64) (int64, error) {
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil || number < low || number > high {
		return 0, fmt.Errorf("give a whole number from %d to %d", low, high)
	}
	return number, nil
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "simbook",
		Short: "Build interactive, multilingual mathematics textbooks",
		Long: "simbook turns Markdown lessons with TeX and simulations into a static site.\n" +
			"A book is a folder: DIR/content/en/a.md becomes DIR/public/en/a.html.",
		Example:       "  simbook new mybook\n  simbook serve mybook\n  simbook build mybook",
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	c := &command.Call{}
	c.Jobs = runtime.GOMAXPROCS(0)
	add := func(use, short string, count cobra.PositionalArgs, run func(context.Context) error) *cobra.Command {
		sub := &cobra.Command{Use: use, Short: short, Args: cobra.ArbitraryArgs, RunE: func(sub *cobra.Command, args []string) error {
			if count(sub, args) != nil {
				return fmt.Errorf("the call is `simbook %s`; put quotes round a name with spaces", use)
			}
			if c.Jobs < 1 {
				return errors.New("--jobs must be at least 1")
			}
			for _, name := range c.Audience.Profiles {
				if !syntax.IsProfileName(name) {
					return fmt.Errorf("--profile %q: a name has only letters, digits and hyphens; put commas between several", name)
				}
			}
			runtime.GOMAXPROCS(min(c.Jobs, runtime.GOMAXPROCS(0)))
			c.Jobs, c.Dir = min(c.Jobs, 256), append(args, ".")[0]
			heap.Prepare()
			if err := run(sub.Context()); err != nil {
				return runError{err}
			}
			return nil
		}}
		sub.ValidArgsFunction = cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs)
		root.AddCommand(sub)
		return sub
	}
	const jobsHelp, strictHelp = "how many cores to use", "treat warnings as errors"
	optionalDir := cobra.MaximumNArgs(1)

	flags := add("build [DIR]", "Write the book's site", optionalDir, c.Build).Flags()
	flags.StringVar(&c.Out, "out", "", "the `folder` to write to (default DIR/public)")
	flags.StringVar(&c.BaseURL, "base-url", "", "the site's public `address`, for canonical links and the sitemap")
	flags.IntVar(&c.Jobs, "jobs", c.Jobs, jobsHelp)
	flags.BoolVar(&c.NoCache, "no-cache", false, "neither read nor write cached results")
	flags.BoolVar(&c.KeepGoing, "keep-going", false, "write the site despite errors, with each marked in place")
	flags.BoolVar(&c.Strict, "strict", false, strictHelp)

	flags = add("serve [DIR]", "Preview the book, and update the browser on every save", optionalDir, c.Serve).Flags()
	flags.Uint16Var(&c.Port, "port", 4747, "the `port` on 127.0.0.1; 0 picks a free one")

	flags = add("check [DIR]", "Report every fault, and write no site", optionalDir, c.Check).Flags()
	flags.BoolVar(&c.JSON, "json", false, "print the report as JSON on standard output")
	flags.Func("seeds", "also run every sim's checks on `N` other seeds", func(text string) error {
		count, err := whole(text, 0, maxSeeds)
		c.Seeds = int(count)
		return err
	})
	flags.BoolVar(&c.Strict, "strict", false, strictHelp)

	sim := add("sim FILE.md", "Run a lesson's sims and print their values as JSON lines", cobra.ExactArgs(1), c.Sim)
	sim.ValidArgsFunction = cobra.FixedCompletions([]string{"md"}, cobra.ShellCompDirectiveFilterFileExt)
	sim.Flags().StringVar(&c.ID, "id", "", "run only the sim with this `id`")
	sim.Flags().StringArrayVar(&c.Set, "set", nil, "print only the frames where a control has a value (`NAME=VALUE`, repeatable)")
	sim.Flags().Func("seed", "use the seed `N` in place of each sim's own", func(text string) error {
		seed, err := whole(text, -figures.MaxSeed, figures.MaxSeed)
		c.Seed = &seed
		return err
	})
	sim.Flags().IntVar(&c.Jobs, "jobs", c.Jobs, jobsHelp)

	add("new DIR", "Start a small book in two languages", cobra.ExactArgs(1), c.New)

	importer := add("import SOURCE DIR", "Make a new book from a Quarto, MyST, Jupyter Book, MkDocs or mdBook project", cobra.ExactArgs(2), c.Import)
	importer.PreRun = func(_ *cobra.Command, args []string) { c.Out = append(args, "", "")[1] }
	importer.Flags().StringVar(&c.Language, "lang", "", "the book's language `tag` (default the project's)")

	flags = add("pdf [DIR]", "Print the book to DIR/pdf/TAG/book.pdf, through an installed Chromium", optionalDir, c.PDF).Flags()
	flags.StringVar(&c.Language, "lang", "", "the edition's language `tag` (default all)")

	flags = add("epub [DIR]", "Pack the book as DIR/epub/TAG/book.epub", optionalDir, c.EPUB).Flags()
	flags.StringVar(&c.Language, "lang", "", "the edition's language `tag` (default all)")

	lsp := add("lsp", "Serve an editor on standard input and output, by the Language Server Protocol", cobra.NoArgs, func(ctx context.Context) error {
		return c.LSP(ctx, version)
	})
	lsp.ValidArgsFunction = cobra.NoFileCompletions
	lsp.Flags().Bool("stdio", true, "changes nothing; some editors always pass it")

	for _, sub := range root.Commands() {
		if sub.Name() != "new" && sub != importer {
			sub.Flags().StringSliceVar(&c.Audience.Profiles, "profile", nil, "show the content marked for the profile `NAME` (repeatable)")
		}
	}
	return root
}
