package sweep

import (
	"context"
	"slices"

	"downhill/internal/base/pool"
	"downhill/internal/maths/plane"
	"downhill/internal/run"
)

// Elsewhere is the cell of a run that settled after the list of places was full.
const Elsewhere = 252

// Distances as shares of the surface's own viewport, so that zooming changes no run's fate.
const (
	// reachedShare is how close to a minimum an unfinished run must end to count as its catch.
	reachedShare = 0.05
	// samePlaceShare is how close two ends must be to count as one.
	samePlaceShare = 0.005
)

// BasinPass is a whole basin map at one size. A cell is an index into Places, or a reserved code.
type BasinPass struct {
	Grid
	Box [4]float64 `json:"box"` // left, right, bottom, top
	// Places only grows from pass to pass. The known minima come first, reached or not, so that
	// they keep their colours when the run's settings change.
	Places []Place `json:"places"`
	// Radius is how close two places must be to count as one, also between maps.
	Radius float64 `json:"radius"`
}

// Place is where some runs end.
type Place struct {
	At     [2]float64 `json:"at"`
	Status run.Status `json:"status"`
	Share  float64    `json:"share"` // of the pass's cells
}

// Basins maps where a run ends from each start in a box, and emits each pass from coarse to fine.
func Basins(ctx context.Context, workers *pool.Pool, spec run.Spec, box plane.Box, emit func(BasinPass) error) error {
	cells, err := newLattice(&spec, false)
	if err != nil {
		return err
	}
	span := spec.Surface.Box.Span()
	known := placeIndex{radius: samePlaceShare * span, places: []Place{}}
	for _, minimum := range spec.Surface.Minima {
		if spec.Region.Contains(minimum) {
			known.find(minimum, run.Minimum)
		}
	}
	locate := func(t *run.Trace) (run.Rest, bool) {
		place, kind := t.Destination(reachedShare * span)
		// A run that merely passes a saddle has not ended there.
		return run.Rest{At: place.Without(spec.Surface.Ignores), Kind: kind}, t.Status.Stopped() || kind == run.Minimum
	}
	vary := func(s *run.Spec, across, up float64) { s.Start = box.At(across, up) }
	return cells.refine(ctx, workers, spec, locate, vary, func(size int) error {
		grid := cells.blank(size)
		// In order, so that indices do not depend on which worker finished first.
		for row := range size {
			err := workers.Do(ctx, func() {
				for column := range size {
					grid.Cells[row*size+column] = known.cell(cells.at(size, column, row))
				}
			})
			if err != nil {
				return err
			}
		}
		places := slices.Clone(known.places)
		for _, cell := range grid.Cells {
			if cell < Elsewhere {
				places[cell].Share += 1 / float64(len(grid.Cells))
			}
		}
		return emit(BasinPass{grid, box.Edges(), places, known.radius})
	})
}

// placeIndex numbers places in the order that they are found.
type placeIndex struct {
	radius float64
	places []Place
}

func (g *placeIndex) cell(o *outcome) byte {
	switch {
	case o.code != 0:
		return o.code
	case o.Kind == "":
		return Unsettled
	}
	return g.find(o.At, o.Kind)
}

func (g *placeIndex) find(p plane.Vec, status run.Status) byte {
	for i, place := range g.places {
		if offset := p.Sub(plane.Vec{X: place.At[0], Y: place.At[1]}); offset.Dot(offset) <= g.radius*g.radius {
			return byte(i)
		}
	}
	if len(g.places) == Elsewhere {
		return Elsewhere
	}
	g.places = append(g.places, Place{At: p.Pair(), Status: status})
	return byte(len(g.places) - 1)
}
