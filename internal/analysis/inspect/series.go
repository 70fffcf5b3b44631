package inspect

import (
	"context"
	"math"
	"slices"
	"strings"

	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/maths/plane"
	"downhill/internal/run"
)

// Kind names a quantity that can be charted.
type Kind string

// The kinds. The first two belong to points, and start at step 0; the others belong to steps, and start at 1.
const (
	Distance      Kind = "distance" // to the nearest known minimum
	GradientNorm  Kind = "gradient" // exact
	StepLength    Kind = "step"
	EffectiveRate Kind = "rate" // a line for x and a line for y
	Eta           Kind = "eta"  // after the schedule
	// Evaluations is how many points the method has needed so far. It starts at step 0.
	Evaluations Kind = "evaluations"
)

// Kinds lists them.
var Kinds = []Kind{Distance, GradientNorm, StepLength, EffectiveRate, Eta, Evaluations}

// MaxChartPoints is the length past which a series is thinned.
const MaxChartPoints = 1500

// Lines is one run's series for a chart.
type Lines struct {
	Steps  []int       `json:"steps"`
	Values [][]float64 `json:"values"` // for each line, a value for each of Steps
	// ToEnd says that no minimum is known, so distances are to the run's own last point.
	ToEnd bool `json:"toEnd,omitempty"`
	// Band says that the second and third lines are the least and the greatest over several seeds.
	Band bool `json:"band,omitempty"`
}

// Series returns a quantity over the whole of a run.
func Series(ctx context.Context, workers *pool.Pool, spec run.Spec, kind Kind) (Lines, error) {
	if !slices.Contains(Kinds, kind) {
		return Lines{}, unknownKind(kind)
	}
	lines := Lines{Steps: []int{}, Values: [][]float64{{}}}
	if kind == EffectiveRate {
		lines.Values = append(lines.Values, []float64{})
	}
	goals := slices.DeleteFunc(slices.Clone(spec.Surface.Minima), func(p plane.Vec) bool { return !spec.Region.Contains(p) })
	if kind == Distance && len(goals) == 0 {
		end, err := replay(ctx, workers, spec, spec.Steps)
		if err != nil {
			return Lines{}, err
		}
		goals, lines.ToEnd = []plane.Vec{end.Vec}, true
	}

	previous := spec.Region.Project(spec.Start)
	record := func(r *run.Run) {
		switch kind {
		case Distance:
			lines.Add(r.T, nearest(r.Vec, goals, spec.Surface.Ignores))
		case GradientNorm:
			lines.Add(r.T, r.Gradient.Length())
		case StepLength:
			lines.Add(r.T, r.Sub(previous).Length())
		case EffectiveRate:
			lines.Add(r.T, scale(r).X, scale(r).Y)
		case Evaluations:
			lines.Add(r.T, float64(r.Optimizer.Evaluations()))
		case Eta:
			lines.Add(r.T, r.Optimizer.Eta)
		}
		previous = r.Vec
	}
	r := run.Begin(spec)
	if r.Status == "" && (kind == Distance || kind == GradientNorm || kind == Evaluations) {
		record(r)
	}
	if err := r.Walk(ctx, workers, spec.Steps, record); err != nil {
		return Lines{}, err
	}
	return lines.thinned(), nil
}

func unknownKind(kind Kind) error {
	var names []string
	for _, k := range Kinds {
		names = append(names, string(k))
	}
	return problem.New(problem.Invalid, "of", "inspect.unknown_chart",
		"value", problem.Quote(string(kind)), "kinds", strings.Join(names, ", "))
}

func nearest(p plane.Vec, goals []plane.Vec, ignored plane.Axis) float64 {
	distance := math.Inf(1)
	for _, goal := range goals {
		distance = min(distance, p.Sub(goal).Without(ignored).Length())
	}
	return distance
}

// Add appends a step's value for each line, unless one is not finite.
func (l *Lines) Add(step int, values ...float64) {
	if slices.ContainsFunc(values, func(v float64) bool { return !plane.Finite(v) }) {
		return
	}
	l.Steps = append(l.Steps, step)
	for i, value := range values {
		l.Values[i] = append(l.Values[i], value)
	}
}

// thinned keeps the last step, and each line's lowest and highest value in each stretch of steps.
// Stretches start one step long and grow in proportion, as a logarithmic axis needs, up to the
// length that a linear axis needs.
func (l Lines) thinned() Lines {
	const (
		evenPoints  = 900 // spread evenly over the run
		earlyPoints = 100 // for each factor of e in the step, early on
	)
	n, perStretch := len(l.Steps), 2*len(l.Values)
	if n <= MaxChartPoints {
		return l
	}
	kept := []int{n - 1}
	for from, to := 0, 0; from < n; from = to {
		to = min(n, from+1+perStretch*min(from*evenPoints, n*earlyPoints)/(evenPoints*earlyPoints))
		for _, line := range l.Values {
			stretch := line[from:to]
			kept = append(kept, from+slices.Index(stretch, slices.Min(stretch)), from+slices.Index(stretch, slices.Max(stretch)))
		}
	}
	slices.Sort(kept)
	kept = slices.Compact(kept)
	l.Steps = pick(l.Steps, kept)
	for i, line := range l.Values {
		l.Values[i] = pick(line, kept)
	}
	return l
}

func pick[T any](items []T, indices []int) []T {
	picked := make([]T, len(indices))
	for i, index := range indices {
		picked[i] = items[index]
	}
	return picked
}
