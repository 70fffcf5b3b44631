package check

import (
	"math"
	"slices"

	"downhill/internal/maths/param"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// The values to start a search from: of a size, and of a share's distance from 1.
var (
	sizeGrid  = append([]float64{0}, decades(-12, 4)...)
	shareGrid = append(decades(-6, -1), 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)
)

// decades returns four values for each power of ten.
func decades(from, to int) (values []float64) {
	for i := 4 * from; i <= 4*to; i++ {
		values = append(values, math.Pow(10, float64(i)/4))
	}
	return values
}

// guesses returns values of a parameter that might explain a path that first differs at a step, the roundest first.
func (r *replayer) guesses(spec run.Spec, p *optim.Param, student path, differsAt int) (values []float64) {
	if p.Whole {
		for value := p.Min; value <= min(p.Max, p.Min+20); value++ {
			values = append(values, value)
		}
		return values
	}
	// A wrong value leaves its mark early, even if that takes long to outgrow the allowance.
	differsAt, right := min(differsAt, 150), p.Get(&spec.Settings)
	// A share such as β₂ is searched, and rounded, by its distance from 1.
	valueOf := func(size float64) float64 { return size }
	grid := sizeGrid
	if p.Slider.Scale == param.NearOne {
		valueOf = func(size float64) float64 { return param.Round(1-size, 12) }
		grid = shareGrid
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
	best := slices.Index(errors, slices.Min(errors))
	rough := goldenSection(early, grid[max(0, best-1)], grid[min(len(grid)-1, best+1)])
	fine := goldenSection(errorOver(differsAt+40), 0.9*rough, 1.1*rough)
	if best == 0 {
		values = append(values, valueOf(0))
	}
	for digits := 1; digits <= 6; digits++ {
		for _, size := range []float64{fine, rough} {
			if value := valueOf(param.Round(size, digits)); value != right && !slices.Contains(values, value) {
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
