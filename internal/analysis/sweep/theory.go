package sweep

import (
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// Theory is what can be proved about a map of η and γ on a convex quadratic. Points are [x, y] in
// the values of the map's axes; y is 0 on a map of η alone.
type Theory struct {
	// Boundary is the line beyond which η is unstable.
	Boundary [][2]float64 `json:"boundary"`
	// Best is where the error shrinks fastest in the long run. It is absent if there is no single
	// minimum, and lies off the map if the ravine is narrow enough.
	Best *[2]float64 `json:"best,omitempty"`
}

const boundarySegments = 32

// theoryOf returns nil where the theory does not apply. The methods that have one have no parameter but η and γ.
func theoryOf(spec run.Spec, x, y Axis) *Theory {
	method := spec.Method
	if !spec.Surface.Quadratic || method.BestOnQuadratic == nil || spec.StableBelow() == 0 || spec.Region != nil || spec.Schedule.Varies() || spec.Batched() {
		return nil
	}
	least, greatest := spec.Surface.Curvature(spec.Start).Eigenvalues()
	if least < 0 || !plane.Finite(4/greatest) || !plane.Finite(4*greatest) {
		return nil
	}
	gammas, point := y, func(rate, gamma float64) [2]float64 { return [2]float64{rate, gamma} }
	if x.param == optim.Gamma {
		gammas, point = x, func(rate, gamma float64) [2]float64 { return [2]float64{gamma, rate} }
	}
	theory := &Theory{}
	for i := range boundarySegments + 1 {
		if gammas.param == optim.Gamma {
			spec.Gamma = gammas.At(float64(i) / boundarySegments)
		} else if i > 0 {
			break // On a map of η alone the boundary is one point.
		}
		theory.Boundary = append(theory.Boundary, point(spec.StableBelow()/greatest, spec.Gamma))
	}
	if plane.Finite(greatest / least) {
		theory.Best = new(point(method.BestOnQuadratic(&spec.Settings, least, greatest)))
	}
	return theory
}
