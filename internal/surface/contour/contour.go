// Package contour turns a loss into filled bands of polygons. It is pure geometry and draws nothing.
//
// +∞ is above every level and −∞ below every level. NaN is in no band, and is outlined as undefined.
// Regions thinner than rounding error, such as the one point where sin(r)/r is NaN, are left out.
package contour

import (
	"math"

	"downhill/internal/maths/plane"
	"downhill/internal/surface"
)

// Ring is a closed polygon. Its first point is not repeated.
type Ring []plane.Vec

// Band is the region where J ≥ Level, filled even-odd.
type Band struct {
	Level float64
	Rings []Ring
}

// Map is the contours of a box. Rings that reach the box's edge close along it.
type Map struct {
	Box plane.Box
	// Bands ascend, and are painted in order over the lowest colour. A constant loss has none.
	Bands []Band
	// Undefined is the even-odd region where J has no value, drawn hatched on top.
	Undefined []Ring
}

const (
	meshCells = 6000
	// maxCrossings bounds the work and the size of a map, however fast the loss oscillates.
	maxCrossings = 18_000
	fewestLevels = 4
)

// Trace returns the contours of a surface, accurate to about half a pixel on a box 2,000 pixels long.
func Trace(l *surface.Surface, box plane.Box) Map {
	result := Map{Box: box}
	if !hasArea(box) {
		return result
	}
	view := newSheet(l, box)
	minima := view.locate(l.Minima)
	m, levels := fitBudget(view, minima, chooseLevels(view, l))
	for i, faces := range m.facesByLevel(levels) {
		if rings := m.outline(region{view.loss, levels[i]}, m.heights, faces); len(rings) > 0 {
			result.Bands = append(result.Bands, Band{levels[i], view.place(rings)})
		}
	}
	result.Undefined = view.place(m.undefined(view))
	return result
}

// fitBudget gives up levels, and then detail, until the contours cross few enough edges.
func fitBudget(view *sheet, minima []plane.Vec, levels []float64) (*mesh, []float64) {
	for cells := meshCells; ; cells /= 2 {
		m := newMesh(view, minima, cells)
		for {
			if m.crossings(levels) <= maxCrossings {
				return m, levels
			}
			if len(levels) <= fewestLevels {
				break
			}
			levels = everyOther(levels)
		}
	}
}

func everyOther(levels []float64) []float64 {
	var kept []float64
	for i := 0; i < len(levels); i += 2 {
		kept = append(kept, levels[i])
	}
	return kept
}

// Heights returns J on a grid, row by row from box.Min with the edges included, and NaN where J is undefined.
// An overflow stays infinite.
func Heights(l *surface.Surface, box plane.Box, columns, rows int) []float64 {
	if columns < 1 || rows < 1 {
		return nil
	}
	loss := affordable(l, box, workBudget/(columns*rows)).Loss
	heights := make([]float64, 0, columns*rows)
	for row := range rows {
		for column := range columns {
			heights = append(heights, loss(box.At(share(column, columns), share(row, rows))))
		}
	}
	return heights
}

// share returns how far along the i-th of n evenly spaced points is.
func share(i, n int) float64 { return float64(i) / float64(max(1, n-1)) }

func hasArea(box plane.Box) bool {
	size := box.Size()
	return size.Finite() && size.X > 0 && size.Y > 0
}

// divide splits a rectangle into about the given number of nearly square cells.
func divide(size plane.Vec, cells int) (columns, rows int) {
	const fewest = 4
	across := math.Sqrt(float64(cells) * (size.X / size.Y))
	columns = int(max(fewest, min(across, float64(cells/fewest))))
	return columns, max(fewest, cells/columns)
}
