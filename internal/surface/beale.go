package surface

import "downhill/internal/maths/plane"

// Beale has a curved, flat valley between walls that rise through five decades (Beale, 1958).
var Beale = fixed("beale", Surface{
	Function: beale{},
	Formula:  "(1.5 - x + xy)^2 + (2.25 - x + xy^2)^2 + (2.625 - x + xy^3)^2",
	Box:      plane.NewBox(-0.5, 3.9, -1.4, 1.5), Start: xy(0.7, 1.1), Minima: []plane.Vec{xy(3, 0.5)},
	Race: []string{
		"momentum,lr:0.009", "nesterov,lr:0.009", "adagrad,lr:0.8",
		"rmsprop,lr:0.02,rho:0.95", "adadelta,eps:1e-5", "adam,lr:0.5",
	},
})

type beale struct{}

func (s beale) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

func (beale) LossGradient(p plane.Vec) (float64, plane.Vec) {
	x, y := p.X, p.Y
	u, v, w := y-1, y*y-1, y*y*y-1
	a, b, c := 1.5+x*u, 2.25+x*v, 2.625+x*w
	return a*a + b*b + c*c, xy(2*(a*u+b*v+c*w), 2*x*(a+2*b*y+3*c*y*y))
}

func (beale) Hessian(p plane.Vec) plane.Hessian {
	x, y := p.X, p.Y
	u, v, w := y-1, y*y-1, y*y*y-1
	a, b, c := 1.5+x*u, 2.25+x*v, 2.625+x*w
	return plane.Hessian{
		XX: 2 * (u*u + v*v + w*w),
		XY: 2 * (a + x*u + 2*y*(b+x*v) + 3*y*y*(c+x*w)),
		YY: 2 * x * (x*(1+4*y*y+9*y*y*y*y) + 2*b + 6*c*y),
	}
}
