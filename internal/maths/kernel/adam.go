package kernel

// AdamConstants are the numbers that all coordinates share in a step of Adam. The assembly reads them in this order.
type AdamConstants struct {
	Beta1, Beta2 float64
	Rest1, Rest2 float64 // 1 − β
	Bias1, Bias2 float64 // 1 − βᵗ
	EpsRoot, Eps float64 // Eps must be above 0
	Eta          float64
}

// HasAdam reports whether Adam can be called. It has no Go form: that is the rule in package optim.
func HasAdam() bool { return vectors }

// Adam updates the moments m and u from g, and writes each coordinate's Δ and effective learning rate.
// All lengths must be the same multiple of 4. Δ is NaN where u has overflowed.
func Adam(delta, scale, m, u, g []float64, constants *AdamConstants) {
	n := len(g)
	if n%4 != 0 {
		panic("kernel: Adam's length must be a multiple of 4")
	}
	_, _, _, _ = delta[n-1], scale[n-1], m[n-1], u[n-1] // The assembly checks no bounds.
	adamVectors(&delta[0], &scale[0], &m[0], &u[0], &g[0], n, &constants.Beta1)
}
