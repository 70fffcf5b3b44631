package contour

import "downhill/internal/maths/plane"

// stop is a point of an outline: the crossing on the edge from a vertex inside the region to one
// outside it or, where both are the same, that vertex of the rim.
type stop struct{ inside, outside vertex }

// outline returns the rings around a region by marching triangles, with the region on their left.
// It needs the region's value at each vertex, and at least those faces that the border crosses.
func (m *mesh) outline(r region, values []float64, faces []face) []Ring {
	next := make(map[stop]stop, len(faces)+len(m.rim))
	starts := make([]stop, 0, len(faces)+len(m.rim)) // Ranging over the map would shuffle the rings.
	link := func(from, to stop) { next[from], starts = to, append(starts, from) }

	for i, a := range m.rim {
		b := m.rim[(i+1)%len(m.rim)]
		switch inA, inB := r.holds(values[a]), r.holds(values[b]); {
		case inA && inB:
			link(stop{a, a}, stop{b, b})
		case inA:
			link(stop{a, a}, stop{a, b})
		case inB:
			link(stop{b, a}, stop{b, b})
		}
	}
	for _, f := range faces {
		var from, to stop
		for i, a := range f {
			b := f[(i+1)%len(f)]
			if inA, inB := r.holds(values[a]), r.holds(values[b]); inA && !inB {
				from = stop{a, b}
			} else if inB && !inA {
				to = stop{b, a}
			}
		}
		if from != to {
			link(from, to)
		}
	}

	var rings []Ring
	var points Ring
	for _, at := range starts {
		points = points[:0]
		for following, ok := next[at]; ok; following, ok = next[at] {
			p := m.points[at.inside]
			if at.inside != at.outside {
				p = r.border(p, m.points[at.outside], values[at.inside], values[at.outside])
			}
			points = append(points, p)
			delete(next, at)
			at = following
		}
		if len(points) == 0 {
			continue
		}
		if ring := simplify(m.smooth(r, points)); len(ring) >= 3 {
			rings = append(rings, ring)
		}
	}
	return rings
}

// smooth adds points of the border wherever it bends away from a ring's sides.
func (m *mesh) smooth(r region, ring Ring) Ring {
	smoothed := make(Ring, 0, len(ring)*5/4)
	for i, a := range ring {
		smoothed = append(smoothed, a)
		if b := ring[(i+1)%len(ring)]; !m.alongRim(a, b) {
			smoothed = r.follow(smoothed, a, b, plane.Box{Max: m.size}, maxSplits)
		}
	}
	return smoothed
}

func (m *mesh) alongRim(a, b plane.Vec) bool {
	return a.X == b.X && (a.X == 0 || a.X == m.size.X) || a.Y == b.Y && (a.Y == 0 || a.Y == m.size.Y)
}
