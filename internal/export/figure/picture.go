package figure

import (
	"strconv"

	"downhill/internal/base/palette"
	"downhill/internal/maths/plane"
	"downhill/internal/surface/contour"
)

// picture is a figure that is ready to draw.
type picture struct {
	*layout
	figure   *Figure
	contours contour.Map
	allowed  *allowed // nil with no region
	curve    contour.Curve
	trails   []trail
	dashes   []polyline // of a student's path
	step     int        // the last that the trails hold
	weight   float64    // of lines and marks, which are finer in small panels
}

// compose prepares the figure up to a step, or whole if that is negative.
func (f *Figure) compose(pace *pacer, step int) (*picture, error) {
	if err := f.check(); err != nil {
		return nil, err
	}
	p, jobs := f.plan(step)
	for _, job := range jobs {
		pace.do(job)
	}
	return p, pace.err
}

// plan returns an empty picture, and the jobs that complete it when done in order.
func (f *Figure) plan(step int) (*picture, []func()) {
	p := &picture{figure: f, step: f.lastStep()}
	if step >= 0 {
		p.step = min(step, p.step)
	}
	jobs := []func(){
		func() {
			p.layout = f.arrange()
			p.weight = max(0.65, min(1, 0.45+p.panels[0].frame.Span()/1200))
		},
		p.traceSurface,
		p.cutToRegion,
		p.traceStudent,
	}
	for i, r := range f.Runs {
		jobs = append(jobs, func() {
			project := func(point plane.Vec) plane.Vec { return p.project(point, p.panelOf(i)) }
			p.trails = append(p.trails, newTrail(r.Points[:min(p.step+1, len(r.Points))], len(f.Runs), p.view, project))
			if f.curve != nil {
				p.trails[i].moves = bendIntoHops(p.trails[i].moves, i, p.panelOf(i).frame)
			}
		})
	}
	return p, jobs
}

func (p *picture) draw(c canvas) {
	p.drawBackground(c)
	p.drawTrails(c, -1, p.step)
	p.drawMarks(c, p.step)
}

// drawBackground draws all that stays the same through a race.
func (p *picture) drawBackground(c canvas) {
	c.fill([]polyline{corners(plane.Box{Max: p.size})}, paper)
	p.title.draw(c, xy(margin, margin-titleRise))
	p.caption.draw(c, xy(margin, p.size.Y-margin+4-p.caption.height()))
	for _, e := range p.legend {
		e.draw(c)
	}
	if p.figure.Network != nil {
		return
	}
	for _, in := range p.panels {
		p.drawSurface(c, in)
		p.drawAxes(c, in)
	}

	// The key is in symbols, which read the same in any language.
	baseline := p.footerBaseline()
	c.text(p.acrossName, xy(p.plots.Centre().X, baseline), centre, axisStyle)
	key := xy(p.plots.Min.X+6, baseline-4.5)
	drawStart(c, key, 0.8)
	c.text("θ₀", xy(key.X+10, baseline), left, tickStyle)
	p.drawStudent(c, key.Add(xy(90, 0)))
	if len(p.minima()) > 0 {
		drawMinimum(c, key.Add(xy(46, 0)), 0.55)
		c.text("θ*", xy(key.X+57, baseline), left, tickStyle)
	}
}

func (p *picture) footerBaseline() float64 { return p.plots.Max.Y + footerHeight - 5 }

// drawTrails draws the steps after one, up to and including another.
func (p *picture) drawTrails(c canvas, after, until int) {
	for i, t := range p.trails {
		colour := parseColour(p.figure.Runs[i].Look.Light)
		lines, dots := t.between(after, until)
		c.stroke(lines, 1.6*p.weight, colour)
		c.dots(dots, 2.15*p.weight, colour)
	}
}

// drawMarks draws what goes over the trails: the minima, the start, and where each run is at a step.
func (p *picture) drawMarks(c canvas, step int) {
	if p.figure.Network != nil {
		p.drawPredictions(c, step)
		return
	}
	for _, in := range p.panels {
		for _, minimum := range p.minima() {
			drawMinimum(c, p.project(minimum, in), p.weight)
		}
		if start := p.figure.Start; p.view.Contains(start) {
			drawStart(c, p.project(start, in), p.weight)
		}
	}
	for i, r := range p.figure.Runs {
		if len(r.Points) == 0 {
			continue
		}
		reached := min(step, len(r.Points)-1)
		if at, ok := lastSeen(r.Points, reached, p.view); ok {
			drawRunMarker(c, r.Look, p.project(at, p.panelOf(i)), p.weight, !p.view.Contains(r.Points[reached].Vec))
		}
	}
	if p.plots != (plane.Box{}) { // A thumbnail has no footer.
		c.text("t = "+strconv.Itoa(step), xy(p.plots.Max.X, p.footerBaseline()), right, tickStyle)
	}
}

// minima returns the first few known minima in view. A curved valley can have dozens.
func (p *picture) minima() []plane.Vec {
	const mostMinima = 8
	var inside []plane.Vec
	all := p.figure.Surface.Minima
	if p.figure.curve != nil {
		all = p.figure.curve.minima
	}
	for _, point := range all {
		if p.view.Contains(point) && len(inside) < mostMinima {
			inside = append(inside, point)
		}
	}
	return inside
}

func drawStart(c canvas, at plane.Vec, weight float64) {
	c.dots([]plane.Vec{at}, 6.5*weight, ink)
	c.dots([]plane.Vec{at}, 4.3*weight, paper)
}

// drawMinimum draws a cross whose arms show around a marker that has arrived.
func drawMinimum(c canvas, at plane.Vec, weight float64) {
	across, up := xy(12.5*weight, 0), xy(0, 12.5*weight)
	cross := []polyline{{at.Sub(across), at.Add(across)}, {at.Sub(up), at.Add(up)}}
	c.stroke(cross, 3.6*weight, paper)
	c.stroke(cross, 1.6*weight, ink)
}

// drawRunMarker draws a run's marker. It is hollow where the run has left the plot.
func drawRunMarker(c canvas, look palette.Look, at plane.Vec, weight float64, gone bool) {
	shape, colour := marker(look, at, 5.5*weight), parseColour(look.Light)
	inside, outline := colour, paper
	if gone {
		inside, outline = paper, colour
	}
	c.stroke([]polyline{closed(shape)}, 2.8*weight, outline)
	c.fill([]polyline{shape}, inside)
}

func marker(look palette.Look, at plane.Vec, radius float64) polyline {
	shape := make(polyline, len(look.Marker))
	for i, corner := range look.Marker {
		shape[i] = at.Add(xy(corner[0], corner[1]).Times(radius))
	}
	return shape
}
