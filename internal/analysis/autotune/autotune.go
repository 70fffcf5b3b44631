// Package autotune chooses the values that a link leaves out, in the same way on every kind of surface.
//
// It aims at a run worth watching, not at a record. It walks down a ladder of round values, makes a
// short trial run at each, and takes the smallest value that does nearly as well as the best.
package autotune

import (
	"math"

	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

const (
	// firstLeap is the longest first step, as a share of the viewport.
	firstLeap = 0.125
	// safeShare is how much of the stability limit η may use.
	safeShare = 0.8
	// maxMisses is how many rungs in a row may fall well short of the best before the search ends.
	maxMisses = 3
	// maxRungs and maxWork end a search that finds nothing. Work is in the units of run.Spec.StepCost.
	maxRungs = 60
	maxWork  = 160_000
)

// Rate returns the η for a run whose link gives none. The surface must be unscaled.
// Schedules are ignored, so that runs which differ only in theirs begin with the same η.
func Rate(surf *surface.Surface, config run.Config, start plane.Vec) float64 {
	if config.Unit() == optim.Unitless || config.Unit() == optim.NoRate {
		return 1
	}
	c := newTrials(surf, config, start)
	top := firstLeap * c.box.Span() / c.firstStep()
	if config.Method.Unit == optim.Distance {
		top = min(top, firstLeap*c.box.Span())
	} else if config.StableBelow() != 0 {
		top = min(top, safeShare*config.StableBelow()/curvature(surf, start))
	}
	return c.search(optim.Rate, top, 1)
}

// AdadeltaEps returns an ε with which Adadelta neither sits still nor blows up. Its first step is
// √(ε/(1 − ρ)) long and later ones grow from there, so ε has to suit the size of the surface.
func AdadeltaEps(surf *surface.Surface, start plane.Vec) float64 {
	settings, _ := optim.Adadelta.Settings(optim.Textbook)
	c := newTrials(surf, run.Config{Settings: settings}, start)
	step := firstLeap * c.box.Span() / 8
	return c.search(optim.Eps, step*step*(1-settings.Rho), 2)
}

// curvature returns the greatest curvature that a run is sure to meet. On a data surface that
// includes the minimum's, because the sketch that trials run on can miss an outlier.
func curvature(surf *surface.Surface, start plane.Vec) float64 {
	least, greatest := surf.Curvature(start).Eigenvalues()
	if surf.Fit != nil && len(surf.Minima) > 0 {
		_, atMinimum := surf.Curvature(surf.Minima[0]).Eigenvalues()
		greatest = max(greatest, atMinimum)
	}
	if size := max(-least, greatest); plane.Finite(size) {
		return size
	}
	return 0
}

// search tries every stride-th rung from top down.
func (c *trials) search(param *optim.Param, top float64, stride int) float64 {
	if !(top > 1e-290 && top < 1e290) {
		top = 1 // The start has neither slope nor curvature to go by.
	}
	first := rungBelow(top)
	chosen, best, misses := valueAt(first-rungsPerDecade*stride), 0.0, 0
	for i := 0; i < maxRungs && misses < maxMisses && c.work < maxWork; i++ {
		value := valueAt(first - i*stride)
		param.Set(&c.spec.Settings, value)
		progress, escaped := c.try()
		switch {
		case escaped && best == 0:
			return value
		case progress > c.nearly(best):
			chosen, best, misses = value, max(best, progress), 0
		case best > 0:
			misses++
		}
	}
	return chosen
}

const rungsPerDecade = 6

// mantissas are round numbers, about evenly spaced in the logarithm.
var mantissas = [rungsPerDecade]float64{1, 1.5, 2, 3, 5, 7}

// valueAt returns the value of a rung. Rung 0 is 1.
func valueAt(rung int) float64 {
	decade := int(math.Floor(float64(rung) / rungsPerDecade))
	return param.Round(mantissas[rung-decade*rungsPerDecade]*math.Pow10(decade), 2)
}

// rungBelow returns the highest rung whose value is at most limit.
func rungBelow(limit float64) int {
	rung := int(math.Ceil(rungsPerDecade * math.Log10(limit)))
	for valueAt(rung) > limit {
		rung--
	}
	return rung
}
