package contour

import (
	"downhill/internal/maths/plane"
	"downhill/internal/surface"
)

// Work is counted in the units of surface.Surface.Cost.
const (
	directCost = 24 // Trace evaluates a loss up to this cost wherever it likes.
	workBudget = 500_000
	// A spline has at least enough patches to show a loss's shape, whatever they cost.
	fewestPatches, mostPatches = 150, 6000
)

// field is a loss, or a cheap likeness of one.
type field interface {
	Loss(p plane.Vec) float64
	LossGradient(p plane.Vec) (float64, plane.Vec)
}

// affordable returns the loss itself if it costs at most limit, and otherwise a spline through it.
func affordable(l *surface.Surface, box plane.Box, limit int) field {
	if l.Cost <= max(limit, 1) || !hasArea(box) {
		return l.Function
	}
	return newSpline(l, box)
}

// spline is a bicubic Hermite surface that matches a loss and its gradient on a coarse grid.
type spline struct {
	exact         surface.Function
	origin, cell  plane.Vec
	columns, rows int
	knots         []knot
	// allowance is how many more exact evaluations may go to finding the edge of the loss's domain.
	allowance int
}

// knot holds J, ∂J/∂x, ∂J/∂y and ∂²J/∂x∂y, with a cell's sides as the units of length.
type knot struct{ value, dx, dy, dxy float64 }

func newSpline(l *surface.Surface, box plane.Box) *spline {
	s := &spline{exact: l.Function, allowance: 4 * workBudget / l.Cost}
	s.lay(box, max(fewestPatches, min(workBudget/l.Cost, mostPatches)))
	for i := range s.knots {
		s.evaluate(l.LossGradient, box, i)
	}
	s.twist()
	return s
}

// Interpolate returns a spline of about so many patches through a function that is too costly to sample in one go.
// It has each call evaluate(0) to evaluate(n−1), which may run side by side.
func Interpolate(
	exact func(plane.Vec) (float64, plane.Vec), box plane.Box, patches int, each func(n int, evaluate func(i int)) error,
) (func(plane.Vec) (float64, plane.Vec), error) {
	s := &spline{}
	s.lay(box, patches)
	err := each(len(s.knots), func(i int) { s.evaluate(exact, box, i) })
	s.twist()
	return s.LossGradient, err
}

func (s *spline) lay(box plane.Box, patches int) {
	s.origin = box.Min
	s.columns, s.rows = divide(box.Size(), patches)
	s.cell = plane.Vec{X: box.Size().X / float64(s.columns), Y: box.Size().Y / float64(s.rows)}
	s.knots = make([]knot, (s.columns+1)*(s.rows+1))
}

func (s *spline) evaluate(exact func(plane.Vec) (float64, plane.Vec), box plane.Box, i int) {
	across := s.columns + 1
	value, gradient := exact(box.At(share(i%across, across), share(i/across, s.rows+1)))
	s.knots[i] = knot{value: value, dx: finiteOrZero(gradient.X * s.cell.X), dy: finiteOrZero(gradient.Y * s.cell.Y)}
}

// twist estimates each knot's mixed derivative from its neighbours' gradients.
func (s *spline) twist() {
	for row := range s.rows + 1 {
		for column := range s.columns + 1 {
			left, right := max(column-1, 0), min(column+1, s.columns)
			below, above := max(row-1, 0), min(row+1, s.rows)
			across := (s.knot(right, row).dy - s.knot(left, row).dy) / float64(right-left)
			up := (s.knot(column, above).dx - s.knot(column, below).dx) / float64(above-below)
			s.knot(column, row).dxy = finiteOrZero((across + up) / 2)
		}
	}
}

func (s *spline) knot(column, row int) *knot { return &s.knots[row*(s.columns+1)+column] }

// patch returns the corners of the cell that holds p, bottom pair first, and how far across and up it p is.
func (s *spline) patch(p plane.Vec) (corners [4]*knot, u, v float64) {
	u, v = (p.X-s.origin.X)/s.cell.X, (p.Y-s.origin.Y)/s.cell.Y
	column, row := max(0, min(int(u), s.columns-1)), max(0, min(int(v), s.rows-1))
	corners = [4]*knot{s.knot(column, row), s.knot(column+1, row), s.knot(column, row+1), s.knot(column+1, row+1)}
	return corners, u - float64(column), v - float64(row)
}

func (s *spline) Loss(p plane.Vec) float64 {
	corners, u, v := s.patch(p)
	if value := blend(corners, hermite(u), hermite(v)); plane.Finite(value) {
		return value
	}
	for _, corner := range corners {
		if plane.Finite(corner.value) && s.allowance > 0 {
			s.allowance--
			return s.exact.Loss(p)
		}
	}
	nearest := 0
	if u > 0.5 {
		nearest++
	}
	if v > 0.5 {
		nearest += 2
	}
	return corners[nearest].value
}

func (s *spline) LossGradient(p plane.Vec) (float64, plane.Vec) {
	corners, u, v := s.patch(p)
	return s.Loss(p), plane.Vec{
		X: blend(corners, hermiteSlope(u), hermite(v)) / s.cell.X,
		Y: blend(corners, hermite(u), hermiteSlope(v)) / s.cell.Y,
	}
}

// weights are those of a cubic's value and slope at 0, and of its value and slope at 1.
type weights struct{ value0, slope0, value1, slope1 float64 }

func (w weights) apply(value0, slope0, value1, slope1 float64) float64 {
	return w.value0*value0 + w.slope0*slope0 + w.value1*value1 + w.slope1*slope1
}

func hermite(t float64) weights {
	rise := t * t * (3 - 2*t)
	return weights{1 - rise, t * (1 - t) * (1 - t), rise, t * t * (t - 1)}
}

func hermiteSlope(t float64) weights {
	rise := 6 * t * (1 - t)
	return weights{-rise, (1 - t) * (1 - 3*t), rise, t * (3*t - 2)}
}

func blend(corners [4]*knot, across, up weights) float64 {
	a, b, c, d := corners[0], corners[1], corners[2], corners[3]
	return up.apply(
		across.apply(a.value, a.dx, b.value, b.dx), across.apply(a.dy, a.dxy, b.dy, b.dxy),
		across.apply(c.value, c.dx, d.value, d.dx), across.apply(c.dy, c.dxy, d.dy, d.dxy))
}

func finiteOrZero(x float64) float64 {
	if !plane.Finite(x) {
		return 0
	}
	return x
}
