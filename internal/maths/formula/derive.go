package formula

import "downhill/internal/maths/plane"

// derive returns ∂n/∂v.
func (g *graph) derive(n, v *node) *node {
	switch {
	case n == v:
		return g.number(1)
	case n == nil || n.a == nil:
		return g.number(0)
	}
	key := [2]*node{n, v}
	if g.derivatives[key] == nil {
		g.derivatives[key] = g.rule(n, g.derive(n.a, v), g.derive(n.b, v))
	}
	return g.derivatives[key]
}

// rule returns the derivative of n, given those of its operands.
func (g *graph) rule(n, da, db *node) *node {
	if da.is(0) && db.is(0) {
		return da
	}
	switch a, b := n.a, n.b; n.op {
	case opAdd, opSub:
		return g.binary(n.op, da, db)
	case opNeg:
		return g.neg(da)
	case opMul:
		return g.binary(opAdd, g.times(da, b), g.times(a, db))
	case opDiv:
		return g.binary(opDiv, g.binary(opSub, da, g.times(n, db)), b)
	case opPow:
		// With a constant exponent the second term drops out, and with it the logarithm of a negative base.
		lower := g.binary(opPow, a, g.binary(opSub, b, g.number(1)))
		log := g.make(node{op: opCall, fn: functions["log"], a: a})
		return g.binary(opAdd, g.times(g.times(b, lower), da), g.times(g.times(n, log), db))
	case opOddPow:
		size := g.make(node{op: opCall, fn: functions["abs"], a: a})
		return g.times(g.times(b, g.binary(opPow, size, g.binary(opSub, b, g.number(1)))), da)
	case opCall:
		return g.times(g.build(slopes()[n.fn], twoVariables(a, n)), da)
	case opMin:
		return g.make(node{op: opPick, a: da, b: db, c: g.binary(opSub, b, a)})
	case opMax:
		return g.make(node{op: opPick, a: da, b: db, c: g.binary(opSub, a, b)})
	default:
		return g.make(node{op: opPick, a: da, b: db, c: n.c})
	}
}

// times multiplies within a derivative, where a factor of 0 ends the term and numbers gather in front.
func (g *graph) times(a, b *node) *node {
	if b.op == opNumber {
		a, b = b, a
	}
	if a.is(0) || b.is(0) {
		return g.number(0)
	}
	if a.op == opNumber && b.op == opMul && b.a.op == opNumber && plane.Finite(a.value*b.a.value) {
		a, b = g.number(a.value*b.a.value), b.b
	}
	return g.binary(opMul, a, b)
}
