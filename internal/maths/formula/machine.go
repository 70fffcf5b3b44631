package formula

import (
	"math"
	"slices"
)

// Machine runs a rule, and holds its state.
type Machine struct {
	rule   *Rule
	n      int
	memory []float64
	code   []bound
	// carried has each state's register as out, and that of its next value as a.
	carried []bound
	stepped bool

	// Theta, Gradient and Curvature are for the caller to fill before each step, and Delta holds its result.
	Theta, Gradient, Curvature, Delta []float64
	time, rate                        []float64
	// DividedZeros says that some step has divided by 0. 0/0 gives 0, so that a coordinate with no gradient stays put.
	DividedZeros bool
}

// bound is an operation with its registers.
type bound struct {
	op           op
	uniform      bool
	fn           *function
	out, a, b, c []float64
}

func (m *Machine) at(register int) []float64 { return m.memory[register*m.n:][:m.n] }

func (m *Machine) bind(to []bound, code []operation) []bound {
	for _, o := range code {
		to = append(to, bound{o.op, o.uniform, o.fn, m.at(o.out), m.at(o.a), m.at(o.b), m.at(o.c)})
	}
	return to
}

// Start readies the machine for a run from theta, with a value for each of the rule's parameters. It reuses its memory.
func (m *Machine) Start(rule *Rule, theta, parameters []float64) {
	size := rule.registers * len(theta)
	*m = Machine{rule: rule, n: len(theta), memory: slices.Grow(m.memory[:0], size)[:size], code: m.code[:0], carried: m.carried[:0]}
	clear(m.memory)
	m.Theta, m.Gradient, m.Curvature, m.time, m.rate, m.Delta = m.at(0), m.at(1), m.at(2), m.at(3), m.at(4), m.at(rule.delta)
	copy(m.at(len(given)), theta)
	for i, value := range parameters {
		fill(m.at(len(given)+1+i), value)
	}
	for register, value := range rule.numbers {
		fill(m.at(register), value)
	}
	m.code = m.bind(m.code, rule.setup)
	m.run(nil)
	m.code = m.bind(m.code[:0], rule.code)
	for _, c := range rule.carried {
		copy(m.at(c.state), m.at(c.first))
		m.carried = append(m.carried, bound{out: m.at(c.state), a: m.at(c.next)})
	}
}

// Evaluator gives the gradients that a rule asks for.
type Evaluator interface {
	GradientAt(theta, gradient []float64)
}

// Step runs the statements once. State keeps its old values until the next step, for Worked to show.
func (m *Machine) Step(t, rate float64, problem Evaluator) {
	if m.stepped {
		for i := range m.carried {
			state, next := m.carried[i].out, m.carried[i].a
			for j := range state {
				state[j] = next[j]
			}
		}
	}
	m.stepped = true
	fill(m.time, t)
	fill(m.rate, rate)
	m.run(problem)
}

// Overflowed reports whether the last step left some state infinite, which could pass for a Δ of 0.
func (m *Machine) Overflowed() bool {
	for i := range m.carried {
		for _, value := range m.carried[i].a {
			if math.Abs(value) > math.MaxFloat64 {
				return true
			}
		}
	}
	return false
}

// Without returns the Δ that the last step would have had, from the same gradients, with some state at 0.
func (m *Machine) Without(state string) []float64 {
	twin := Machine{rule: m.rule, n: m.n, memory: slices.Clone(m.memory)}
	if i := slices.Index(m.rule.State, state); i >= 0 {
		clear(twin.at(len(given) + 1 + len(m.rule.Parameters) + i))
	}
	twin.code = twin.bind(nil, slices.DeleteFunc(slices.Clone(m.rule.code), func(o operation) bool { return o.op == opGradient }))
	twin.run(nil)
	return twin.at(m.rule.delta)
}

// Value returns what the last step left in a name, or nil if it assigns none such.
func (m *Machine) Value(name string) []float64 {
	for i, a := range slices.Backward(m.rule.steps) {
		if a.name() == name {
			return m.at(m.rule.results[i])
		}
	}
	return nil
}

// Scale returns a coordinate's effective learning rate: a/c where Δ is a·b/c, and otherwise Δ over the gradient.
func (m *Machine) Scale(j int, gradient float64) float64 {
	above, below := m.Delta[j], gradient
	if o := m.rule.scaled; o != nil {
		above, below = m.at(o.a)[j], m.at(o.c)[j]
	}
	if below == 0 {
		return 0
	}
	return math.Abs(above / below)
}

func (m *Machine) run(problem Evaluator) {
	for i := range m.code {
		o := &m.code[i]
		out := o.out
		a, b, c := o.a[:len(out)], o.b[:len(out)], o.c[:len(out)]
		switch o.op {
		case opMulAdd:
			for j := range out {
				out[j] = c[j] + a[j]*b[j]
			}
		case opMul:
			for j := range out {
				out[j] = a[j] * b[j]
			}
		case opAdd:
			for j := range out {
				out[j] = a[j] + b[j]
			}
		case opSub:
			for j := range out {
				out[j] = a[j] - b[j]
			}
		case opDiv:
			for j := range out {
				if out[j] = a[j] / b[j]; b[j] == 0 {
					out[j] = m.overZero(a[j], out[j])
				}
			}
		case opScaled:
			for j := range out {
				if out[j] = a[j] / c[j] * b[j]; c[j] == 0 {
					out[j] = m.overZero(a[j]*b[j], out[j])
				}
			}
		case opPower:
			fill(out, NextPower(a[0], b[0]))
		case opGradient:
			problem.GradientAt(a, out)
		default:
			o.runOther()
		}
	}
}

func (m *Machine) overZero(numerator, quotient float64) float64 {
	if m.DividedZeros = true; numerator == 0 {
		return 0
	}
	return quotient
}

var squareRoot = functions["sqrt"]

func (o *bound) runOther() {
	total := 0.0
	switch {
	case o.op == opSum:
		for _, a := range o.a {
			total += a
		}
		fill(o.out, total)
	case o.op == opNorm:
		for _, a := range o.a {
			total += a * a
		}
		fill(o.out, math.Sqrt(total))
	case o.uniform:
		fill(o.out, apply(o.op, o.fn, o.a[0], o.b[0], o.c[0]))
	case o.fn == squareRoot:
		for j, a := range o.a {
			o.out[j] = math.Sqrt(a)
		}
	default:
		for j := range o.out {
			o.out[j] = apply(o.op, o.fn, o.a[j], o.b[j], o.c[j])
		}
	}
}

func fill(values []float64, value float64) {
	for j := range values {
		values[j] = value
	}
}

// NextPower returns power·base, but stops short of subnormal numbers, which are slow on some processors.
func NextPower(power, base float64) float64 {
	if power < 1e-200 && power > -1e-200 {
		return 0
	}
	return power * base
}
