package contour

import (
	"math"
	"slices"

	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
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

// sorted is ascending samples of a loss. Each stands for an equal area.
type sorted []float64

func (s sorted) quantile(share float64) float64 { return s[int(share*float64(len(s)-1))] }

// chooseLevels returns ascending levels, evenly spaced on a scale that blends two others.
// Spacing by area alone gives a small deep well no rings, and by logarithm alone leaves wide slopes bare.
func chooseLevels(view *sheet, l *surface.Surface) []float64 {
	samples := sortedSamples(view)
	if len(samples) == 0 {
		return nil
	}
	low := samples.quantile(tail)
	bottom := max(samples[0], low-(samples.quantile(0.5)-low))
	for _, minimum := range view.locate(l.Minima) {
		if loss := view.loss(minimum); loss < bottom && loss > -hugeLoss {
			bottom = loss
		}
	}
	if samples = withoutPlateaus(samples, bottom); len(samples) == 0 {
		return nil
	}

	// From here on, losses are heights above the bottom.
	position := blendedScale(samples, floorDepth(samples, l, bottom))
	var levels []float64
	previous := 0.0
	for i := range levelCount {
		height := solve(position, (float64(i)+1)/(levelCount+1), samples[len(samples)-1])
		// Levels any closer would trace ripples and rounding error.
		if height-previous > max(0.004*height, 4e-15*math.Abs(bottom+height)) {
			levels, previous = append(levels, bottom+height), height
		}
	}
	return rounded(levels, bottom)
}

// rounded shortens each level, so that a contour's label is its exact value. None moves by more than a
// tenth of the way to a neighbour, so contours hardly jump as the box pans.
func rounded(levels []float64, bottom float64) []float64 {
	short := make([]float64, len(levels))
	for i, level := range levels {
		gap := level - bottom
		if i > 0 {
			gap = level - levels[i-1]
		}
		if i+1 < len(levels) {
			gap = min(gap, levels[i+1]-level)
		}
		for digits := 1; digits <= 17; digits++ {
			if short[i] = param.Round(level, digits); math.Abs(short[i]-level) <= gap/10 {
				break
			}
		}
	}
	return short
}

// withoutPlateaus returns the heights above the bottom, with each flat stretch counted once.
// A plateau would otherwise draw levels to itself in proportion to its area.
func withoutPlateaus(samples sorted, bottom float64) sorted {
	const flat = 1e-4
	var heights sorted
	previous := 0.0
	for _, loss := range samples {
		if height := loss - bottom; height-previous > flat*height && height > 0 {
			heights, previous = append(heights, height), height
		}
	}
	return heights
}

// floorDepth returns how far below the bottom of the box the logarithm's zero is: at the known floor
// if that is near, just under a flat valley, and on a mere slope so far down that levels come evenly spaced.
func floorDepth(heights sorted, l *surface.Surface, bottom float64) float64 {
	median := heights.quantile(0.5)
	steepness := min(1, 10*(heights.quantile(0.05)/median)) // 1 on a plane, 0.1 in a parabolic trough
	depth := median * steepness * steepness
	if floor, ok := l.Floor(); ok {
		return min(depth, math.Abs(floor-bottom))
	}
	return depth
}

// blendedScale returns a function that rises from 0 to 1 over the heights.
func blendedScale(heights sorted, depth float64) func(height float64) float64 {
	const mostAboveMedian = 1e4 // Walls that rise further get their levels by area alone.
	median := heights.quantile(0.5)
	top := min(heights.quantile(1-tail), median*mostAboveMedian)
	// The logarithm is about linear below this offset. A well in a plateau has no steep walls to compress.
	shelf := 0.3 * top * math.Pow(median/top, 4)
	offset := depth + max(shelf, min(depth+heights.quantile(tail), top/30))
	logarithm := func(height float64) float64 { return math.Log(min(height, top)+offset) - math.Log(offset) }
	whole := logarithm(top)
	// Around a minimum, the root of the area is the radius: rings come evenly spaced.
	power := 0.5 + min(0.5, depth/(depth+median))
	return func(height float64) float64 {
		below, _ := slices.BinarySearch(heights, height)
		area := math.Pow(float64(below)/float64(len(heights)), power)
		return areaWeight*area + (1-areaWeight)*logarithm(height)/whole
	}
}

// solve returns the greatest x in [0, limit] at which a rising function is still below target.
// It bisects the bits of x, which order as x does, so it is as exact at 1e-300 as at 1e300.
func solve(rising func(float64) float64, target, limit float64) float64 {
	low, high := uint64(0), math.Float64bits(limit)
	for high-low > 1<<24 {
		if middle := low + (high-low)/2; rising(math.Float64frombits(middle)) < target {
			low = middle
		} else {
			high = middle
		}
	}
	return math.Float64frombits(low)
}

// sortedSamples returns the finite losses at evenly scattered points (Roberts's R₂ sequence).
// A grid would sample an upright valley at just a few distances from its floor.
func sortedSamples(view *sheet) sorted {
	const plastic = 1.324717957244746
	samples := make(sorted, 0, levelSamples)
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
