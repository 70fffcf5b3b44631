package figure

import (
	"math"
	"slices"

	"downhill/internal/maths/plane"
	"downhill/internal/run"
)

// These bound the work and the bytes of one path, however many steps it has. Lengths are in units.
const (
	shortestMove   = 0.75
	moveCost       = 16 // what a move costs on top of its length
	inkBudget      = 100_000
	inkCell        = 32
	longMoveBudget = 2_000_000 // the length of all moves longer than a cell, shared among a figure's runs
	mostDots       = 2500
)

// trail is the part of a path that can be seen, in a panel's coordinates.
type trail struct {
	moves []move
	dots  []dot
}

// move is a straight piece of a path, complete at a step.
type move struct {
	from, to plane.Vec
	step     int
}

type dot struct {
	at   plane.Vec
	step int
}

func newTrail(points []run.Point, runs int, view plane.Box, project func(plane.Vec) plane.Vec) trail {
	t := trail{make([]move, 0, len(points)), make([]dot, 0, len(points))}
	var pen plane.Vec // where the last move ended, while the path stays in view
	for step, p := range points {
		inside := view.Contains(p.Vec)
		wasInside := step > 0 && view.Contains(points[step-1].Vec)
		if inside && wasInside {
			at := project(p.Vec)
			if offset := at.Sub(pen); offset.Dot(offset) >= shortestMove*shortestMove {
				t.moves, t.dots, pen = append(t.moves, move{pen, at, step}), append(t.dots, dot{at, step}), at
			}
			continue
		}
		if step > 0 {
			if from, to, ok := clip(points[step-1].Vec, p.Vec, view); ok {
				t.moves = append(t.moves, move{project(from), project(to), step})
			}
		}
		if inside {
			pen = project(p.Vec)
			t.dots = append(t.dots, dot{pen, step})
		}
	}
	return trail{limitLongMoves(thinMoves(t.moves), longMoveBudget/float64(runs)), thinDots(t.dots)}
}

// clip returns the part of a segment inside a box. It measures from the end that is within each edge,
// so an end at 1e300 costs the other no digits.
func clip(a, b plane.Vec, box plane.Box) (from, to plane.Vec, ok bool) {
	flip := func(p plane.Vec) plane.Vec { return xy(p.Y, p.X) }
	cut := func(near, far plane.Vec, edge float64) plane.Vec {
		return xy(edge, near.Y+(edge-near.X)/(far.X-near.X)*(far.Y-near.Y))
	}
	for range 2 { // x, then y
		if max(a.X, b.X) < box.Min.X || min(a.X, b.X) > box.Max.X {
			return a, b, false
		}
		if edge := max(box.Min.X, min(a.X, box.Max.X)); edge != a.X {
			a = cut(b, a, edge)
		}
		if edge := max(box.Min.X, min(b.X, box.Max.X)); edge != b.X {
			b = cut(a, b, edge)
		}
		a, b, box = flip(a), flip(b), plane.Box{Min: flip(box.Min), Max: flip(box.Max)}
	}
	return a, b, a.Finite() && b.Finite()
}

// cellOf names the square of a grid that holds p.
func cellOf(p plane.Vec, side float64) int64 { return int64(p.X/side)<<32 + int64(p.Y/side) }

// thinMoves keeps a path within the budget by dropping moves where it has drawn most.
// A noisy cloud or a chaotic scribble is solid long before then, and the way there stays whole.
func thinMoves(moves []move) []move {
	// spentBefore is the cost of the earlier moves that start in the same cell.
	costs, spentBefore, spent := make([]float64, len(moves)), make([]float64, len(moves)), map[int64]float64{}
	for i, m := range moves {
		cell, offset := cellOf(m.from, inkCell), m.to.Sub(m.from)
		costs[i], spentBefore[i] = moveCost+math.Sqrt(offset.Dot(offset)), spent[cell]
		spent[cell] += costs[i]
	}
	total := func(allowance float64) (sum float64) {
		for i, cost := range costs {
			if spentBefore[i] < allowance {
				sum += cost
			}
		}
		return sum
	}
	const onePass = 1.5 * inkCell / shortestMove * moveCost
	allowance := float64(inkBudget)
	for allowance > onePass && total(allowance) > inkBudget {
		allowance *= 0.7
	}
	var kept []move
	for i, m := range moves {
		if spentBefore[i] < allowance {
			kept = append(kept, m)
		}
	}
	return kept
}

// limitLongMoves drops the long moves past a total length, by which they have covered the plot. Their dots stay.
func limitLongMoves(moves []move, budget float64) []move {
	return slices.DeleteFunc(moves, func(m move) bool {
		length := m.to.Sub(m.from).Length()
		if length <= inkCell {
			return false
		}
		budget -= length
		return budget < 0
	})
}

// thinDots keeps one dot in each cell of the finest grid that leaves few enough.
func thinDots(dots []dot) []dot {
	for side := 2.0; len(dots) > mostDots; side *= 1.5 {
		taken := map[int64]bool{}
		dots = slices.DeleteFunc(dots, func(d dot) bool {
			cell := cellOf(d.at, side)
			crowded := taken[cell]
			taken[cell] = true
			return crowded
		})
	}
	return slices.Clone(dots)
}

// between returns what the steps after one, up to and including another, add to the trail.
func (t trail) between(after, until int) (lines []polyline, dots []plane.Vec) {
	for _, m := range t.moves {
		if m.step <= after || m.step > until {
			continue
		}
		lines = appendSide(lines, m.from, m.to)
	}
	for _, d := range t.dots {
		if after < d.step && d.step <= until {
			dots = append(dots, d.at)
		}
	}
	return lines, dots
}

// appendSide continues the last line if it ends where the side begins, and otherwise starts another.
func appendSide(lines []polyline, from, to plane.Vec) []polyline {
	if last := len(lines) - 1; last >= 0 && lines[last][len(lines[last])-1] == from {
		lines[last] = append(lines[last], to)
		return lines
	}
	return append(lines, polyline{from, to})
}

// lastSeen returns where a path was last in view, up to a step.
func lastSeen(points []run.Point, step int, view plane.Box) (plane.Vec, bool) {
	for ; step > 0; step-- {
		if _, to, ok := clip(points[step-1].Vec, points[step].Vec, view); ok {
			return to, true
		}
	}
	return points[0].Vec, view.Contains(points[0].Vec)
}
