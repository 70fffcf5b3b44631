package server

import "downhill/internal/sweep"

func (s *Server) answerMap(c *call) error {
	spec, err := c.focused()
	if err != nil {
		return err
	}
	return sweep.Parameters(c.ctx, s.workers, spec, c.Shown("mapx"), c.Shown("mapy"), sweep.Measure(c.Shown("measure")),
		func(pass sweep.Pass) error { return c.line(pass) })
}

func (s *Server) answerBasins(c *call) error {
	spec, err := c.focused()
	if err != nil {
		return err
	}
	return sweep.Basins(c.ctx, s.workers, spec, c.Box, func(pass sweep.BasinPass) error { return c.line(pass) })
}

func (s *Server) answerTune(c *call) error {
	result, err := sweep.Fair(c.ctx, s.workers, c.Specs())
	if err != nil {
		return err
	}
	return c.json(result)
}
