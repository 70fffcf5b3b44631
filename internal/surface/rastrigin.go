package surface

import (
	"math"

	"downhill/internal/maths/plane"
)

const tau = 2 * math.Pi

// Rastrigin is a bowl with a local minimum near every pair of whole numbers (Rastrigin, 1974).
var Rastrigin = fixed("rastrigin", Surface{
	Function: rastrigin{},
	Formula:  "20 + x^2 + y^2 - 10cos(2pi x) - 10cos(2pi y)",
	Box:      plane.NewBox(-4, 1.7, -1, 2.8), Start: xy(-3.45, 2.3), Minima: []plane.Vec{{}},
	// Five hop out of the first dip, each into another. With an ε large enough to leave it, Adadelta never settles.
	Race: []string{
		"momentum,lr:0.0038", "nesterov,lr:0.0045", "adagrad,lr:1.2",
		"rmsprop,lr:0.11,rho:0.99", "adadelta", "adam,lr:0.75",
	},
	Cost: 3,
})

type rastrigin struct{}

func (s rastrigin) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

func (rastrigin) LossGradient(p plane.Vec) (float64, plane.Vec) {
	// 10 − 10cos 2πx is 20sin² πx, which keeps its digits near the minimum.
	sinX, cosX := math.Sincos(math.Pi * p.X)
	sinY, cosY := math.Sincos(math.Pi * p.Y)
	return p.Dot(p) + 20*(sinX*sinX+sinY*sinY), xy(2*p.X+20*tau*sinX*cosX, 2*p.Y+20*tau*sinY*cosY)
}

func (rastrigin) Hessian(p plane.Vec) plane.Hessian {
	return plane.Hessian{XX: 2 + 10*tau*tau*math.Cos(tau*p.X), YY: 2 + 10*tau*tau*math.Cos(tau*p.Y)}
}
