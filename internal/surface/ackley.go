package surface

import (
	"math"

	"downhill/internal/maths/plane"
)

// Ackley is a rippled funnel with a sharp tip (Ackley, 1987).
var Ackley = fixed("ackley", Surface{
	Function: ackley{},
	Formula:  "-20exp(-0.2sqrt((x^2 + y^2)/2)) - exp((cos(2pi x) + cos(2pi y))/2) + e + 20",
	Box:      plane.NewBox(-3.4, 2, -1.2, 2.4), Start: xy(-2.6, 1.55), Minima: []plane.Vec{{}},
	// At the tuner's rate, Adagrad stops in the first ripple, hidden under Adadelta.
	Race: []string{"momentum", "nesterov", "adagrad,lr:0.5", "rmsprop", "adadelta", "adam"},
	Cost: 6,
})

// ackley is a funnel 20(1 − e^(−kr)) in the distance r from the origin, plus ripples e − e^w.
type ackley struct{}

const funnelRate = 0.2 / math.Sqrt2

// ripple returns w − 1, where w = (cos 2πx + cos 2πy)/2, and the gradient of w.
func ripple(p plane.Vec) (float64, plane.Vec) {
	sinX, cosX := math.Sincos(math.Pi * p.X)
	sinY, cosY := math.Sincos(math.Pi * p.Y)
	return -sinX*sinX - sinY*sinY, xy(-tau*sinX*cosX, -tau*sinY*cosY)
}

func (s ackley) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

func (ackley) LossGradient(p plane.Vec) (float64, plane.Vec) {
	r := p.Length()
	if r == 0 {
		return 0, plane.Vec{}
	}
	w, slope := ripple(p)
	funnel, ripples := math.Expm1(-funnelRate*r), math.Expm1(w)
	outward := xy(p.X/r, p.Y/r).Times(20 * funnelRate * (funnel + 1))
	return -20*funnel - math.E*ripples, outward.Sub(slope.Times(math.E * (ripples + 1)))
}

func (ackley) Hessian(p plane.Vec) plane.Hessian {
	r := p.Length()
	if r == 0 {
		return plane.Hessian{}
	}
	steepness := 20 * funnelRate * math.Exp(-funnelRate*r)
	radial, around, n := -funnelRate*steepness, steepness/r, xy(p.X/r, p.Y/r)
	w, slope := ripple(p)
	height := math.Exp(w + 1)
	return plane.Hessian{
		XX: radial*n.X*n.X + around*n.Y*n.Y - height*(slope.X*slope.X-tau*tau/2*math.Cos(tau*p.X)),
		XY: (radial-around)*n.X*n.Y - height*slope.X*slope.Y,
		YY: radial*n.Y*n.Y + around*n.X*n.X - height*(slope.Y*slope.Y-tau*tau/2*math.Cos(tau*p.Y)),
	}
}

func (ackley) KinkAt(p plane.Vec) bool { return p == plane.Vec{} }

func (ackley) UndefinedAt(plane.Vec) bool { return false }
