package formula

import "downhill/internal/maths/plane"

// graph stores each distinct node once. A derivative then adds only a few nodes for each node of
// the formula, where a tree would grow with the square of its depth, and again for the Hessian.
type graph struct {
	nodes       map[node]*node
	derivatives map[[2]*node]*node
	x, y        *node
}

func newGraph() *graph {
	g := &graph{nodes: map[node]*node{}, derivatives: map[[2]*node]*node{}}
	g.x, g.y = g.intern(node{op: opVariable}), g.intern(node{op: opVariable, value: 1})
	return g
}

func (g *graph) intern(n node) *node {
	stored, ok := g.nodes[n]
	if !ok {
		stored = new(n)
		g.nodes[n] = stored
	}
	return stored
}

func (g *graph) number(value float64) *node {
	return g.intern(node{op: opNumber, value: value + 0}) // Adding 0 turns −0 into 0.
}

// build copies a tree into the graph. It asks given for the node of each variable, and of each operation on all coordinates.
func (g *graph) build(tree *node, given func(*node) *node) *node {
	switch {
	case tree == nil:
		return nil
	case tree.op == opNumber:
		return g.number(tree.value)
	case tree.op == opVariable || tree.op.joinsCoordinates():
		return given(tree)
	case tree.op == opPow && tree.a.name == "e" && tree.a.op == opNumber:
		return g.build(call("exp", tree.b), given)
	}
	return g.make(node{op: tree.op, fn: tree.fn, a: g.build(tree.a, given), b: g.build(tree.b, given), c: g.build(tree.c, given)})
}

func twoVariables(x, y *node) func(*node) *node {
	return func(variable *node) *node { return [2]*node{x, y}[int(variable.value)] }
}

// make returns the node for an operation, simplified only in ways that keep its domain: 0·ln x stays.
func (g *graph) make(n node) *node {
	if value, ok := fold(&n); ok {
		return g.number(value)
	}
	switch a, b := n.a, n.b; {
	case n.op == opAdd && a.is(0), n.op == opMul && a.is(1):
		return b
	case (n.op == opAdd || n.op == opSub) && b.is(0), (n.op == opMul || n.op == opDiv || n.op == opPow) && b.is(1),
		(n.op == opMin || n.op == opMax || n.op == opPick) && a == b:
		return a
	case n.op == opSub && a.is(0), n.op == opMul && a.is(-1):
		return g.neg(b)
	case n.op == opNeg && a.op == opNeg:
		return a.a
	case n.op == opAdd && b.op == opNeg:
		return g.binary(opSub, a, b.a)
	case n.op == opSub && b.op == opNeg:
		return g.binary(opAdd, a, b.a)
	case n.op == opAdd && a.op == opNumber && a.value < 0 && b.op != opNumber:
		return g.binary(opSub, b, g.neg(a))
	case n.op == opMul && b.op == opNumber && a.op != opNumber:
		return g.binary(opMul, b, a)
	}
	return g.intern(n)
}

// fold works out an operation on numbers. It leaves 1/0 in place, for UndefinedAt to find.
func fold(n *node) (float64, bool) {
	var values [3]float64
	for i, operand := range n.operands() {
		if operand.op != opNumber {
			return 0, false
		}
		values[i] = operand.value
	}
	value := apply(n.op, n.fn, values[0], values[1], values[2])
	return value, plane.Finite(value)
}

func (g *graph) binary(op op, a, b *node) *node { return g.make(node{op: op, a: a, b: b}) }

func (g *graph) neg(a *node) *node { return g.make(node{op: opNeg, a: a}) }
