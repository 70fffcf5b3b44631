package surface

import "downhill/internal/maths/plane"

// Rosenbrock is a narrow valley along the parabola y = x² (Rosenbrock, 1960).
var Rosenbrock = fixed("rosenbrock", Surface{
	Function: rosenbrock{},
	Formula:  "(1 - x)^2 + 100(y - x^2)^2",
	Box:      plane.NewBox(-1.9, 1.9, -0.6, 1.9), Start: xy(-1.2, -0.4), Minima: []plane.Vec{xy(1, 1)},
	// Rates at which all six round the bend in 500 steps. The three with momentum reach the minimum.
	Race: []string{
		"momentum,lr:0.00012", "nesterov,lr:0.0002", "adagrad,lr:1.5",
		"rmsprop,lr:0.01", "adadelta,rho:0.99,eps:0.0012", "adam,lr:0.5",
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
