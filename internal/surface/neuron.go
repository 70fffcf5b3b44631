package surface

import (
	"math"

	"downhill/internal/plane"
	"downhill/internal/random"
)

// Neuron is the smallest neural network, y·tanh(x·X). It has a saddle at the origin and twin minima.
var Neuron = &Description{ID: "neuron", Model: &Model{
	Features: 1,
	TeX:      `\frac{1}{M}\sum_j (y\tanh(xX_j) - Y_j)^2`,
	Python: [3]string{
		"(y*np.tanh(x*X) - Y)**2",
		"2*(y*np.tanh(x*X) - Y)*y*X*(1 - np.tanh(x*X)**2)",
		"2*(y*np.tanh(x*X) - Y)*np.tanh(x*X)",
	},
	Predict: func(p plane.Vec, r Row) float64 { return p.Y * math.Tanh(p.X*r.X) },
	generate: func(source *random.Source) Row {
		normal := source.Gaussian()
		x := 1.5 * normal.X
		return Row{X: x, Y: 1.5*math.Tanh(1.2*x) + 0.3*normal.Y}
	},
	rowGradient: func(p plane.Vec, r Row) plane.Vec {
		_, gradient := neuronRow(p, r, math.Tanh(p.X*r.X))
		return gradient
	},
	over: func(rows []Row) (Landscape, plane.Vec) {
		x := ratio(1, math.Sqrt(mean(rows, func(r Row) float64 { return r.X * r.X })))
		y := ratio(
			mean(rows, func(r Row) float64 { return r.Y * math.Tanh(x*r.X) }),
			mean(rows, func(r Row) float64 { return square(math.Tanh(x * r.X)) }))
		return Landscape{Surface: neuron(rows), Cost: len(rows)}, xy(x, y)
	},
	twin:    func(p plane.Vec) plane.Vec { return p.Times(-1) },
	builtIn: Landscape{Box: plane.NewBox(-3.3, 3.3, -2.6, 2.4), Start: xy(-1.3, 2)},
}}

// neuronRow returns a row's loss and gradient, given t = tanh(x·X).
func neuronRow(p plane.Vec, r Row, t float64) (float64, plane.Vec) {
	miss := p.Y*t - r.Y
	return miss * miss, xy(p.Y*r.X*(1-t*t), t).Times(2 * miss)
}

type neuron []Row

func (s neuron) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

var tanhTable = tabulate(math.Tanh)

func (s neuron) LossGradient(p plane.Vec) (loss float64, gradient plane.Vec) {
	for _, r := range s {
		z := p.X * r.X
		if z*z > tabulatedBelow*tabulatedBelow {
			z = math.Copysign(tabulatedBelow, z) // tanh has long since rounded to ±1.
		}
		knot, rest := nearestKnot(z)
		a, b := tanhTable[knot], smallTanh(rest)
		rowLoss, rowGradient := neuronRow(p, r, (a+b)/(1+a*b))
		loss, gradient = loss+rowLoss, gradient.Add(rowGradient)
	}
	return loss / float64(len(s)), gradient.Times(1 / float64(len(s)))
}

func (s neuron) Hessian(p plane.Vec) (h plane.Hessian) {
	for _, r := range s {
		t := math.Tanh(p.X * r.X)
		slope, miss := r.X*(1-t*t), p.Y*t-r.Y // slope is ∂t/∂x
		h.XX += p.Y * slope * (p.Y*slope - 2*miss*r.X*t)
		h.XY += slope * (p.Y*t + miss)
		h.YY += t * t
	}
	return h.Times(2 / float64(len(s)))
}
