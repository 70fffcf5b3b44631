package surface

import "downhill/internal/maths/plane"

// Monkey is a saddle with three ways down, and a Hessian of 0 at its centre.
var Monkey = fixed("monkey", Surface{
	Function: monkey{},
	Formula:  "x^3 - 3xy^2",
	Box:      plane.NewBox(-1.8, 1.8, -1, 1.4), Start: xy(1.4, 0.03),
	// Momentum is quick enough to coast over the centre, and takes another way down.
	Race: []string{"momentum,lr:0.004", "nesterov", "adagrad", "rmsprop", "adadelta", "adam"},
})

type monkey struct{}

func (s monkey) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

func (monkey) LossGradient(p plane.Vec) (float64, plane.Vec) {
	x, y := p.X, p.Y
	return x*x*x - 3*x*y*y, xy(3*(x*x-y*y), -6*x*y)
}

func (monkey) Hessian(p plane.Vec) plane.Hessian {
	x, y := p.X, p.Y
	return plane.Hessian{XX: 6 * x, XY: -6 * y, YY: -6 * x}
}
