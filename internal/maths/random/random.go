// Package random is the generator behind batches, noise and built-in data. Link format 1 freezes it.
//
// It is SplitMix64 (Steele, Lea and Flood, 2014), started afresh for each purpose and step, so a
// step's draws need none of the steps before it and never depend on what else is in the scene.
package random

import (
	"math"
	"math/bits"

	"downhill/internal/maths/plane"
)

// Purpose keeps the sequences of one seed apart.
type Purpose uint64

// The purposes. Their numbers are part of the link format.
const (
	Data  Purpose = 1
	Batch Purpose = 2
	Noise Purpose = 3
	// Shuffle is started afresh for each epoch, in place of each step.
	Shuffle Purpose = 4
)

// Source is a sequence of draws.
type Source uint64

// New returns the sequence for one seed, purpose and step.
func New(seed uint32, purpose Purpose, step int) Source {
	start := Source(uint64(seed)<<32 | uint64(purpose)<<28 | uint64(step))
	return Source(start.Next())
}

// Next returns 64 random bits.
func (s *Source) Next() uint64 {
	*s += 0x9e3779b97f4a7c15
	z := uint64(*s)
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

// Below returns a whole number in [0, n).
func (s *Source) Below(n int) int {
	high, _ := bits.Mul64(s.Next(), uint64(n))
	return int(high)
}

// Uniform returns a number in [0, 1).
func (s *Source) Uniform() float64 { return float64(s.Next()>>11) / (1 << 53) }

// Gaussian returns two independent standard normal numbers, by the Box–Muller transform.
func (s *Source) Gaussian() plane.Vec {
	radius := math.Sqrt(-2 * math.Log(1-s.Uniform()))
	return plane.Polar(radius, 2*math.Pi*s.Uniform())
}
