package contour

import (
	"math"
	"slices"

	"downhill/internal/maths/param"
	"downhill/internal/surface"
)

// The limits on a curve's range of J. Narrower than NarrowestRange of its distance from 0, float64 runs out of digits.
const (
	LargestLoss    = 1e200
	NarrowestRange = 1e-13
)

// CurveRange returns the range of J that best shows a loss in one variable between two values: its
// hills and valleys and the start, but neither a pole nor so much of a steep wall that it flattens them.
func CurveRange(l *surface.Surface, left, right, start float64) (low, high float64) {
	const samples = 400
	var losses []float64
	for i := range samples {
		if loss := l.LossAlong(left + (right-left)*share(i, samples)); math.Abs(loss) < LargestLoss/10 {
			losses = append(losses, loss)
		}
	}
	if len(losses) == 0 {
		return -1, 1
	}
	sorted := slices.Sorted(slices.Values(losses))
	low, high = withoutOutliers(losses, sorted)
	lowTurn, highTurn := turningRange(losses, low, high)
	if lowTurn < highTurn {
		room := max(2*(highTurn-lowTurn), (high-low)/50)
		low, high = max(low, lowTurn-room), min(high, highTurn+room)
	}
	if loss := l.LossAlong(start); left <= start && start <= right && math.Abs(loss) < LargestLoss/10 {
		// A parabola rises 16 times as far as its lowest quarter does. A steeper wall is cut off well above the start.
		if wall := low + max(16*(sorted[len(sorted)/4]-low), 3*(loss-low), 1.5*(highTurn-low)); wall > low {
			high = min(high, wall)
		}
		low, high = min(low, loss), max(high, loss)
	}
	span := high - low
	if size := max(-low, high); span <= 10*NarrowestRange*size || span < 1/LargestLoss {
		span = 10 * max(1, size)
	}
	// There is room for the axis's numbers below, and for hops above.
	unit := math.Pow(10, math.Floor(math.Log10(span))-2)
	return param.Round(math.Floor((low-0.14*span)/unit)*unit, 15), param.Round(math.Ceil((high+0.1*span)/unit)*unit, 15)
}

// withoutOutliers returns the least and greatest value, unless they are far from nine tenths of the others.
func withoutOutliers(values, sorted []float64) (low, high float64) {
	least, greatest := sorted[0], sorted[len(sorted)-1]
	low, high = sorted[len(sorted)/20], sorted[len(sorted)-1-len(sorted)/20]
	// A narrow well in a plain is no pole: its bottom is smooth.
	if i := slices.Index(values, least); i > 0 && i < len(values)-1 && max(values[i-1], values[i+1])-least < (low-least)/8 {
		low = least
	}
	if spread := high - low; spread > 0 {
		return max(least, low-spread), min(greatest, high+spread)
	}
	return least, greatest
}

// turningRange returns the range of the local minima and maxima between two heights.
func turningRange(values []float64, floor, ceiling float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i := 1; i < len(values)-1; i++ {
		v := values[i]
		if (v > values[i-1]) != (values[i+1] > v) && floor <= v && v <= ceiling {
			low, high = min(low, v), max(high, v)
		}
	}
	return low, high
}
