package surface

import (
	"math"

	"downhill/internal/maths/plane"
	"downhill/internal/maths/random"
)

// Neuron is the smallest neural network, y·tanh(x·X). It has a saddle at the origin and twin minima.
var Neuron = &Description{ID: "neuron", Model: &Model{
	Features: 1,
	Text:     "(1/M) Σ (y tanh(xX) − Y)²",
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
		t := math.Tanh(p.X * r.X)
		return neuronSlope(p, r.X, t, p.Y*t-r.Y)
	},
	over: func(rows []Row) (Surface, plane.Vec) {
		x := ratio(1, math.Sqrt(mean(rows, func(r Row) float64 { return r.X * r.X })))
		y := ratio(
			mean(rows, func(r Row) float64 { return r.Y * math.Tanh(x*r.X) }),
			mean(rows, func(r Row) float64 { return square(math.Tanh(x * r.X)) }))
		return Surface{Function: newNeuron(rows), Cost: len(rows)}, xy(x, y)
	},
	inOwnUnits: func(p plane.Vec, u Units) plane.Vec { return xy(p.X/u.Spread.X, p.Y*u.Spread.Y) },
	twin:       func(p plane.Vec) plane.Vec { return p.Times(-1) },
	builtIn:    Surface{Box: plane.NewBox(-3.3, 3.3, -2.6, 2.4), Start: xy(-1.3, 2)},
}}

// neuronSlope returns the gradient of miss², given t = tanh(x·X).
func neuronSlope(p plane.Vec, feature, t, miss float64) plane.Vec {
	return xy(p.Y*feature*(1-t*t), t).Times(2 * miss)
}

// neuron weighs each stake by the count of its rows and the sum of their Y.
type neuron struct {
	rows       *condensed
	meanSquare float64 // of Y
}

func newNeuron(rows []Row) neuron {
	// The gradient has triple poles at z = ±πi/2, so its bands are under half as wide as the logistic's.
	stakes := condense(rows, 1.7, func(r Row) [2]float64 { return [2]float64{1, r.Y} })
	var squares carefulSum
	for _, row := range rows {
		squares.add(square(row.Y))
	}
	return neuron{stakes, squares.total / float64(len(rows))}
}

func (s neuron) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

var tanhTable = tabulate(math.Tanh)

// Stakes give the loss as a difference from the mean Y², which loses digits where the fit is close. Each row is then visited.
func (s neuron) LossGradient(p plane.Vec) (float64, plane.Vec) {
	if stakes := s.rows.at(p.X); len(stakes) < len(s.rows.each) {
		if _, change, gradient := s.sum(p, stakes); change > -0.99*s.meanSquare {
			return s.meanSquare + change, gradient
		}
	}
	loss, _, gradient := s.sum(p, s.rows.each)
	return loss, gradient
}

// sum returns the loss, which needs a stake for each row, and the loss less the mean Y², which does not.
func (s neuron) sum(p plane.Vec, stakes []stake) (loss, change float64, gradient plane.Vec) {
	for _, stake := range stakes {
		z := p.X * stake.X
		if z*z > tabulatedBelow*tabulatedBelow {
			z = math.Copysign(tabulatedBelow, z) // tanh has long since rounded to ±1.
		}
		knot, rest := nearestKnot(z)
		a, b := tanhTable[knot], smallTanh(rest)
		t := (a + b) / (1 + a*b)
		miss := p.Y*t*stake.weights[0] - stake.weights[1]
		loss, change = loss+miss*miss, change+p.Y*t*(miss-stake.weights[1])
		gradient = gradient.Add(neuronSlope(p, stake.X, t, miss))
	}
	count := float64(len(s.rows.each))
	return loss / count, change / count, gradient.Times(1 / count)
}

func (s neuron) Hessian(p plane.Vec) (h plane.Hessian) {
	for _, r := range s.rows.each {
		t := math.Tanh(p.X * r.X)
		slope, miss := r.X*(1-t*t), p.Y*t-r.weights[1] // slope is ∂t/∂x
		h.XX += p.Y * slope * (p.Y*slope - 2*miss*r.X*t)
		h.XY += slope * (p.Y*t + miss)
		h.YY += t * t
	}
	return h.Times(2 / float64(len(s.rows.each)))
}
