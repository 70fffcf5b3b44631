package surface

import (
	"math"

	"downhill/internal/maths/plane"
	"downhill/internal/maths/random"
)

// Logistic classifies with σ(x·X + y) under cross-entropy. It is convex.
var Logistic = &Description{ID: "logistic", Model: &Model{
	Features: 1,
	Text:     "(1/M) Σ [ln(1 + exp(xX + y)) − Y(xX + y)]",
	Binary:   true,
	TeX:      `-\frac{1}{M}\sum_j \ln p_j(Y_j),\quad p_j(1) = \sigma(xX_j + y)`,
	Python: [3]string{
		"np.logaddexp(0, x*X + y) - Y*(x*X + y)",
		"((1 + np.tanh((x*X + y)/2))/2 - Y)*X",
		"(1 + np.tanh((x*X + y)/2))/2 - Y",
	},
	Predict:    probability,
	inOwnUnits: slopeAndIntercept,
	generate: func(source *random.Source) Row {
		row := Row{X: 0.5 + 1.5*source.Gaussian().X}
		if source.Uniform() < probability(xy(1.5, -1), row) {
			row.Y = 1
		}
		return row
	},
	rowGradient: func(p plane.Vec, r Row) plane.Vec { return xy(r.X, 1).Times(probability(p, r) - r.Y) },
	over: func(rows []Row) (Surface, plane.Vec) {
		// Near p = ½ the model is a line of slope ¼, which gives a first guess at the data's scale.
		line := newLeastSquares(rows, func(Row) float64 { return 1 })
		return Surface{Function: newLogistic(rows), Cost: len(rows)}, xy(line.slope, line.level-line.lean*line.slope-0.5).Times(4)
	},
	builtIn: Surface{
		Box: plane.NewBox(-3, 5.4, -3, 2.6), Start: xy(-2.2, 1.8),
		// At the tuner's rate, Adam's path is hidden among the other adaptive ones.
		Race: []string{"momentum", "nesterov", "adagrad", "rmsprop", "adadelta", "adam,lr:0.4"},
	},
}}

func probability(p plane.Vec, r Row) float64 { return 1 / (1 + math.Exp(-p.X*r.X-p.Y)) }

// logistic weighs each stake by its rows of class 0 and of class 1.
type logistic struct{ rows *condensed }

func newLogistic(rows []Row) logistic {
	// The loss has singularities at z = ±πi. Over 4 units of z they leave 32 points an error of about 1e-17.
	return logistic{condense(rows, 4, func(r Row) [2]float64 { return [2]float64{1 - r.Y, r.Y} })}
}

func (s logistic) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

// wrongness is what a row costs when z is the logit of the wrong class: ln(1 + eᶻ), and its slope σ(z).
type wrongness struct{ loss, slope float64 }

func wrongnessAt(z float64) wrongness {
	return wrongness{max(z, 0) + math.Log1p(math.Exp(-math.Abs(z))), 1 / (1 + math.Exp(-z))}
}

var wrongnessTable = tabulate(wrongnessAt)

// A row on the right side of z = 0 costs the wrongness of −|z|, and one on the wrong side |z| more. From a knot a
// to a + r, with u = σ(a)(eʳ − 1), the wrongness grows by ln(1 + u) and its slope becomes (σ(a) + u)/(1 + u).
func (s logistic) LossGradient(p plane.Vec) (loss float64, gradient plane.Vec) {
	for _, stake := range s.rows.at(p.X) {
		z, side, wrong := p.X*stake.X+p.Y, 1.0, stake.weights[0]
		if z < 0 {
			z, side, wrong = -z, -1, stake.weights[1]
		}
		knot, rest := nearestKnot(-z)
		a := wrongnessTable[knot]
		if !(z < tabulatedBelow) {
			a, rest = wrongnessAt(-z), 0
		}
		u, all := a.slope*smallExpm1(rest), stake.weights[0]+stake.weights[1]
		loss += all*(a.loss+smallLog1p(u)) + wrong*z
		gradient = gradient.Add(xy(stake.X, 1).Times(side * (wrong - all*(a.slope+u)/(1+u))))
	}
	count := float64(len(s.rows.each))
	return loss / count, gradient.Times(1 / count)
}

func (s logistic) Hessian(p plane.Vec) (h plane.Hessian) {
	for _, r := range s.rows.each {
		e := math.Exp(-math.Abs(p.X*r.X + p.Y))
		variance := e / square(1+e)
		h.XX += variance * r.X * r.X
		h.XY += variance * r.X
		h.YY += variance
	}
	return h.Times(1 / float64(len(s.rows.each)))
}
