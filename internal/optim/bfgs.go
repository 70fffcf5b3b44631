package optim

import (
	"math"

	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
)

// BFGS learns the inverse Hessian B from how the gradient changes. With d the last move and y the change of g
// (c on the page, where y is a coordinate),
//
//	B ← (I − dyᵀ/dᵀy) B (I − ydᵀ/dᵀy) + ddᵀ/dᵀy,  from B = I
//	p = −Bg
var BFGS = &Method{
	ID:        "bfgs",
	Paper:     "Broyden, Fletcher, Goldfarb and Shanno, 1970",
	Unit:      Unitless,
	Defaults:  searchDefaults(wolfe, 0.9),
	PlaneOnly: true,
	NumPy: Python{
		Setup: "B = np.eye(2)\n" + pairSetup,
		Step: pairStep + `
    side = np.eye(2) - np.outer(d, y)/(d @ y)
    B = side @ B @ side.T + np.outer(d, d)/(d @ y)
p = -B @ g`,
		Forget: "B = np.eye(2)",
	},
	direction: func() director { return &bfgs{} },
}

type bfgs struct {
	secant
	inverse plane.Hessian // B
}

func (b *bfgs) start(s *Step) {
	b.secant.start(s)
	b.forget()
}

func (b *bfgs) forget() { b.inverse = plane.Hessian{XX: 1, YY: 1} }

func (b *bfgs) direction(s *Step, p []float64) {
	if b.observe(s) {
		d, y := plane.VecOf(b.move), plane.VecOf(b.change)
		by := b.inverse.Apply(y)
		k, d := d.Dot(y)+y.Dot(by), d.Times(1/d.Dot(y))
		b.inverse.XX += k*d.X*d.X - 2*by.X*d.X
		b.inverse.XY += k*d.X*d.Y - by.X*d.Y - by.Y*d.X
		b.inverse.YY += k*d.Y*d.Y - 2*by.Y*d.Y
		s.note("", `B \leftarrow \left(I - \frac{dc^\top}{d^\top c}\right) B \left(I - \frac{cd^\top}{d^\top c}\right) + \frac{dd^\top}{d^\top c}`)
	}
	s.noteModel(b.inverse)
	b.inverse.Apply(plane.VecOf(s.Grad)).Times(-1).Put(p)
	s.note("p", "-Bg", p...)
}

// noteModel records B, and the Hessian that it is the inverse of.
func (s *Step) noteModel(b plane.Hessian) {
	if s.Record != nil {
		n := func(entry float64) string { return formula.NumberTeX(entry, formula.ShownDigits) }
		s.note("", `B = \begin{pmatrix}`+n(b.XX)+" & "+n(b.XY)+` \\ `+n(b.XY)+" & "+n(b.YY)+`\end{pmatrix}`)
		s.Record.Model = new(plane.Hessian{XX: b.YY, XY: -b.XY, YY: b.XX}.Times(1 / (b.XX*b.YY - b.XY*b.XY)))
	}
}

// secant keeps the last move, and the change of the gradient over it.
type secant struct{ theta, gradient, move, change []float64 }

func (c *secant) start(s *Step) {
	n := len(s.Theta)
	*c = secant{zeros(c.theta, n), zeros(c.gradient, n), zeros(c.move, n), zeros(c.change, n)}
}

// observe reports whether the last move shows curvature to learn from: upward, and well clear of rounding.
func (c *secant) observe(s *Step) bool {
	for j := range s.Theta {
		c.move[j], c.change[j] = s.Theta[j]-c.theta[j], s.Grad[j]-c.gradient[j]
		c.theta[j], c.gradient[j] = s.Theta[j], s.Grad[j]
	}
	if s.T == 1 {
		return false
	}
	s.note("d", `\theta - \theta'`, c.move...)
	s.note("c", `g - g'`, c.change...)
	return dot(c.move, c.change) > 1e-10*math.Sqrt(dot(c.move, c.move))*math.Sqrt(dot(c.change, c.change))
}

const (
	pairSetup = "last_theta = last_g = None"
	pairStep  = `d, y = (theta - last_theta, g - last_g) if t > 1 else (0*g, 0*g)
last_theta, last_g = theta, g
if d @ y > 1e-10*np.linalg.norm(d)*np.linalg.norm(y):`
)
