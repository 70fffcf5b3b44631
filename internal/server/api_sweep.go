package server

import (
	"errors"
	"slices"

	"downhill/internal/analysis/sweep"
	"downhill/internal/maths/param"
	"downhill/internal/server/limit"
)

// passesKey ends a map early, for a client that wants a coarse one at once. 0 asks for every pass.
var passesKey = &param.Param{Key: "passes", Max: sweep.Finest, Whole: true}

var errEnoughPasses = errors.New("enough passes")

type pass interface{ IsFinal() bool }

// streamPasses sends a line for each pass of a sweep, up to the number asked for.
//
// The first pass queues apart from the rest, so that everyone sees a coarse map before anyone's fine one holds them up.
// The rest begin again from nothing: that repeats little, and a map holds no memory while it queues.
func streamPasses[Pass pass](s *Server, c *call, sweepInto func(emit func(Pass) error) error) error {
	wanted, err := c.number(passesKey, 0)
	if err != nil {
		return err
	}
	sent, final := 0, false
	sendUpTo := func(last int, limiter *limit.Limiter) error {
		made := 0
		err := c.within(limiter, func() error {
			return sweepInto(func(pass Pass) error {
				if made++; made <= sent {
					return nil
				}
				sent, final = made, pass.IsFinal()
				if err := c.line(pass); err != nil || sent != last {
					return err
				}
				return errEnoughPasses
			})
		})
		if errors.Is(err, errEnoughPasses) {
			return nil
		}
		return err
	}
	if err := sendUpTo(1, s.limits.Previews); err != nil || final || wanted == 1 {
		return err
	}
	return sendUpTo(wanted, s.limits.Maps)
}

// sweepKey lists what decides a map of the focused run, apart from where it starts.
func sweepKey(c *call) []any {
	focus, _ := c.ShownNumber("focus")
	if focus > len(c.Runs) {
		return []any{focus}
	}
	return append(c.numbersKey(c.Runs[focus-1]), c.link.Get(passesKey.Key))
}

func mapKey(c *call) []any {
	return append(sweepKey(c), c.Start, c.Shown("mapx"), c.Shown("mapy"), c.Shown("measure"))
}

func (s *Server) answerMap(c *call) error {
	spec, err := c.focused()
	if err != nil {
		return err
	}
	return streamPasses(s, c, func(emit func(sweep.Pass) error) error {
		return sweep.Parameters(c.ctx, s.workers, spec, c.Shown("mapx"), c.Shown("mapy"), sweep.Measure(c.Shown("measure")), emit)
	})
}

func basinsKey(c *call) []any { return append(sweepKey(c), c.Box) }

func (s *Server) answerBasins(c *call) error {
	spec, err := c.focused()
	if err != nil {
		return err
	}
	return streamPasses(s, c, func(emit func(sweep.BasinPass) error) error {
		return sweep.Basins(c.ctx, s.workers, spec, c.Box, emit)
	})
}

func tuneKey(c *call) []any { return append(c.numbersKey(c.Runs...), c.Start, c.language.Code) }

// TuneAnswer is the result of a fair race.
type TuneAnswer struct {
	sweep.Result
	Rules string `json:"rules"` // the budget and the measure, in words
}

func (s *Server) answerTune(c *call) error {
	return c.within(s.limits.Renders, func() error {
		result, err := sweep.Fair(c.ctx, s.workers, c.Specs())
		if err != nil {
			return err
		}
		rules := c.language.Text("sweep.fair", "trials", result.Trials, "steps", c.Steps)
		if slices.ContainsFunc(result.Runs, func(r sweep.Tuned) bool { return r.Symbol == "" }) {
			rules += c.language.Text("sweep.untuned")
		}
		return c.json(TuneAnswer{result, rules})
	})
}
