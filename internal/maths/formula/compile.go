package formula

import (
	"math"
	"slices"
)

// longestProduct is the greatest whole power that is worked out by multiplying.
const longestProduct = 64

// compiler lays out part of a graph as a program, operands first.
type compiler struct {
	*program
	uses      map[*node]int
	registers map[*node]int32
	graph     *graph
}

// compile returns a program whose results are the given nodes, the loss first.
func (g *graph) compile(results []*node) *program {
	lowered := map[*node]*node{}
	results = slices.Clone(results)
	for i, result := range results {
		results[i] = g.lower(result, lowered)
	}
	c := compiler{&program{}, countUses(results), map[*node]int32{g.x: 0, g.y: 1}, g}
	c.initial = []float64{0, 0}
	for _, n := range []*node{g.number(0), g.number(1), g.number(-1)} {
		c.reserve(n)
	}
	for _, result := range results {
		c.reserve(result)
	}
	for i, result := range results {
		c.results = append(c.results, c.emit(result))
		if i == 0 {
			c.slopesFrom = len(c.code)
		}
	}
	c.polynomial = !slices.ContainsFunc(c.code, func(in instruction) bool { return in.op != opMulAdd })
	size := c.size() // The closure must not keep the compiler, and the whole graph with it.
	c.spare.New = func() any { return new(make([]float64, size)) }
	return c.program
}

// lower rewrites whole powers as products, which are many times faster.
func (g *graph) lower(n *node, done map[*node]*node) *node {
	if n == nil || n.a == nil {
		return n
	}
	if done[n] == nil {
		a, b := g.lower(n.a, done), g.lower(n.b, done)
		if n.op == opPow && multiplies(b) {
			done[n] = g.product(a, int(b.value))
		} else {
			done[n] = g.intern(node{op: n.op, fn: n.fn, a: a, b: b, c: g.lower(n.c, done)})
		}
	}
	return done[n]
}

// multiplies reports whether a power with this exponent is worked out by multiplying.
func multiplies(exponent *node) bool {
	return exponent.op == opNumber && whole(exponent.value) && exponent.value != 0 && math.Abs(exponent.value) <= longestProduct
}

func (g *graph) product(base *node, power int) *node {
	switch {
	case power < 0:
		return g.binary(opDiv, g.number(1), g.product(base, -power))
	case power == 1:
		return base
	case power%2 == 1:
		return g.binary(opMul, g.product(base, power-1), base)
	}
	root := g.product(base, power/2)
	return g.binary(opMul, root, root)
}

// countUses returns how often each node is needed, as a result or as an operand.
func countUses(results []*node) map[*node]int {
	uses := map[*node]int{}
	var visit func(nodes []*node)
	visit = func(nodes []*node) {
		for _, n := range nodes {
			if uses[n]++; uses[n] == 1 {
				visit(n.operands())
			}
		}
	}
	visit(results)
	return uses
}

// pending marks a node that has been searched for numbers but has no register yet.
const pending = -1

// reserve gives a register to each number under n.
func (c *compiler) reserve(n *node) {
	if _, seen := c.registers[n]; seen {
		return
	}
	c.registers[n] = pending
	if n.op == opNumber {
		c.registers[n] = int32(len(c.initial))
		c.initial = append(c.initial, n.value)
	}
	for _, operand := range n.operands() {
		c.reserve(operand)
	}
}

// emit returns the register that holds n, adding the instructions for it if need be.
func (c *compiler) emit(n *node) int32 {
	if c.registers[n] == pending {
		op, operands := c.shape(n)
		var from [3]int32
		for i, operand := range operands {
			from[i] = c.emit(operand)
		}
		c.registers[n] = int32(c.size())
		c.code = append(c.code, instruction{op, from[0], from[1], from[2], n.fn})
	}
	return c.registers[n]
}

// shape writes all of +, − and × as a·b + c, so that a polynomial runs with no branch to mispredict.
func (c *compiler) shape(n *node) (op, []*node) {
	number := c.graph.number
	switch n.op {
	case opAdd:
		for _, pair := range [][2]*node{{n.b, n.a}, {n.a, n.b}} {
			if term := pair[0]; term.op == opMul && c.uses[term] == 1 {
				return opMulAdd, []*node{term.a, term.b, pair[1]}
			}
		}
		return opMulAdd, []*node{n.b, number(1), n.a}
	case opSub:
		return opMulAdd, []*node{n.b, number(-1), n.a}
	case opNeg:
		return opMulAdd, []*node{n.a, number(-1), number(0)}
	case opMul:
		return opMulAdd, []*node{n.a, n.b, number(0)}
	default:
		return n.op, n.operands()
	}
}
