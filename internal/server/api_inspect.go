package server

import (
	"cmp"

	"downhill/internal/inspect"
)

func (s *Server) answerStep(c *call) error {
	spec, err := c.focused()
	if err != nil {
		return err
	}
	step, _ := c.ShownNumber("step")
	report, err := inspect.Step(c.ctx, s.workers, spec, step)
	if err != nil {
		return err
	}
	return c.json(report)
}

func (s *Server) answerSeries(c *call) error {
	kind := inspect.Kind(cmp.Or(c.link.Get("of"), string(inspect.Kinds[0])))
	runs := make([]inspect.Lines, len(c.Runs))
	err := s.workers.Each(len(runs), func(i int) (err error) {
		runs[i], err = inspect.Series(c.ctx, s.workers, c.Spec(i), kind)
		return err
	})
	if err != nil {
		return err
	}
	return c.json(map[string]any{"runs": runs})
}

func (s *Server) answerFit(c *call) error {
	step, paused := c.ShownNumber("step")
	if !paused {
		step = c.Steps
	}
	report, err := inspect.Fit(c.ctx, s.workers, c.Specs(), step)
	if err != nil {
		return err
	}
	return c.json(report)
}
