package server

import (
	"cmp"
	"strings"

	"downhill/internal/export/script"
)

// answerCode writes the link's first run as a script. A header lists the libraries that have one for it.
func (s *Server) answerCode(c *call) error {
	spec, able := c.Spec(0), []string{}
	for _, target := range script.Targets {
		if target.Check(&spec) == nil {
			able = append(able, string(target))
		}
	}
	c.response.Header().Set("Downhill-Libraries", strings.Join(able, ","))
	target := script.Target(strings.ToLower(cmp.Or(c.link.Get("for"), string(script.Targets[0]))))
	text, err := script.Write(c.ctx, s.workers, target, spec, c.Scale, c.language)
	if err != nil {
		return err
	}
	return c.send("text/plain; charset=utf-8", []byte(text))
}
