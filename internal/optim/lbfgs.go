package optim

import (
	"slices"

	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
)

// LBFGS is BFGS from only the last few pairs, so that B is never stored. It starts from I·dᵀy/yᵀy of the newest pair.
var LBFGS = &Method{
	ID:        "lbfgs",
	Paper:     "Liu and Nocedal, 1989",
	Unit:      Unitless,
	Defaults:  append(searchDefaults(wolfe, 0.9), Default{memory, 10}),
	ExtraCost: 20,
	NumPy: Python{
		Setup: "pairs = []\n" + pairSetup,
		Step: pairStep + `
    pairs = (pairs + [(d, y)])[-int(memory):]
p, shares = -g, []
for d, y in reversed(pairs):
    shares.insert(0, d @ p/(d @ y))
    p = p - shares[0]*y
if pairs:
    d, y = pairs[-1]
    p = p*(d @ y/(y @ y))
for (d, y), share in zip(pairs, shares):
    p = p + (share - y @ p/(d @ y))*d`,
		Forget: "pairs = []",
	},
	direction: func() director { return &lbfgs{} },
}

var memory = own(0, param.Param{Key: "memory", Min: 1, Max: 50, Whole: true, Slider: param.Slider{Scale: param.Linear, From: 1, To: 20}})

type lbfgs struct {
	secant
	pairs  []pair // the oldest first, with room for the rest
	memory []float64
}

type pair struct {
	d, y      []float64
	dy, share float64
}

func (l *lbfgs) start(s *Step) {
	n, most := len(s.Theta), int(memory.Get(&s.Settings))
	l.secant.start(s)
	l.memory, l.pairs = zeros(l.memory, 2*n*most), zeros(l.pairs, most)
	for i := range l.pairs {
		l.pairs[i].d, l.pairs[i].y = l.memory[2*i*n:][:n], l.memory[(2*i+1)*n:][:n]
	}
	l.forget()
}

func (l *lbfgs) forget() { l.pairs = l.pairs[:0] }

func (l *lbfgs) direction(s *Step, p []float64) {
	if l.observe(s) {
		l.remember(int(memory.Get(&s.Settings)))
	}
	against(p, s.Grad)
	l.multiply(p)
	s.note(`\text{pairs}`, "", float64(len(l.pairs)))
	if s.Record != nil && len(p) == 2 {
		x, y := []float64{1, 0}, []float64{0, 1}
		l.multiply(x)
		l.multiply(y)
		s.noteModel(plane.Hessian{XX: x[0], XY: x[1], YY: y[1]})
	}
	s.note("p", "-Bg", p...)
}

func (l *lbfgs) remember(most int) {
	if len(l.pairs) < most {
		l.pairs = l.pairs[:len(l.pairs)+1]
	} else {
		oldest := l.pairs[0]
		l.pairs[copy(l.pairs, l.pairs[1:])] = oldest
	}
	newest := &l.pairs[len(l.pairs)-1]
	*newest = pair{d: append(newest.d[:0], l.move...), y: append(newest.y[:0], l.change...), dy: dot(l.move, l.change)}
}

// multiply turns q into Bq, by the two-loop recursion.
func (l *lbfgs) multiply(q []float64) {
	if len(l.pairs) == 0 {
		return
	}
	for i := range slices.Backward(l.pairs) {
		p := &l.pairs[i]
		p.share = dot(p.d, q) / p.dy
		addTimes(q, -p.share, p.y)
	}
	newest := l.pairs[len(l.pairs)-1]
	first := newest.dy / dot(newest.y, newest.y)
	for j := range q {
		q[j] *= first
	}
	for _, p := range l.pairs {
		addTimes(q, p.share-dot(p.y, q)/p.dy, p.d)
	}
}
