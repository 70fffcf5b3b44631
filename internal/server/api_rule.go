package server

import (
	"downhill/internal/analysis/inspect"
	"downhill/internal/base/problem"
)

// answerRule gives the equations of the link's first run, as text and typeset.
func (s *Server) answerRule(c *call) error {
	settings := &c.Runs[0].Settings
	if settings.Rule() == nil {
		return problem.New(problem.Invalid, "run", "error.no_equations", "method", settings.Method.ID)
	}
	reading := inspect.Read(settings, c.language)
	reading.Text = settings.Text()
	return c.json(reading)
}
