package contour

import "downhill/internal/maths/plane"

// simplify drops the points of a ring that move it by less than the tolerance (Douglas and Peucker).
// It keeps the point furthest to the lower left, which is a corner of the sheet if the ring has that one.
func simplify(ring Ring) Ring {
	first := 0
	for i, p := range ring {
		if p.X+p.Y < ring[first].X+ring[first].Y {
			first = i
		}
	}
	closed := append(append(make(Ring, 0, len(ring)+1), ring[first:]...), ring[:first+1]...)
	return appendCorners(nil, closed)
}

// appendCorners appends the points that matter of an open line, without its last.
func appendCorners(kept, line Ring) Ring {
	a, b := line[0], line[len(line)-1]
	furthest, greatest := 0, tolerance*tolerance
	for i := 1; i < len(line)-1; i++ {
		if d := squaredDistance(line[i], a, b); d > greatest {
			furthest, greatest = i, d
		}
	}
	if furthest == 0 {
		return append(kept, a)
	}
	return appendCorners(appendCorners(kept, line[:furthest+1]), line[furthest:])
}

// squaredDistance measures from p to the segment ab.
func squaredDistance(p, a, b plane.Vec) float64 {
	side, offset := b.Sub(a), p.Sub(a)
	if along, whole := offset.Dot(side), side.Dot(side); along >= whole {
		offset = p.Sub(b)
	} else if along > 0 {
		offset = offset.Sub(side.Times(along / whole))
	}
	return offset.Dot(offset)
}
