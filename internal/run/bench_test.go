package run_test

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

func benchSpec(surf *surface.Surface, method *optim.Method, rate float64) run.Spec {
	settings, _ := method.Settings(optim.Textbook)
	settings.Rate = rate
	return run.Spec{
		Config:  run.Config{Settings: settings, Schedule: optim.Steady},
		Surface: surf, Start: surf.Start, Steps: 500,
	}
}

// bareAdamOnBeale is the floor: the same sums with nothing around them. It returns the last loss.
func bareAdamOnBeale(x, y, rate float64, steps int) float64 {
	const beta1, beta2, eps = 0.9, 0.999, 1e-8
	var mx, my, ux, uy float64
	beta1T, beta2T := 1.0, 1.0
	for t := 0; ; t++ {
		p, q, r := y-1, y*y-1, y*y*y-1
		a, b, c := 1.5+x*p, 2.25+x*q, 2.625+x*r
		loss := a*a + b*b + c*c
		if t == steps || math.IsNaN(loss) {
			return loss
		}
		gx, gy := 2*(a*p+b*q+c*r), 2*x*(a+2*b*y+3*c*y*y)
		beta1T, beta2T = beta1T*beta1, beta2T*beta2
		mx, my = beta1*mx+(1-beta1)*gx, beta1*my+(1-beta1)*gy
		ux, uy = beta2*ux+(1-beta2)*gx*gx, beta2*uy+(1-beta2)*gy*gy
		x -= rate * (mx / (1 - beta1T)) / (math.Sqrt(ux/(1-beta2T)) + eps)
		y -= rate * (my / (1 - beta1T)) / (math.Sqrt(uy/(1-beta2T)) + eps)
	}
}

// BenchmarkStep times the engine and the bare loop by turns, and compares their medians.
// The target is at most 1.5 times the bare loop, with no allocation.
func BenchmarkStep(b *testing.B) {
	surf := surface.Beale.Build(nil)
	spec := benchSpec(&surf, optim.Adam, 0.02)
	engine, bare := make([]time.Duration, 1001), make([]time.Duration, 1001)
	r := new(run.Run)
	b.ReportAllocs()
	rounds := 0
	for ; b.Loop(); rounds++ {
		begin := time.Now()
		r.Restart(spec)
		for r.Status == "" {
			r.Step()
		}
		middle := time.Now()
		loss := bareAdamOnBeale(spec.Start.X, spec.Start.Y, spec.Rate, spec.Steps)
		engine[rounds%len(engine)], bare[rounds%len(bare)] = middle.Sub(begin), time.Since(middle)
		if math.Abs(r.Loss-loss) > 1e-9*loss {
			b.Fatalf("the engine ends at a loss of %g and the bare loop at %g", r.Loss, loss)
		}
	}
	perStep := func(times []time.Duration) float64 {
		times = slices.Sorted(slices.Values(times[:min(rounds, len(times))]))
		return float64(times[len(times)/2]) / float64(spec.Steps)
	}
	b.ReportMetric(perStep(engine), "ns/step")
	b.ReportMetric(perStep(bare), "bare-ns/step")
	b.ReportMetric(perStep(engine)/perStep(bare), "×bare")
}

// BenchmarkDataRace times six whole runs on one processor, where every step visits every row.
func BenchmarkDataRace(b *testing.B) {
	for _, d := range []*surface.Description{surface.Logistic, surface.Neuron} {
		for _, rows := range []int{1000, 10_000} {
			var table []surface.Row
			for seed := uint32(1); len(table) < rows; seed++ {
				table = append(table, d.Model.Generate(seed)...)
			}
			surf := d.Model.Over(table)
			b.Run(fmt.Sprintf("%s/%d", d.ID, rows), func(b *testing.B) {
				for b.Loop() {
					for _, method := range optim.Classics {
						run.Complete(benchSpec(&surf, method, 0.03))
					}
				}
			})
		}
	}
}

// BenchmarkTypedStep times Adam's equations as a typed rule against the built-in. The target is at most 3 times.
func BenchmarkTypedStep(b *testing.B) {
	surf := surface.Beale.Build(nil)
	builtIn := benchSpec(&surf, optim.Adam, 0.02)
	method, err := optim.Typed(builtIn.Text(), nil)
	if err != nil {
		b.Fatal(err)
	}
	specs := []run.Spec{builtIn, benchSpec(&surf, method, 0.02)}
	var runs [2]run.Run
	var times [2][]time.Duration
	for b.Loop() {
		for i, spec := range specs {
			begin := time.Now()
			runs[i].Restart(spec)
			for runs[i].Status == "" {
				runs[i].Step()
			}
			times[i] = append(times[i], time.Since(begin))
		}
	}
	median := func(times []time.Duration) float64 { return float64(slices.Sorted(slices.Values(times))[len(times)/2]) }
	b.ReportMetric(median(times[1])/float64(builtIn.Steps), "ns/step")
	b.ReportMetric(median(times[1])/median(times[0]), "×built-in")
}
