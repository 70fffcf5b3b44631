package surface

import (
	"math"

	"downhill/internal/plane"
)

const tau = 2 * math.Pi

// Rastrigin is a bowl with a local minimum near every pair of whole numbers (Rastrigin, 1974).
var Rastrigin = fixed("rastrigin", Landscape{
	Surface: rastrigin{},
	Formula: "20 + x^2 + y^2 - 10cos(2pi x) - 10cos(2pi y)",
	Box:     plane.NewBox(-4, 1.7, -1, 2.8), Start: xy(-3.38, 2.32), Minima: []plane.Vec{{}},
	// Three rates are bolder than the tuner's, to hop out of the first dip.
	Race: []string{"momentum,lr:0.005", "nesterov,lr:0.002", "adagrad,lr:1.2", "rmsprop", "adadelta", "adam,lr:0.8"},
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
