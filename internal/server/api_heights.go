package server

import (
	"encoding/binary"
	"math"

	"downhill/internal/maths/param"
	"downhill/internal/surface"
	"downhill/internal/surface/contour"
)

var gridParam = &param.Param{Key: "grid", Min: 2, Max: 256, Whole: true}

// answerHeights gives the loss on a square grid over the viewport, as float64, row by row from the bottom left.
func (s *Server) answerHeights(c *call) error { return s.sendHeights(c, c.Surface) }

func (s *Server) sendHeights(c *call, loss *surface.Surface) error {
	side, err := c.number(gridParam, 160)
	if err != nil {
		return err
	}
	content := make([]byte, 0, 8*side*side)
	if err := s.workers.Do(c.ctx, func() {
		for _, height := range contour.Heights(loss, c.Box, side, side) {
			content = binary.LittleEndian.AppendUint64(content, math.Float64bits(height))
		}
	}); err != nil {
		return err
	}
	return c.send("application/octet-stream", content)
}
