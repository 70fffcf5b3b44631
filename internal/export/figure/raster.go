package figure

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/font/sfnt"

	"downhill/internal/maths/plane"
)

// raster is a canvas of pixels.
type raster struct {
	pixels *image.RGBA
	scale  float64 // pixels per unit
	filler *filler
}

func newRaster(width, height int, scale float64) *raster {
	pixels := image.NewRGBA(image.Rect(0, 0, width, height))
	draw.Draw(pixels, pixels.Rect, image.NewUniform(paper), image.Point{}, draw.Src)
	return &raster{pixels, scale, newFiller(pixels)}
}

func (r *raster) fill(polygons []polyline, colour color.RGBA) {
	for _, polygon := range polygons {
		r.add(polygon, plane.Vec{})
	}
	r.filler.paint(colour)
}

// stroke fills a rectangle for each side and a disc at each end and sharp turn, since the rasterizer only fills.
func (r *raster) stroke(lines []polyline, width float64, colour color.RGBA) {
	const straight = 0.97 // the cosine of a turn that leaves no notch to be seen
	round, sides := r.disc(width/2), 0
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
				r.add(round, a)
			}
			heading = along
			side := xy(along.Y, -along.X).Times(width / 2)
			r.add(polyline{a.Add(side), b.Add(side), b.Sub(side), a.Sub(side)}, plane.Vec{})
			// Painting costs the area between the shapes too, so only neighbours are painted together.
			if sides++; sides%batch == 0 || length > 2*stripHeight {
				r.filler.paint(colour)
			}
		}
		r.add(round, line[len(line)-1])
		r.filler.paint(colour)
	}
}

func (r *raster) dots(centres []plane.Vec, radius float64, colour color.RGBA) {
	round := r.disc(radius)
	for _, centre := range centres {
		r.add(round, centre)
		r.filler.paint(colour)
	}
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
		for _, polygon := range flatten(outline, s.size) {
			r.add(polygon, at.Add(xy(g.x, 0)))
			if s.bold && g.font == fonts().chinese {
				// Only the regular weight is embedded, so bold is drawn twice, a little apart.
				r.add(polygon, at.Add(xy(g.x+s.size/36, 0)))
			}
		}
		r.filler.paint(s.colour)
	}
}

// flatten turns a glyph's outline into polygons, at a font size.
func flatten(outline sfnt.Segments, size float64) []polyline {
	const sidesPerCurve = 8
	degrees := [...]int{sfnt.SegmentOpLineTo: 1, sfnt.SegmentOpQuadTo: 2, sfnt.SegmentOpCubeTo: 3}
	var polygons []polyline
	for _, segment := range outline {
		var controls [4]plane.Vec
		for i, arg := range segment.Args {
			controls[i+1] = xy(float64(arg.X), float64(arg.Y)).Times(size / em)
		}
		if segment.Op == sfnt.SegmentOpMoveTo {
			polygons = append(polygons, polyline{controls[1]})
			continue
		}
		polygon, degree := &polygons[len(polygons)-1], degrees[segment.Op]
		controls[0] = (*polygon)[len(*polygon)-1]
		for i := 1; i < sidesPerCurve && degree > 1; i++ {
			*polygon = append(*polygon, bezier(controls, degree, float64(i)/sidesPerCurve))
		}
		*polygon = append(*polygon, controls[degree])
	}
	return polygons
}

// bezier returns a point of a Bézier curve, by de Casteljau's algorithm.
func bezier(controls [4]plane.Vec, degree int, t float64) plane.Vec {
	for ; degree > 0; degree-- {
		for i := range degree {
			controls[i] = controls[i].Times(1 - t).Add(controls[i+1].Times(t))
		}
	}
	return controls[0]
}

// disc returns a polygon about the origin with enough corners to look round. It winds as a stroke's rectangles do.
func (r *raster) disc(radius float64) polyline {
	polygon := make(polyline, 4+int(7*math.Sqrt(radius*r.scale)))
	for i := range polygon {
		polygon[i] = plane.Polar(radius, 2*math.Pi*float64(i)/float64(len(polygon)))
	}
	return polygon
}

// add puts a polygon, moved by an offset, among those to be painted.
func (r *raster) add(polygon polyline, offset plane.Vec) {
	from := polygon[len(polygon)-1].Add(offset).Times(r.scale)
	for _, corner := range polygon {
		to := corner.Add(offset).Times(r.scale)
		r.filler.addEdge(from, to)
		from = to
	}
}
