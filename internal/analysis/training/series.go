package training

import (
	"context"
	"math"
	"slices"
	"strings"

	"gonum.org/v1/gonum/floats"

	"downhill/internal/analysis/inspect"
	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
)

// Charts lists the quantities that Series gives.
var Charts = []string{"loss", "test_loss", "accuracy", "sharpness", "gradient", "step", "rate", "eta", "evaluations"}

// reader returns a function that reads a quantity off a run. It gives NaN where there is none.
func reader(chart string, r *Run) func() float64 {
	o := &r.Optimizer
	ofStep := func(read func() float64) func() float64 {
		return func() float64 {
			if r.T == 0 {
				return math.NaN()
			}
			return read()
		}
	}
	gradient := make([]float64, r.Network.Size)
	return map[string]func() float64{
		"loss":        r.Loss,
		"test_loss":   func() float64 { return r.Evaluator.Loss(r.Theta(), r.Network.Test) },
		"accuracy":    func() float64 { _, share := r.Evaluator.Judge(r.Theta()); return 100 * share },
		"gradient":    func() float64 { r.Evaluator.Evaluate(r.Theta(), gradient, nil); return floats.Norm(gradient, 2) },
		"step":        ofStep(func() float64 { return floats.Norm(o.Delta, 2) }),
		"rate":        ofStep(func() float64 { return slices.Sorted(slices.Values(o.Scale))[len(o.Scale)/2] }),
		"eta":         ofStep(func() float64 { return o.Eta }),
		"evaluations": func() float64 { return float64(o.Evaluations()) },
	}[chart]
}

// Series returns a quantity over a run. With several seeds, which count up from the run's own, it adds their band.
func Series(ctx context.Context, workers *pool.Pool, spec Spec, chart string, seeds int) (inspect.Lines, error) {
	switch {
	case !slices.Contains(Charts, chart):
		return inspect.Lines{}, problem.New(problem.Invalid, "of", "inspect.unknown_chart", "value", problem.Quote(chart), "kinds", strings.Join(Charts, ", "))
	case chart == "accuracy" && spec.Network.Classes == nil:
		return inspect.Lines{}, problem.New(problem.Invalid, "of", "network.error.no_accuracy")
	case chart == "sharpness":
		return sharpnessSeries(ctx, workers, spec)
	case chart == "eta" || chart == "evaluations":
		seeds = 1
	}
	each := make([]inspect.Lines, seeds)
	for i := range each {
		r := Begin(spec)
		each[i] = emptyLines(1)
		read, cost := reader(chart, r), 2*spec.Network.Cost(spec.Network.Rows())
		err := r.walkAll(ctx, workers, func() int {
			if !r.every(r.Stride()) {
				return 0
			}
			each[i].Add(r.T, read())
			return cost
		})
		if spec.Seed++; err != nil {
			return inspect.Lines{}, err
		}
	}
	if seeds == 1 {
		return each[0], nil
	}
	return band(each), nil
}

func emptyLines(count int) inspect.Lines {
	return inspect.Lines{Steps: []int{}, Values: slices.Repeat([][]float64{{}}, count)}
}

// band returns the first seed's line with the range of all. A seed that ended early counts with its last value.
func band(seeds []inspect.Lines) inspect.Lines {
	lines := emptyLines(3)
	lines.Band = true
	for i, step := range seeds[0].Steps {
		own := seeds[0].Values[0][i]
		least, greatest := own, own
		for _, seed := range seeds[1:] {
			if at, _ := slices.BinarySearch(seed.Steps, step); len(seed.Steps) > 0 {
				value := seed.Values[0][min(at, len(seed.Steps)-1)]
				least, greatest = min(least, value), max(greatest, value)
			}
		}
		lines.Add(step, own, least, greatest)
	}
	return lines
}
