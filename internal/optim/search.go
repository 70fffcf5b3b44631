package optim

import (
	"math"

	"downhill/internal/maths/param"
)

// The line searches, as values of SearchKind.
const (
	noSearch = iota
	backtrack
	exact
	wolfe
)

// searchPlace leaves the first of a run's own places to each method.
const searchPlace = 8

// The parameters of a line search.
var (
	SearchKind = optional(choice(searchPlace, "search", "none", "backtrack", "exact", "wolfe"))
	C1         = ofSearch(searchPlace+1, "c1", "c₁", param.Slider{Scale: param.Log, From: 1e-6, To: 0.5}, backtrack, wolfe)
	C2         = ofSearch(searchPlace+2, "c2", "c₂", param.Slider{Scale: param.Linear, From: 0.01, To: 0.99}, wolfe, wolfe)
	Shrink     = ofSearch(searchPlace+3, "shrink", "τ", param.Slider{Scale: param.Linear, From: 0.1, To: 0.9}, backtrack, backtrack)
)

func ofSearch(place int, key, symbol string, slider param.Slider, one, other float64) *Param {
	p := own(place, param.Param{Key: key, Symbol: symbol, Max: 1, AboveMin: true, BelowMax: true, Slider: slider})
	p.applies = func(s *Settings) bool { return s.search() == one || s.search() == other }
	return p
}

func searchDefaults(kind, c2 float64) []Default {
	return []Default{{SearchKind, kind}, {C1, 1e-4}, {C2, c2}, {Shrink, 0.5}}
}

func (s *Settings) search() float64 {
	if s.Method == nil || s.Method.direction == nil {
		return noSearch
	}
	return s.own[searchPlace]
}

// Searches reports whether a line search picks the length of each step.
func (s *Settings) Searches() bool { return s.search() != noSearch }

// ExtraEvaluations returns about how many points a step evaluates besides the one that it leads to.
func (s *Settings) ExtraEvaluations() int {
	switch {
	case s.Searches():
		return [...]int{backtrack: 6, exact: 8, wolfe: 3}[int(s.search())]
	case s.Method.ComparesLosses:
		return 1
	case s.Method.state == nil && s.Method.direction == nil:
		return s.Rule().Gradients
	}
	return 0
}

// MaxTrials is how many lengths one search tries before it gives up.
const MaxTrials = 200

// Trial is J and its slope at θ + Length·p.
type Trial struct{ Length, Loss, Slope float64 }

// Search is the record of one line search.
type Search struct {
	Direction []float64
	Origin    Trial
	Trials    []Trial
	// Allowed is the slope of the sufficient-decrease line; it is 0 for an exact search.
	Allowed float64
}

// ray is the line θ + sp, with the gradient at the last point tried.
type ray struct {
	p, point, gradient []float64
	last               Trial
}

// search returns the length of the step, or 0 if it finds none.
func (r *ray) search(s *Step) float64 {
	origin, c1, c2 := Trial{0, s.loss, dot(s.Grad, r.p)}, C1.Get(&s.Settings), C2.Get(&s.Settings)
	if s.search() == exact {
		c1, c2 = 0, 1e-9
	}
	if s.Record != nil {
		s.Record.Search = &Search{Direction: r.p, Origin: origin, Allowed: c1 * origin.Slope}
	}
	var found bool
	if s.search() == backtrack {
		found = r.backtrack(s, origin, c1)
	} else {
		found = r.bracket(s, origin, c1, c2)
	}
	if s.counted, s.NoStep = true, !found; !found {
		r.last = origin
		copy(r.gradient, s.Grad)
	}
	return r.last.Length
}

// moves reports whether a length changes more of θ than its last digits, which is all that a search at a kink comes to.
func (r *ray) moves(s *Step, length float64) bool {
	return length*math.Sqrt(dot(r.p, r.p)) > 1e-14*math.Sqrt(dot(s.Theta, s.Theta))
}

// try evaluates a length, unless it is too short to move θ.
func (r *ray) try(s *Step, length float64) bool {
	if !r.moves(s, length) {
		return false
	}
	for j, theta := range s.Theta {
		r.point[j] = theta + length*r.p[j]
	}
	loss := s.evaluate(r.point, r.gradient)
	r.last = Trial{length, loss, dot(r.gradient, r.p)}
	if s.Record != nil {
		s.Record.Search.Trials = append(s.Record.Search.Trials, r.last)
	}
	return true
}

// backtrack shrinks the length from η until J(θ + sp) ≤ J(θ) + c₁·s·gᵀp.
func (r *ray) backtrack(s *Step, origin Trial, c1 float64) bool {
	length := s.Eta
	for n := 0; n < MaxTrials && r.try(s, length); n++ {
		if r.last.Loss <= origin.Loss+c1*length*origin.Slope {
			return true
		}
		length *= Shrink.Get(&s.Settings)
	}
	return false
}

// bracket looks for a length that meets the strong Wolfe conditions: the sufficient decrease, and a slope of at most
// c₂ times the first. It doubles the length until it has passed such a place, then closes in from both sides.
// Where there is none, as at a kink, it takes the lowest length that gave enough decrease.
func (r *ray) bracket(s *Step, origin Trial, c1, c2 float64) bool {
	low, high := origin, Trial{Length: math.Inf(1)}
	length, width := s.Eta, math.Inf(1)
	// Near a minimum, rounding hides the fall of J long before it hides the slope.
	rounding := 4e-16 * math.Abs(origin.Loss)
	for n := 0; n < MaxTrials && r.try(s, length); n++ {
		switch t := r.last; {
		case !(t.Loss <= min(low.Loss, origin.Loss+c1*length*origin.Slope)+rounding) || math.IsNaN(t.Slope):
			high = t
		case math.Abs(t.Slope) <= -c2*origin.Slope, dot(r.point, r.point) > 1e26: // or it has run off downhill
			return true
		case t.Slope > 0:
			high = t
		default:
			low = t
		}
		if math.IsInf(high.Length, 1) {
			length *= 2
			continue
		}
		// Every third trial is halfway, unless the other two have halved the bracket.
		now := high.Length - low.Length
		if length = interpolate(low, high); n%3 == 2 {
			if now > width/2 {
				length = low.Length + now/2
			}
			width = now
		}
		if !(now > 1e-13*high.Length) || !r.moves(s, now) {
			break
		}
	}
	return low.Loss < origin.Loss && r.try(s, low.Length)
}

// interpolate returns a length inside a bracket, at the minimum of a curve through its ends.
func interpolate(low, high Trial) float64 {
	width := high.Length - low.Length
	a, b, rise := low.Slope*width, high.Slope*width, high.Loss-low.Loss
	// The cubic with both values and both slopes (Nocedal and Wright, 3.59).
	d1 := a + b - 3*rise
	d2 := math.Sqrt(d1*d1 - a*b)
	share := 1 - (b+d2-d1)/(b-a+2*d2)
	if math.Abs(rise) < 1e-9*math.Abs(low.Loss) { // The values have few digits left, so go by the slopes.
		share = a / (a - b)
	} else if parabola := a / (a - rise) / 2; rise > 0 && parabola < share {
		share = (share + parabola) / 2 // A steep wall misleads the cubic (Moré and Thuente, 1994).
	}
	if !(share > 0 && share < 1) {
		share = 0.5
	}
	return low.Length + min(max(share, 1e-3), 1-1e-3)*width
}
