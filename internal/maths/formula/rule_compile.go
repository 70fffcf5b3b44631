package formula

import (
	"slices"

	"downhill/internal/base/problem"
)

// layout is a rule as instructions. A register holds a number for each coordinate. The first ones are
// the given names, θ at the start, the parameters and the state.
type layout struct {
	registers   int
	numbers     map[int]float64
	setup, code []operation // once for a run, and at each step
	// carried lists the state's registers, with where each gets its first value and its next.
	carried []struct{ state, first, next int }
	results []int         // of each step's statement
	values  map[*node]int // of the statements' variables, gradients, sums, norms and conditions
	delta   int
	scaled  *operation // the division that gives Δ its size, if there is one
	// Gradients is how many points other than θ a step takes the gradient at.
	Gradients int
	// ReadsGradient says that a step takes the gradient at θ itself.
	ReadsGradient bool
}

type operation struct {
	op           op
	fn           *function
	out, a, b, c int
	uniform      bool // the result is the same for every coordinate
}

// variation says what a value changes with.
type variation uint8

const (
	byStep variation = 1 << iota
	byCoordinate
)

const thetaAtStart = " start"

type ruleCompiler struct {
	*Rule
	graph     *graph
	current   map[string]*node // the value of each name
	register  map[*node]int
	variation map[*node]variation
	lowered   map[*node]*node
	// built holds each tree's value. A condition is built with its statement and again by itself, at every depth.
	built map[*node]*node
}

func (r *Rule) compile() *problem.Error {
	c := ruleCompiler{r, newGraph(), map[string]*node{}, map[*node]int{}, map[*node]variation{}, map[*node]*node{}, map[*node]*node{}}
	r.numbers, r.values = map[int]float64{}, map[*node]int{}
	for _, name := range given {
		c.current[name] = c.input(name, byStep|byCoordinate)
	}
	c.variation[c.current[Time]], c.variation[c.current[Rate]] = byStep, byStep
	theta := c.current[Theta]
	c.current[Theta] = c.input(thetaAtStart, byCoordinate)
	for _, name := range r.Parameters {
		c.current[name] = c.input(name, 0)
	}
	first := map[string]int{}
	for _, name := range r.State {
		c.current[name] = c.input(name, byStep|byCoordinate)
	}
	for _, a := range r.starts {
		if first[a.name()] = c.emit(c.build(a.value)); r.Gradients > 0 {
			return refuse(a.target.position, "rule.start_reads", "name", "grad")
		}
	}
	c.current[Theta] = theta
	for _, a := range r.steps {
		c.current[a.name()] = c.build(a.value)
		r.results = append(r.results, c.emit(c.current[a.name()]))
		if r.Gradients > MaxGradients {
			return refuse(max(1, a.target.position), "rule.gradients", "limit", MaxGradients)
		} else if len(r.setup)+len(r.code) > MaxOperations {
			return refuse(max(1, a.target.position), "rule.operations", "limit", MaxOperations)
		}
	}
	for _, name := range r.State {
		start, ok := first[name]
		if !ok {
			start = c.emit(c.graph.number(0))
		}
		c.carry(c.graph.intern(*variable(name)), start, c.current[name])
	}
	delta := c.change(theta, c.current[Theta])
	r.delta = c.emit(delta)
	r.scaled = c.lastScaling(delta)
	return nil
}

func (c *ruleCompiler) input(name string, varies variation) *node {
	n := c.graph.intern(*variable(name))
	c.register[n], c.variation[n] = c.registers, varies
	c.registers++
	return n
}

func (c *ruleCompiler) carry(state *node, first int, next *node) {
	if next.op == opVariable && next != state { // Other state may be written over first, so take a copy.
		next = c.graph.intern(node{op: opMul, a: c.graph.number(1), b: next})
	}
	c.carried = append(c.carried, struct{ state, first, next int }{c.register[state], first, c.emit(next)})
}

// build returns a statement's value in the graph, and notes the registers that Worked shows.
func (c *ruleCompiler) build(tree *node) *node {
	if c.built[tree] != nil {
		return c.built[tree]
	}
	value := c.arrange(c.graph.build(tree, func(n *node) *node {
		value := c.current[n.name]
		if n.op != opVariable {
			value = c.graph.intern(node{op: n.op, a: c.build(n.a)})
			if n.op == opGradient && value.a.name == Theta {
				value, c.ReadsGradient = c.graph.intern(*variable(Gradient)), true
			}
		}
		c.values[n] = c.emit(value)
		return value
	}))
	for _, condition := range conditions(tree) {
		c.values[condition] = c.emit(c.build(condition))
	}
	c.built[tree] = value
	return value
}

// conditions returns those of a tree that no other condition, sum, norm or gradient holds.
func conditions(n *node) []*node {
	switch {
	case n == nil || n.op.joinsCoordinates():
		return nil
	case n.op == opWhere:
		return slices.Concat([]*node{n.c}, conditions(n.a), conditions(n.b))
	}
	return append(conditions(n.a), conditions(n.b)...)
}

// arrange puts operations in the order that the built-in methods use, so that their equations give their paths to the
// last digit: a·b/c is (a/c)·b, and βᵗ is a running product.
func (c *ruleCompiler) arrange(n *node) *node {
	if _, done := c.register[n]; n == nil || n.a == nil || done {
		return n
	}
	if c.lowered[n] != nil {
		return c.lowered[n]
	}
	g, made := c.graph, node{op: n.op, fn: n.fn, a: c.arrange(n.a), b: c.arrange(n.b), c: c.arrange(n.c)}
	switch a, b := made.a, made.b; {
	case n.op == opDiv && a.op == opMul && n.a.op == opMul:
		c.lowered[n] = g.intern(node{op: opScaled, a: a.a, b: a.b, c: b})
	case n.op == opPow && multiplies(b):
		c.lowered[n] = g.product(a, int(b.value))
	case n.op == opPow && b.op == opVariable && b.name == Time && c.varies(a) == 0:
		last := c.input(" power "+string(rune('a'+len(c.carried))), byStep)
		c.lowered[n] = g.intern(node{op: opPower, a: last, b: a})
		c.carry(last, c.emit(g.number(1)), c.lowered[n])
	default:
		c.lowered[n] = g.intern(made)
	}
	return c.lowered[n]
}

func (c *ruleCompiler) varies(n *node) variation {
	c.emit(n)
	return c.variation[n]
}

// emit returns the register that holds n, adding the operations for it if need be.
func (c *ruleCompiler) emit(n *node) int {
	if register, ok := c.register[n]; ok {
		return register
	}
	o, operands := operation{op: n.op, fn: n.fn}, n.operands()
	if n.op == opAdd && n.b.op == opMul {
		o.op, operands = opMulAdd, []*node{n.b.a, n.b.b, n.a}
	}
	var from [3]int
	var varies variation
	for i, operand := range operands {
		from[i], varies = c.emit(operand), varies|c.varies(operand)
	}
	switch n.op {
	case opGradient:
		varies, c.Gradients = byStep|byCoordinate, c.Gradients+1
	case opSum, opNorm:
		varies &^= byCoordinate
	}
	o.out, o.a, o.b, o.c, o.uniform = c.registers, from[0], from[1], from[2], varies&byCoordinate == 0
	c.register[n], c.variation[n] = o.out, varies
	c.registers++
	switch {
	case n.op == opNumber:
		c.numbers[o.out] = n.value
	case varies&byStep == 0:
		c.setup = append(c.setup, o)
	default:
		c.code = append(c.code, o)
	}
	return o.out
}

// change returns old − next, without the subtraction where it can: that would lose most digits of a small step.
func (c *ruleCompiler) change(old, next *node) *node {
	switch {
	case next.op == opSub && next.a == old:
		return next.b
	case next.op == opAdd && next.a == old:
		return c.graph.neg(next.b)
	}
	return c.graph.binary(opSub, old, next)
}

// lastScaling returns the a·b/c that Δ is, or has as a term.
func (c *ruleCompiler) lastScaling(n *node) *operation {
	switch n.op {
	case opScaled:
		return &operation{a: c.register[n.a], c: c.register[n.c]}
	case opNeg, opAdd, opSub:
		return c.lastScaling(n.a)
	}
	return nil
}

// Registers returns how many numbers a Machine keeps for each coordinate.
func (r *Rule) Registers() int { return r.registers }

// Cost returns the work of one step on two coordinates, without its gradients, in units of about 10 ns.
func (r *Rule) Cost() int {
	nanoseconds := 0
	for _, o := range r.code {
		nanoseconds += 2 * instruction{op: o.op, fn: o.fn}.nanoseconds()
	}
	return nanoseconds / 10
}
