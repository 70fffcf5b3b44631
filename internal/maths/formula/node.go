package formula

import "math"

// op is what a node or an instruction does with its operands a, b and c.
type op uint8

const (
	opMulAdd   op = iota // a·b + c; only in programs
	opNumber             // value
	opVariable           // the one with the name or, with none, x if value is 0 and y if it is 1
	opAdd
	opSub
	opMul
	opDiv
	opNeg
	opPow
	opOddPow // |a|^b with the sign of a
	opCall   // fn(a)
	opMin
	opMax
	opPick // a where c > 0, b where c < 0; the slope of a min or a max

	// These are only in rules.
	opLess     // 1 if a < b, else 0
	opAtMost   // 1 if a ≤ b, else 0
	opWhere    // a where c is 1, else b
	opScaled   // (a/c)·b
	opPower    // a·b, where a is the last step's power of b
	opTeX      // name, which is already typeset
	opGradient // ∇J(a)
	opSum
	opNorm
)

// joinsCoordinates reports whether the result for one coordinate depends on the others.
func (o op) joinsCoordinates() bool { return o >= opGradient }

// node is a part of a formula. It is comparable, which is how a graph finds repeated parts.
type node struct {
	op      op
	value   float64
	name    string // of a constant or a variable
	fn      *function
	a, b, c *node
}

func number(value float64) *node { return &node{op: opNumber, value: value} }

func binary(op op, a, b *node) *node { return &node{op: op, a: a, b: b} }

func call(name string, a *node) *node { return &node{op: opCall, fn: functions[name], a: a} }

func (n *node) is(value float64) bool { return n.op == opNumber && n.value == value }

// fraction returns the sizes of p and q if n is written as ±p/q in whole numbers, and otherwise zeros.
func (n *node) fraction() (p, q float64) {
	unsigned := func(n *node) *node {
		if n.op == opNeg {
			return n.a
		}
		return n
	}
	if n = unsigned(n); n.op != opDiv {
		return 0, 0
	}
	if a, b := unsigned(n.a), n.b; a.op == opNumber && b.op == opNumber && whole(a.value) && whole(b.value) {
		return a.value, b.value
	}
	return 0, 0
}

func (n *node) operands() []*node {
	operands := []*node{n.a, n.b, n.c}
	for i, operand := range operands {
		if operand == nil {
			return operands[:i]
		}
	}
	return operands
}

// constant reports whether a tree has no variable in it.
func (n *node) constant() bool {
	return n == nil || n.op != opVariable && n.a.constant() && n.b.constant() && n.c.constant()
}

// apply does one operation.
func apply(op op, fn *function, a, b, c float64) float64 {
	switch op {
	case opAdd:
		return a + b
	case opSub:
		return a - b
	case opMul:
		return a * b
	case opDiv:
		return a / b
	case opNeg:
		return -a
	case opPow:
		return math.Pow(a, b)
	case opOddPow:
		return math.Copysign(math.Pow(math.Abs(a), b), a)
	case opCall:
		return fn.value(a)
	case opMin:
		return min(a, b)
	case opMax:
		return max(a, b)
	case opPick:
		return pick(a, b, c)
	case opLess:
		return truth(a < b)
	case opAtMost:
		return truth(a <= b)
	case opWhere:
		return pick(a, b, c-0.5)
	default:
		return float64(a*b) + c // The conversion forbids fusing, which would round differently.
	}
}

func truth(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// walk calls visit for n and each node under it, from left to right.
func (n *node) walk(visit func(*node)) {
	visit(n)
	for _, operand := range n.operands() {
		operand.walk(visit)
	}
}

// pick gives each side of a tie half, as PyTorch does.
func pick(a, b, side float64) float64 {
	switch {
	case side > 0:
		return a
	case side < 0:
		return b
	}
	return (a + b) / 2
}
