package figure

import (
	"math"

	"downhill/internal/maths/plane"
)

var (
	titleStyle   = style{size: 25, bold: true, colour: ink}
	captionStyle = style{size: 15, colour: faint}
	axisStyle    = style{size: 15, colour: ink}
	tickStyle    = style{size: 13, colour: faint}
)

const (
	margin       = 24
	gap          = 14
	panelGap     = 18
	footerHeight = 44 // under the plots: the numbers, then the axis's name and the key
	// legibleScale is the least scale, in pixels per unit, unless the text does not fit at that size.
	legibleScale = 0.75
)

// layout says where everything goes.
type layout struct {
	scale float64 // pixels per unit
	size  plane.Vec

	title, caption block
	legend         []entry
	plots          plane.Box // around all the panels
	panels         []panel   // all of one size
	view           plane.Box // the part of the plane that each panel shows
	across, up     []tick

	acrossName, upName string
}

type panel struct {
	frame            plane.Box
	leftmost, lowest bool
}

// arrange lays the figure out, with smaller type if that is what it takes to leave room for the plots.
func (f *Figure) arrange() *layout {
	scale := max(legibleScale, math.Sqrt(float64(f.Width*f.Height)/(DefaultWidth*DefaultHeight)))
	for {
		l := &layout{scale: scale, size: xy(float64(f.Width), float64(f.Height)).Times(1 / scale)}
		if l.place(f) {
			return l
		}
		scale *= 0.9
	}
}

// place fills in the layout, and reports whether the plots have enough room.
func (l *layout) place(f *Figure) bool {
	l.acrossName, l.upName = f.axisNames()
	body := plane.NewBox(margin, l.size.X-margin, margin, l.size.Y-margin+8)
	l.title = titleStyle.wrap(f.Title, body.Size().X, longestText)
	l.caption = captionStyle.wrap(f.Caption, body.Size().X, longestText)
	if len(l.title.lines) > 0 {
		body.Min.Y += l.title.height() + gap - titleRise
	}
	if len(l.caption.lines) > 0 {
		body.Max.Y -= l.caption.height() + gap
	}
	sideBySide := f.SideBySide && len(f.Runs) > 0
	if !sideBySide {
		body = l.placeLegend(f.Runs, body)
	}
	body.Max.Y -= footerHeight

	// The numbers on the y axis and the room that they leave depend on each other.
	for numbers := 0.0; ; numbers = widestLabel(l.up) {
		l.plots = body
		l.plots.Min.X += axisStyle.size + numbers + tickGap + tickLength
		if sideBySide {
			l.placeGrid(f.Runs, f.shape())
		} else {
			l.panels = []panel{{l.plots, true, true}}
		}
		size := l.panels[0].frame.Size()
		if size.X < 120 || size.Y < 80 || l.plots.Size().Y < 0.42*l.size.Y {
			return false
		}
		l.view = f.viewFor(size)
		if l.across, l.up = chooseTicks(l.view, size); widestLabel(l.up) <= numbers {
			return true
		}
	}
}

// titleRise takes up the space above the title's letters, so that the top margin looks like the others.
const titleRise = 8

// placeGrid gives each run a panel under its heading, in the grid that shows the box largest.
func (l *layout) placeGrid(runs []Run, box plane.Box) {
	const usualHeading = 40
	cellFor := func(columns int) plane.Vec {
		rows := (len(runs) + columns - 1) / columns
		return xy((l.plots.Size().X+panelGap)/float64(columns), (l.plots.Size().Y+panelGap)/float64(rows))
	}
	columns, largest := 1, math.Inf(-1)
	for n := 1; n <= len(runs); n++ {
		cell := cellFor(n)
		if zoom := min((cell.X-panelGap)/box.Size().X, (cell.Y-panelGap-usualHeading)/box.Size().Y); zoom > largest {
			columns, largest = n, zoom
		}
	}

	cell := cellFor(columns)
	l.legend, l.panels = newEntries(runs, cell.X-panelGap), nil
	heading := tallest(l.legend) + 5
	for i := range runs {
		corner := l.plots.Min.Add(xy(float64(i%columns)*cell.X, float64(i/columns)*cell.Y))
		l.legend[i].at = corner
		frame := plane.Box{Min: corner.Add(xy(0, heading)), Max: corner.Add(cell).Sub(xy(panelGap, panelGap))}
		l.panels = append(l.panels, panel{frame, i%columns == 0, i+columns >= len(runs)})
	}
}

// panelOf returns the panel that shows a run.
func (l *layout) panelOf(run int) panel { return l.panels[run%len(l.panels)] }

// project returns where a point of the plane is in a panel.
func (l *layout) project(p plane.Vec, in panel) plane.Vec {
	offset, size := p.Sub(l.view.Min), l.view.Size()
	return in.frame.At(offset.X/size.X, 1-offset.Y/size.Y)
}
