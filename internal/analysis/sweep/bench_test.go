package sweep

import (
	"testing"

	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

// adamOnBeale takes all of its 500 steps.
func adamOnBeale() run.Spec {
	spec := specOf(surface.Beale, optim.Adam, 0.5, 500)
	spec.Tolerance = 0
	return spec
}

// The target is 30 ms.
func BenchmarkFirstPass(b *testing.B) {
	for b.Loop() {
		passAt(b, firstPass, adamOnBeale(), "", "", Steps)
	}
}

// The target is 250 ms on two cores.
func BenchmarkWholeMap(b *testing.B) {
	for b.Loop() {
		passAt(b, Finest, adamOnBeale(), "", "", Steps)
	}
}

func BenchmarkBasins(b *testing.B) {
	spec := specOf(surface.Himmelblau, optim.Adam, 0.1, 500)
	for b.Loop() {
		if err := Basins(b.Context(), workers, spec, spec.Surface.Box, func(BasinPass) error { return nil }); err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkFair(b *testing.B) {
	var specs []run.Spec
	for _, method := range optim.Classics {
		specs = append(specs, specOf(surface.Beale, method, 1, 500))
	}
	for b.Loop() {
		if _, err := Fair(b.Context(), workers, specs); err != nil {
			b.Fatal(err)
		}
	}
}
