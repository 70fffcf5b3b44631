package surface

import (
	"math"
	"testing"
)

// arguments returns numbers of both signs: on knots, halfway between them, beside both, tiny, and past the table.
func arguments() []float64 {
	var sizes []float64
	for half := range 2 * 40 * knotsPerUnit {
		z := float64(half) / (2 * knotsPerUnit)
		sizes = append(sizes, z, math.Nextafter(z, 50), z*(1-1e-15), z+0.003)
	}
	for z := 1e-150; z < 600; z *= 1.7 {
		sizes = append(sizes, z)
	}
	for _, z := range sizes {
		sizes = append(sizes, -z)
	}
	return sizes
}

func checkLastPlaces(t *testing.T, name string, z, got, want float64) {
	t.Helper()
	const allowed = 6
	unit := math.Nextafter(math.Abs(want), math.Inf(1)) - math.Abs(want)
	if off := math.Abs(got-want) / unit; !(off <= allowed) {
		t.Fatalf("%s(%v) = %v, want %v: %g units in the last place", name, z, got, want, off)
	}
}

func TestTabulatedTanhMatchesTheStandardLibrary(t *testing.T) {
	for _, z := range arguments() {
		// With y = 0, X = 1 and Y = −½, ∂J/∂y is tanh x.
		_, gradient := newNeuron([]Row{{X: 1, Y: -0.5}}).LossGradient(xy(z, 0))
		checkLastPlaces(t, "tanh", z, gradient.Y, math.Tanh(z))
	}
}

func TestTabulatedCrossEntropyMatchesTheStandardLibrary(t *testing.T) {
	for _, z := range arguments() {
		// With X = 0 and Y = 0, J is ln(1 + eʸ).
		loss, gradient := newLogistic([]Row{{}}).LossGradient(xy(0, z))
		checkLastPlaces(t, "softplus", z, loss, math.Log1p(math.Exp(z)))
		checkLastPlaces(t, "sigmoid", z, gradient.Y, 1/(1+math.Exp(-z)))
	}
}
