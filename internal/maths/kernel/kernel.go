// Package kernel holds the few loops that a network spends its time in: a matrix product and transpose, exp, tanh and Adam.
//
// All but Adam have an AVX2 form and a Go form. They do the same fused operations in the same order, so they give the same bits.
package kernel

import "math"

// Lanes is what the columns of a product, and the length of a slice for Exp or Tanh, must be a multiple of.
const Lanes = 8

// Padded rounds a length up to a multiple of Lanes.
func Padded(n int) int { return (n + Lanes - 1) / Lanes * Lanes }

// Matrix is a view of some numbers. Entry (i, j) is Data[i*Down + j*Across].
type Matrix struct {
	Data         []float64
	Down, Across int
}

// Rows views numbers as rows that begin a stride apart.
func Rows(data []float64, stride int) Matrix { return Matrix{data, stride, 1} }

// Transposed returns the same numbers with rows and columns exchanged.
func (m Matrix) Transposed() Matrix { return Matrix{m.Data, m.Across, m.Down} }

var noBias = []float64{0}

// Product sets the m × n matrix c to a·b, where a is m × k, and adds bias[i] to row i unless bias is nil.
// The rows of b and c must be contiguous, and c must overlap neither a nor b.
func Product(c, a, b Matrix, bias []float64, m, k, n int) {
	biasDown := 1
	if bias == nil {
		bias, biasDown = noBias, 0
	}
	if n%Lanes != 0 || min(m, k, n) < 1 {
		panic("kernel: a product's columns must be padded, and none of its sizes 0")
	}
	// The assembly checks no bounds.
	_, _, _, _ = c.Data[(m-1)*c.Down+n-1], a.Data[(m-1)*a.Down+(k-1)*a.Across], b.Data[(k-1)*b.Down+n-1], bias[(m-1)*biasDown]
	switch {
	case !vectors:
		productGo(c, a, b, bias, biasDown, m, k, n)
	case m < 4: // With no distance between its four rows, the kernel computes one.
		for i := range m {
			fourRows(&c.Data[i*c.Down], 0, &a.Data[i*a.Down], 0, a.Across, &b.Data[0], b.Down, &bias[i*biasDown], 0, k, n)
		}
	default:
		for next := 0; next < m; next += 4 {
			i := min(next, m-4) // The last four may repeat some rows.
			fourRows(&c.Data[i*c.Down], c.Down, &a.Data[i*a.Down], a.Down, a.Across, &b.Data[0], b.Down, &bias[i*biasDown], biasDown, k, n)
		}
	}
}

func productGo(c, a, b Matrix, bias []float64, biasDown, m, k, n int) {
	for i := range m {
		for j := 0; j < n; j += 4 {
			s0 := bias[i*biasDown]
			s1, s2, s3 := s0, s0, s0
			for l := range k {
				x, row := a.Data[i*a.Down+l*a.Across], (*[4]float64)(b.Data[l*b.Down+j:])
				s0, s1, s2, s3 = math.FMA(x, row[0], s0), math.FMA(x, row[1], s1), math.FMA(x, row[2], s2), math.FMA(x, row[3], s3)
			}
			*(*[4]float64)(c.Data[i*c.Down+j:]) = [4]float64{s0, s1, s2, s3}
		}
	}
}
