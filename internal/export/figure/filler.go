package figure

import (
	"image"
	"image/color"
	"image/draw"
	"math"

	"golang.org/x/image/vector"

	"downhill/internal/maths/plane"
)

const stripHeight = 16 // pixels

// filler paints polygons with smooth edges. The rasterizer visits every pixel of its rectangle, which for a long
// diagonal would be the whole picture. So it gets one horizontal strip at a time, no wider than the edges there.
type filler struct {
	pixels     *image.RGBA
	strips     [][][2]plane.Vec // the edges in each
	rasterizer vector.Rasterizer
	mask       []uint8
}

func newFiller(pixels *image.RGBA) *filler {
	return &filler{
		pixels: pixels,
		strips: make([][][2]plane.Vec, pixels.Rect.Dy()/stripHeight+1),
		mask:   make([]uint8, pixels.Rect.Dx()*stripHeight),
	}
}

// addEdge takes a side of a polygon, in pixels.
func (f *filler) addEdge(a, b plane.Vec) {
	if a.Y == b.Y {
		return
	}
	last := min(len(f.strips)-1, int(max(a.Y, b.Y)/stripHeight))
	for i := max(0, int(min(a.Y, b.Y)/stripHeight)); i <= last; i++ {
		top := float64(i * stripHeight)
		cut := func(y float64) plane.Vec {
			y = max(top, min(y, top+stripHeight))
			return xy(a.X+(b.X-a.X)*(y-a.Y)/(b.Y-a.Y), y-top)
		}
		if from, to := cut(a.Y), cut(b.Y); from.Y != to.Y {
			f.strips[i] = append(f.strips[i], [2]plane.Vec{from, to})
		}
	}
}

// paint fills the polygons whose edges have been added, and forgets them.
func (f *filler) paint(colour color.RGBA) {
	for i, edges := range f.strips {
		if len(edges) == 0 {
			continue
		}
		f.strips[i] = edges[:0]
		left, right := math.Inf(1), math.Inf(-1)
		for _, edge := range edges {
			left, right = min(left, edge[0].X, edge[1].X), max(right, edge[0].X, edge[1].X)
		}
		area := image.Rect(int(left), i*stripHeight, int(right)+1, (i+1)*stripHeight).Intersect(f.pixels.Rect)
		if area.Empty() {
			continue
		}
		f.rasterizer.Reset(area.Dx(), area.Dy())
		for _, edge := range edges {
			f.rasterizer.MoveTo(float32(edge[0].X-float64(area.Min.X)), float32(edge[0].Y))
			f.rasterizer.LineTo(float32(edge[1].X-float64(area.Min.X)), float32(edge[1].Y))
		}
		mask := &image.Alpha{Pix: f.mask[:area.Dx()*area.Dy()], Stride: area.Dx(), Rect: f.rasterizer.Bounds()}
		f.rasterizer.DrawOp = draw.Src
		f.rasterizer.Draw(mask, mask.Rect, image.Opaque, image.Point{})
		for y := range area.Dy() {
			blend(f.pixels.Pix[f.pixels.PixOffset(area.Min.X, area.Min.Y+y):], mask.Pix[y*area.Dx():][:area.Dx()], colour)
		}
	}
}

// blend paints an opaque colour on a row of opaque pixels. Unlike draw.DrawMask, it does no arithmetic for a covered pixel.
func blend(row, coverage []uint8, colour color.RGBA) {
	solid := [4]uint8{colour.R, colour.G, colour.B, 255}
	for x, covered := range coverage {
		if covered == 0 {
			continue
		}
		pixel := (*[4]uint8)(row[4*x:])
		if covered == 255 {
			*pixel = solid
			continue
		}
		for c := range 3 {
			pixel[c] = uint8((uint32(pixel[c])*uint32(255-covered) + uint32(solid[c])*uint32(covered) + 127) / 255)
		}
	}
}
