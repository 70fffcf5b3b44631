package sweep

import (
	"context"

	"downhill/internal/dial"
	"downhill/internal/optim"
	"downhill/internal/pool"
	"downhill/internal/run"
)

// Each run of a fair race gets mostTrials trials, or as few as leastTrials if the scene is costly.
const (
	mostTrials  = 48
	leastTrials = 12
)

// Result is a race in which every run has been tuned on the same budget.
type Result struct {
	// Trials is how many whole runs each one was allowed.
	Trials int `json:"trials"`
	// Measure picked the winner among a run's trials. A tie went to the one that stopped first;
	// after that, or where none converged, the last loss decided.
	Measure Measure `json:"measure"`
	Runs    []Tuned `json:"runs"`
}

// Tuned is the best of one run's trials.
type Tuned struct {
	Symbol string `json:"symbol"` // of the parameter that was tuned
	// Values holds the new value by its link key. It is empty if every trial diverged.
	Values map[string]float64 `json:"values"`
	Steps  *int               `json:"steps,omitempty"` // absent if it did not converge
	Loss   *float64           `json:"loss,omitempty"`
}

// Fair tunes one value of each run and keeps the rest: η, or ε for Adadelta, which has no η.
// Two thirds of the trials span the range that a map would show, and the rest surround the best of those.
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

func tuneFairly(ctx context.Context, workers *pool.Pool, spec run.Spec, budget int) (Tuned, error) {
	param := optim.Rate
	if spec.Method == optim.Adadelta {
		param = optim.Eps
	}
	axis := usualAxis(&spec, param)
	best, bestShare := outcome{diverged: true}, 0.0
	valueAt := func(share float64) float64 { return dial.Round(axis.At(share), 3) }
	// scan makes n trials, evenly spread over a stretch of the axis.
	scan := func(centre, width float64, n int) error {
		shareOf := func(i int) float64 { return centre + width*((float64(i)+0.5)/float64(n)-0.5) }
		trials, outcomes := make([]trial, n), make([]outcome, n)
		for i := range trials {
			trials[i] = trial{spec, &outcomes[i]}
			param.Set(&trials[i].spec.Settings, valueAt(shareOf(i)))
		}
		if err := runAll(ctx, workers, trials, nearItsEnd); err != nil {
			return err
		}
		for i, o := range outcomes {
			if o.beats(&best) {
				best, bestShare = o, shareOf(i)
			}
		}
		return nil
	}
	wide := budget * 2 / 3
	if err := scan(0.5, 1, wide); err != nil {
		return Tuned{}, err
	}
	if err := scan(bestShare, 2/float64(wide), budget-wide); err != nil {
		return Tuned{}, err
	}
	tuned := Tuned{Symbol: param.Symbol, Values: map[string]float64{}}
	if !best.diverged {
		tuned.Values[param.Key], tuned.Loss = valueAt(bestShare), &best.loss
	}
	if best.converged() {
		tuned.Steps = &best.steps
	}
	return tuned, nil
}

func (o *outcome) beats(other *outcome) bool {
	switch {
	case o.diverged || other.diverged:
		return !o.diverged
	case o.converged() != other.converged():
		return o.converged()
	case o.converged() && o.steps != other.steps:
		return o.steps < other.steps
	case o.converged() && o.last != other.last:
		return o.last < other.last
	}
	return o.loss < other.loss
}
