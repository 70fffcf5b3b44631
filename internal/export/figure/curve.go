package figure

import (
	"math"

	"downhill/internal/maths/plane"
	"downhill/internal/surface/contour"
)

// curve is what a figure of a loss in one variable has in place of contours.
type curve struct {
	minima    []plane.Vec
	low, high float64 // the values of the variable that the region allows
}

// ShowCurve makes the figure one of J against the loss's one variable, shaded outside an interval.
// The box has that variable across and J up. It rewrites the start and the runs' points in those coordinates.
func (f *Figure) ShowCurve(box plane.Box, low, high float64) {
	onCurve := func(p plane.Vec) plane.Vec { return xy(f.Surface.Along(p), f.Surface.Loss(p)) }
	f.curve, f.Box, f.Start = &curve{low: low, high: high}, box, onCurve(f.Start)
	for _, minimum := range f.Surface.Minima {
		f.curve.minima = append(f.curve.minima, onCurve(minimum))
	}
	for _, r := range append([]Run{{Points: f.Student.Points}}, f.Runs...) {
		for i, point := range r.Points {
			r.Points[i].Vec = xy(f.Surface.Along(point.Vec), point.Loss)
		}
	}
}

// viewFor returns what a plot of some size shows. Only contours need equal scales.
func (f *Figure) viewFor(size plane.Vec) plane.Box {
	if f.curve != nil {
		return f.Box
	}
	return f.Box.Fit(size.X / size.Y)
}

// shape returns a box with the proportions in which the plot looks best.
func (f *Figure) shape() plane.Box {
	if f.curve != nil {
		return plane.NewBox(0, 1.4, 0, 1)
	}
	return f.Box
}

func (f *Figure) axisNames() (across, up string) {
	if f.curve != nil {
		return f.Surface.Variable(), "J"
	}
	return "x", "y"
}

// traceSurface works out the contours or the curve.
func (p *picture) traceSurface() {
	if p.figure.curve != nil {
		p.curve = contour.TraceCurve(p.figure.Surface, p.view)
	} else {
		p.contours = contour.Trace(p.figure.Surface, p.view)
	}
}

func (p *picture) drawSurface(c canvas, in panel) {
	if p.figure.curve != nil {
		p.drawCurve(c, in)
	} else {
		p.drawContours(c, in)
	}
}

var (
	underCurve  = mix(lowColour, highColour, 0.45)
	curveColour = mix(faint, highColour, 0.45)
)

// drawCurve paints the curve, the area under it and the region, and hatches where the loss has no value.
func (p *picture) drawCurve(c canvas, in panel) {
	across := func(value float64) float64 { return max(0, min((value-p.view.Min.X)/p.view.Size().X, 1)) }
	low, high := across(p.figure.curve.low), across(p.figure.curve.high)
	// The canvas has no transparency, so all is painted shaded, and then once more inside the region.
	if low > 0 || high < 1 {
		c.fill([]polyline{strip(in.frame, 0, 1)}, mix(lowColour, ink, 0.2))
		c.fill(p.areaUnder(in.frame, 0, 1), mix(underCurve, ink, 0.2))
	}
	c.fill([]polyline{strip(in.frame, low, high)}, lowColour)
	c.fill(p.areaUnder(in.frame, low, high), underCurve)

	var axes, gaps, lines []polyline
	if p.view.Min.X < 0 && 0 < p.view.Max.X {
		axes = append(axes, polyline{p.project(xy(0, p.view.Min.Y), in), p.project(xy(0, p.view.Max.Y), in)})
	}
	if p.view.Min.Y < 0 && 0 < p.view.Max.Y {
		axes = append(axes, polyline{p.project(xy(p.view.Min.X, 0), in), p.project(xy(p.view.Max.X, 0), in)})
	}
	c.stroke(axes, 0.7, contourColour)
	for _, gap := range p.curve.Undefined {
		gaps = append(gaps, strip(in.frame, gap[0], gap[1]))
	}
	c.stroke(hatch(gaps, in.frame), 0.7, mix(faint, paper, 0.45))
	for _, piece := range p.curve.Pieces {
		for i := 1; i < len(piece); i++ {
			if from, to, ok := clip(piece[i-1], piece[i], plane.NewBox(0, 1, 0, 1)); ok {
				lines = appendSide(lines, in.frame.At(from.X, 1-from.Y), in.frame.At(to.X, 1-to.Y))
			}
		}
	}
	c.stroke(lines, 2.5*p.weight, curveColour)
	for _, end := range []float64{low, high} {
		if 0 < end && end < 1 {
			c.stroke([]polyline{{in.frame.At(end, 0), in.frame.At(end, 1)}}, 1.8*p.weight, ink)
		}
	}
}

// strip returns a frame's whole height between two shares of its width.
func strip(frame plane.Box, from, to float64) polyline {
	return corners(plane.Box{Min: frame.At(from, 0), Max: frame.At(to, 1)})
}

// areaUnder returns the polygons between the curve and a frame's bottom, between two shares of its width.
func (p *picture) areaUnder(frame plane.Box, from, to float64) []polyline {
	var polygons []polyline
	for _, piece := range p.curve.Pieces {
		var polygon polyline
		add := func(points ...plane.Vec) {
			for _, point := range points {
				polygon = append(polygon, frame.At(max(from, min(point.X, to)), 1-max(0, min(point.Y, 1))))
			}
		}
		add(xy(piece[0].X, 0), piece[0])
		for i := 1; i < len(piece); i++ {
			if a, b, ok := clip(piece[i-1], piece[i], plane.NewBox(from, to, 0, 1)); ok {
				add(a, b)
			}
			add(piece[i])
		}
		add(xy(piece[len(piece)-1].X, 0))
		polygons = append(polygons, polygon)
	}
	return polygons
}

// bendIntoHops turns a run's moves into arcs, as web/src/plot/curve/hops.ts does. A straight one would hide along the curve.
func bendIntoHops(moves []move, run int, frame plane.Box) []move {
	const rise, highest, shortest, mostArcs = 0.16, 36, 5, 300
	tier, arcs := 1+0.5*float64(run%3), 0
	var bent []move
	for _, m := range moves {
		chord := m.to.Sub(m.from)
		length := chord.Length()
		if length >= shortest && arcs < mostArcs {
			arcs++
			up := xy(chord.Y, -chord.X).Times(math.Copysign(tier*min(rise, highest/length), chord.X))
			origin, sides := m.from, 2+int(math.Ceil(math.Sqrt(length)))
			for side := 1; side < sides; side++ {
				share := float64(side) / float64(sides)
				at := origin.Add(chord.Times(share)).Add(up.Times(4 * share * (1 - share)))
				at = xy(max(frame.Min.X, min(at.X, frame.Max.X)), max(frame.Min.Y, at.Y))
				bent, m.from = append(bent, move{m.from, at, m.step}), at
			}
		}
		bent = append(bent, m)
	}
	return bent
}
