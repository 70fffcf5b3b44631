// Package plane holds the geometry of the two-parameter plane: points, boxes and curvature.
package plane

import "math"

// Vec is a point or a direction. It is a struct, not an array, so that it stays in registers.
type Vec struct{ X, Y float64 }

// VecOf returns the first two numbers as a point.
func VecOf(values []float64) Vec { return Vec{values[0], values[1]} }

// Put writes v over the first two numbers.
func (v Vec) Put(values []float64) { values[1], values[0] = v.Y, v.X }

// Add returns v + w.
func (v Vec) Add(w Vec) Vec { return Vec{v.X + w.X, v.Y + w.Y} }

// Sub returns v − w.
func (v Vec) Sub(w Vec) Vec { return Vec{v.X - w.X, v.Y - w.Y} }

// Times returns v scaled by k.
func (v Vec) Times(k float64) Vec { return Vec{v.X * k, v.Y * k} }

// Dot returns the scalar product of v and w.
func (v Vec) Dot(w Vec) float64 { return v.X*w.X + v.Y*w.Y }

// Length returns the Euclidean norm.
func (v Vec) Length() float64 { return math.Hypot(v.X, v.Y) }

// Pair returns v in the form that JSON answers use.
func (v Vec) Pair() [2]float64 { return [2]float64{v.X, v.Y} }

// Finite reports whether neither coordinate is infinite or NaN.
func (v Vec) Finite() bool { return v.X*0+v.Y*0 == 0 }

// Finite reports whether x is neither infinite nor NaN.
func Finite(x float64) bool { return x*0 == 0 }

// Polar returns the point at the given distance from the origin and angle, in radians, from the x axis.
func Polar(radius, angle float64) Vec {
	sin, cos := math.Sincos(angle)
	return Vec{radius * cos, radius * sin}
}

// Axis names a coordinate, or neither.
type Axis int

// The axes.
const (
	NoAxis Axis = iota
	AxisX
	AxisY
)

// Without returns v with one coordinate at 0.
func (v Vec) Without(axis Axis) Vec {
	switch axis {
	case AxisX:
		v.X = 0
	case AxisY:
		v.Y = 0
	}
	return v
}
