package kernel

import "math"

const (
	// reach keeps 2ⁿ a normal number. Beyond it, Exp is that of the nearer end.
	reach = 700
	// ln 2 in two parts, the first with few enough bits that its product with n is exact.
	ln2High, ln2Low = 6.93147180369123816490e-01, 1.90821492927058770002e-10
	// Adding rounder leaves a whole number, with the exponent's bias, in the low bits.
	rounder = 1<<52 + 1<<51 + 1023
)

// taylor is 1/13!, 1/12!, …, 1/1!, which gives (eʳ − 1)/r to the last bit for |r| ≤ ½ ln 2.
var taylor = [...]float64{
	1. / 6227020800, 1. / 479001600, 1. / 39916800, 1. / 3628800, 1. / 362880, 1. / 40320, 1. / 5040,
	1. / 720, 1. / 120, 1. / 24, 1. / 6, 1. / 2, 1,
}

// constants is what the assembly reads, each four times over.
var constants = func() (table [7 + len(taylor)][4]float64) {
	for i, value := range append([]float64{reach, -reach, math.Log2E, rounder, -ln2High, -ln2Low, 2}, taylor[:]...) {
		table[i] = [4]float64{value, value, value, value}
	}
	return table
}()

// split returns 2ⁿ and eʳ − 1, where x = n ln 2 + r.
func split(x float64) (power, rest float64) {
	x = max(-reach, min(reach, x))
	rounded := math.FMA(x, math.Log2E, rounder)
	n := rounded - rounder
	r := math.FMA(n, -ln2Low, math.FMA(n, -ln2High, x))
	rest = taylor[0]
	for _, coefficient := range taylor[1:] {
		rest = math.FMA(rest, r, coefficient)
	}
	return math.Float64frombits(math.Float64bits(rounded) << 52), rest * r
}

// Exp replaces each x with eˣ.
func Exp(values []float64) {
	if vectors && len(values) > 0 {
		expVectors(&values[0], len(values[:Padded(len(values))]), &constants[0][0])
		return
	}
	for i, x := range values {
		power, rest := split(x)
		values[i] = math.FMA(power, rest, power)
	}
}

// Tanh replaces each x with e/(e + 2), where e = e²ˣ − 1. That keeps its digits near 0.
func Tanh(values []float64) {
	if vectors && len(values) > 0 {
		tanhVectors(&values[0], len(values[:Padded(len(values))]), &constants[0][0])
		return
	}
	for i, x := range values {
		power, rest := split(x + x)
		e := math.FMA(power, rest, power-1)
		values[i] = e / (e + 2)
	}
}
