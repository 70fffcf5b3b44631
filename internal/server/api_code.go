package server

import (
	"cmp"
	"strings"

	"downhill/internal/export/script"
)

// answerCode writes the link's first run as a script.
func (s *Server) answerCode(c *call) error {
	target := script.Target(strings.ToLower(cmp.Or(c.link.Get("for"), string(script.Targets[0]))))
	text, err := script.Write(c.ctx, s.workers, target, c.Spec(0), c.Scale, c.language)
	if err != nil {
		return err
	}
	return c.send("text/plain; charset=utf-8", []byte(text))
}
