package contour

import (
	"math"
	"slices"

	"downhill/internal/maths/plane"
)

// mesh covers a sheet with triangles. It is a grid, with extra vertices where a grid line crosses
// the floor of a valley or the crest of a ridge. Edges join these up, so a valley far narrower
// than a cell stays in one piece and does not break into beads.
type mesh struct {
	size    plane.Vec
	points  []plane.Vec
	heights []float64
	faces   []face
	rim     []vertex // the sheet's edge, anticlockwise
}

type vertex = int32

const noVertex vertex = -1

// face is a triangle's corners, anticlockwise.
type face [3]vertex

func newMesh(view *sheet, minima []plane.Vec, cells int) *mesh {
	columns, rows := divide(view.size, cells)
	xs, ys := gridLines(view.size.X, columns), gridLines(view.size.Y, rows)
	nodes := len(xs) * len(ys)
	m := &mesh{
		size: view.size, faces: make([]face, 0, 5*nodes/2),
		points: make([]plane.Vec, 0, 5*nodes/4), heights: make([]float64, 0, 5*nodes/4),
	}
	gradients := make([]plane.Vec, 0, nodes)
	for _, y := range ys {
		for _, x := range xs {
			p := plane.Vec{X: x, Y: y}
			loss, gradient := view.lossGradient(p)
			m.add(p, loss)
			gradients = append(gradients, gradient)
		}
	}

	// The turning point, if any, on the way from each node to its right and upper neighbours.
	stride := vertex(len(xs))
	across, up := make([]vertex, nodes), make([]vertex, nodes)
	for node := range vertex(nodes) {
		if node%stride < stride-1 {
			across[node] = m.addTurn(view, gradients, node, node+1)
		}
		if node+stride < vertex(nodes) {
			up[node] = m.addTurn(view, gradients, node, node+stride)
		}
	}

	for row := range vertex(rows) {
		for node := row * stride; node < (row+1)*stride-1; node++ {
			right, above := node+1, node+stride
			m.fillCell(view, minima, [8]vertex{node, across[node], right, up[right], above + 1, across[above], above, up[node]})
		}
	}

	last := vertex(nodes - 1)
	for node := vertex(0); node < stride-1; node++ {
		m.rim = append(m.rim, node, across[node])
	}
	for node := stride - 1; node < last; node += stride {
		m.rim = append(m.rim, node, up[node])
	}
	for node := last; node > last-stride+1; node-- {
		m.rim = append(m.rim, node, across[node-1])
	}
	for node := last - stride + 1; node > 0; node -= stride {
		m.rim = append(m.rim, node, up[node-stride])
	}
	m.rim = withoutGaps(m.rim)
	return m
}

// gridLines divides a length. The inner lines are nudged off round numbers, where formulas have their 0/0.
func gridLines(length float64, cells int) []float64 {
	const nudge = 0.0371
	lines := make([]float64, cells+1)
	for i := 1; i < cells; i++ {
		lines[i] = length * (float64(i) + nudge) / float64(cells)
	}
	lines[cells] = length
	return lines
}

func (m *mesh) add(p plane.Vec, height float64) vertex {
	m.points, m.heights = append(m.points, p), append(m.heights, height)
	return vertex(len(m.points) - 1)
}

// addTurn adds the lowest or highest point between two nodes, if the slope changes sign on the way.
func (m *mesh) addTurn(view *sheet, gradients []plane.Vec, a, b vertex) vertex {
	along := m.points[b].Sub(m.points[a])
	slopeA, slopeB := gradients[a].Dot(along), gradients[b].Dot(along)
	valley, ridge := slopeA < 0 && slopeB > 0, slopeA > 0 && slopeB < 0
	if !valley && !ridge {
		return noVertex
	}
	slope := region{value: func(p plane.Vec) float64 {
		_, gradient := view.lossGradient(p)
		return gradient.Dot(along)
	}}
	p := slope.border(m.points[a], m.points[b], slopeA, slopeB)
	height := view.loss(p)
	if valley && height < min(m.heights[a], m.heights[b]) || ridge && height > max(m.heights[a], m.heights[b]) {
		return m.add(p, height)
	}
	return noVertex
}

// fillCell adds the faces of a cell, given its corners anticlockwise, each followed by the turning point of the next side.
func (m *mesh) fillCell(view *sheet, minima []plane.Vec, cell [8]vertex) {
	var hub plane.Vec
	turns := 0
	for side := 1; side < len(cell); side += 2 {
		if cell[side] != noVertex {
			hub, turns = hub.Add(m.points[cell[side]]), turns+1
		}
	}
	bounds := plane.Box{Min: m.points[cell[0]], Max: m.points[cell[4]]}
	switch minimum := slices.IndexFunc(minima, bounds.Contains); {
	case minimum >= 0:
		hub = minima[minimum]
	case turns == 0:
		m.faces = append(m.faces, face{cell[0], cell[2], cell[4]}, face{cell[0], cell[4], cell[6]})
		return
	case turns == 1:
		hub = bounds.Centre()
	default:
		hub = hub.Times(1 / float64(turns))
	}
	centre, around := m.add(hub, view.loss(hub)), withoutGaps(cell[:])
	for i, corner := range around {
		m.faces = append(m.faces, face{centre, corner, around[(i+1)%len(around)]})
	}
}

func withoutGaps(vertices []vertex) []vertex {
	return slices.DeleteFunc(vertices, func(v vertex) bool { return v == noVertex })
}

// eachCrossed visits the faces that contours cross, with the range of the levels that do.
func (m *mesh) eachCrossed(levels []float64, visit func(f face, from, to uint8)) {
	reached := make([]uint8, len(m.heights))
	for v, height := range m.heights {
		for _, level := range levels {
			if height >= level {
				reached[v]++
			}
		}
	}
	for _, f := range m.faces {
		a, b, c := reached[f[0]], reached[f[1]], reached[f[2]]
		if a != b || b != c {
			visit(f, min(a, b, c), max(a, b, c))
		}
	}
}

func (m *mesh) crossings(levels []float64) int {
	count := 0
	m.eachCrossed(levels, func(_ face, from, to uint8) { count += int(to - from) })
	return count
}

func (m *mesh) facesByLevel(levels []float64) [][]face {
	faces := make([][]face, len(levels))
	m.eachCrossed(levels, func(f face, from, to uint8) {
		for i := from; i < to; i++ {
			faces[i] = append(faces[i], f)
		}
	})
	return faces
}

// undefined outlines where the loss is NaN.
func (m *mesh) undefined(view *sheet) []Ring {
	if !slices.ContainsFunc(m.heights, math.IsNaN) {
		return nil
	}
	// Infinities make the search for the border bisect, which is best for a step.
	mark := func(loss float64) float64 {
		if math.IsNaN(loss) {
			return math.Inf(1)
		}
		return math.Inf(-1)
	}
	marks := make([]float64, len(m.heights))
	for v, height := range m.heights {
		marks[v] = mark(height)
	}
	return m.outline(region{value: func(p plane.Vec) float64 { return mark(view.loss(p)) }}, marks, m.faces)
}
