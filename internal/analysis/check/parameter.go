package check

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/maths/param"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// guesses returns values of a parameter that might explain a path that first differs at a step, the roundest first.
func (r *replayer) guesses(spec run.Spec, p *optim.Param, student path, differsAt int) (values []float64) {
	if p.Whole {
		for value := p.Min; value <= min(p.Max, p.Min+20); value++ {
			values = append(values, value)
		}
		return values
	}
	// A share such as β₂ is searched, and rounded, by its distance from 1.
	valueOf := func(size float64) float64 { return size }
	grid := append([]float64{0}, floats.LogSpan(make([]float64, 65), 1e-12, 1e4)...)
	if p.Slider.Scale == param.NearOne {
		valueOf = func(size float64) float64 { return param.Round(1-size, 12) }
		grid = slices.Concat(floats.LogSpan(make([]float64, 17), 1e-6, 0.1), floats.Span(make([]float64, 9), 0.2, 1))
	}
	errorOver := func(steps int) func(float64) float64 {
		return func(size float64) float64 {
			p.Set(&spec.Settings, valueOf(size))
			return r.squaredError(spec, student, min(steps, student.last()))
		}
	}
	// A few steps have one clear minimum. More steps then give it more digits.
	early, errors := errorOver(differsAt+2), make([]float64, len(grid))
	for i, size := range grid {
		errors[i] = early(size)
	}
	best := floats.MinIdx(errors)
	rough := goldenSection(early, grid[max(0, best-1)], grid[min(len(grid)-1, best+1)])
	fine := goldenSection(errorOver(differsAt+40), 0.9*rough, 1.1*rough)
	if best == 0 {
		values = append(values, valueOf(0))
	}
	for digits := 1; digits <= 6; digits++ {
		for _, size := range []float64{fine, rough} {
			if value := valueOf(param.Round(size, digits)); !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
	}
	return values
}

// squaredError sums the squared distances between a run and a path, over the first steps.
func (r *replayer) squaredError(spec run.Spec, student path, steps int) (sum float64) {
	if r.exhausted() {
		return math.MaxFloat64
	}
	replayed := r.trace(spec, steps)
	for _, p := range student {
		if p.step > steps || !(p.Length() < run.DivergedBeyond) {
			break
		}
		if p.step >= len(replayed) {
			return math.MaxFloat64
		}
		miss := p.Sub(replayed[p.step].Vec)
		sum += miss.Dot(miss)
	}
	return sum
}

// goldenSection returns a minimum of f between two ends, to about six digits.
func goldenSection(f func(float64) float64, low, high float64) float64 {
	const share = math.Phi - 1
	a, b := high-share*(high-low), low+share*(high-low)
	atA, atB := f(a), f(b)
	for range 30 {
		if atA <= atB {
			high, b, atB = b, a, atA
			a = high - share*(high-low)
			atA = f(a)
		} else {
			low, a, atA = a, b, atB
			b = low + share*(high-low)
			atB = f(b)
		}
	}
	return (low + high) / 2
}
