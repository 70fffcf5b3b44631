package run

import (
	"math"

	"downhill/internal/plane"
)

// Trace is a run that keeps its points.
type Trace struct {
	Run
	// Points holds θ after 0, 1, 2, … steps. It is empty if the loss has no value at the start.
	Points []Point
}

// NewTrace returns a trace at its start. It writes over spare, if given one, in place of allocating.
func NewTrace(spec Spec, spare []Point) *Trace {
	t := &Trace{Points: spare}
	t.Restart(spec)
	return t
}

// Restart makes t the trace of a new run, writing over its points.
func (t *Trace) Restart(spec Spec) {
	t.Run, t.Points = Begin(spec), t.Points[:0]
	if t.Status == "" {
		t.Points = append(t.Points, t.Point)
	}
}

// Advance takes up to n more steps and reports whether the run has ended.
func (t *Trace) Advance(n int) bool {
	for ; n > 0 && t.Step(); n-- {
		t.Points = append(t.Points, t.Point)
	}
	return t.Status != ""
}

// Complete returns the whole trace of a run.
func Complete(spec Spec) *Trace {
	t := NewTrace(spec, nil)
	t.Advance(spec.Steps)
	return t
}

// Note says what an unfinished run was doing.
type Note string

// The notes.
const (
	Descending  Note = "descending"
	Oscillating Note = "oscillating"
	Stalled     Note = "stalled"
	Growing     Note = "growing"
)

// Outcome sums up an ended run.
type Outcome struct {
	Status Status `json:"status"`
	Note   Note   `json:"note,omitempty"`
	// Steps is the step at which the run ended.
	Steps int `json:"steps"`
	// Arrived is the step from which the run stayed near its end; nil if it failed or was still travelling.
	Arrived *int `json:"arrived,omitempty"`
	// Unstable is set when a run blew up with η above the limit that theory gives.
	Unstable *Limit `json:"unstable,omitempty"`
}

// Limit is the greatest stable η, Factor/λmax, for the curvature at the start.
type Limit struct {
	Factor float64 `json:"factor"`
	Rate   float64 `json:"lr"`
}

// NearShare is how close counts as near a run's end, as a share of the distance from start to end.
const NearShare = 0.01

// Outcome sums up the run, which must have ended.
func (t *Trace) Outcome() Outcome {
	outcome := Outcome{Status: t.Status, Steps: t.EndStep}
	if t.Status == Unfinished {
		outcome.Note = t.note()
	}
	if t.Status == Diverged || outcome.Note == Growing {
		outcome.Unstable = t.brokenLimit()
	} else if t.Status != Undefined {
		// A run that is still moving is near its end during its last few steps, and has not arrived.
		if step := t.StaysFrom(t.Vec, t.nearRadius()); t.Status.Stopped() || step <= t.T*3/4 && t.settled(outcome.Note) {
			outcome.Arrived = &step
		}
	}
	return outcome
}

func (t *Trace) nearRadius() float64 { return NearShare * t.Sub(t.Start).Length() }

// StaysFrom returns the step from which the run stayed within radius of a place that it ended near.
func (t *Trace) StaysFrom(place plane.Vec, radius float64) int {
	for step := t.T; step > 0; step-- {
		if offset := t.Points[step-1].Sub(place); offset.Dot(offset) > radius*radius {
			return step
		}
	}
	return 0
}

// settled tells a run that has all but reached a stationary point from one that crawls along a valley.
func (t *Trace) settled(note Note) bool {
	newton, ok := t.Landscape.Hessian(t.Vec).Solve(t.Gradient)
	return ok && newton.Length() <= t.nearRadius() || !ok && t.Gradient == plane.Vec{} ||
		note == Oscillating && t.Sub(t.Points[t.T*3/4].Vec).Length() < t.nearRadius()/100
}

// note judges the last fifth of the run.
func (t *Trace) note() Note {
	tail := t.Points[max(0, t.T-max(t.T/5, 8)):]
	var travelled, climbed, fallen, earlyPeak, latePeak float64
	earlyPeak, latePeak = math.Inf(-1), math.Inf(-1)
	for i, p := range tail {
		if i < len(tail)/2 {
			earlyPeak = max(earlyPeak, p.Loss)
		} else {
			latePeak = max(latePeak, p.Loss)
		}
		if i > 0 {
			move := p.Sub(tail[i-1].Vec)
			travelled += math.Sqrt(move.Dot(move))
			climbed += max(0, p.Loss-tail[i-1].Loss)
			fallen += max(0, tail[i-1].Loss-p.Loss)
		}
	}
	switch {
	case travelled <= 1e-12*(1+t.Length()):
		return Stalled
	case t.Loss > t.Points[0].Loss && latePeak > earlyPeak && climbed > fallen*1.05:
		return Growing
	case climbed > fallen/2 && t.Sub(tail[0].Vec).Length() < travelled/2, t.Sub(tail[0].Vec).Length() < travelled/4 && fallen < 1e-6*math.Abs(t.Loss):
		return Oscillating
	case climbed > fallen:
		return Growing
	case fallen-climbed <= 1e-6*math.Abs(t.Loss):
		return Stalled
	}
	return Descending
}

func (t *Trace) brokenLimit() *Limit {
	if t.Method.StableBelow == nil {
		return nil
	}
	_, curvature := t.Landscape.Hessian(t.Start).Eigenvalues()
	factor := t.Method.StableBelow(&t.Settings)
	if limit := factor / curvature; limit > 0 && t.Rate > limit {
		return &Limit{factor, limit}
	}
	return nil
}
