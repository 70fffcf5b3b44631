package surface

import "downhill/internal/maths/plane"

// Camel is the six-hump camel: three pairs of minima, at three depths (Dixon and Szegő, 1978).
var Camel = fixed("camel", Surface{
	Function: camel{},
	Formula:  "(4 - 2.1x^2 + x^4/3)x^2 + xy + (4y^2 - 4)y^2",
	Box:      plane.NewBox(-2.2, 2.2, -1.4, 1.4), Start: xy(-1.9, -1.1),
	Minima: polish(camel{},
		xy(0.09, -0.713), xy(-0.09, 0.713), xy(1.704, -0.796), xy(-1.704, 0.796), xy(1.607, 0.569), xy(-1.607, -0.569)),
	// A long first step takes Adagrad to the deep minimum that no other run finds.
	Race: []string{"momentum", "nesterov", "adagrad,lr:1", "rmsprop", "adadelta", "adam"},
})

type camel struct{}

func (s camel) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

func (camel) LossGradient(p plane.Vec) (float64, plane.Vec) {
	x, y := p.X, p.Y
	x2, y2 := x*x, y*y
	return (4-2.1*x2+x2*x2/3)*x2 + x*y + (4*y2-4)*y2, xy((8-8.4*x2+2*x2*x2)*x+y, x+(16*y2-8)*y)
}

func (camel) Hessian(p plane.Vec) plane.Hessian {
	x, y := p.X, p.Y
	return plane.Hessian{XX: 8 - 25.2*x*x + 10*x*x*x*x, XY: 1, YY: 48*y*y - 8}
}
