package optim

import (
	"math"

	"downhill/internal/maths/plane"
)

// Newton jumps to the stationary point of the local quadratic model. With no search, that need not be a minimum.
//
//	p = −H⁻¹g
var Newton = &Method{
	ID:          "newton",
	Unit:        Unitless,
	Defaults:    searchDefaults(noSearch, 0.9),
	UsesHessian: true,
	NumPy:       Python{Step: "p = -np.linalg.solve(hessian(theta), g)"},
	direction:   func() director { return newton{} },
}

type newton struct{ memoryless }

func (newton) direction(s *Step, p []float64) {
	step, ok := s.Problem.Hessian(s.Theta).Solve(plane.VecOf(s.Grad))
	if !ok {
		step = plane.Vec{X: math.NaN(), Y: math.NaN()}
	}
	step.Times(-1).Put(p)
	s.note("p", `-H^{-1}g`, p...)
}
