package training

import (
	"context"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"downhill/internal/analysis/inspect"
	"downhill/internal/base/pool"
	"downhill/internal/maths/random"
)

const (
	mostLanczosSteps = 40
	// lanczosResidual is where to stop, as a share of the eigenvalue. The value's own error is about its square.
	lanczosResidual = 1e-3
)

// Sharpness returns the greatest eigenvalue of the Hessian over all training rows, by the Lanczos method.
// Each Hessian-vector product takes a turn in the pool.
func (r *Run) Sharpness(ctx context.Context, workers *pool.Pool) (value float64, err error) {
	// The last eigenvector would be a quicker start, but at the edge of stability several take turns at the top.
	next, source := make([]float64, r.Network.Size), random.New(r.Seed, random.Noise, 0)
	for i := range next {
		next[i] = source.Uniform() - 0.5
	}
	var basis [][]float64
	var diagonal, beside []float64
	length := floats.Norm(next, 2)
	for done := false; !done && err == nil; {
		err = workers.Do(ctx, func() {
			v := floats.ScaleTo(make([]float64, len(next)), 1/length, next)
			r.Evaluator.HessianTimes(r.Theta(), v, next)
			basis, diagonal = append(basis, v), append(diagonal, floats.Dot(v, next))
			for _, earlier := range basis {
				floats.AddScaled(next, -floats.Dot(earlier, next), earlier)
			}
			var last float64
			value, last = topOfTridiagonal(diagonal, beside)
			length = floats.Norm(next, 2)
			beside = append(beside, length)
			done = !(length*math.Abs(last) > lanczosResidual*math.Abs(value)) || len(basis) == min(mostLanczosSteps, len(next))
		})
	}
	return value, err
}

// topOfTridiagonal returns the greatest eigenvalue, and the last entry of its vector.
func topOfTridiagonal(diagonal, beside []float64) (value, last float64) {
	n := len(diagonal)
	matrix := mat.NewSymDense(n, nil)
	for i, entry := range diagonal {
		if matrix.SetSym(i, i, entry); i > 0 {
			matrix.SetSym(i-1, i, beside[i-1])
		}
	}
	var eigen mat.EigenSym
	if !allFinite(diagonal...) || !allFinite(beside...) || !eigen.Factorize(matrix, true) {
		return math.NaN(), 0
	}
	var vectors mat.Dense
	eigen.VectorsTo(&vectors)
	return eigen.Values(nil)[n-1], vectors.At(n-1, n-1)
}

// sharpnessPoints returns how many steps after the start have their sharpness found, and the usual work for each.
func (s *Spec) sharpnessPoints() (count, each int) {
	const budget, usualProducts, passesPerProduct, fewest, most = 400 * pool.SliceCost, 12, 8, 10, 50
	each = usualProducts * passesPerProduct * s.Network.Cost(s.Network.Rows())
	return min(s.Steps, max(fewest, min(most, budget/each))), each
}

// SharpnessCost estimates the work of a run's chart of sharpness, besides its steps.
func (s *Spec) SharpnessCost() int {
	count, each := s.sharpnessPoints()
	return (1 + count) * each
}

// sharpnessSeries has the sharpness and, where theory gives one, the most that the run's η is stable at: 2/η for descent.
func sharpnessSeries(ctx context.Context, workers *pool.Pool, spec Spec) (lines inspect.Lines, err error) {
	count, _ := spec.sharpnessPoints()
	limited := spec.Method.StableBelow != nil && !spec.Searches()
	if lines = emptyLines(1); limited {
		lines = emptyLines(2)
	}
	r := Begin(spec)
	for stride := (spec.Steps + count - 1) / count; err == nil; err = r.Walk(ctx, workers, r.T+stride, nil) {
		if r.Status.Failed() {
			break
		}
		value, err := r.Sharpness(ctx, workers)
		if err != nil {
			return lines, err
		}
		if eta := spec.Rate * spec.Schedule.Multiplier(max(1, r.T), spec.Steps); limited {
			lines.Add(r.T, value, min(spec.Method.StableBelow(&spec.Settings)/eta, math.MaxFloat32))
		} else {
			lines.Add(r.T, value)
		}
		if r.Status != "" {
			break
		}
	}
	return lines, err
}
