// Package surface holds the losses J(x, y), each with its exact gradient and Hessian.
package surface

import (
	"math"
	"slices"

	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
)

// Catalogue lists the built-in surfaces in the order that the picker shows.
var Catalogue = []*Description{
	Beale, Ravine, Bowl, Rosenbrock, Booth, Himmelblau, Camel, Styblinski, Wells, Plateau,
	Rastrigin, Ackley, Saddle, Monkey, DoubleWell, Line, Logistic, Neuron, Sparse,
}

// Find returns the surface with an id, or nil.
func Find(id string) *Description {
	if i := slices.IndexFunc(Catalogue, func(d *Description) bool { return d.ID == id }); i >= 0 {
		return Catalogue[i]
	}
	return nil
}

// Function is a loss with its derivatives. It is safe for concurrent use.
type Function interface {
	Loss(p plane.Vec) float64
	LossGradient(p plane.Vec) (float64, plane.Vec)
	Hessian(p plane.Vec) plane.Hessian
}

// Irregular is a surface that is not smooth, or not defined, everywhere.
type Irregular interface {
	KinkAt(p plane.Vec) bool
	// UndefinedAt tells a point outside the domain from one where the numbers merely overflow.
	UndefinedAt(p plane.Vec) bool
}

// Description is a catalogue entry. It has either Build or, for a data surface, Model.
type Description struct {
	ID string
	// Params reshape the surface. Their keys are top-level keys of the link.
	Params []param.Setting
	Build  func(params []float64) Surface
	Model  *Model
}

// Surface is a loss with what is known about it.
type Surface struct {
	Function
	// Formula spells J as a user would type it; typesetting and exported scripts start from it.
	Formula string
	Box     plane.Box
	Start   plane.Vec
	Minima  []plane.Vec // none where J is unbounded below
	// Race is the runs of a link that names none. The tuner fills in what it leaves out.
	Race      []string
	Quadratic bool // the Hessian is the same everywhere
	// Ignores is the coordinate that a loss in one variable lacks. No run moves along it.
	Ignores plane.Axis
	// Cost is the work of one evaluation, in units of one data row (about 10 ns); 0 counts as 1.
	Cost int
	Fit  *Fit // nil unless this is a data surface
}

// Floor returns the loss at the lowest known minimum, if there is one.
func (l *Surface) Floor() (float64, bool) {
	floor := math.Inf(1)
	for _, minimum := range l.Minima {
		floor = min(floor, l.Loss(minimum))
	}
	return floor, plane.Finite(floor)
}

// Curvature returns the Hessian. In one dimension it has the one curvature in both directions,
// so that its eigenvalues and its inverse are those of the problem itself.
func (l *Surface) Curvature(p plane.Vec) plane.Hessian {
	h := l.Hessian(p)
	if l.Ignores != plane.NoAxis {
		return plane.Hessian{XX: h.XX + h.YY, YY: h.XX + h.YY}
	}
	return h
}

// fixed describes a surface that has no params.
func fixed(id string, surf Surface) *Description {
	return &Description{ID: id, Build: func([]float64) Surface { return surf }}
}

func xy(x, y float64) plane.Vec { return plane.Vec{X: x, Y: y} }

// lossOf serves as Loss where the gradient costs next to nothing.
func lossOf(loss float64, _ plane.Vec) float64 { return loss }
