package surface

import (
	"math"

	"downhill/internal/maths/plane"
)

// Wells slopes through a shallow well into a deep one. The ridge beyond is higher than the start.
var Wells = fixed("wells", Surface{
	Function: wells,
	Formula:  "x^2/10 + y^2/2 - 0.6exp(-2(x + 2.5)^2) - 2exp(-(x - 0.5)^2) + 3exp(-2(x - 3)^2)",
	Box:      plane.NewBox(-5.4, 5, -2.6, 2.6), Start: xy(-4.8, 1.2),
	Minima: polish(wells, xy(0.48, 0), xy(-2.27, 0), xy(4.15, 0)),
	Cost:   3,
})

// Plateau is a wide, nearly flat shelf around a single pit.
var Plateau = fixed("plateau", Surface{
	Function: bumpy{
		quadratic{hessian: plane.Hessian{XX: 0.004, YY: 0.016}},
		[]bump{{height: -2, sharpness: xy(0.5, 1)}},
	},
	Formula: "(x^2 + 4y^2)/500 - 2exp(-x^2/2 - y^2)",
	Box:     plane.NewBox(-6.4, 2.6, -2.2, 3.6), Start: xy(-5.6, 2.8), Minima: []plane.Vec{{}},
	Cost: 2,
})

var wells = bumpy{
	quadratic{hessian: plane.Hessian{XX: 0.2, YY: 1}},
	[]bump{{-0.6, xy(-2.5, 0), xy(2, 0)}, {-2, xy(0.5, 0), xy(1, 0)}, {3, xy(3, 0), xy(2, 0)}},
}

// bump is height·exp(−sharpness.X·dx² − sharpness.Y·dy²), where (dx, dy) is the offset from its centre.
type bump struct {
	height            float64
	centre, sharpness plane.Vec
}

// at returns the bump's value and the gradient of its exponent.
func (b bump) at(p plane.Vec) (float64, plane.Vec) {
	offset := p.Sub(b.centre)
	slope := xy(-2*b.sharpness.X*offset.X, -2*b.sharpness.Y*offset.Y)
	return b.height * math.Exp(slope.Dot(offset)/2), slope
}

// bumpy is a quadratic with Gaussian bumps on it.
type bumpy struct {
	base  quadratic
	bumps []bump
}

func (s bumpy) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

func (s bumpy) LossGradient(p plane.Vec) (float64, plane.Vec) {
	loss, gradient := s.base.LossGradient(p)
	for _, b := range s.bumps {
		value, slope := b.at(p)
		loss += value
		gradient = gradient.Add(slope.Times(value))
	}
	return loss, gradient
}

func (s bumpy) Hessian(p plane.Vec) plane.Hessian {
	h := s.base.hessian
	for _, b := range s.bumps {
		value, slope := b.at(p)
		h.XX += value * (slope.X*slope.X - 2*b.sharpness.X)
		h.XY += value * slope.X * slope.Y
		h.YY += value * (slope.Y*slope.Y - 2*b.sharpness.Y)
	}
	return h
}
