package inspect

import (
	"context"
	"math"
	"slices"

	"downhill/internal/base/pool"
	"downhill/internal/maths/plane"
)

// Taylor describes the models J + g·d and J + g·d + ½dᵀHd of the loss at an offset d from a point.
type Taylor struct {
	Gradient Pair    `json:"gradient"` // exact, unlike the one that the rule may have seen
	Hessian  [2]Pair `json:"hessian"`
	// Eigenvalues are the least and the greatest curvature, and Axes their unit directions.
	Eigenvalues Pair    `json:"eigenvalues"`
	Axes        [2]Pair `json:"axes"`
	// Centre is the second-order model's stationary point, where Newton's method goes.
	Centre *Pair `json:"centre,omitempty"`
	// First and Second are each model's contour through the point, in pieces, to a viewport's span from it.
	First  []Polyline `json:"first"`
	Second []Polyline `json:"second"`
}

func (s *step) taylor() *Taylor {
	p, g, h := s.before.Vec, s.before.Gradient, s.hessian
	least, greatest := h.Eigenvalues()
	if !plane.Finite(g.Length() + h.XX + h.XY + h.YY + greatest - least) {
		return nil
	}
	reach, stiff := s.before.Surface.Box.Span(), h.StiffAxis()
	t := &Taylor{
		Gradient: g.Pair(), Hessian: [2]Pair{{h.XX, h.XY}, {h.XY, h.YY}},
		Eigenvalues: Pair{least, greatest}, Axes: [2]Pair{perpendicular(stiff).Pair(), stiff.Pair()},
		First: tangent(p, g, reach), Second: conic(p, g, h, reach),
	}
	if newton, ok := s.before.Surface.Curvature(p).Solve(g); ok {
		t.Centre = finitePair(p.Sub(newton))
	}
	return t
}

func perpendicular(v plane.Vec) plane.Vec { return plane.Vec{X: -v.Y, Y: v.X} }

// tangent returns the line g·d = 0.
func tangent(p, g plane.Vec, reach float64) []Polyline {
	if g == (plane.Vec{}) {
		return []Polyline{}
	}
	along := perpendicular(plane.Polar(reach, math.Atan2(g.Y, g.X)))
	return []Polyline{{p.Sub(along).Pair(), p.Add(along).Pair()}}
}

// conic returns the curve g·d + ½dᵀHd = 0: an ellipse, a hyperbola, a parabola or straight lines.
//
// With d = a·u + b·v along the Hessian's axes it is f(a) + k(b) = 0, for two parabolas f and k, so
// each b gives two values of a. The range of b is cut wherever a branch turns back or leaves the
// square |a|, |b| ≤ 1; between two cuts, a branch is either all there or not there at all.
func conic(p, g plane.Vec, h plane.Hessian, reach float64) []Polyline {
	softer, stiffer := h.Eigenvalues()
	u := h.StiffAxis().Times(reach)
	if -softer > stiffer {
		softer, stiffer, u = stiffer, softer, perpendicular(u)
	}
	v := perpendicular(u)
	size := max(g.Length()*reach, math.Abs(stiffer)*reach*reach) // Dividing by it keeps squares in range.
	f := parabola{stiffer * reach * reach / 2 / size, g.Dot(u) / size}
	k := parabola{softer * reach * reach / 2 / size, g.Dot(v) / size}
	if !(math.Abs(f.square) > 1e-12) {
		return tangent(p, g, reach)
	}

	cuts := []float64{-1, 0, 1}
	for _, a := range []float64{-1, 1, -f.linear / (2 * f.square)} {
		if roots, ok := k.reaches(-f.at(a)); ok {
			cuts = append(cuts, roots[:]...)
		}
	}
	cuts = slices.DeleteFunc(cuts, func(b float64) bool { return !(math.Abs(b) <= 1) })
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)

	const segments = 24
	pieces := []Polyline{}
	for i := range len(cuts) - 1 {
		middle, radius := (cuts[i]+cuts[i+1])/2, (cuts[i+1]-cuts[i])/2
		branches, ok := f.reaches(-k.at(middle))
		for branch, a := range branches {
			if !ok || math.Abs(a) > 1 {
				continue
			}
			piece := make(Polyline, segments+1)
			for j := range piece {
				b := middle - radius*math.Cos(math.Pi*float64(j)/segments) // closest at the ends, where it turns
				roots, _ := f.reaches(-k.at(b))
				piece[j] = p.Add(u.Times(roots[branch])).Add(v.Times(b)).Pair()
			}
			pieces = append(pieces, piece)
		}
	}
	return pieces
}

// parabola is square·x² + linear·x.
type parabola struct{ square, linear float64 }

func (p parabola) at(x float64) float64 { return (p.square*x + p.linear) * x }

// reaches returns where the parabola has a value. If it nowhere does, it returns its vertex and false.
func (p parabola) reaches(value float64) ([2]float64, bool) {
	discriminant := p.linear*p.linear + 4*p.square*value
	if discriminant <= 0 {
		vertex := -p.linear / (2 * p.square)
		return [2]float64{vertex, vertex}, discriminant == 0
	}
	q := -(p.linear + math.Copysign(math.Sqrt(discriminant), p.linear)) / 2 // The school formula cancels.
	return [2]float64{q / p.square, -value / q}, true
}

// Profile is the loss along the line of a step, with both Taylor models. A value that is not finite is null.
type Profile struct {
	// Along is 0 at the point that the step leaves and 1 at the next.
	Along  []float64  `json:"along"`
	Loss   []*float64 `json:"loss"`
	First  []*float64 `json:"first"`
	Second []*float64 `json:"second"`
}

func (s *step) profile(ctx context.Context, workers *pool.Pool) (*Profile, error) {
	const perStep, behind, beyond = 32, 12, 16 // samples
	slope, curvature := -s.before.Gradient.Dot(s.delta), s.delta.Dot(s.hessian.Apply(s.delta))
	var p Profile
	for i := -behind; i <= perStep+beyond; i++ {
		p.Along = append(p.Along, float64(i)/perStep)
	}
	for slice := range slices.Chunk(p.Along, s.run.StepsPerSlice()) {
		err := workers.Do(ctx, func() {
			for _, along := range slice {
				first := s.before.Loss + slope*along
				p.Loss = append(p.Loss, finite(s.before.Surface.Loss(s.before.Sub(s.delta.Times(along)))))
				p.First = append(p.First, finite(first))
				p.Second = append(p.Second, finite(first+curvature*along*along/2))
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return &p, nil
}
