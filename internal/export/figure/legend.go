package figure

import (
	"math"

	"downhill/internal/base/palette"
	"downhill/internal/maths/plane"
)

const (
	labelSize   = 15
	entryIndent = 22 // from an entry's left edge to its text
)

var outcomeStyle = style{size: 13, colour: faint}

// entry names a run, in the legend or above its panel.
type entry struct {
	look           palette.Look
	label, outcome block
	at             plane.Vec
}

// newEntries sets each run's texts in a width.
func newEntries(runs []Run, width float64) []entry {
	const labelLines, outcomeLines = 2, 3
	entries := make([]entry, len(runs))
	for i, r := range runs {
		labelStyle := style{size: labelSize, bold: true, colour: parseColour(r.Look.Light)}
		entries[i] = entry{
			look:    r.Look,
			label:   labelStyle.wrap(r.Label, width-entryIndent, labelLines),
			outcome: outcomeStyle.wrap(r.Outcome, width-entryIndent, outcomeLines),
		}
	}
	return entries
}

func (e entry) height() float64 { return e.textTop() + e.outcome.height() }

// textTop is how far down the outcome starts. An empty label still takes a line, for the marker.
func (e entry) textTop() float64 { return max(e.label.height(), e.label.leading()) }

func (e entry) draw(c canvas) {
	c.fill([]polyline{marker(e.look, e.at.Add(xy(8, e.label.leading()/2)), 5.5)}, e.label.colour)
	e.label.draw(c, e.at.Add(xy(entryIndent, 0)))
	e.outcome.draw(c, e.at.Add(xy(entryIndent, e.textTop())))
}

func tallest(entries []entry) float64 {
	height := 0.0
	for _, e := range entries {
		height = max(height, e.height())
	}
	return height
}

func widest(entries []entry) float64 {
	width := 0.0
	for _, e := range entries {
		width = max(width, e.label.widest(), e.outcome.widest())
	}
	return entryIndent + width
}

// placeLegend puts the legend beside the plot of a wide figure if it fits there, and otherwise below.
// It returns what is left of the body.
func (l *layout) placeLegend(runs []Run, body plane.Box) plane.Box {
	if len(runs) == 0 {
		return body
	}
	const tightest, loosest, widestEntry = 3, 16, 240
	l.legend = newEntries(runs, min(widestEntry, 0.3*body.Size().X))
	width := widest(l.legend)
	spare := body.Size().Y
	for _, e := range l.legend {
		spare -= e.height()
	}
	if spacing := min(spare/float64(len(runs)), loosest); spacing >= tightest && l.size.X > 1.3*l.size.Y {
		at := xy(body.Max.X-width, body.Min.Y)
		for i, e := range l.legend {
			l.legend[i].at = at
			at.Y += e.height() + spacing
		}
		body.Max.X -= width + panelGap
		return body
	}

	l.legend = newEntries(runs, min(widestEntry, body.Size().X/2-gap))
	width = widest(l.legend)
	mostColumns := max(1, math.Floor(body.Size().X/(width+gap)))
	rows := math.Ceil(float64(len(runs)) / mostColumns)
	columns := int(math.Ceil(float64(len(runs)) / rows))
	cell := xy(min(body.Size().X/float64(columns), width+3*gap), tallest(l.legend)+8)
	body.Max.Y -= rows * cell.Y
	first := xy(body.Centre().X-(float64(columns-1)*cell.X+width)/2, body.Max.Y+8)
	for i := range l.legend {
		l.legend[i].at = first.Add(xy(float64(i%columns)*cell.X, float64(i/columns)*cell.Y))
	}
	return body
}
