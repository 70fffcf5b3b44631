package inspect

import (
	"context"
	"slices"

	"downhill/internal/base/pool"
	"downhill/internal/maths/plane"
)

// addShapes adds what a region, and a method's own model, give the plot to draw.
func (s *step) addShapes(report *Report) {
	r, record := s.run, s.run.Optimizer.Record
	if free := s.before.Sub(s.delta); free.Finite() && r.Region.Project(free).Sub(free).Length() > 1e-12*(1+free.Length()) {
		next := r.Region.Project(free)
		report.Unprojected, report.Next = report.Next, finitePair(next)
		report.Lines = append(report.Lines, Line{
			TeX: `\theta \leftarrow \operatorname{proj}_C(\theta)`,
			X:   `\theta \leftarrow ` + number(next.X), Y: `\theta \leftarrow ` + number(next.Y),
		})
	}
	switch {
	case record.Aim != nil && r.Method.NeedsRegion:
		report.Corner = finitePair(*record.Aim)
	case record.Aim != nil && plane.Finite(record.Radius):
		report.Tried, report.Radius = finitePair(*record.Aim), record.Radius
	}
	if h := record.Model; h != nil && plane.Finite(h.XX+h.XY+h.YY) {
		report.Model = conic(s.before.Vec, s.gradient, *h, r.Surface.Box.Span())
	}
}

// Ray is J along the direction p of a line search, at θ + s·p.
type Ray struct {
	Lengths []float64  `json:"lengths"`
	Losses  []*float64 `json:"losses"` // on the step's batch; null where J has no value
	// Slope is that of J at s = 0, and Allowed that of the sufficient-decrease line. An exact search has none.
	Slope   float64 `json:"slope"`
	Allowed float64 `json:"allowed,omitempty"`
	// Trials are in the order tried. The last was taken, if Found.
	Trials []Trial `json:"trials"`
	Found  bool    `json:"found"`
}

// Trial is one length that a search tried.
type Trial struct {
	Length float64  `json:"length"`
	At     Pair     `json:"at"`
	Loss   *float64 `json:"loss,omitempty"`
}

// ray returns nil unless the step came from a line search.
func (s *step) ray(ctx context.Context, workers *pool.Pool) (*Ray, error) {
	const samples = 64
	o := &s.run.Optimizer
	search := o.Record.Search
	if search == nil || len(search.Trials) == 0 || !plane.Finite(search.Origin.Slope) {
		return nil, nil
	}
	pointAt := func(length float64) plane.Vec { return s.before.Add(plane.VecOf(search.Direction).Times(length)) }
	ray := &Ray{Slope: search.Origin.Slope, Allowed: search.Allowed, Found: !o.NoStep}
	longest := 0.0
	for _, trial := range search.Trials {
		if at := pointAt(trial.Length); at.Finite() && plane.Finite(2*trial.Length) {
			ray.Trials = append(ray.Trials, Trial{trial.Length, at.Pair(), finite(trial.Loss)})
			ray.Lengths, longest = append(ray.Lengths, trial.Length), max(longest, trial.Length)
		}
	}
	if ray.Trials == nil {
		return nil, nil
	}
	// The step taken can be thousands of times shorter than the first trial, so each gets samples of its own.
	for _, reach := range []float64{1.1 * longest, min(1.1*longest, 5*ray.Trials[len(ray.Trials)-1].Length)} {
		for i := range samples + 1 {
			ray.Lengths = append(ray.Lengths, reach*(float64(i)/samples))
		}
	}
	slices.Sort(ray.Lengths)
	ray.Lengths = slices.Compact(ray.Lengths)
	for lengths := range slices.Chunk(ray.Lengths, s.run.StepsPerSlice()) {
		err := workers.Do(ctx, func() {
			for _, length := range lengths {
				at, gradient := pointAt(length).Pair(), Pair{}
				ray.Losses = append(ray.Losses, finite(o.Problem.Evaluate(at[:], gradient[:])))
			}
		})
		if err != nil {
			return nil, err
		}
	}
	return ray, nil
}
