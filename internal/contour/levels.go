package contour

import (
	"math"
	"slices"

	"downhill/internal/plane"
	"downhill/internal/surface"
)

const (
	levelCount   = 16
	levelSamples = 3000
	// tail is the share of the box, at the bottom and at the top, that may be a pole and so sets no scale.
	tail = 0.004
	// areaWeight is how much of the spacing follows area; the rest follows the logarithm of the height.
	areaWeight = 0.55
	// hugeLoss keeps the difference of any two samples finite.
	hugeLoss = 1e307
)

// chooseLevels returns ascending levels, evenly spaced on a scale that blends two others.
// Spacing by area alone gives a small deep well no rings, and by logarithm alone leaves wide slopes bare.
// Every step is continuous in the samples, so levels drift as the box pans and do not jump.
func chooseLevels(view *sheet, l *surface.Landscape) []float64 {
	samples := sortedSamples(view)
	if len(samples) == 0 {
		return nil
	}
	quantile := func(share float64) float64 { return samples[int(share*float64(len(samples)-1))] }
	low, median, high := quantile(tail), quantile(0.5), quantile(1-tail)
	bottom := max(samples[0], low-(median-low))
	for _, minimum := range view.locate(l.Minima) {
		if loss := view.loss(minimum); loss < bottom {
			bottom = max(loss, -hugeLoss)
		}
	}
	if high <= bottom {
		return nil
	}
	// Heights count from the known floor. With none nearby they count from well below, which spaces levels evenly.
	floor := bottom - (median - bottom)
	if known, ok := l.Floor(); ok {
		floor = max(floor, bottom-math.Abs(known-bottom))
	}
	unit := max(min(low-floor, (high-floor)/30), (high-floor)*1e-12, math.SmallestNonzeroFloat64)
	logarithm := func(loss float64) float64 { return math.Log1p((loss - floor) / unit) }
	// Around a minimum, the root of the area is the radius: rings come evenly spaced.
	power := 0.5
	if median > floor {
		power += 0.5 * min(1, 2*(bottom-floor)/(median-floor))
	}
	position := func(loss float64) float64 {
		below, _ := slices.BinarySearch(samples, loss)
		area := math.Pow(float64(below)/float64(len(samples)), power)
		return areaWeight*area + (1-areaWeight)*(logarithm(loss)-logarithm(bottom))/(logarithm(high)-logarithm(bottom))
	}

	var levels []float64
	previous := bottom
	for i := range levelCount {
		level := solve(position, (float64(i)+1)/(levelCount+1), previous, high)
		// On a plateau, levels would crowd around its height and trace ripples and rounding error.
		if level-previous > max(0.004*(level-floor), 4e-15*math.Abs(level)) {
			levels, previous = append(levels, level), level
		}
	}
	return levels
}

// solve returns the greatest x in [low, high] at which a rising function is still below target.
func solve(rising func(float64) float64, target, low, high float64) float64 {
	for range 52 {
		if middle := low + (high-low)/2; rising(middle) < target {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// sortedSamples returns the finite losses at evenly scattered points (Roberts's R₂ sequence).
// A grid would sample an upright valley at just a few distances from its floor.
func sortedSamples(view *sheet) []float64 {
	const plastic = 1.324717957244746
	samples := make([]float64, 0, levelSamples)
	for i := range levelSamples {
		x, y := 0.4+float64(i)/plastic, 0.4+float64(i)/(plastic*plastic)
		p := plane.Vec{X: (x - math.Floor(x)) * view.size.X, Y: (y - math.Floor(y)) * view.size.Y}
		if loss := view.loss(p); plane.Finite(loss) {
			samples = append(samples, max(-hugeLoss, min(loss, hugeLoss)))
		}
	}
	slices.Sort(samples)
	return samples
}
