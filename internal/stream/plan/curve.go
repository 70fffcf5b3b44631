package plan

import (
	"context"
	"math"

	"downhill/internal/base/pool"
	"downhill/internal/scene"
	"downhill/internal/session"
	"downhill/internal/stream/wire"
	"downhill/internal/surface/contour"
)

// Curve takes the place of contours for a loss in one variable.
type Curve struct {
	// Range is the viewport's lowest and highest J.
	Range [2]float64 `json:"range"`
	// Box is what was sampled, with the variable across and J up. The rest is in shares of it.
	Box       [4]float64     `json:"box"`
	Pieces    [][][2]float64 `json:"pieces"`
	Undefined [][2]float64   `json:"undefined"`
	// Allowed is the interval that the region leaves to the runs.
	Allowed [2]float64 `json:"allowed"`
}

func (p *Planner) curve(s *scene.Scene) session.Part {
	edges := s.Box.Edges()
	low, high := s.Interval()
	heights := s.Shown("range")
	if heights == "" {
		heights = exactly(s.Surface.Along(s.Start))
	}
	key := keyOf("curve", s.Key, exactly(edges[:]...), exactly(low, high), heights)
	return p.cached(key, pool.SliceCost, func(ctx context.Context) (frame []byte, err error) {
		err = p.workers.Do(ctx, func() { frame = wire.Append(nil, wire.Document, key, wire.JSON(traceCurve(s))) })
		return frame, err
	})
}

func traceCurve(s *scene.Scene) Curve {
	// Beyond the viewport, so that a pan has something to show before the next curve comes.
	const cover = 1.5
	view := s.CurveBox()
	traced := contour.TraceCurve(s.Surface, view.Grow(cover))
	short := func(a, b float64) [2]float64 { return [2]float64{math.Round(a*1e6) / 1e6, math.Round(b*1e6) / 1e6} }
	across := func(value float64) float64 { return max(-1, min((value-traced.Box.Min.X)/traced.Box.Size().X, 2)) }
	low, high := s.Interval()
	c := Curve{
		Range: [2]float64{view.Min.Y, view.Max.Y}, Box: traced.Box.Edges(), Allowed: short(across(low), across(high)),
		Pieces: make([][][2]float64, len(traced.Pieces)), Undefined: [][2]float64{},
	}
	for i, piece := range traced.Pieces {
		for _, point := range piece {
			c.Pieces[i] = append(c.Pieces[i], short(point.X, point.Y))
		}
	}
	for _, gap := range traced.Undefined {
		c.Undefined = append(c.Undefined, short(gap[0], gap[1]))
	}
	return c
}
