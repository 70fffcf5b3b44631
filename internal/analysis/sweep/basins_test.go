package sweep

import (
	"encoding/json"
	"math"
	"slices"
	"testing"

	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

// lastBasins returns the final pass, having checked that no place changed its index on the way.
func lastBasins(t *testing.T, spec run.Spec, box plane.Box) (last BasinPass) {
	t.Helper()
	err := Basins(t.Context(), workers, spec, box, func(p BasinPass) error {
		for i, place := range last.Places {
			if p.Places[i].At != place.At {
				t.Errorf("place %d moved at size %d", i, p.Size)
			}
		}
		last = p
		_, err := json.Marshal(p)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return last
}

// Styblinski is a sum of two double wells, so gentle descent stays on its side of each ridge.
func TestBasinsOfStyblinskiAreItsQuadrants(t *testing.T) {
	const ridge, low, high = 0.156731, -2.903534, 2.746803
	box := plane.NewBox(-4, 4, -3, 4)
	spec := specOf(surface.Styblinski, optim.Descent, 0.01, 150)
	spec.Surface.Minima, spec.Tolerance = nil, 0 // The map has to find them.
	p := lastBasins(t, spec, box)
	side := map[bool]float64{false: low, true: high}
	for i, cell := range p.Cells {
		start := box.At((float64(i%128)+0.5)/128, (float64(i/128)+0.5)/128)
		if cell >= Elsewhere || len(p.Places) != 4 {
			t.Fatalf("from %v the cell is %d, of %d places", start, cell, len(p.Places))
		}
		place := p.Places[cell]
		if !within(place.At[0], side[start.X > ridge], 1e-4) || !within(place.At[1], side[start.Y > ridge], 1e-4) || place.Status != run.Minimum {
			t.Fatalf("from %v the run ends at %+v", start, place)
		}
	}
	if want := (4 + ridge) / 8 * (3 + ridge) / 7; math.Abs(p.Places[p.Cells[0]].Share-want) > 0.01 {
		t.Errorf("the lowest basin has a share of %g, want %g", p.Places[p.Cells[0]].Share, want)
	}
}

func TestNewtonFindsAllNineStationaryPointsOfHimmelblau(t *testing.T) {
	counts := map[run.Status]int{}
	for _, place := range lastBasins(t, specOf(surface.Himmelblau, optim.Newton, 1, 60), plane.NewBox(-5, 5, -5, 5)).Places {
		counts[place.Status]++
	}
	if len(counts) != 3 || counts[run.Minimum] != 4 || counts[run.Saddle] != 4 || counts[run.Maximum] != 1 {
		t.Errorf("found %v", counts)
	}
}

func TestBasinCodes(t *testing.T) {
	box := plane.NewBox(1, 21, 1, 21)
	for code, spec := range map[byte]run.Spec{
		Diverged:  specOf(surface.Bowl, optim.Descent, 2, 40),
		Unsettled: specOf(surface.Bowl, optim.Descent, 1e-6, 5),
		Elsewhere: specOf(surface.Rastrigin, optim.Descent, 0.002, 20), // The box holds some 400 minima.
	} {
		if p := lastBasins(t, spec, box); !slices.Contains(p.Cells, code) || code != Elsewhere && slices.Min(p.Cells) != code {
			t.Errorf("want code %d, got cells from %d to %d", code, slices.Min(p.Cells), slices.Max(p.Cells))
		}
	}
}
