package random

import (
	"math"
	"testing"
)

// The outputs of Vigna's splitmix64.c from the state 1234567.
func TestSplitMix64(t *testing.T) {
	source := Source(1234567)
	for i, want := range []uint64{6457827717110365317, 3203168211198807973, 9817491932198370423, 4593380528125082431, 16408922859458223821} {
		if got := source.Next(); got != want {
			t.Errorf("output %d: got %d, want %d", i, got, want)
		}
	}
}

// Links depend on these, which were worked out with Python's integers.
func TestFormatOneIsFrozen(t *testing.T) {
	batch, noise := New(1, Batch, 1), New(7, Noise, 100000)
	if got := [3]int{batch.Below(1000), batch.Below(1000), batch.Below(1000)}; got != [3]int{146, 922, 412} {
		t.Errorf("rows %v", got)
	}
	if got := noise.Gaussian(); math.Abs(got.X+0.21500458671380845) > 1e-14 || math.Abs(got.Y+0.02594880550094001) > 1e-14 {
		t.Errorf("noise %v", got)
	}
}

func TestSequencesDoNotOverlap(t *testing.T) {
	seen := map[uint64]bool{}
	for _, seed := range []uint32{0, 1, 2, math.MaxUint32} {
		for _, purpose := range []Purpose{Data, Batch, Noise} {
			for step := range 200 {
				source := New(seed, purpose, step)
				for range 10 {
					draw := source.Next()
					if seen[draw] {
						t.Fatalf("seed %d, purpose %d, step %d repeats a draw", seed, purpose, step)
					}
					seen[draw] = true
				}
			}
		}
	}
}

// Runs use the first draws of each step's sequence, so those are what must be well distributed.
func TestFirstDrawsAreWellDistributed(t *testing.T) {
	const n = 50_000
	names := [...]string{"E x", "E y²", "E xy", "E x⁴", "P(row 6 of 7)"}
	want, deviation := [...]float64{0, 1, 0, 3, 1.0 / 7}, [...]float64{1, math.Sqrt2, 1, math.Sqrt(96), math.Sqrt(6) / 7}
	var means [5]float64
	for step := range n {
		source := New(1, Noise, step)
		g := source.Gaussian()
		for i, value := range [...]float64{g.X, g.Y * g.Y, g.X * g.Y, math.Pow(g.X, 4), float64(source.Below(7) / 6)} {
			means[i] += value / n
		}
	}
	for i, mean := range means {
		if math.Abs(mean-want[i]) > 4*deviation[i]/math.Sqrt(n) {
			t.Errorf("%s = %v, want %v", names[i], mean, want[i])
		}
	}
}
