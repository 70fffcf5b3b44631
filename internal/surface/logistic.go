package surface

import (
	"math"
	"slices"

	"downhill/internal/plane"
	"downhill/internal/random"
)

// Logistic classifies with σ(x·X + y) under cross-entropy. It is convex.
var Logistic = &Description{ID: "logistic", Model: &Model{
	Features: 1,
	Binary:   true,
	TeX:      `-\frac{1}{M}\sum_j \ln p_j(Y_j),\quad p_j(1) = \sigma(xX_j + y)`,
	Python: [3]string{
		"np.logaddexp(0, x*X + y) - Y*(x*X + y)",
		"((1 + np.tanh((x*X + y)/2))/2 - Y)*X",
		"(1 + np.tanh((x*X + y)/2))/2 - Y",
	},
	Predict: probability,
	generate: func(source *random.Source) Row {
		row := Row{X: 0.5 + 1.5*source.Gaussian().X}
		if source.Uniform() < probability(xy(1.5, -1), row) {
			row.Y = 1
		}
		return row
	},
	rowGradient: func(p plane.Vec, r Row) plane.Vec { return xy(r.X, 1).Times(probability(p, r) - r.Y) },
	over: func(rows []Row) (Landscape, plane.Vec) {
		// Near p = ½ the model is a line of slope ¼, which gives a first guess at the data's scale.
		line := newLeastSquares(rows, func(Row) float64 { return 1 })
		return Landscape{Surface: logistic(rows), Cost: len(rows)}, xy(line.slope, line.level-line.lean*line.slope-0.5).Times(4)
	},
	builtIn: Landscape{Box: plane.NewBox(-3, 5.4, -3, 2.6), Start: xy(-2.2, 1.8)},
}}

func probability(p plane.Vec, r Row) float64 { return 1 / (1 + math.Exp(-p.X*r.X-p.Y)) }

type logistic []Row

func (s logistic) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

// With z the logit of the wrong class, a row's loss is max(z, 0) + ln(1 + e^−|z|). The logarithms
// of a block of rows are taken as one logarithm of a product, which halves the time.
func (s logistic) LossGradient(p plane.Vec) (loss float64, gradient plane.Vec) {
	const block = 512 // Each factor is at most 2, so the product stays in range.
	for rows := range slices.Chunk(s, block) {
		productLessOne := 0.0
		for _, r := range rows {
			sign := 1 - 2*r.Y
			z := sign * (p.X*r.X + p.Y)
			e := math.Exp(-math.Abs(z))
			productLessOne += e + e*productLessOne
			wrong := e // the probability of the wrong class, times 1 + e
			if z > 0 {
				loss, wrong = loss+z, 1
			}
			gradient = gradient.Add(xy(r.X, 1).Times(sign * wrong / (1 + e)))
		}
		loss += math.Log1p(productLessOne)
	}
	return loss / float64(len(s)), gradient.Times(1 / float64(len(s)))
}

func (s logistic) Hessian(p plane.Vec) (h plane.Hessian) {
	for _, r := range s {
		e := math.Exp(-math.Abs(p.X*r.X + p.Y))
		variance := e / square(1+e)
		h.XX += variance * r.X * r.X
		h.XY += variance * r.X
		h.YY += variance
	}
	return h.Times(1 / float64(len(s)))
}
