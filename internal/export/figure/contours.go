package figure

import (
	"image/color"
	"math"
	"slices"

	"downhill/internal/maths/plane"
	"downhill/internal/surface/contour"
)

const hatchSpacing = 10

// bandColour returns the fill of the i-th of n bands.
func bandColour(i, n int) color.RGBA { return mix(lowColour, highColour, float64(i+1)/float64(n)) }

func (p *picture) polygons(rings []contour.Ring, in panel) []polyline {
	projected := make([]polyline, len(rings))
	for i, ring := range rings {
		for _, point := range ring {
			projected[i] = append(projected[i], p.project(point, in))
		}
	}
	return projected
}

// drawContours paints a panel's contours and region, and hatches where the loss has no value.
func (p *picture) drawContours(c canvas, in panel) {
	c.fill([]polyline{corners(in.frame)}, p.outside(lowColour))
	var outlines []polyline
	for i, band := range p.contours.Bands {
		region := p.polygons(band.Rings, in)
		c.fill(region, p.outside(bandColour(i, len(p.contours.Bands))))
		for _, polygon := range region {
			outlines = appendInner(outlines, closed(polygon), in.frame)
		}
	}
	p.fillRegion(c, in)
	c.stroke(outlines, 0.7*p.weight, p.outside(contourColour))
	c.stroke(hatch(p.polygons(p.contours.Undefined, in), in.frame), 0.7, mix(faint, paper, 0.45))
	p.drawRegionEdge(c, in)
}

// appendInner appends the stretches of an outline that do not run along the frame.
func appendInner(lines []polyline, outline polyline, frame plane.Box) []polyline {
	from := 0
	for i := 1; i <= len(outline); i++ {
		if i == len(outline) || alongFrame(outline[i-1], outline[i], frame) {
			if i-from > 1 {
				lines = append(lines, outline[from:i])
			}
			from = i
		}
	}
	return lines
}

func alongFrame(a, b plane.Vec, frame plane.Box) bool {
	both := func(a, b, edge float64) bool { return math.Abs(a-edge)+math.Abs(b-edge) < 0.01 }
	return both(a.X, b.X, frame.Min.X) || both(a.X, b.X, frame.Max.X) || both(a.Y, b.Y, frame.Min.Y) || both(a.Y, b.Y, frame.Max.Y)
}

// hatch returns the parts of the diagonals x + y = k that lie in an even-odd region.
func hatch(region []polyline, frame plane.Box) []polyline {
	var lines []polyline
	for k := frame.Min.X + frame.Min.Y + hatchSpacing/2; k < frame.Max.X+frame.Max.Y; k += hatchSpacing {
		var crossings []float64
		for _, polygon := range region {
			for i, a := range polygon {
				b := polygon[(i+1)%len(polygon)]
				if pastA, pastB := a.X+a.Y-k, b.X+b.Y-k; (pastA < 0) != (pastB < 0) {
					crossings = append(crossings, a.X+(b.X-a.X)*pastA/(pastA-pastB))
				}
			}
		}
		slices.Sort(crossings)
		for x := range slices.Chunk(crossings, 2) {
			lines = append(lines, polyline{xy(x[0], k-x[0]), xy(x[1], k-x[1])})
		}
	}
	return lines
}
