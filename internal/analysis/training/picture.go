package training

import (
	"context"
	"math"
	"slices"

	"downhill/internal/base/pool"
	"downhill/internal/maths/param"
	"downhill/internal/surface/network"
)

// Kind says how a network's predictions are shown.
type Kind string

// The kinds.
const (
	Boundary  Kind = "boundary"  // two classes over two features: the log-odds on a square grid, from the bottom left
	Mistakes  Kind = "mistakes"  // pictures: each held-out row's predicted class
	Confusion Kind = "confusion" // any other classes: the same
	Scatter   Kind = "scatter"   // a quantity: each held-out row's prediction
)

// KindOf returns the most telling way to show a network's predictions.
func KindOf(n *network.Network) Kind {
	switch {
	case n.Classes == nil:
		return Scatter
	case n.Images:
		return Mistakes
	case len(n.Classes) == 2 && n.Train.Features == 2:
		return Boundary
	}
	return Confusion
}

// Backdrop is what the pictures of all runs are drawn against.
type Backdrop struct {
	Kind    Kind     `json:"kind"`
	Classes []string `json:"classes,omitempty"`
	// Reach is half the side of the square around the origin that a boundary or a scatter covers.
	Reach float64 `json:"reach"`
	// Points are x, y and the class of some training rows, for a boundary.
	Points [][3]float64 `json:"points,omitempty"`
	// Targets are those of the held-out rows, and Ink their 64 pixels each, out of 255.
	Targets []float64 `json:"targets,omitempty"`
	Ink     []byte    `json:"ink,omitempty"`
}

// BackdropOf describes a network's data for drawing.
func BackdropOf(n *network.Network) Backdrop {
	const mostPoints, digits = 400, 4
	b := Backdrop{Kind: KindOf(n), Classes: n.Classes, Reach: reachOf(n)}
	if b.Kind == Boundary {
		for row := range min(mostPoints, n.Rows()) {
			at := n.Train.Inputs(row)
			b.Points = append(b.Points, [3]float64{param.Round(at[0], digits), param.Round(at[1], digits), n.Train.Targets[row]})
		}
		return b
	}
	b.Targets = n.Test.Targets
	for row := 0; n.Images && row < n.Test.Len(); row++ {
		for _, ink := range n.Test.Inputs(row) {
			b.Ink = append(b.Ink, byte(255*ink))
		}
	}
	return b
}

// reachOf holds all the rows but outliers.
func reachOf(n *network.Network) float64 {
	reach := 1.0
	for row, target := range n.Train.Targets {
		if at := n.Train.Inputs(row); KindOf(n) == Boundary {
			reach = max(reach, math.Abs(at[0]), math.Abs(at[1]))
		} else {
			reach = max(reach, math.Abs(target))
		}
	}
	return min(1.08*reach, 4)
}

// Picture is a run's predictions at a step.
type Picture struct {
	Step int `json:"step"`
	// Cells holds classes or, if Scale is not 0, numbers from −Scale at 0 to Scale at 255.
	// A boundary's levels are spaced as squares, so that they are finest where the line is drawn.
	Cells []byte  `json:"cells"`
	Scale float64 `json:"scale"`
	// Only PictureAt gives these.
	Loss     *float64 `json:"loss,omitempty"`
	TestLoss *float64 `json:"testLoss,omitempty"`
	Accuracy *float64 `json:"accuracy,omitempty"`
}

// Value returns the log-odds in a cell of a boundary.
func (p *Picture) Value(cell int) float64 {
	root := float64(p.Cells[cell])/127.5 - 1
	return root * math.Abs(root) * p.Scale
}

// Painter makes pictures of one network. It is safe for concurrent use.
type Painter struct {
	network *network.Network
	rows    *network.Set
}

// NewPainter returns a painter whose boundaries have some points along each side.
func NewPainter(n *network.Network, side int) *Painter {
	if KindOf(n) != Boundary {
		return &Painter{n, n.Test}
	}
	reach, points, inputs := reachOf(n), make([]network.Example, side*side), make([]float64, 2*side*side)
	for i := range points {
		points[i].Inputs = inputs[2*i:][:2]
		for axis, place := range [2]int{i % side, i / side} {
			points[i].Inputs[axis] = reach * (2*float64(place)/float64(side-1) - 1)
		}
	}
	return &Painter{n, network.NewSet(points)}
}

// Cost estimates the work of a picture.
func (p *Painter) Cost() int { return p.network.Cost(p.rows.Len()) }

// Paint returns the picture of a run as it is.
func (p *Painter) Paint(r *Run) Picture {
	const surest = 24 // Larger log-odds look the same, and would leave too few levels near the boundary.
	picture := Picture{Step: r.T, Cells: make([]byte, p.rows.Len())}
	var values []float64
	switch KindOf(p.network) {
	case Boundary:
		values = r.Evaluator.LogOdds(r.Theta(), p.rows)
		if picture.Scale = max(1e-9, slices.Max(values), -slices.Min(values)); !(picture.Scale < surest) {
			picture.Scale = surest
		}
		for i, value := range values {
			values[i] = math.Copysign(math.Sqrt(math.Abs(value)*picture.Scale), value)
		}
	case Scatter:
		values, picture.Scale = r.Evaluator.Predict(r.Theta(), p.rows), reachOf(p.network)
	default:
		values = r.Evaluator.Predict(r.Theta(), p.rows)
	}
	for i, value := range values {
		if picture.Scale != 0 {
			value = max(0, min(255, 128+127.5*value/picture.Scale))
		}
		picture.Cells[i] = byte(value)
	}
	return picture
}

// PictureSteps returns at most count steps after 0, and 0 itself. They are closest early on, where most changes.
func PictureSteps(steps, count int) []int {
	chosen := []int{0}
	for i := 1; i <= count && chosen[i-1] < steps; i++ {
		chosen = append(chosen, max(chosen[i-1]+1, int(float64(steps)*math.Pow(float64(i)/float64(count), 1.6))))
	}
	return chosen
}

// PictureAt replays a run up to a step, or to its end if that comes first.
func PictureAt(ctx context.Context, workers *pool.Pool, spec Spec, painter *Painter, step int) (picture Picture, err error) {
	r := Begin(spec)
	if err := r.Walk(ctx, workers, step, nil); err != nil {
		return picture, err
	}
	err = workers.Do(ctx, func() {
		picture = painter.Paint(r)
		testLoss, accuracy := r.Evaluator.Judge(r.Theta())
		picture.Loss, picture.TestLoss, picture.Accuracy = finite(r.Loss()), finite(testLoss), &accuracy
	})
	return picture, err
}
