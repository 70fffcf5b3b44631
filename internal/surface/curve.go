package surface

import "downhill/internal/maths/plane"

// DoubleWell is a loss in one variable, with a shallow minimum on the way to the deep one.
var DoubleWell = fixed("doublewell", Surface{
	Function: doubleWell{},
	Formula:  "(x^2 - 1)^2 - x/4", Ignores: plane.AxisY,
	Box: plane.NewBox(-1.8, 1.8, -1.2, 1.2), Start: xy(-1.6, 0),
	Minima: findMinima(doubleWell{}, plane.AxisY),
	// At one rate, descent stays in the first well and momentum crosses the hill.
	Race: []string{"gd,lr:0.02", "momentum,lr:0.02"},
})

type doubleWell struct{}

func (s doubleWell) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

func (doubleWell) LossGradient(p plane.Vec) (float64, plane.Vec) {
	a := p.X*p.X - 1
	return a*a - p.X/4, xy(4*p.X*a-0.25, 0)
}

func (doubleWell) Hessian(p plane.Vec) plane.Hessian { return plane.Hessian{XX: 12*p.X*p.X - 4} }

// Variable returns "x" or "y" for a loss in that variable alone, and otherwise "".
func (l *Surface) Variable() string {
	return [...]string{plane.NoAxis: "", plane.AxisY: "x", plane.AxisX: "y"}[l.Ignores]
}

// Along returns the coordinate of p that a loss in one variable depends on.
func (l *Surface) Along(p plane.Vec) float64 {
	if l.Ignores == plane.AxisX {
		return p.Y
	}
	return p.X
}

// LossAlong returns a loss in one variable at a value of that variable.
func (l *Surface) LossAlong(value float64) float64 { return l.Loss(xy(value, value)) }

// SpellPoint writes a point for reading: "(1, 2)", or "x = 1" for a loss in one variable.
func (l *Surface) SpellPoint(p plane.Vec, number func(float64) string) string {
	if variable := l.Variable(); variable != "" {
		return variable + "\u00a0=\u00a0" + number(l.Along(p))
	}
	return "(" + number(p.X) + ", " + number(p.Y) + ")"
}
