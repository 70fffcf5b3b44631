package training

import (
	"math"

	"downhill/internal/base/pool"
	"downhill/internal/optim"
)

// Rate picks η for a run whose link gives none: of a few that are a factor of three apart, the one with the lowest
// loss after a short run. Within about 30 ms for the whole search, that run has up to 400 steps.
func Rate(spec Spec) float64 {
	rates := []float64{0.001, 0.003, 0.01, 0.03, 0.1}
	switch {
	case spec.Method.Unit >= optim.Unitless || spec.Searches():
		return 1
	case spec.Method.Unit == optim.PerGradient:
		rates = []float64{0.003, 0.01, 0.03, 0.1, 0.3, 1}
	}
	const budget, mostSteps, fewestSteps = 6 * pool.SliceCost, 400, 10
	if spec.Steps = min(mostSteps, budget/spec.StepCost()); spec.Steps < fewestSteps {
		return rates[len(rates)/2-1] // So few steps would say nothing.
	}
	best, lowest := rates[0], math.Inf(1)
	for _, spec.Rate = range rates {
		r, loss := Begin(spec), 0.0
		for r.Step() {
			// Of three late losses the highest counts, so a run that is lucky between two spikes does not win.
			if left := spec.Steps - r.T; left < 9 && left%3 == 0 {
				loss = max(loss, r.Loss())
			}
		}
		if !r.Status.Failed() && loss < lowest {
			best, lowest = spec.Rate, loss
		}
	}
	return best
}
