package formula

import (
	"math"
	"sync"

	"downhill/internal/maths/plane"
)

// instruction reads up to three registers and fills the next free one.
type instruction struct {
	op      op
	a, b, c int32
	fn      *function
}

func (in instruction) isPower() bool { return in.op == opPow || in.op == opOddPow }

// program is a list of instructions. Its registers are x, y, its numbers, and then one per instruction.
type program struct {
	initial    []float64
	code       []instruction
	slopesFrom int // the first instruction that the loss itself does not need
	results    []int32
	polynomial bool      // every instruction is an opMulAdd
	spare      sync.Pool // registers, for a program too large for the stack
}

const stackRegisters = 64

func (p *program) size() int { return len(p.initial) + len(p.code) }

// evaluate writes the program's results to out.
func (p *program) evaluate(at plane.Vec, out []float64) {
	if p.size() <= stackRegisters {
		var registers [stackRegisters]float64
		if !p.polynomial || !p.evaluatePolynomial(&registers, at, out) {
			p.evaluateIn(registers[:], at, out)
		}
		return
	}
	registers := p.spare.Get().(*[]float64)
	p.evaluateIn(*registers, at, out)
	p.spare.Put(registers)
}

// evaluatePolynomial is the common case, and reports whether its results are finite.
// The masks change no index: they spare the bounds checks.
func (p *program) evaluatePolynomial(r *[stackRegisters]float64, at plane.Vec, out []float64) bool {
	const mask = stackRegisters - 1
	next := copy(r[:], p.initial)
	r[0], r[1] = at.X, at.Y
	code := p.code
	for i := range code {
		in := &code[i]
		r[(next+i)&mask] = float64(r[in.a&mask]*r[in.b&mask]) + r[in.c&mask]
	}
	return p.collect(r[:], out)
}

func (p *program) evaluateIn(r []float64, at plane.Vec, out []float64) {
	p.run(r, at)
	if !p.collect(r, out) && plane.Finite(out[0]) {
		p.redoSlopes(r)
		p.collect(r, out)
	}
}

func (p *program) run(r []float64, at plane.Vec) {
	copy(r, p.initial)
	r[0], r[1] = at.X, at.Y
	filled := r[len(p.initial):]
	for i := range p.code {
		if in := &p.code[i]; in.op == opMulAdd {
			filled[i] = float64(r[in.a]*r[in.b]) + r[in.c]
		} else {
			filled[i] = apply(in.op, in.fn, r[in.a], r[in.b], r[in.c])
		}
	}
}

// collect copies out the results and reports whether all are finite.
func (p *program) collect(r, out []float64) bool {
	sum := 0.0
	for i, register := range p.results {
		out[i] = r[register]
		sum += out[i]
	}
	return plane.Finite(sum)
}

// vanishing is the size below which a number's square underflows, so that x is not 0 where √(x²) is.
const vanishing = 1e-150

// redoSlopes works the derivatives out again with 0·∞ = 0/0 = 0, which gives the tip of a cone no slope.
func (p *program) redoSlopes(r []float64) {
	for i := p.slopesFrom; i < len(p.code); i++ {
		in := &p.code[i]
		a, b := r[in.a], r[in.b]
		smallA, smallB := math.Abs(a) < vanishing, math.Abs(b) < vanishing
		switch {
		case in.op == opMulAdd && (smallA || smallB) && !plane.Finite(a*b):
			a, b = 0, 0
		case in.op == opDiv && smallA && !plane.Finite(a/b):
			a, b = 0, 1
		}
		r[len(p.initial)+i] = apply(in.op, in.fn, a, b, r[in.c])
	}
}

// meets reports whether any instruction passes a test of its first two operands and its result.
func (p *program) meets(at plane.Vec, test func(in *instruction, a, b, result float64) bool) bool {
	registers := p.spare.Get().(*[]float64)
	defer p.spare.Put(registers)
	r := *registers
	p.run(r, at)
	for i := range p.code {
		if in := &p.code[i]; test(in, r[in.a], r[in.b], r[len(p.initial)+i]) {
			return true
		}
	}
	return false
}

func tied(in *instruction, a, b, _ float64) bool { return (in.op == opMin || in.op == opMax) && a == b }

func kinked(in *instruction, a, b, result float64) bool {
	return tied(in, a, b, result) || in.op == opCall && in.fn.kink != nil && in.fn.kink(a) || in.isPower() && a == 0 && !whole(b)
}

// outsideDomain tells ln(−1), 0/0 and 1/0 from e^1000 and ∞ − ∞.
func outsideDomain(in *instruction, a, b, result float64) bool {
	if plane.Finite(result) || !plane.Finite(a) || !plane.Finite(b) || in.op == opMulAdd || in.op == opPick {
		return false
	}
	pole := math.Abs(a) <= 1 // A function overflows only on a large argument.
	switch in.op {
	case opDiv:
		pole = b == 0
	case opPow, opOddPow:
		pole = a == 0
	}
	return pole || math.IsNaN(result)
}

// nanoseconds is the rough time that the instruction takes.
func (in instruction) nanoseconds() int {
	switch {
	case in.op == opMulAdd || in.op == opAdd || in.op == opSub || in.op == opMul:
		return 1
	case in.isPower():
		return 60
	case in.op == opCall && in.fn.kink == nil:
		return 20
	}
	return 5
}
