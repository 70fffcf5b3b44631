package optim

import "downhill/internal/maths/kernel"

// vectorAdam is Adam four coordinates at a time, for a network. A test holds it to the rule in adam.go, bit for bit.
type vectorAdam struct {
	m, u []float64
}

// suitsVectorAdam leaves the plane, and the rarer forms of Adam, to the rule itself.
func (s *Settings) suitsVectorAdam(size int) bool {
	return s.Method == Adam && size > 2 && s.Debias == 1 && s.Eps > 0 && !s.Differences.Has(EpsBeforeDebias) && kernel.HasAdam()
}

func (a *vectorAdam) start(s *Step) { a.m, a.u = zeros(a.m, len(s.Theta)), zeros(a.u, len(s.Theta)) }

func (a *vectorAdam) step(s *Step) {
	s.atTheta()
	whole := len(a.m) &^ 3
	if whole > 0 {
		kernel.Adam(s.Delta, s.Scale, a.m, a.u, s.Grad[:whole], &kernel.AdamConstants{
			Beta1: s.Beta1, Beta2: s.Beta2, Rest1: 1 - s.Beta1, Rest2: 1 - s.Beta2, Bias1: 1 - s.Beta1T, Bias2: 1 - s.Beta2T,
			EpsRoot: s.EpsRoot, Eps: s.Eps, Eta: s.Eta,
		})
	}
	for j := whole; j < len(a.m); j++ {
		own := moments{a.m[j], a.u[j]}
		s.Delta[j], s.Scale[j] = adam(s, &own, s.Grad[j])
		a.m[j], a.u[j] = own.m, own.u
	}
}
