package surface

import (
	"cmp"
	"math"

	"downhill/internal/maths/plane"
)

// Units says how rows were rescaled: a table's own cell is Centre + Spread × the rescaled one.
type Units struct{ Centre, Spread Row }

var unchanged = Units{Spread: Row{1, 1, 1}}

// Own returns a rescaled row in the table's own units.
func (u Units) Own(r Row) Row {
	return Row{u.Centre.X + u.Spread.X*r.X, u.Centre.X2 + u.Spread.X2*r.X2, u.Centre.Y + u.Spread.Y*r.Y}
}

// Standardized returns the surface over the rows with each column at mean 0 and deviation 1. A binary target
// stays as it is, and a model with two features is only rescaled, since centring would fill in its zeros.
func (m *Model) Standardized(rows []Row) Surface {
	rescaled, units := m.standardize(rows, m.Features == 1)
	surf := m.Over(rescaled)
	surf.Fit.Units = units
	return surf
}

func (m *Model) standardize(rows []Row, centred bool) ([]Row, Units) {
	rescaled, units := append([]Row{}, rows...), unchanged
	columns := []func(*Row) *float64{func(r *Row) *float64 { return &r.X }, func(r *Row) *float64 { return &r.X2 }}
	if !m.Binary {
		columns = append(columns, func(r *Row) *float64 { return &r.Y })
	}
	for _, cell := range columns {
		centre := 0.0
		if centred {
			centre = mean(rows, func(r Row) float64 { return *cell(&r) })
		}
		deviation := cmp.Or(math.Sqrt(mean(rows, func(r Row) float64 { return square(*cell(&r) - centre) })), 1)
		for i := range rescaled {
			*cell(&rescaled[i]) = (*cell(&rows[i]) - centre) / deviation
		}
		*cell(&units.Centre), *cell(&units.Spread) = centre, deviation
	}
	return rescaled, units
}

// InOwnUnits returns the θ that fits the table as p fits the rows.
func (f *Fit) InOwnUnits(p plane.Vec) plane.Vec { return f.Model.inOwnUnits(p, f.Units) }

// Best returns the θ with the least loss in the table's own units, if there is one.
func (f *Fit) Best() (plane.Vec, bool) {
	best, ok := f.best()
	return f.InOwnUnits(best), ok
}

func slopeAndIntercept(p plane.Vec, u Units) plane.Vec {
	slope := p.X * u.Spread.Y / u.Spread.X
	return xy(slope, u.Centre.Y+u.Spread.Y*p.Y-slope*u.Centre.X)
}

// bestFit searches on rescaled rows, where the valley is never narrow.
func (m *Model) bestFit(rows []Row) (plane.Vec, bool) {
	if surf, _ := m.over(rows); surf.Minima != nil {
		return surf.Minima[0], true
	}
	if m.separates(rows) {
		return plane.Vec{}, false
	}
	rescaled, units := m.standardize(rows, m.Binary) // Only the logistic has an intercept to absorb the means.
	surf, guess := m.over(rescaled)
	minimum, ok := descend(surf.Function, guess)
	return m.inOwnUnits(polish(surf.Function, minimum)[0], units), ok
}

// separates reports whether some threshold on X parts the two classes. A steeper fit is then always a better one.
func (m *Model) separates(rows []Row) bool {
	if !m.Binary {
		return false
	}
	least, greatest := [2]float64{math.Inf(1), math.Inf(1)}, [2]float64{math.Inf(-1), math.Inf(-1)}
	for _, r := range rows {
		class := int(r.Y)
		least[class], greatest[class] = min(least[class], r.X), max(greatest[class], r.X)
	}
	return greatest[0] <= least[1] || greatest[1] <= least[0]
}

// narrowest is the condition number past which the default race, in its 500 steps, can miss the fit.
const narrowest = 30

// NeedsStandardizing reports whether the rows as they are make a valley too narrow, or too large, to race down.
func (m *Model) NeedsStandardizing(rows []Row) bool {
	line, _ := Line.Model.over(rows)
	if m.Features == 2 {
		line, _ = m.over(rows)
	}
	least, greatest := line.Hessian(plane.Vec{}).Eigenvalues()
	size := line.Minima[0].Length()
	return !(greatest < narrowest*least) || !(size < 1e6) || size < 1e-2 && !m.Binary
}
