// Package sweep makes many runs to answer one question: which settings work, where each start ends,
// and how a race goes when every run is tuned.
package sweep

import (
	"context"

	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/run"
)

// MaxWork is the most that one sweep may cost, in the units of run.Spec.StepCost: about ten seconds
// of one processor if no run ends early. A sweep that would cost more is made coarser, or refused.
const MaxWork = 1_300_000_000

// A map has Finest cells a side, or as few as coarsest if it is costly. Its first pass has firstPass
// or, to stay within firstPassWork, as few as roughest.
const (
	Finest    = 128
	firstPass = 16
	coarsest  = 8
	roughest  = 4

	firstPassWork = 2_000_000
)

// The codes that cells reserve.
const (
	Escaped   = 253 // the loss fell without bound
	Unsettled = 254 // the run had not converged when its steps ran out
	Diverged  = 255 // it blew up or left the loss's domain
)

// Grid is a square of cells, a byte each, row by row from the bottom left. Cell i of a row stands
// for the value (i + ½)/Size of the way along; until the final pass, for a value close to that.
// The map of a method with one parameter has a single row.
type Grid struct {
	Size  int    `json:"size"`
	Cells []byte `json:"cells"`
	Final bool   `json:"final"`
	Codes Codes  `json:"codes"`
}

// Codes tells clients the constants of the same names.
type Codes struct {
	Worst     byte `json:"worst"`
	Elsewhere byte `json:"elsewhere"`
	Escaped   byte `json:"escaped"`
	Unsettled byte `json:"unsettled"`
	Diverged  byte `json:"diverged"`
}

// IsFinal reports whether no finer pass follows.
func (g Grid) IsFinal() bool { return g.Final }

var codes = Codes{Worst, Elsewhere, Escaped, Unsettled, Diverged}

// lattice holds the results of a map at its finest size, as passes fill them in.
type lattice struct {
	size     int
	oneRow   bool
	outcomes []outcome
}

// newLattice returns the finest lattice that the work limit allows.
func newLattice(spec *run.Spec, oneRow bool) (*lattice, error) {
	l := &lattice{oneRow: oneRow}
	for l.size = Finest; l.size >= coarsest; l.size /= 2 {
		if cells := l.size * l.rows(l.size); cells*runCost(spec) <= MaxWork {
			l.outcomes = make([]outcome, cells)
			return l, nil
		}
	}
	return nil, tooMuchWork(spec.Steps, coarsest*l.rows(coarsest)*runCost(spec))
}

// rows returns how many rows a pass has.
func (l *lattice) rows(size int) int {
	if l.oneRow {
		return 1
	}
	return size
}

// runCost is the most that one run and the search for its destination can cost.
func runCost(spec *run.Spec) int { return spec.Steps*spec.StepCost() + spec.JudgingCost() }

func tooMuchWork(steps, work int) error {
	if fits := int(0.9 * float64(steps) * MaxWork / float64(work)); fits > 0 {
		return problem.New(problem.TooBig, "steps", "sweep.lower_steps", "steps", fits)
	}
	return problem.New(problem.TooBig, "data", "sweep.fewer_rows")
}

// index returns which row or column of the lattice stands for row or column i of a pass. It is
// near the middle of that cell, and each pass's choices include those of the pass before.
func (l *lattice) index(size, i int) int {
	stride := l.size / size
	return i*stride + 3%stride
}

func (l *lattice) at(size, column, row int) *outcome {
	if l.oneRow {
		return &l.outcomes[l.index(size, column)]
	}
	return &l.outcomes[l.index(size, row)*l.size+l.index(size, column)]
}

// refine runs each cell once, and calls show after each pass. vary sets up a cell's run from how
// far across and up the map it lies.
func (l *lattice) refine(ctx context.Context, workers *pool.Pool, spec run.Spec, locate locator,
	vary func(spec *run.Spec, across, up float64), show func(size int) error,
) error {
	along := func(size, i int) float64 { return (float64(l.index(size, i)) + 0.5) / float64(l.size) }
	first := min(firstPass, l.size)
	for first > roughest && first*l.rows(first)*runCost(&spec) > firstPassWork {
		first /= 2
	}
	for size := first; size <= l.size; size *= 2 {
		err := workers.Each(l.rows(size), func(row int) error {
			var trials []trial
			for column := range size {
				if result := l.at(size, column, row); !result.done {
					trials = append(trials, trial{spec, result})
					vary(&trials[len(trials)-1].spec, along(size, column), along(size, row))
				}
			}
			return runAll(ctx, workers, trials, locate)
		})
		if err != nil {
			return err
		}
		if err := show(size); err != nil {
			return err
		}
	}
	return nil
}

// blank returns a pass's grid with its cells yet to be filled in.
func (l *lattice) blank(size int) Grid {
	return Grid{size, make([]byte, size*l.rows(size)), size == l.size, codes}
}
