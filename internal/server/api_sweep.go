package server

import (
	"errors"

	"downhill/internal/dial"
	"downhill/internal/sweep"
)

// passesKey ends a map early, for a client that wants a coarse one at once. 0 asks for every pass.
var passesKey = &dial.Dial{Key: "passes", Max: sweep.Finest, Whole: true}

var errEnoughPasses = errors.New("enough passes")

// streamPasses sends a line for each pass of a sweep, up to the number asked for.
func streamPasses[Pass any](c *call, sweepInto func(emit func(Pass) error) error) error {
	left, err := c.number(passesKey, 0)
	if err != nil {
		return err
	}
	err = sweepInto(func(pass Pass) error {
		if err := c.line(pass); err != nil {
			return err
		}
		if left--; left == 0 {
			return errEnoughPasses
		}
		return nil
	})
	if errors.Is(err, errEnoughPasses) {
		return nil
	}
	return err
}

func (s *Server) answerMap(c *call) error {
	spec, err := c.focused()
	if err != nil {
		return err
	}
	return streamPasses(c, func(emit func(sweep.Pass) error) error {
		return sweep.Parameters(c.ctx, s.workers, spec, c.Shown("mapx"), c.Shown("mapy"), sweep.Measure(c.Shown("measure")), emit)
	})
}

func (s *Server) answerBasins(c *call) error {
	spec, err := c.focused()
	if err != nil {
		return err
	}
	return streamPasses(c, func(emit func(sweep.BasinPass) error) error {
		return sweep.Basins(c.ctx, s.workers, spec, c.Box, emit)
	})
}

func (s *Server) answerTune(c *call) error {
	result, err := sweep.Fair(c.ctx, s.workers, c.Specs())
	if err != nil {
		return err
	}
	return c.json(struct {
		sweep.Result
		Rules string `json:"rules"` // the budget and the measure, in words
	}{result, c.language.Text("sweep.fair", "trials", result.Trials, "steps", c.Steps)})
}
