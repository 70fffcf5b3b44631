package optim

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"downhill/internal/maths/plane"
)

// givenGradient is a problem whose gradient the test sets.
type givenGradient []float64

func (g givenGradient) Evaluate(_, gradient []float64) float64 { copy(gradient, g); return 0 }

func (givenGradient) Hessian([]float64) plane.Hessian { return plane.Hessian{} }

func TestVectorAdamGivesTheBitsOfTheRule(t *testing.T) {
	settings, _ := Adam.Settings(Textbook)
	settings.EpsRoot = 1e-9
	source, g := rand.New(rand.NewPCG(1, 2)), make(givenGradient, 23)
	var quick, plain Optimizer
	quick.Start(&settings, Setup{Problem: g}, make([]float64, len(g)))
	plain.Start(&settings, Setup{Problem: g}, make([]float64, len(g)))
	plain.state = Adam.state()
	plain.state.start(&plain.Step)
	for step := range 50 {
		for j := range g[1:] {
			g[1+j] = source.NormFloat64() * math.Pow(10, float64(source.IntN(12)-8))
		}
		quick.Update(0.01)
		if plain.Update(0.01); !slices.Equal(quick.Delta, plain.Delta) || !slices.Equal(quick.Scale, plain.Scale) {
			t.Fatalf("step %d: got %v, want %v", step+1, quick.Delta, plain.Delta)
		}
	}
	g[0] = 1e200
	if quick.Update(0.01); plane.Finite(quick.Delta[0]) {
		t.Errorf("after an overflow, Δ is %v", quick.Delta[0])
	}
}
