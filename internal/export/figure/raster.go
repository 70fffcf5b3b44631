package figure

import (
	"image"
	"image/color"
	"math"

	"github.com/fogleman/gg"
	"golang.org/x/image/font/sfnt"

	"downhill/internal/maths/plane"
)

// batch is how many shapes go to the rasterizer at once. Its time grows as the square of the edges in a row.
const batch = 16

// raster is a canvas of pixels.
type raster struct {
	pixels *image.RGBA
	pen    *gg.Context
	scale  float64 // pixels per unit
}

func newRaster(width, height int, scale float64) *raster {
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	pen := gg.NewContextForRGBA(pixels)
	pen.SetColor(paper)
	pen.Clear()
	pen.Scale(scale, scale)
	return &raster{pixels, pen, scale}
}

func (r *raster) fill(polygons []polyline, colour color.RGBA) {
	for _, polygon := range polygons {
		r.trace(polygon...)
	}
	r.pen.SetFillRuleEvenOdd()
	r.paint(colour)
	r.pen.SetFillRuleWinding()
}

// stroke fills a rectangle for each side and a disc at each end and sharp turn.
// The library's own stroker works in 64ths of a pixel, and frays thin lines with short sides.
func (r *raster) stroke(lines []polyline, width float64, colour color.RGBA) {
	const straight = 0.97 // the cosine of a turn that leaves no notch to be seen
	round, shapes := r.disc(width/2), 0
	for _, line := range lines {
		var heading plane.Vec
		for i := 1; i < len(line); i++ {
			a, b := line[i-1], line[i]
			length := b.Sub(a).Length()
			if length == 0 {
				continue
			}
			along := b.Sub(a).Times(1 / length)
			if along.Dot(heading) < straight {
				r.stamp(round, a)
			}
			heading = along
			side := xy(along.Y, -along.X).Times(width / 2)
			r.trace(a.Add(side), b.Add(side), b.Sub(side), a.Sub(side))
			if shapes++; shapes%batch == 0 {
				r.paint(colour)
			}
		}
		r.stamp(round, line[len(line)-1])
	}
	r.paint(colour)
}

func (r *raster) dots(centres []plane.Vec, radius float64, colour color.RGBA) {
	round := r.disc(radius)
	for i, p := range centres {
		if r.stamp(round, p); i%batch == batch-1 {
			r.paint(colour)
		}
	}
	r.paint(colour)
}

func (r *raster) text(line string, at plane.Vec, align alignment, s style) {
	var buffer sfnt.Buffer
	glyphs, width := s.shape(line)
	// A baseline on a pixel's edge keeps small type crisp.
	at = xy(at.X-float64(align)*width, math.Round(at.Y*r.scale)/r.scale)
	for _, g := range glyphs {
		outline, err := g.font.LoadGlyph(&buffer, g.index, em, nil)
		if err != nil {
			continue
		}
		r.traceGlyph(outline, at.Add(xy(g.x, 0)), s.size)
		if s.bold && g.font == fonts().chinese {
			// Only the regular weight is embedded; a second impression thickens it.
			r.traceGlyph(outline, at.Add(xy(g.x+s.size/36, 0)), s.size)
		}
		r.paint(s.colour)
	}
}

func (r *raster) traceGlyph(outline sfnt.Segments, origin plane.Vec, size float64) {
	for _, segment := range outline {
		var p [3]plane.Vec
		for i, arg := range segment.Args {
			p[i] = origin.Add(xy(float64(arg.X), float64(arg.Y)).Times(size / em))
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			r.pen.MoveTo(p[0].X, p[0].Y)
		case sfnt.SegmentOpLineTo:
			r.pen.LineTo(p[0].X, p[0].Y)
		case sfnt.SegmentOpQuadTo:
			r.pen.QuadraticTo(p[0].X, p[0].Y, p[1].X, p[1].Y)
		case sfnt.SegmentOpCubeTo:
			r.pen.CubicTo(p[0].X, p[0].Y, p[1].X, p[1].Y, p[2].X, p[2].Y)
		}
	}
}

// disc returns a polygon about the origin with enough corners to look round. It winds as a stroke's rectangles do.
func (r *raster) disc(radius float64) polyline {
	polygon := make(polyline, 4+int(7*math.Sqrt(radius*r.scale)))
	for i := range polygon {
		polygon[i] = plane.Polar(radius, 2*math.Pi*float64(i)/float64(len(polygon)))
	}
	return polygon
}

func (r *raster) stamp(polygon polyline, at plane.Vec) {
	r.pen.MoveTo(at.X+polygon[0].X, at.Y+polygon[0].Y)
	for _, p := range polygon[1:] {
		r.pen.LineTo(at.X+p.X, at.Y+p.Y)
	}
}

func (r *raster) trace(polygon ...plane.Vec) { r.stamp(polygon, plane.Vec{}) }

// paint fills what has been traced, closing each polygon.
func (r *raster) paint(colour color.RGBA) {
	r.pen.SetColor(colour)
	r.pen.Fill()
}
