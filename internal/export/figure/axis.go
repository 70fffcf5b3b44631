package figure

import (
	"math"
	"strconv"
	"strings"

	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
)

const (
	tickLength = 4
	tickGap    = 4 // between a tick and its number
)

type tick struct {
	share float64 // of the way along the axis, toward greater values
	label string
}

// chooseTicks returns the ticks of both axes of a plot. They share one spacing if the axes share one scale.
func chooseTicks(view plane.Box, size plane.Vec) (across, up []tick) {
	perUnit := view.Size().X / size.X
	room := max(30, min(64, min(size.X, size.Y)/4))
	step := tidyStep(room * perUnit)
	across = ticksBetween(view.Min.X, view.Max.X, step)
	up = ticksBetween(view.Min.Y, view.Max.Y, tidyStep(room*view.Size().Y/size.Y))
	for len(across) > 1 && (widestLabel(across)+12)*perUnit > step {
		step = tidyStep(1.5 * step)
		across = ticksBetween(view.Min.X, view.Max.X, step)
	}
	return across, up
}

// tidyStep returns the least of 1, 2 or 5 times a power of ten that is at least the given length.
func tidyStep(atLeast float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(atLeast)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= atLeast {
			return factor * power
		}
	}
	return 10 * power
}

// ticksBetween returns the multiples of step in a range, or none where floating point cannot tell them apart.
func ticksBetween(low, high, step float64) []tick {
	const mostSteps = 1e15
	size := max(-low, high)
	if !(size/step < mostSteps) {
		return nil
	}
	var ticks []tick
	for n := math.Ceil(low / step); n*step <= high; n++ {
		ticks = append(ticks, tick{(n*step - low) / (high - low), tickLabel(n*step, step, size)})
	}
	return ticks
}

// tickLabel spells a multiple of step with as many decimals as step has, or with an exponent on a very large or small axis.
func tickLabel(value, step, size float64) string {
	label := strconv.FormatFloat(value, 'f', max(0, int(math.Ceil(-math.Log10(step)-0.01))), 64)
	switch {
	case value == 0:
		return "0"
	case size >= 1e6 || size < 1e-3:
		mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(param.Round(value, 15), 'e', -1, 64), "e")
		power, _ := strconv.Atoi(exponent)
		label = mantissa + "e" + strconv.Itoa(power)
	}
	return strings.ReplaceAll(label, "-", "−")
}

func widestLabel(ticks []tick) float64 {
	widest := 0.0
	for _, t := range ticks {
		widest = max(widest, tickStyle.width(t.label))
	}
	return widest
}

// drawAxes draws a panel's frame and ticks, with numbers on the outer sides of the grid of panels.
func (l *layout) drawAxes(c canvas, p panel) {
	lines := []polyline{closed(corners(p.frame))}
	for _, t := range l.across {
		at := p.frame.At(t.share, 1)
		lines = append(lines, polyline{at, at.Add(xy(0, tickLength))})
		// A number at the very end would run into the next panel's.
		half := tickStyle.width(t.label) / 2
		if p.lowest && at.X-half > p.frame.Min.X-panelGap/2+2 && at.X+half < p.frame.Max.X+panelGap/2-2 {
			c.text(t.label, at.Add(xy(0, tickLength+tickGap+0.8*tickStyle.size)), centre, tickStyle)
		}
	}
	for _, t := range l.up {
		at := p.frame.At(0, 1-t.share)
		lines = append(lines, polyline{at, at.Sub(xy(tickLength, 0))})
		if p.leftmost {
			c.text(t.label, at.Add(xy(-tickLength-tickGap, 0.36*tickStyle.size)), right, tickStyle)
		}
	}
	c.stroke(lines, 1, mix(faint, paper, 0.25))
	if p.leftmost {
		c.text(l.upName, xy(margin, p.frame.Centre().Y+0.25*axisStyle.size), left, axisStyle)
	}
}
