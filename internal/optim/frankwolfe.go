package optim

import "downhill/internal/maths/plane"

// FrankWolfe stays in a bounded region with no projection, by heading for the corner that the gradient favours.
//
//	c = argmin gᵀc over the region
//	θ ← θ + 2(c − θ)/(t + 1)
var FrankWolfe = &Method{
	ID:          "frankwolfe",
	Paper:       "Frank and Wolfe, 1956",
	Unit:        NoRate,
	PlaneOnly:   true,
	NeedsRegion: true,
	NumPy:       Python{Step: "delta = (theta - corner(g, theta))*(2/(t + 1))"},
	state:       func() stepper { return frankWolfe{} },
}

type frankWolfe struct{ memoryless }

func (frankWolfe) step(s *Step) {
	theta := plane.VecOf(s.Theta)
	s.atTheta()
	corner := s.Region.Corner(plane.VecOf(s.Grad), theta)
	theta.Sub(corner).Times(2 / (s.T + 1)).Put(s.Delta)
	s.scaleByGradient()
	s.note("c", `\operatorname*{argmin}_{c \in C}\; g^\top c`, corner.X, corner.Y)
	s.note(`\Delta`, `\frac{2}{t + 1}(\theta - c)`, s.Delta...)
	if s.Record != nil {
		s.Record.Aim = new(corner)
	}
}
