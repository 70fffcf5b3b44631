package check

import (
	"math"
	"regexp"

	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/surface"
)

// cancelling is a twin's loss, whose derivatives lose digits as a student's float32 formulas do.
//
// Near saturation, 1 − tanh² is a small difference of two numbers near 1. So a small entry of g or H has the
// absolute error of a large one, and Newton's method or Adam, which divide by it, magnify that into a whole step.
type cancelling struct {
	optim.Problem
	// signs gives the direction of the error in g's two entries, and then in H's three.
	signs uint64
	loss  float64 // at θ
	// singular says that float32 could have made 0 of an entry on H's diagonal.
	singular bool
}

var saturating = regexp.MustCompile(`(?i)tanh|sigmoid|softplus|exp|e\^`)

// cancels reports whether a loss may have such terms. On any other, disturbing θ stands for all rounding.
func cancels(s *surface.Surface) bool { return s.Fit != nil || saturating.MatchString(s.Formula) }

// errorOf returns what float32 can do to a sum of terms of some size.
func (c *cancelling) errorOf(terms float64) float64 {
	return 2 * float32Unit * (terms + math.Abs(c.loss))
}

// rounded returns the i-th entry with the error of terms of some size. A tenth is always left, so that the twin goes on.
func (c *cancelling) rounded(i int, entry, terms float64) float64 {
	return entry + (float64(c.signs>>i&1)*2-1)*min(0.9*math.Abs(entry), c.errorOf(terms))
}

func (c *cancelling) gradient(g plane.Vec) plane.Vec {
	terms := math.Abs(g.X) + math.Abs(g.Y)
	return plane.Vec{X: c.rounded(0, g.X, terms), Y: c.rounded(1, g.Y, terms)}
}

func (c *cancelling) Evaluate(theta, gradient []float64) float64 {
	loss := c.Problem.Evaluate(theta, gradient)
	c.gradient(plane.VecOf(gradient)).Put(gradient)
	return loss
}

func (c *cancelling) Hessian(theta []float64) plane.Hessian {
	h := c.Problem.Hessian(theta)
	terms := max(math.Abs(h.XX), math.Abs(h.XY), math.Abs(h.YY))
	c.singular = min(math.Abs(h.XX), math.Abs(h.YY)) < c.errorOf(terms)
	return plane.Hessian{XX: c.rounded(2, h.XX, terms), XY: c.rounded(3, h.XY, terms), YY: c.rounded(4, h.YY, terms)}
}
