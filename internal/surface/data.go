package surface

import (
	"math"
	"slices"
	"sync"

	"downhill/internal/maths/plane"
	"downhill/internal/maths/random"
)

// BuiltInRows is the size of each generated data set.
const BuiltInRows = 1000

// LargestCell keeps the sum of a column's squares within float64.
const LargestCell = 1e150

// farthestCentre keeps a data surface's own start inside 1e12, past which a run has diverged.
const farthestCentre = 8e11

// Row is one example: features X and X2, and a target Y. Only the sparse model has an X2.
type Row struct{ X, X2, Y float64 }

// Model describes a data surface: J(θ) is the mean over the rows of a loss L(θ; row).
type Model struct {
	Features int  // columns before the target
	Binary   bool // the target is 0 or 1
	// TeX is J, typeset, and Text the same in plain characters. Python is L and its two derivatives, over arrays X, X2 and Y.
	TeX, Text string
	Python    [3]string
	// Predict returns the model's output for a row's features.
	Predict func(p plane.Vec, row Row) float64

	generate    func(source *random.Source) Row
	rowGradient func(p plane.Vec, row Row) plane.Vec
	// over returns the mean loss over some rows, and a point from which descent finds its minimum.
	over func(rows []Row) (Surface, plane.Vec)
	// inOwnUnits returns the θ that fits a table as a given θ fits its rescaled rows.
	inOwnUnits func(p plane.Vec, u Units) plane.Vec
	// twin returns the other minimum of a model with a symmetry.
	twin func(minimum plane.Vec) plane.Vec
	// builtIn holds the viewport, start and race that suit the generated data.
	builtIn Surface
}

// Fit is a model with its data.
type Fit struct {
	Model *Model
	Rows  []Row
	Units Units // of the rows, against the table's own
	scale float64
	best  func() (plane.Vec, bool)
}

// Generate returns the built-in data for a seed.
func (m *Model) Generate(seed uint32) []Row {
	source := random.New(seed, random.Data, 0)
	rows := make([]Row, BuiltInRows)
	for i := range rows {
		rows[i] = m.generate(&source)
	}
	return rows
}

// BuiltIn returns the surface over the generated data.
func (m *Model) BuiltIn(seed uint32) Surface {
	surf := m.Over(m.Generate(seed))
	surf.Box, surf.Start, surf.Race = m.builtIn.Box, m.builtIn.Start, m.builtIn.Race
	return surf
}

// Over returns the surface over any rows, with a viewport and start at their scale.
func (m *Model) Over(rows []Row) Surface {
	surf, centre := m.over(rows)
	surf.Fit = &Fit{m, rows, unchanged, 1, sync.OnceValues(func() (plane.Vec, bool) { return m.bestFit(rows) })}
	if surf.Minima == nil && !m.separates(rows) {
		if minimum, ok := descend(surf.Function, centre); ok {
			surf.Minima, centre = []plane.Vec{minimum}, minimum
			if m.twin != nil {
				surf.Minima = append(surf.Minima, m.twin(minimum))
			}
		}
	}
	surf.Minima = slices.DeleteFunc(surf.Minima, func(p plane.Vec) bool { return !p.Finite() })
	if !(max(math.Abs(centre.X), math.Abs(centre.Y)) <= farthestCentre) {
		centre = plane.Vec{}
	}
	reach := min(centre.Length(), 1e11)
	if !(reach > 1e-9) {
		reach = 1
	}
	// Adaptive methods set off diagonally, so start on the side from which that leads across the viewport.
	up := reach
	if _, gradient := surf.LossGradient(centre.Add(xy(-1.4*reach, 0.85*up))); gradient.Y < 0 {
		up = -reach
	}
	surf.Box = tidyBox(plane.Around(centre.Add(xy(-0.3*reach, 0.15*up)), xy(3, 2).Times(reach)))
	surf.Start = tidy(centre.Add(xy(-1.4*reach, 0.85*up)), reach)
	return surf
}

// BatchGradient returns the mean gradient over some rows.
func (f *Fit) BatchGradient(p plane.Vec, rows []int) plane.Vec {
	var sum plane.Vec
	for _, row := range rows {
		sum = sum.Add(f.Model.rowGradient(p, f.Rows[row]))
	}
	return sum.Times(f.scale / float64(len(rows)))
}

// BatchLoss returns the mean loss over some rows.
func (f *Fit) BatchLoss(p plane.Vec, rows []int) float64 {
	sum := 0.0
	for _, i := range rows {
		if row := f.Rows[i]; f.Model.Binary {
			sum += wrongnessAt((1 - 2*row.Y) * (p.X*row.X + p.Y)).loss
		} else {
			sum += square(f.Model.Predict(p, row) - row.Y)
		}
	}
	return sum * f.scale / float64(len(rows))
}

// Sketch returns a cheap likeness of the surface, for work that needs many rough runs.
// Only a costly data surface changes: it keeps an evenly spaced sample of its rows.
func (l Surface) Sketch() Surface {
	const kept = 48
	if l.Fit == nil || l.Cost <= kept {
		return l
	}
	rows := make([]Row, kept)
	for i := range rows {
		rows[i] = l.Fit.Rows[(2*i+1)*len(l.Fit.Rows)/(2*kept)]
	}
	sketch, _ := l.Fit.Model.over(rows)
	sketch.Fit, sketch.Box, sketch.Start = &Fit{Model: l.Fit.Model, Rows: rows, scale: 1}, l.Box, l.Start
	return sketch.Scaled(l.Fit.scale)
}

func mean(rows []Row, of func(Row) float64) float64 {
	sum := 0.0
	for _, row := range rows {
		sum += of(row)
	}
	return sum / float64(len(rows))
}

func square(x float64) float64 { return x * x }

// ratio returns 0 for a column with no spread, where any coefficient fits as well as any other.
func ratio(a, b float64) float64 {
	if b == 0 {
		return 0
	}
	return a / b
}
