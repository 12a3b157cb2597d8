// Package figures turns the text of a sim block into numbers: values, checks and the data of charts.
// It knows no files, clocks, languages or Markdown, and gives the same bits on every machine.
package figures

import (
	"simbook/figures/plot"
	"simbook/figures/problem"
	"simbook/figures/spec"
)

// Problem is an error in a block.
type Problem = problem.Problem

// Translation is one entry under `text`.
type Translation = spec.Translation

// Sim is a block that has been read. It is immutable.
type Sim struct {
	plot.Figure
	spec.Wording
	spec *spec.Spec
}

// Limits bound a sim before it runs. A zero field takes its default.
type Limits struct {
	Work   float64 // path-steps over all frames
	Frames int
	Points int // numbers drawn, over all frames
	Memory int // megabytes of samples kept for every path
}

// Options say how to run a sim. Only Set and Limits can change what comes back.
type Options struct {
	Jobs     int // 0 uses every core
	Limits   Limits
	Set      map[string]string  // keeps the frames where these controls have these values
	Progress func(work float64) // told of each further piece of work done, from any goroutine
}

// Estimate is the size of a run.
type Estimate struct {
	Work   float64
	Frames int
	Points int
}

// Parse reads a block. The Sim is never nil, but can be run only if there are no problems.
func Parse(text string) (*Sim, []Problem) {
	s, problems := spec.Read(text)
	return &Sim{s.Figure, s.Wording, s}, problems
}

// Warnings lists what is legal in the block, but unlikely to be meant.
func (s *Sim) Warnings() []Problem { return s.spec.Warnings }

// Find returns the index of the option of a control that text names: a word, a boolean or a constant expression.
func Find(control plot.Control, text string) (int, bool) { return spec.Find(control, text) }
