package run

import (
	"math"

	"downhill/internal/maths/plane"
)

// Note says more of how a run ended.
type Note string

// What an unfinished run was doing, why one ended early, and the two ways to diverge.
const (
	Descending  Note = "descending"
	Oscillating Note = "oscillating"
	Stalled     Note = "stalled"
	Growing     Note = "growing"

	Constrained Note = "constrained" // the region's edge holds it
	NoStep      Note = "no_step"     // its search found nowhere lower
	Costly      Note = "costly"      // its searches used up their evaluations

	Unbounded Note = "unbounded" // it escaped downhill
	Unstable  Note = "unstable"
)

// Outcome sums up an ended run.
type Outcome struct {
	Status Status `json:"status"`
	Note   Note   `json:"note,omitempty"`
	// Steps is the step at which the run ended.
	Steps int `json:"steps"`
	// Evaluations is how many points the method needed J or g at.
	Evaluations int `json:"evaluations"`
	// Arrived is the step from which the run stayed near its end; nil if it failed or was still travelling.
	Arrived *int `json:"arrived,omitempty"`
	// Reason is set when a run was unstable, growing or undefined.
	Reason *Reason `json:"reason,omitempty"`
	// Unstable is the limit on η that it broke there, if theory gives one.
	Unstable *Limit `json:"unstable,omitempty"`
}

// Outcome sums up the run, which must have ended.
func (t *Trace) Outcome() Outcome {
	outcome := Outcome{Status: t.Status, Steps: t.EndStep, Evaluations: t.Optimizer.Evaluations()}
	switch {
	case t.stopNote != "":
		outcome.Note = t.stopNote
	case t.Status == Unfinished:
		outcome.Note = t.note()
	case t.Escaped():
		outcome.Note = Unbounded
	case t.Status == Diverged:
		outcome.Note = Unstable
	}
	if rest, ok := t.Arrival(); ok {
		outcome.Arrived = &rest.Step
		if t.heldAt(rest.At) {
			outcome.Note = Constrained
		}
	} else if outcome.Note == Unstable || outcome.Note == Growing || t.Status == Undefined {
		outcome.Reason, outcome.Unstable = t.diagnose()
	}
	return outcome
}

// Escaped reports whether the run diverged with its loss still falling.
func (t *Trace) Escaped() bool {
	const lastSteps = 3
	if t.Status != Diverged || len(t.Points) == 0 || math.IsInf(t.lostLoss, 1) {
		return false
	}
	tail := t.Points[max(0, t.T-lastSteps):]
	for i := range tail[1:] {
		if tail[i+1].Loss > tail[i].Loss {
			return false
		}
	}
	return t.Loss < t.Points[0].Loss || math.IsInf(t.lostLoss, -1)
}

// NearShare is how close counts as near a run's end, as a share of the distance from start to end.
const NearShare = 0.01

// Rest is the stationary point that a run reached.
type Rest struct {
	At   plane.Vec
	Kind Status
	Step int // from which the run stayed near its end
}

// Arrival reports where and when the run arrived, unless it failed or was still travelling.
func (t *Trace) Arrival() (rest Rest, ok bool) {
	if t.Status.Failed() {
		return rest, false
	}
	radius := NearShare * t.Sub(t.Start).Length()
	// A run that is still moving is near its end during its last few steps, and has not arrived.
	if rest.Step = t.staysFrom(radius); !t.Status.Stopped() && t.stopNote != NoStep && rest.Step > t.T*3/4 {
		return rest, false
	}
	rest.At, rest.Kind = t.Destination(radius)
	return rest, rest.Kind != ""
}

// Destination returns where the run stopped, or else a stationary point within radius of its end.
// The status is empty if there is none, as for a run that crawls along a valley.
func (t *Trace) Destination(radius float64) (plane.Vec, Status) {
	if t.Status.Stopped() {
		return t.Vec, t.Status
	}
	place, kind := stationaryNear(t.Surface, t.Vec, radius)
	if t.Region != nil && (kind == "" || !t.Region.Contains(place)) {
		return heldNear(t.Surface, t.Region, t.Vec, radius)
	}
	return place, kind
}

// heldAt reports whether a place where the run came to rest is so only because of the region.
func (t *Trace) heldAt(place plane.Vec) bool {
	if t.Region == nil || t.Status.Stopped() {
		return false
	}
	_, gradient := t.Surface.LossGradient(place)
	return projectedGradient(t.Region, place, gradient).Length() < 1e-5*gradient.Length()
}

func (t *Trace) staysFrom(radius float64) int {
	for step := t.T; step > 0; step-- {
		if offset := t.Points[step-1].Sub(t.Vec); offset.Dot(offset) > radius*radius {
			return step
		}
	}
	return 0
}

// note judges the last fifth of the run. It uses only differences of the loss, so adding a constant changes nothing.
func (t *Trace) note() Note {
	tail := t.Points[max(0, t.T-max(t.T/5, 8)):]
	var travelled float64
	earlyPeak, latePeak := math.Inf(-1), math.Inf(-1)
	for i, p := range tail {
		if i < len(tail)/2 {
			earlyPeak = max(earlyPeak, p.Loss)
		} else {
			latePeak = max(latePeak, p.Loss)
		}
		if i > 0 {
			move := p.Sub(tail[i-1].Vec)
			travelled += math.Sqrt(move.Dot(move))
		}
	}
	climbed, fallen := t.changes(tail)
	slight, progress := 1e-6*t.leftToFall(), t.Sub(tail[0].Vec).Length()
	switch {
	case travelled <= 1e-12*(1+t.Length()):
		return Stalled
	case t.Loss > t.Points[0].Loss && latePeak > earlyPeak && climbed > fallen*1.05:
		return Growing
	case climbed > fallen/2 && progress < travelled/2, progress < travelled/4 && fallen <= slight:
		return Oscillating
	case climbed > fallen:
		return Growing
	case fallen-climbed <= slight:
		return Stalled
	}
	return Descending
}

// changes returns how far the loss rose in all along some points, and how far it fell.
// Where rounding hides that, the slope along the last moves stands in.
func (t *Trace) changes(points []Point) (climbed, fallen float64) {
	const sampled = 32
	sum := func(points []Point, rise func(from, to Point) float64) (up, down float64) {
		for i, to := range points[1:] {
			change := rise(points[i], to)
			up, down = up+max(0, change), down+max(0, -change)
		}
		return up, down
	}
	climbed, fallen = sum(points, func(from, to Point) float64 { return to.Loss - from.Loss })
	if climbed+fallen > 1e-14*math.Abs(t.Loss)*float64(len(points)) {
		return climbed, fallen
	}
	last := points[max(0, len(points)-1-sampled):]
	climbed, fallen = sum(last, func(from, to Point) float64 {
		_, gradient := t.Surface.LossGradient(from.Add(to.Vec).Times(0.5))
		return gradient.Dot(to.Sub(from.Vec))
	})
	times := float64(len(points)-1) / float64(len(last)-1)
	return climbed * times, fallen * times
}

// leftToFall returns the loss above the lowest known minimum or, with none below, the fall so far.
func (t *Trace) leftToFall() float64 {
	if floor, ok := t.Surface.Floor(); ok && floor <= t.Loss+1e-12*math.Abs(t.Loss) {
		return max(0, t.Loss-floor)
	}
	return math.Abs(t.Points[0].Loss - t.Loss)
}
