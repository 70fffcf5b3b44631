package plane

import "math"

// Hessian is a symmetric 2 × 2 matrix of second derivatives.
type Hessian struct{ XX, XY, YY float64 }

// Times returns h scaled by k.
func (h Hessian) Times(k float64) Hessian { return Hessian{h.XX * k, h.XY * k, h.YY * k} }

// Apply returns the product Hv.
func (h Hessian) Apply(v Vec) Vec { return Vec{h.XX*v.X + h.XY*v.Y, h.XY*v.X + h.YY*v.Y} }

// Eigenvalues returns the least and the greatest curvature over all directions.
func (h Hessian) Eigenvalues() (least, greatest float64) {
	mean, radius := (h.XX+h.YY)/2, math.Hypot((h.XX-h.YY)/2, h.XY)
	// The smaller one comes from the determinant: mean − radius cancels in a narrow ravine.
	larger := mean + math.Copysign(radius, mean)
	if larger == 0 {
		return 0, 0
	}
	smaller := h.XX/larger*h.YY - h.XY/larger*h.XY
	return min(smaller, larger), max(smaller, larger)
}

// StiffAxis returns the unit direction of the greatest curvature.
func (h Hessian) StiffAxis() Vec { return Polar(1, math.Atan2(2*h.XY, h.XX-h.YY)/2) }

// Solve returns H⁻¹v, or false where H is singular to within rounding.
func (h Hessian) Solve(v Vec) (Vec, bool) {
	size := max(math.Abs(h.XX), math.Abs(h.XY), math.Abs(h.YY))
	// Dividing through keeps the determinant of a very flat or very steep loss in range.
	xx, xy, yy := h.XX/size, h.XY/size, h.YY/size
	determinant := xx*yy - xy*xy
	if !(math.Abs(determinant) > 1e-15*xy*xy) {
		return Vec{}, false
	}
	return Vec{(yy*v.X - xy*v.Y) / determinant / size, (xx*v.Y - xy*v.X) / determinant / size}, true
}
