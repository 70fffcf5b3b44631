// Package formula is the one expression language. It reads a loss J(x, y), an update rule or a schedule, and
// evaluates, typesets and prints it as Python. Of a loss it also gives the exact gradient and Hessian.
//
// The stages are: scan (statements and their heads to tokens), parse (tokens to a tree), graph (the tree and its
// derivatives, with shared parts stored once) and program (the graph as a list of instructions).
package formula

import (
	"math"
	"unicode/utf8"

	"downhill/internal/base/problem"
	"downhill/internal/maths/plane"
)

// The limits of a formula.
const (
	MaxLength = 2000 // characters
	MaxDepth  = 100  // brackets, signs, exponents and functions inside one another
)

// Formula is a parsed loss. It is safe for concurrent use.
type Formula struct {
	tree    *node
	appears [2]bool // x, y
	// derivatives holds J, Jx, Jy, Jxx, Jxy and Jyy.
	derivatives             []*node
	loss, gradient, hessian *program
}

// Parse reads a formula. An error is a *problem.Error that points at a character.
func Parse(text string) (*Formula, error) {
	if refusal := checkLength(text); refusal != nil {
		return nil, refusal
	}
	tree, appears, refusal := parse(text)
	if refusal != nil {
		return nil, refusal
	}
	g := newGraph()
	j := g.build(tree, twoVariables(g.x, g.y))
	jx, jy := g.derive(j, g.x), g.derive(j, g.y)
	all := []*node{j, jx, jy, g.derive(jx, g.x), g.derive(jx, g.y), g.derive(jy, g.y)}
	return &Formula{tree, appears, all, g.compile(all[:1]), g.compile(all[:3]), g.compile(all)}, nil
}

func checkLength(text string) *problem.Error {
	length := utf8.RuneCountInString(text)
	if length <= MaxLength {
		return nil
	}
	refusal := refuse(MaxLength+1, "too_long", "length", length, "limit", MaxLength)
	refusal.Kind = problem.TooBig
	return refusal
}

// refuse returns an error about the character at a position, counted from 1.
func refuse(position int, message string, args ...any) *problem.Error {
	refusal := problem.New(problem.Invalid, "f", "formula."+message, args...)
	refusal.Position = position
	return refusal
}

// Ignores returns the coordinate that a formula in one variable does not mention.
func (f *Formula) Ignores() plane.Axis {
	switch f.appears {
	case [2]bool{true, false}:
		return plane.AxisY
	case [2]bool{false, true}:
		return plane.AxisX
	}
	return plane.NoAxis
}

// Loss returns J at p.
func (f *Formula) Loss(p plane.Vec) float64 {
	var out [1]float64
	f.loss.evaluate(p, out[:])
	return out[0]
}

// LossGradient returns J and its gradient at p. abs and relu have no slope at 0, and a tie of min or max has the mean of both.
func (f *Formula) LossGradient(p plane.Vec) (float64, plane.Vec) {
	var out [3]float64
	f.gradient.evaluate(p, out[:])
	return out[0], plane.Vec{X: out[1], Y: out[2]}
}

// Hessian returns the second derivatives at p.
func (f *Formula) Hessian(p plane.Vec) plane.Hessian {
	var out [6]float64
	f.hessian.evaluate(p, out[:])
	return plane.Hessian{XX: out[3], XY: out[4], YY: out[5]}
}

// KinkAt reports whether some part of the formula has a corner or a jump exactly at p.
func (f *Formula) KinkAt(p plane.Vec) bool { return f.loss.meets(p, kinked) }

// TieAt reports whether the two sides of some min or max are equal at p.
func (f *Formula) TieAt(p plane.Vec) bool { return f.loss.meets(p, tied) }

// IndeterminateAt reports whether the chain rule, applied blindly, meets 0·∞ at p, as it does at the tip of a cone.
func (f *Formula) IndeterminateAt(p plane.Vec) bool {
	return f.gradient.meets(p, func(_ *instruction, _, _, result float64) bool { return math.IsNaN(result) })
}

// UndefinedAt reports whether the loss or its gradient has no value at p, as opposed to one too large to hold.
func (f *Formula) UndefinedAt(p plane.Vec) bool {
	loss, gradient := f.LossGradient(p)
	if !plane.Finite(loss) {
		return f.loss.meets(p, outsideDomain)
	}
	return !gradient.Finite() && f.gradient.meets(p, outsideDomain)
}

// Cost returns the work of one LossGradient, in units of about 10 ns.
func (f *Formula) Cost() int {
	nanoseconds := 0
	for _, in := range f.gradient.code {
		nanoseconds += in.nanoseconds()
	}
	return max(1, nanoseconds/10)
}
