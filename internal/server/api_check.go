package server

import (
	"strconv"

	"downhill/internal/analysis/check"
	"downhill/internal/scene"
)

// CheckAnswer is a check's result, with the address of the page that shows it.
type CheckAnswer struct {
	check.Result
	Link string `json:"link"`
}

// answerCheck compares a student's path with the focused run.
func (s *Server) answerCheck(c *call) error {
	spec, err := c.focused()
	if err != nil {
		return err
	}
	result, err := check.Check(c.ctx, s.workers, spec, c.link.Get(check.Key))
	if err != nil {
		return err
	}
	result.Say(c.language)
	shown := result.Steps
	if result.Step != nil {
		shown = *result.Step
	}
	link := c.Link().Overridden(scene.Link{
		{Key: "steps", Value: strconv.Itoa(max(c.Steps, result.Steps))},
		{Key: "step", Value: strconv.Itoa(max(0, shown-1))},
		{Key: "tab", Value: "step"},
		{Key: check.Key, Value: result.Path},
	})
	return c.json(CheckAnswer{*result, "/?" + link.String()})
}
