package sweep

import (
	"context"
	"math"

	"downhill/internal/base/pool"
	"downhill/internal/maths/param"
	"downhill/internal/run"
)

// Each run of a fair race gets mostTrials trials, or as few as leastTrials if the scene is costly.
const (
	mostTrials  = 96
	leastTrials = 12
)

// Result is a race in which every run has been tuned on the same budget.
type Result struct {
	// Trials is how many whole runs each one was allowed.
	Trials int `json:"trials"`
	// Measure picked the winner among the trials that ended equally low.
	Measure Measure `json:"measure"`
	Runs    []Tuned `json:"runs"`
}

// Tuned is the best of one run's own setting and its trials.
type Tuned struct {
	Symbol string `json:"symbol"` // of the parameter that sets the steps' length
	// Values holds the setting by link key, and Symbols each key's letter. It is empty if everything diverged.
	Values  map[string]float64 `json:"values"`
	Symbols map[string]string  `json:"symbols"`
	Steps   *int               `json:"steps,omitempty"` // when it arrived; absent if it did not converge
	Loss    *float64           `json:"loss,omitempty"`
}

// Fair tunes each run's η, or ε for Adadelta, and its γ if the method is built on momentum.
// Half of the trials span the range that a map would show, and the rest close in on the best so far.
func Fair(ctx context.Context, workers *pool.Pool, specs []run.Spec) (Result, error) {
	round := 0
	for i := range specs {
		round += runCost(&specs[i])
	}
	if leastTrials*round > MaxWork {
		return Result{}, tooMuchWork(specs[0].Steps, leastTrials*round)
	}
	result := Result{mostTrials, Steps, make([]Tuned, len(specs))}
	for result.Trials*round > MaxWork {
		result.Trials /= 2
	}
	err := workers.Each(len(specs), func(i int) (err error) {
		result.Runs[i], err = tuneFairly(ctx, workers, specs[i], result.Trials)
		return err
	})
	return result, err
}

// search is one run's part in a fair race.
type search struct {
	axes []Axis
	best trial
	// own is the outcome of the run as it was, and first its loss at the start.
	own   outcome
	first float64
}

func tuneFairly(ctx context.Context, workers *pool.Pool, spec run.Spec, budget int) (Tuned, error) {
	s := &search{first: spec.Surface.Loss(spec.Start)}
	if size := spec.Method.StepSize(); size != nil && !spec.Searches() { // A search tunes its own steps.
		s.axes = append(s.axes, usualAxis(&spec, size))
	}
	if momentum := spec.Method.MomentumParam(); momentum != nil {
		s.axes = append(s.axes, usualAxis(&spec, momentum))
	}
	s.best = trial{spec, &s.own}
	if err := runAll(ctx, workers, []trial{s.best}, (*run.Trace).Arrival); err != nil {
		return Tuned{}, err
	}
	centre, width := [2]float64{0.5, 0.5}, [2]float64{1, 1}
	for _, count := range []int{budget / 2, budget / 4, budget / 4} {
		if s.axes == nil {
			break // There is nothing to tune, so the run stands as it is.
		}
		trials, sides := s.grid(centre, width, count)
		if err := runAll(ctx, workers, trials, (*run.Trace).Arrival); err != nil {
			return Tuned{}, err
		}
		for _, t := range trials {
			if s.improves(&t) {
				s.best = t
			}
		}
		for i, axis := range s.axes {
			centre[i], width[i] = axis.shareOf(axis.param.Get(&s.best.spec.Settings)), 2*width[i]/float64(sides[i]+1)
		}
	}
	return s.report(), nil
}

// grid spreads trials evenly over a stretch of each axis, and says how many lie along each.
func (s *search) grid(centre, width [2]float64, count int) (trials []trial, sides [2]int) {
	sides = [2]int{count, 1}
	if len(s.axes) == 2 {
		sides[1] = int(math.Round(math.Sqrt(float64(count) / 1.5)))
		sides[0] = count / sides[1]
	}
	for cell := range sides[0] * sides[1] {
		t := trial{s.best.spec, new(outcome)}
		for i, axis := range s.axes {
			along := [2]int{cell % sides[0], cell / sides[0]}[i]
			share := centre[i] + width[i]*((float64(along)+0.5)/float64(sides[i])-0.5)
			axis.param.Set(&t.spec.Settings, param.Round(axis.At(min(max(share, 0), 1)), 3))
		}
		trials = append(trials, t)
	}
	return trials, sides
}

// improves reports whether a trial beats the best so far: by a lower minimum, else by fewer steps.
// It must also end no higher than the run's own setting did.
func (s *search) improves(t *trial) bool {
	o, best := t.result, s.best.result
	drop := math.Abs(s.first - o.loss)
	switch {
	case o.code != 0:
		return o.code == Escaped && best.code == Diverged
	case best.code == Diverged:
		return true
	case s.own.code != Diverged && o.loss > s.own.loss+1e-9*drop:
		return false
	}
	switch lower := s.best.level() - t.level(); {
	case math.Abs(lower) > 1e-9*drop:
		return lower > 0
	case o.converged() != best.converged():
		return o.converged()
	case !o.converged():
		return o.loss < best.loss
	case o.Step != best.Step:
		return o.Step < best.Step
	}
	return o.last < best.last
}

// level returns the loss at the minimum that a trial reached, or else where it ended.
func (t *trial) level() float64 {
	if t.result.converged() {
		return t.spec.Surface.Loss(t.result.At)
	}
	return t.result.loss
}

func (s *search) report() Tuned {
	tuned := Tuned{Values: map[string]float64{}, Symbols: map[string]string{}}
	if s.axes != nil {
		tuned.Symbol = s.axes[0].Symbol
	}
	best := s.best.result
	if best.code == Diverged {
		return tuned
	}
	for _, axis := range s.axes {
		tuned.Values[axis.Key], tuned.Symbols[axis.Key] = axis.param.Get(&s.best.spec.Settings), axis.Symbol
	}
	if tuned.Loss = &best.loss; best.converged() {
		tuned.Steps = &best.Step
	}
	return tuned
}
