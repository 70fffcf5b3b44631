package surface

import "downhill/internal/plane"

// Rosenbrock is a narrow valley along the parabola y = x² (Rosenbrock, 1960).
var Rosenbrock = fixed("rosenbrock", Landscape{
	Surface: rosenbrock{},
	Formula: "(1 - x)^2 + 100(y - x^2)^2",
	Box:     plane.NewBox(-1.9, 1.9, -0.6, 1.9), Start: xy(-0.3, 1.6), Minima: []plane.Vec{xy(1, 1)},
	// Bolder than the tuner's rates, to get round the bend in 500 steps.
	Race: []string{
		"momentum,lr:0.0008", "nesterov,lr:0.0012", "adagrad,lr:0.7",
		"rmsprop,lr:0.015", "adadelta,eps:1e-5", "adam,lr:0.5",
	},
})

type rosenbrock struct{}

func (s rosenbrock) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

func (rosenbrock) LossGradient(p plane.Vec) (float64, plane.Vec) {
	x, y := p.X, p.Y
	off := y - x*x
	return (1-x)*(1-x) + 100*off*off, xy(-2*(1-x)-400*x*off, 200*off)
}

func (rosenbrock) Hessian(p plane.Vec) plane.Hessian {
	x, y := p.X, p.Y
	return plane.Hessian{XX: 2 - 400*y + 1200*x*x, XY: -400 * x, YY: 200}
}
