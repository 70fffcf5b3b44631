package figure

import (
	"math"

	"downhill/internal/maths/plane"
	"downhill/internal/run"
)

// Student is a student's own path, which is drawn whole and dashed beside the run that it is checked against.
type Student struct {
	Run    int // among the figure's runs
	Label  string
	Points []run.Point
}

const dashLength, dashPeriod = 6, 10

// traceStudent cuts the student's path into dashes.
func (p *picture) traceStudent() {
	s := p.figure.Student
	if len(s.Points) == 0 {
		return
	}
	project := func(point plane.Vec) plane.Vec { return p.project(point, p.panelOf(s.Run)) }
	moves := newTrail(s.Points, 1, p.view, project).moves
	if p.figure.curve != nil {
		moves = bendIntoHops(moves, s.Run+1, p.panelOf(s.Run).frame)
	}
	travelled := 0.0
	for _, m := range moves {
		length := m.to.Sub(m.from).Length()
		at := func(distance float64) plane.Vec { return m.from.Add(m.to.Sub(m.from).Times(distance / length)) }
		for dash := -math.Mod(travelled, dashPeriod); dash < length; dash += dashPeriod {
			if from, to := max(dash, 0), min(dash+dashLength, length); from < to {
				p.dashes = append(p.dashes, polyline{at(from), at(to)})
			}
		}
		travelled += length
	}
}

// drawStudent draws the dashes, and their key in the footer.
func (p *picture) drawStudent(c canvas, key plane.Vec) {
	if len(p.figure.Student.Points) == 0 {
		return
	}
	c.stroke(p.dashes, 1.6*p.weight, ink)
	c.stroke([]polyline{{key, key.Add(xy(dashLength, 0))}, {key.Add(xy(dashPeriod, 0)), key.Add(xy(dashPeriod+dashLength, 0))}}, 1.6, ink)
	c.text(p.figure.Student.Label, xy(key.X+22, p.footerBaseline()), left, tickStyle)
}
