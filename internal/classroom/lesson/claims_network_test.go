package lesson_test

import (
	"slices"
	"testing"

	"downhill/internal/analysis/training"
	"downhill/internal/base/pool"
	"downhill/internal/run"
)

var workers = pool.New()

// overSeeds checks a claim about a scene's runs with several first weights and batches, of which the first are the lesson's.
func (p page) overSeeds(r race, seeds int, claim func(runs []*training.Run)) {
	for seed := range uint32(seeds) {
		var runs []*training.Run
		for i := range r.Runs {
			spec := r.Training(i)
			spec.Seed += seed
			runs = append(runs, training.Begin(spec))
		}
		claim(runs)
	}
}

// along takes a run to its end, and returns a measure of it at the start and every so many steps.
func along(r *training.Run, stride int, measure func(*training.Run) float64) []float64 {
	values := []float64{measure(r)}
	for r.Step() {
		if r.T%stride == 0 {
			values = append(values, measure(r))
		}
	}
	return values
}

func ended(r *training.Run) *training.Run {
	for r.Status == "" {
		r.Step()
	}
	return r
}

func heldOutLoss(r *training.Run) float64 { return r.Evaluator.Loss(r.Theta(), r.Network.Test) }

func percentRight(r *training.Run) float64 {
	_, accuracy := r.Evaluator.Judge(r.Theta())
	return 100 * accuracy
}

func (p page) sharpness(r *training.Run) float64 {
	value, err := r.Sharpness(p.Context(), workers)
	if err != nil {
		p.Fatal(err)
	}
	return value
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

func TestNetworks(t *testing.T) {
	t.Parallel()
	check(t, "18-networks",
		func(p page) {
			p.says("354", float64(p.Network.Size))
			p.holds("six runs, and then digits", len(p.Runs) == 6 && p.variants[0].Network.Images)
		},
		func(p page) {
			p.says("0.001 0.03 1", p.Runs[0].Rate, p.Runs[1].Rate, p.Runs[2].Rate)
			p.overSeeds(p.race, 3, func(runs []*training.Run) {
				p.between("too low and too high a rate", 0, max(percentRight(ended(runs[0])), percentRight(ended(runs[2]))), 70)
				p.between("the rate in between", 90, percentRight(ended(runs[1])), 100)
			})
		},
		func(p page) {
			p.says("10", 1/(1-p.Runs[1].Gamma))
			p.overSeeds(p.race, 3, func(runs []*training.Run) {
				p.between("descent's loss", 0.4, ended(runs[0]).Loss(), 0.7)
				p.between("Momentum's loss", 0, ended(runs[1]).Loss(), 0.05)
			})
		},
		func(p page) {
			p.says("5", float64(p.Seeds()))
			wins := map[bool]int{}
			p.overSeeds(p.race, p.Seeds(), func(runs []*training.Run) { wins[ended(runs[0]).Loss() < ended(runs[1]).Loss()]++ })
			p.holds("each wins with some seed", len(wins) == 2)
		},
		func(p page) {
			p.overSeeds(p.race, 3, func(runs []*training.Run) {
				adam, descent := runs[0], ended(runs[1])
				p.holds("Adam's held-out loss climbs again", 1.2*slices.Min(along(adam, 100, heldOutLoss)) < heldOutLoss(adam))
				p.holds("Adam has the lower training loss", adam.Loss() < descent.Loss())
				p.holds("and the higher held-out loss", heldOutLoss(adam) > heldOutLoss(descent))
			})
		},
		func(p page) {
			p.shows("view=landscape")
			p.overSeeds(p.race, 3, func(runs []*training.Run) {
				landscape, err := training.Survey(p.Context(), workers, runs[0].Spec)
				p.holds("the plane holds more than 95%", err == nil && landscape.Share > 0.95)
			})
		},
		func(p page) {
			p.overSeeds(p.variants[0], 2, func(runs []*training.Run) {
				adam, lbfgs := ended(runs[0]), ended(runs[1])
				p.holds("the training losses", adam.Loss() > 0.01 && lbfgs.Loss() < 1e-6 && lbfgs.T < adam.T)
				p.holds("L-BFGS gets fewer right", percentRight(lbfgs) < percentRight(adam))
			})
		},
	)
}

func TestTheEdgeOfStability(t *testing.T) {
	t.Parallel()
	const seeds = 3
	check(t, "19-edge-of-stability",
		func(p page) {
			_, greatest := p.curvatures()
			p.says("4 0.475 0.525", greatest, p.Runs[0].Rate, p.Runs[1].Rate)
			first := p.runs[0].Points[0].Loss
			p.holds("one zigzag dies and the other grows", p.runs[0].Loss < first/1000 && p.runs[1].Outcome().Note == run.Growing)
		},
		func(p page) {
			p.says("20", 2/p.Runs[0].Rate)
			p.overSeeds(p.race, seeds, func(runs []*training.Run) {
				values := along(runs[0], 500, p.sharpness)
				p.between("the sharpness creeps up, far below the limit", values[0], values[3], 5)
			})
		},
		func(p page) {
			p.says("0.5 4", p.Runs[0].Rate, 2/p.Runs[0].Rate)
			p.overSeeds(p.race, seeds, func(runs []*training.Run) {
				values := along(runs[0], 100, p.sharpness)
				p.holds("it starts below half the limit, and crosses it", values[0] < 2 && slices.Max(values) > 4)
				p.between("it stays near the limit", 3.5, median(values[10:]), 4.3)
			})
		},
		func(p page) {
			p.says("4 2", 2/p.Runs[0].Rate, 2/p.Runs[1].Rate)
			p.overSeeds(p.race, seeds, func(runs []*training.Run) {
				p.between("the late sharpness at η = 1", 1.8, median(along(runs[1], 150, p.sharpness)[6:]), 2.2)
			})
		},
		func(p page) {
			p.overSeeds(p.race, seeds, func(runs []*training.Run) {
				for i, r := range runs {
					losses := along(r, r.Stride(), (*training.Run).Loss)
					slices.Reverse(losses)
					p.holds("the loss rises only at the edge", slices.IsSorted(losses) == (i == 0))
				}
				p.holds("a higher rate ends lower", runs[2].Loss() < runs[1].Loss() && runs[1].Loss() < runs[0].Loss())
			})
		},
		func(p page) {
			momentum := p.variants[0].Runs[1]
			p.says("3", (2+2*momentum.Gamma)/momentum.Rate)
			p.overSeeds(p.variants[0], seeds, func(runs []*training.Run) {
				values := along(runs[1], 75, p.sharpness)
				p.between("Momentum's level", 2.7, median(values[2:7]), 3.3)
				p.between("it leaves the edge", 0, values[20], 2)
			})
		},
	)
}
