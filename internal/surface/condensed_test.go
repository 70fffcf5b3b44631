package surface

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"

	"downhill/internal/maths/plane"
)

// spreads are ways for a column to be distributed.
var spreads = map[string]func(*rand.Rand) float64{
	"normal":   func(r *rand.Rand) float64 { return 0.5 + 1.5*r.NormFloat64() },
	"skewed":   func(r *rand.Rand) float64 { return math.Exp(1.5 * r.NormFloat64()) },
	"whole":    func(r *rand.Rand) float64 { return float64(r.IntN(5)) },
	"constant": func(*rand.Rand) float64 { return 2 },
	"clumped":  func(r *rand.Rand) float64 { return float64(r.IntN(2)*6-3) + 1e-9*r.Float64() },
	"on a point": func(r *rand.Rand) float64 {
		return []float64{-1, 1, chebyshev[3].at}[r.IntN(3)]
	},
}

// statedTerms are a row's loss and derivatives by the standard library, and the size of what each is a difference of.
var statedTerms = map[*Description]func(p plane.Vec, r Row) (terms, sizes [3]float64){
	Logistic: func(p plane.Vec, r Row) (terms, sizes [3]float64) {
		sign := 1 - 2*r.Y
		z := sign * (p.X*r.X + p.Y)
		loss, slope := max(z, 0)+math.Log1p(math.Exp(-math.Abs(z))), 1/(1+math.Exp(-z))
		return [3]float64{loss, sign * slope * r.X, sign * slope}, [3]float64{loss, slope * math.Abs(r.X), slope}
	},
	Neuron: func(p plane.Vec, r Row) (terms, sizes [3]float64) {
		t := math.Tanh(p.X * r.X)
		miss, size := p.Y*t-r.Y, math.Abs(p.Y*t)+math.Abs(r.Y)
		return [3]float64{miss * miss, 2 * miss * p.Y * r.X * (1 - t*t), 2 * miss * t},
			[3]float64{math.Abs(miss) * size, 2 * size * math.Abs(p.Y*r.X), 2 * size * math.Abs(t)}
	},
}

// exactMeans adds the rows' terms with no rounding.
func exactMeans(d *Description, p plane.Vec, rows []Row) (means, sizes [3]float64) {
	var sums [3]big.Float
	for _, row := range rows {
		terms, size := statedTerms[d](p, row)
		for i := range sums {
			sums[i].SetPrec(256).Add(&sums[i], big.NewFloat(terms[i]))
			sizes[i] += size[i] / float64(len(rows))
		}
	}
	for i := range sums {
		sum, _ := sums[i].Float64()
		means[i] = sum / float64(len(rows))
	}
	return means, sizes
}

func TestCondensedRowsGiveTheSumOverAllOfThem(t *testing.T) {
	targets := map[*Description]func(x, noise float64) float64{
		Logistic: func(x, noise float64) float64 { return max(0, math.Copysign(1, x-1+noise)) },
		Neuron:   func(x, noise float64) float64 { return 1.5*math.Tanh(1.2*x) + noise },
	}
	for d, target := range targets {
		for name, spread := range spreads {
			// With no noise the classes are separable, and the neuron fits exactly.
			for _, noise := range []float64{0, 0.5} {
				source, rows := rand.New(rand.NewPCG(1, 2)), make([]Row, 1500)
				for i := range rows {
					rows[i].X = spread(source)
					rows[i].Y = target(rows[i].X, noise*source.NormFloat64())
				}
				surf, _ := d.Model.over(rows)
				points := []plane.Vec{{}, xy(1.2, 1.5+1e-3), xy(1e-9, 1), xy(20, -20)}
				for x := 0.05; x < 60; x *= 1.4 {
					points = append(points, xy(x, -x), xy(-x, 4*source.NormFloat64()))
				}
				for _, p := range points {
					loss, gradient := surf.LossGradient(p)
					want, sizes := exactMeans(d, p, rows)
					for i, got := range []float64{loss, gradient.X, gradient.Y} {
						if !(math.Abs(got-want[i]) <= 1e-13*sizes[i]) {
							t.Errorf("%s, %s, noise %v, at %v: term %d is %v, want %v", d.ID, name, noise, p, i, got, want[i])
						}
					}
				}
			}
		}
	}
}

func TestTenTimesTheRowsNeedHardlyMoreStakes(t *testing.T) {
	var rows []Row
	for seed := range uint32(10) {
		rows = append(rows, Logistic.Model.Generate(seed)...)
	}
	if stakes := len(newLogistic(rows).rows.at(1.5)); stakes > 300 {
		t.Errorf("%d stakes stand for %d rows", stakes, len(rows))
	}
}
