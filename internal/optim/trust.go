package optim

import (
	"math"

	"downhill/internal/maths/plane"
)

// Trust goes to the quadratic model's least value within a radius, and lets the radius follow how well the model did.
//
//	p = argmin gᵀp + ½pᵀHp over ‖p‖ ≤ r
//	q = actual decrease / predicted decrease
//	r ← r/4 if q < ¼;  r ← 2r if q > ¾ at the edge
//	Δ = −p if q > 0.1, else 0
var Trust = &Method{
	ID:             "trust",
	Paper:          "Moré and Sorensen, 1983",
	Unit:           NoRate,
	Defaults:       []Default{{trustRadius, 1}},
	Size:           trustRadius,
	UsesHessian:    true,
	ComparesLosses: true,
	ExtraCost:      30,
	NumPy: Python{Step: `H = hessian(theta)
curvatures, axes = np.linalg.eigh(H)
slopes, gaps = axes.T @ g, curvatures - min(0, curvatures[0])
step = lambda shift: -slopes/np.where(slopes == 0, 1, gaps + shift)
inside = curvatures[0] > 0 and np.linalg.norm(step(0)) <= radius
low, high = 0, 0 if inside else np.linalg.norm(g)/radius
while low < (low + high)/2 < high:
    middle = (low + high)/2
    low, high = (middle, high) if np.linalg.norm(step(middle)) > radius else (low, middle)
p = step(high)
if slopes[0] == 0 and curvatures[0] < 0:
    p[0] = np.sqrt(max(0, radius**2 - p[1]**2))
p = axes @ p
q = (evaluate(theta + p)[0] - J)/(g @ p + p @ H @ p/2) if p.any() else 0.5
radius *= 0.25 if not q >= 0.25 else 2 if q > 0.75 and not inside else 1
delta = -p if q > 0.1 else 0*p`},
	state: func() stepper { return &trust{} },
}

var trustRadius = positive(own(0, size("radius", "r", 1e-3, 100)))

func positive(p *Param) *Param {
	p.AboveMin = true
	return p
}

type trust struct {
	radius          float64
	trial, gradient [2]float64
}

func (t *trust) start(s *Step) { t.radius = trustRadius.Get(&s.Settings) }

func (t *trust) step(s *Step) {
	s.atTheta()
	theta, g, h := plane.VecOf(s.Theta), plane.VecOf(s.Grad), s.Problem.Hessian(s.Theta)
	p, atEdge := modelMinimum(g, h, t.radius)
	clear(s.Delta)
	clear(s.Scale)
	s.note("r", "", t.radius)
	s.note("p", `\operatorname*{argmin}_{\|p\| \le r}\; g^\top p + \tfrac12 p^\top Hp`, p.X, p.Y)
	if s.Record != nil {
		s.Record.Radius, s.Record.Aim = t.radius, new(theta.Add(p))
	}
	if s.NoStep = theta.Add(p) == theta; s.NoStep || !p.Finite() {
		p.Times(0).Put(s.Delta) // NaN where the model has no value
		s.counted = true
		return
	}
	theta.Add(p).Put(t.trial[:])
	loss := s.evaluate(t.trial[:], t.gradient[:])
	q := (loss - s.loss) / (g.Dot(p) + p.Dot(h.Apply(p))/2)
	s.counted = true // The next θ is the trial, or this one.
	s.note("q", `\frac{J(\theta + p) - J(\theta)}{g^\top p + \tfrac12 p^\top Hp}`, q)
	switch {
	case !(q >= 0.25):
		t.radius /= 4
		s.note("", `r \leftarrow r/4 \quad (q < \tfrac14)`)
	case q > 0.75 && atEdge:
		t.radius *= 2
		s.note("", `r \leftarrow 2r \quad (q > \tfrac34)`)
	}
	if q > 0.1 {
		p.Times(-1).Put(s.Delta)
		s.scaleByGradient()
		s.note(`\Delta`, `-p \quad (q > 0.1)`, s.Delta...)
	} else {
		s.note(`\Delta`, `0 \quad (q \le 0.1)`, s.Delta...)
	}
}

// modelMinimum returns the p of length at most radius that makes gᵀp + ½pᵀHp least.
// On the edge it is −(H + λI)⁻¹g, for the λ that leaves no negative curvature and gives that length.
func modelMinimum(g plane.Vec, h plane.Hessian, radius float64) (p plane.Vec, atEdge bool) {
	least, greatest := h.Eigenvalues()
	stiff := h.StiffAxis()
	soft := plane.Vec{X: -stiff.Y, Y: stiff.X}
	// From here on, X is along the soft axis and Y along the stiff one.
	slopes, gaps := plane.Vec{X: g.Dot(soft), Y: g.Dot(stiff)}, plane.Vec{X: max(least, 0), Y: greatest - min(least, 0)}
	at := func(shift float64) plane.Vec {
		return plane.Vec{X: -quotient(slopes.X, gaps.X+shift), Y: -quotient(slopes.Y, gaps.Y+shift)}
	}
	// Neither part of p can be longer than the radius, which bounds the shift from below. From there,
	// Newton's method on 1/‖p‖ climbs to it without overshooting.
	shift := max(0, math.Abs(slopes.X)/radius-gaps.X, math.Abs(slopes.Y)/radius-gaps.Y)
	for range 50 {
		p = at(shift)
		length := p.Length()
		x, y := p.X/length, p.Y/length
		next := shift + (length/radius-1)/(quotient(x*x, gaps.X+shift)+quotient(y*y, gaps.Y+shift))
		if !(next > shift) {
			break
		}
		shift = next
	}
	if shift == 0 && least < 0 { // g has no part along the way down, so the rest of the radius goes there.
		p.X = math.Sqrt(max(0, radius*radius-p.Y*p.Y))
	}
	return soft.Times(p.X).Add(stiff.Times(p.Y)), shift > 0 || least < 0
}

// quotient returns a/b, or 0 if a is.
func quotient(a, b float64) float64 {
	if a == 0 {
		return 0
	}
	return a / b
}
