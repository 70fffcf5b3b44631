package server

import (
	"downhill/internal/analysis/training"
	"downhill/internal/base/pool"
	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/stream/plan"
	"downhill/internal/stream/wire"
	"downhill/internal/surface"
	"downhill/internal/surface/contour"
)

// roughParam is 1 for a landscape's first picture, which takes a twentieth of the work.
var roughParam = &param.Param{Key: "rough", Max: 1, Whole: true}

const (
	fineLandscape  = 200 * pool.SliceCost
	roughLandscape = fineLandscape / 20
)

// LandscapeAnswer is the plane of a run's two principal directions. See training.Landscape.
type LandscapeAnswer struct {
	Share  float64      `json:"share"`
	Unit   float64      `json:"unit"`
	Shadow [][2]float64 `json:"shadow"`
	// Contours is a frame of the socket's protocol.
	Contours []byte `json:"contours"`
}

// landscape returns the focused run's landscape, and the loss within a box of it.
func (s *Server) landscape(c *call, box plane.Box, work int) (*training.Landscape, *surface.Surface, error) {
	spec, err := c.focusedTraining()
	if err != nil {
		return nil, nil, err
	}
	landscape, err := training.Survey(c.ctx, s.workers, spec)
	if err != nil {
		return nil, nil, err
	}
	loss, err := landscape.Surface(c.ctx, s.workers, box, work)
	return landscape, loss, err
}

func (s *Server) answerLandscape(c *call) error {
	rough, err := c.number(roughParam, 0)
	if err != nil {
		return err
	}
	cover := plan.Cover(c.Box)
	landscape, loss, err := s.landscape(c, cover, []int{fineLandscape, roughLandscape}[rough])
	if err != nil {
		return err
	}
	answer := LandscapeAnswer{Share: landscape.Share, Unit: landscape.Unit}
	err = s.workers.Do(c.ctx, func() {
		const digits = 6
		answer.Contours = wire.AppendContours(nil, "", contour.Trace(loss, cover))
		for _, p := range landscape.Shadow {
			answer.Shadow = append(answer.Shadow, [2]float64{param.Round(p.X, digits), param.Round(p.Y, digits)})
		}
	})
	if err != nil {
		return err
	}
	return c.json(answer)
}

func (s *Server) answerLandscapeHeights(c *call) error {
	_, loss, err := s.landscape(c, c.Box, fineLandscape/3)
	if err != nil {
		return err
	}
	return s.sendHeights(c, loss)
}
