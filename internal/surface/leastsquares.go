package surface

import (
	"downhill/internal/maths/plane"
	"downhill/internal/maths/random"
)

// Line fits a slope x and an intercept y.
var Line = &Description{ID: "line", Model: linearModel(func(Row) float64 { return 1 }, Model{
	Features:   1,
	inOwnUnits: slopeAndIntercept,
	TeX:        `\frac{1}{M}\sum_j (xX_j + y - Y_j)^2`,
	Text:       "(1/M) Σ (xX + y − Y)²",
	Python:     [3]string{"(x*X + y - Y)**2", "2*(x*X + y - Y)*X", "2*(x*X + y - Y)"},
	generate: func(source *random.Source) Row {
		normal := source.Gaussian()
		x := 0.8 + normal.X
		return Row{X: x, Y: 2*x + 1 + normal.Y}
	},
	builtIn: Surface{
		Box: plane.NewBox(-2.2, 4.4, -2, 2.4), Start: xy(-1.6, -1.4),
		Race: []string{"gd,lr:0.03", "gd,lr:0.03,batch:50", "gd,lr:0.03,batch:1"},
	},
})}

// Sparse fits two weights, the second for a feature that is 0 in most rows.
var Sparse = &Description{ID: "sparse", Model: linearModel(func(r Row) float64 { return r.X2 }, Model{
	Features:   2,
	inOwnUnits: func(p plane.Vec, u Units) plane.Vec { return xy(p.X/u.Spread.X, p.Y/u.Spread.X2).Times(u.Spread.Y) },
	TeX:        `\frac{1}{M}\sum_j (xX_j + yX'_j - Y_j)^2`,
	Text:       "(1/M) Σ (xX + yX′ − Y)²",
	Python:     [3]string{"(x*X + y*X2 - Y)**2", "2*(x*X + y*X2 - Y)*X", "2*(x*X + y*X2 - Y)*X2"},
	generate: func(source *random.Source) Row {
		normal := source.Gaussian()
		row := Row{X: normal.X}
		if source.Uniform() < 0.03 {
			row.X2 = 1
		}
		row.Y = 2*row.X + 3*row.X2 + 0.3*normal.Y
		return row
	},
	builtIn: Surface{Box: plane.NewBox(-2.4, 4.8, -0.8, 4), Start: xy(-1.6, -0.2)},
})}

// linearModel completes a model that predicts x·X + y·second(row), with squared error.
func linearModel(second func(Row) float64, m Model) *Model {
	predict := func(p plane.Vec, r Row) float64 { return p.X*r.X + p.Y*second(r) }
	m.Predict = predict
	m.rowGradient = func(p plane.Vec, r Row) plane.Vec { return xy(r.X, second(r)).Times(2 * (predict(p, r) - r.Y)) }
	m.over = func(rows []Row) (Surface, plane.Vec) {
		s := newLeastSquares(rows, second)
		minimum := xy(s.slope, s.level-s.lean*s.slope)
		return Surface{Function: s, Quadratic: true, Minima: []plane.Vec{minimum}}, minimum
	}
	return &m
}

// leastSquares is the mean squared error with the sum over rows done once:
//
//	J = spread·(x − slope)² + weight·(y + lean·x − level)² + residual
//
// This is a QR factorisation. Expanding the square would lose every digit on data such as years.
type leastSquares struct{ spread, slope, weight, lean, level, residual float64 }

func newLeastSquares(rows []Row, second func(Row) float64) *leastSquares {
	s := &leastSquares{weight: mean(rows, func(r Row) float64 { return square(second(r)) })}
	s.lean = ratio(mean(rows, func(r Row) float64 { return r.X * second(r) }), s.weight)
	s.level = ratio(mean(rows, func(r Row) float64 { return r.Y * second(r) }), s.weight)
	// What is left of X and Y once the second feature has explained all that it can.
	x := func(r Row) float64 { return r.X - s.lean*second(r) }
	y := func(r Row) float64 { return r.Y - s.level*second(r) }
	s.spread = mean(rows, func(r Row) float64 { return square(x(r)) })
	s.slope = ratio(mean(rows, func(r Row) float64 { return x(r) * y(r) }), s.spread)
	s.residual = mean(rows, func(r Row) float64 { return square(y(r) - s.slope*x(r)) })
	return s
}

func (s *leastSquares) Loss(p plane.Vec) float64 { return lossOf(s.LossGradient(p)) }

func (s *leastSquares) LossGradient(p plane.Vec) (float64, plane.Vec) {
	a, b := p.X-s.slope, p.Y+s.lean*p.X-s.level
	return s.spread*a*a + s.weight*b*b + s.residual, xy(2*(s.spread*a+s.weight*b*s.lean), 2*s.weight*b)
}

func (s *leastSquares) Hessian(plane.Vec) plane.Hessian {
	return plane.Hessian{XX: s.spread + s.weight*s.lean*s.lean, XY: s.weight * s.lean, YY: s.weight}.Times(2)
}
