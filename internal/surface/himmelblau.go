package surface

import "downhill/internal/maths/plane"

// Himmelblau has four equally deep minima around one hill (Himmelblau, 1972).
var Himmelblau = fixed("himmelblau", Surface{
	Function: himmelblau{},
	Formula:  "(x^2 + y - 11)^2 + (x + y^2 - 7)^2",
	Box:      plane.NewBox(-5.5, 5.5, -4.8, 4.2), Start: xy(0.2, -4.2),
	Minima: polish(himmelblau{}, xy(3, 2), xy(-2.805, 3.131), xy(-3.779, -3.283), xy(3.584, -1.848)),
})

type himmelblau struct{}

func (s himmelblau) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

func (himmelblau) LossGradient(p plane.Vec) (float64, plane.Vec) {
	x, y := p.X, p.Y
	a, b := x*x+y-11, x+y*y-7
	return a*a + b*b, xy(4*x*a+2*b, 2*a+4*y*b)
}

func (himmelblau) Hessian(p plane.Vec) plane.Hessian {
	x, y := p.X, p.Y
	return plane.Hessian{XX: 12*x*x + 4*y - 42, XY: 4 * (x + y), YY: 12*y*y + 4*x - 26}
}
