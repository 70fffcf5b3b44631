package wire

import (
	"encoding/binary"
	"math"
	"slices"

	"downhill/internal/maths/plane"
	"downhill/internal/run"
	"downhill/internal/surface/contour"
)

// AppendPath adds a run's points from step first on: first and their count as uint32, then x, y and J of each as float64.
func AppendPath(message []byte, key string, first int, points []run.Point) []byte {
	message, start := begin(message, Path, key)
	message = slices.Grow(appendCounts(message, first, len(points)), 24*len(points))
	for i := range points {
		message = appendFloat(appendFloat(appendFloat(message, points[i].X), points[i].Y), points[i].Loss)
	}
	return end(message, start)
}

// Grid is the precision of a draft.
type Grid struct {
	Origin plane.Vec
	Grain  float64 // the spacing of positions
	Floor  float64 // losses are sent as their gap above this
	Bits   int     // how many of the gap's top bits are sent
}

// GridFor returns a grid that is about a quarter of a pixel fine when a viewport fills a large screen, with four digits
// of each loss. A coarse one, for a slow link, is about a pixel fine on a laptop, and has each loss to 6%.
func GridFor(box plane.Box, start plane.Vec, floor float64, coarse bool) Grid {
	if coarse {
		return Grid{start, box.Span() / (1 << 10), floor, 16}
	}
	return Grid{start, box.Span() / (1 << 13), floor, 24}
}

// AppendDraft is AppendPath at a sixth of the size. After the counts come the grid's five numbers as float64s. Then come
// varints, with like beside like so that they deflate well: each point's change in x, in grains; each one's in y; and
// each one's in the top bits of J − floor.
func AppendDraft(message []byte, key string, first int, points []run.Point, grid Grid) []byte {
	message, start := begin(message, Draft, key)
	message = appendFloats(appendCounts(message, first, len(points)), grid.Origin.X, grid.Origin.Y, grid.Grain, grid.Floor, float64(grid.Bits))
	var last [3]int64
	perGrain := 1 / grid.Grain
	for i := range points {
		x := nearest(inGrains(points[i].Sub(grid.Origin), perGrain).X)
		message, last[0] = binary.AppendVarint(message, x-last[0]), x
	}
	for i := range points {
		y := nearest(inGrains(points[i].Sub(grid.Origin), perGrain).Y)
		message, last[1] = binary.AppendVarint(message, y-last[1]), y
	}
	for i := range points {
		gap := int64(math.Float64bits(points[i].Loss-grid.Floor) >> (64 - grid.Bits))
		message, last[2] = binary.AppendVarint(message, gap-last[2]), gap
	}
	return end(message, start)
}

func inGrains(offset plane.Vec, perGrain float64) plane.Vec {
	const farthest = 1 << 50 // JavaScript's whole numbers end at 2⁵³.
	if reach := math.Abs(offset.X) + math.Abs(offset.Y); reach*perGrain > farthest {
		perGrain = farthest / reach // Far off the screen only the direction matters.
	}
	return offset.Times(perGrain)
}

func nearest(x float64) int64 { return int64(math.Floor(x + 0.5)) }

// AppendContours adds a contour map: its box as four float64s and the cells along each side as a varint, then
// the undefined region, the number of bands, each band's region, and each band's level as a float64. A region is a count of rings; a ring is a
// count of points, and the change in x and y at each, in cells.
func AppendContours(message []byte, key string, m contour.Map) []byte {
	const cells = 1 << 13
	message, start := begin(message, Contours, key)
	edges, size := m.Box.Edges(), m.Box.Size()
	message = binary.AppendVarint(appendFloats(message, edges[:]...), cells)
	region := func(rings []contour.Ring) {
		message = binary.AppendVarint(message, int64(len(rings)))
		for _, ring := range rings {
			message = binary.AppendVarint(message, int64(len(ring)))
			var lastX, lastY int64
			for _, p := range ring {
				x, y := int64((p.X-m.Box.Min.X)/size.X*cells+0.5), int64((p.Y-m.Box.Min.Y)/size.Y*cells+0.5)
				message = binary.AppendVarint(binary.AppendVarint(message, x-lastX), y-lastY)
				lastX, lastY = x, y
			}
		}
	}
	region(m.Undefined)
	message = binary.AppendVarint(message, int64(len(m.Bands)))
	for _, band := range m.Bands {
		region(band.Rings)
	}
	for _, band := range m.Bands {
		message = appendFloat(message, band.Level)
	}
	return end(message, start)
}

func appendCounts(message []byte, first, count int) []byte {
	return binary.LittleEndian.AppendUint32(binary.LittleEndian.AppendUint32(message, uint32(first)), uint32(count))
}

func appendFloat(message []byte, value float64) []byte {
	return binary.LittleEndian.AppendUint64(message, math.Float64bits(value))
}

func appendFloats(message []byte, values ...float64) []byte {
	for _, value := range values {
		message = appendFloat(message, value)
	}
	return message
}
