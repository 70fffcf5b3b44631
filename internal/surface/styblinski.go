package surface

import "downhill/internal/maths/plane"

// Styblinski has a minimum in each quadrant, all below zero (Styblinski and Tang, 1990).
var Styblinski = fixed("styblinski", Surface{
	Function: styblinski{},
	Formula:  "(x^4 - 16x^2 + 5x + y^4 - 16y^2 + 5y)/2",
	Box:      plane.NewBox(-5.5, 5.5, -4.4, 4.9), Start: xy(-0.1, 4.3),
	Minima: polish(styblinski{}, xy(-2.904, -2.904), xy(-2.904, 2.747), xy(2.747, -2.904), xy(2.747, 2.747)),
})

type styblinski struct{}

func (s styblinski) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

func (styblinski) LossGradient(p plane.Vec) (float64, plane.Vec) {
	x, y := p.X, p.Y
	loss := (x*x*x*x - 16*x*x + 5*x + y*y*y*y - 16*y*y + 5*y) / 2
	return loss, xy(2*x*x*x-16*x+2.5, 2*y*y*y-16*y+2.5)
}

func (styblinski) Hessian(p plane.Vec) plane.Hessian {
	x, y := p.X, p.Y
	return plane.Hessian{XX: 6*x*x - 16, YY: 6*y*y - 16}
}
