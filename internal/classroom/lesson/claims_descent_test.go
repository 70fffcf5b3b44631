package lesson_test

import (
	"math"
	"testing"

	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
)

func TestGradientDescentClaims(t *testing.T) {
	check(t, "01-gradient-descent", func(p page) {
		gd := p.runs[0]
		_, g := p.Surface.LossGradient(p.Start)
		p.shows("view=curve")
		p.says("10 20 0.2 6 0.06", p.Start.X, g.X, gd.Rate, gd.at(1).X, gd.at(10).X)
		p.holds("the tangent is shown", p.variants[0].ShowsCurve() && p.variants[0].Shown("tab") == "step")
		p.holds("the hops shorten", every(1, gd.T, func(t int) bool { return gd.move(t).Length() < gd.move(t-1).Length() }))
	}, func(p page) {
		gd := p.runs[0]
		loss, g := p.Surface.LossGradient(p.Start)
		p.shows("tab=step&step=0")
		p.holds("J is x²/2 + 2y²", near(loss, p.Start.X*p.Start.X/2+2*p.Start.Y*p.Start.Y))
		p.says("(-4, 2) (-4, 8) 0.1 (-3.6, 1.2)", p.Start.X, p.Start.Y, g.X, g.Y, gd.Rate, gd.at(1).X, gd.at(1).Y)
		p.holds("it does not aim at the minimum", sine(gd.move(0), p.Start) > 0.5)
	}, func(p page) {
		gd := p.runs[0]
		_, g := p.Surface.LossGradient(p.Start)
		d := gd.move(0)
		p.shows("tab=step&step=0&taylor=1")
		p.says("8 1.36 6.64", -g.Dot(d), d.Dot(p.Surface.Hessian(p.Start).Apply(d))/2, gd.Points[0].Loss-gd.Points[1].Loss)
	}, func(p page) {
		p.holds("Newton needs one step", p.runs[1].Method == optim.Newton && p.runs[1].at(1).Length() < 1e-12)
		// These two ends are printed in Dive into Deep Learning, under Newton's method.
		whole, halved := p.variants[0].runs[0], p.variants[1].runs[0]
		bend := func(r path) float64 { return r.Surface.Hessian(r.Vec).XX }
		p.says("10 26.834 0.5 7.270", whole.Start.X, whole.X, halved.Rate, halved.X)
		p.holds("a hilltop and a valley", bend(whole) < 0 && bend(halved) > 0)
	}, func(p page) {
		p.says("0.001 79 43", p.Tolerance, float64(p.runs[0].T), p.runs[0].arrival())
		p.says("1", 100*run.NearShare)
		straight := p.variants[0].runs[0]
		p.holds("the path is straight", every(0, straight.T, func(t int) bool { return sine(straight.move(t), straight.Start) < 1e-12 }))
	}, func(p page) {
		finer := p.variants[0].runs[0]
		factor := finer.Gradient.Length() / finer.before(finer.T-1).Gradient.Length()
		p.shows("chart=gradient&axes=log")
		p.holds("a thousand times smaller", near(finer.Tolerance*1000, p.Tolerance))
		p.says("79 145 0.9 22", float64(p.runs[0].T), float64(finer.T), factor, -1/math.Log10(factor))
	})
}

func TestLearningRateClaims(t *testing.T) {
	check(t, "02-learning-rate", func(p page) {
		gd := p.runs[0]
		p.says("0.01 50 -4 -2.4", gd.Rate, float64(gd.T), p.Start.X, gd.X)
		p.holds("every step lowers the loss", every(0, gd.T, func(t int) bool { return gd.Points[t+1].Loss < gd.Points[t].Loss }))
		p.shows("view=curve")
		exact, over, climbing := p.variants[0].runs[1], p.variants[0].runs[2], p.variants[0].runs[3]
		_, curvature := p.curvatures()
		p.says("1 2", exact.Rate, 2/curvature)
		p.holds("one hop, an overshoot and a climb", exact.at(1).X == 0 && over.at(1).X > 0 && over.Loss < 8 && climbing.Loss > 8)
	}, func(p page) {
		gd := p.runs[0]
		least, greatest := p.curvatures()
		p.says("0.3 13 1 4", gd.Rate, gd.arrival(), least, greatest)
		p.holds("the factors", near(gd.at(1).X, (1-gd.Rate)*p.Start.X) && near(gd.at(1).Y, (1-4*gd.Rate)*p.Start.Y))
		p.between("y overshoots a little", -0.25, gd.at(1).Y/p.Start.Y, -0.01)
		p.holds("y is zero after one step", p.variants[0].runs[0].at(1).Y == 0)
	}, func(p page) {
		gd := p.runs[0]
		p.says("0.52 -1.08", gd.Rate, gd.at(1).Y/p.Start.Y)
		p.holds("it diverges", p.with("steps=1000").runs[0].Status == run.Diverged)
		p.holds("x converges faster than before", math.Abs(gd.X) < math.Abs(p.with("run=gd,lr:0.3").runs[0].X))
	}, func(p page) {
		_, greatest := p.curvatures()
		below, at, above := p.runs[0], p.runs[1], p.runs[2]
		p.says("0.5 0.5 2 -2", 2/greatest, at.Rate, at.Y, at.at(at.T-1).Y)
		p.holds("it dies away below, and grows above", math.Abs(below.Y) < 0.5 && math.Abs(above.Y) > 8)
	}, func(p page) {
		constant, falling := p.runs[0], p.runs[1]
		p.says("0.3 10 100", falling.Rate, falling.Schedule.Every, float64(p.Steps-200))
		p.holds("both are noisy, and the second falls as 1/t", constant.Noise > 0 && falling.Noise == constant.Noise && falling.Schedule.Shape == optim.InverseTime)
		p.between("it gets close quickly, and no closer", 0.5, constant.gap(20, 120)/constant.gap(201, 300), 2)
		p.between("less than a tenth", 0, falling.gap(201, 300)/constant.gap(201, 300), 0.1)
	}, func(p page) {
		steep := p.variants[0]
		_, greatest := steep.curvatures()
		p.says("0.3 0.3 10 0.05 0.03", p.runs[0].Rate, steep.runs[0].Rate, steep.Scale, 2/greatest, steep.runs[1].Rate)
		p.holds("it worked, and now diverges", p.runs[0].Status == run.Minimum && steep.runs[0].Status == run.Diverged)
		p.between("the old path comes back", 0, apart(p.runs[0], steep.runs[1]), 1e-12)
	})
}

func TestBatchClaims(t *testing.T) {
	check(t, "03-batches", func(p page) {
		p.says("1000 1000", float64(len(p.Surface.Fit.Rows)), float64(p.runs[0].GradientsPerStep()))
	}, func(p page) {
		full, mini, single := p.runs[0], p.runs[1], p.runs[2]
		p.says("50", float64(mini.Batch))
		p.holds("a twentieth of the cost, and one point", full.GradientsPerStep() == 20*mini.GradientsPerStep() && single.Batch == 1)
		p.between("the mini-batch keeps close", 0, apart(full, mini), 0.2)
		p.between("SGD staggers", 0.6, apart(full, single), 3)
	}, func(p page) {
		spent := func(r path) float64 {
			return r.first(func(point run.Point) bool { return point.Loss-p.Floor < 1 }) * float64(r.GradientsPerStep())
		}
		p.shows("per=gradient&chart=loss")
		p.says("41", p.runs[0].gap(0, 0))
		p.between("more than ten thousand", 10_001, spent(p.runs[0]), 20_000)
		p.between("several hundred", 300, spent(p.runs[1]), 999)
		p.says("21", spent(p.runs[2]))
	}, func(p page) {
		full, single := p.runs[0], p.runs[1]
		least, _ := p.curvatures()
		p.shows("chart=loss&axes=log")
		p.holds("strongly convex", p.Surface.Quadratic && least > 0)
		p.between("the same factor", 0.99, full.gap(200, 200)/full.gap(150, 150)/(full.gap(250, 250)/full.gap(200, 200)), 1.01)
		p.says("0.1", single.gap(100, 300))
		long, halved := p.with("steps=20000").runs[1], raceOf(p.T, p.variants[0].Link().With("steps", "20000")).runs[1]
		p.says("0.1", long.gap(10_000, 20_000))
		p.holds("the rate is halved", halved.Rate == single.Rate/2)
		p.between("the floor halves", 0.4, halved.gap(1000, 20_000)/long.gap(1000, 20_000), 0.6)
		p.holds("and takes longer to reach", halved.gap(20, 40) > 2*long.gap(20, 40))
	}, func(p page) {
		p.shows("axes=loglog")
		p.says("0.03 50", p.runs[1].Rate, p.runs[1].Schedule.Every)
		p.holds("it gets below the floor", p.runs[1].gap(10_000, 20_000) < p.runs[0].gap(10_000, 20_000)/50)
		var early, late float64
		for seed := range 40 {
			falling := p.with("seed=%d&run=%s", seed, p.Runs[1].Text).runs[0]
			early, late = early+falling.gap(1000, 2000), late+falling.gap(10_000, 20_000)
		}
		p.says("-1", math.Log10(late/early))
		p.between("the slope on average", -1.15, math.Log10(late/early), -0.85)
	}, func(p page) {
		single, large := p.variants[0].runs[0], p.variants[0].runs[1]
		distance := func(r path) (sum float64) {
			for _, point := range r.Points[200:] {
				sum += point.Sub(p.Surface.Minima[0]).Length()
			}
			return sum
		}
		p.says("1 100", float64(p.runs[0].Batch), float64(large.Batch))
		p.between("about a hundredth", 0.007, large.gap(200, 1000)/single.gap(200, 1000), 0.014)
		p.between("about a tenth", 0.08, distance(large)/distance(single), 0.125)
	})
}

func TestMinimaAndSaddlesClaims(t *testing.T) {
	const nudge = 0.0001
	check(t, "04-minima-and-saddles", func(p page) {
		for _, start := range []string{"-3,-4", "-3,4", "4,-4", "4,4", "0,0"} {
			p.between("the same end from "+start, 0, p.with("start=%s", start).runs[0].Sub(p.runs[0].Vec).Length(), 1e-3)
		}
	}, func(p page) {
		p.holds("it stops at a minimum", p.runs[0].Status == run.Minimum)
		p.says("-0.03 -1.98", p.runs[0].Loss, p.Floor)
	}, func(p page) {
		p.shows("tab=tune&map=basins")
		ends := map[plane.Vec]bool{}
		for _, start := range []string{"3,3", "-3,3", "-3,-3", "3,-3"} {
			gd := p.with("start=%s", start).runs[0]
			p.holds("equally deep", gd.Status == run.Minimum && gd.Loss < 1e-9)
			ends[plane.Vec{X: math.Round(gd.X), Y: math.Round(gd.Y)}] = true
		}
		p.holds("four minima", len(ends) == 4 && len(p.Surface.Minima) == 4)
		p.holds("a small move changes the end", p.with("start=-0.4,-1").runs[0].Sub(p.runs[0].Vec).Length() > 3)
	}, func(p page) {
		gd := p.runs[0]
		least, greatest := p.Surface.Hessian(gd.Vec).Eigenvalues()
		p.holds("it stops at a saddle", gd.Status == run.Saddle)
		p.says("2 -4 0 1", greatest, least, p.Start.Y, gd.Loss)
		p.says("0 0", p.with("start=-2,0.1").runs[0].Loss, p.with("start=-2,-0.1").runs[0].Loss)
	}, func(p page) {
		gd := p.runs[0]
		edge := gd.first(func(point run.Point) bool { return point.Loss < 0 })
		p.between("about 300 steps on the shelf", 280, edge, 320)
		p.between("about 20 to drop", 15, gd.arrival()-edge, 25)
	}, func(p page) {
		p.holds("it leaves the ridge for a minimum", p.Start.Y == 0 && p.runs[0].Noise == nudge && p.runs[0].Loss < 1e-3)
		p.holds("the tolerance is 0", p.Tolerance == 0)
		stopped := p.with("tol=0.1").runs[0]
		p.holds("a stopping rule could end it near the saddle", stopped.Status.Stopped() && stopped.Length() < 0.1)
	}, func(p page) {
		weak, strong := p.runs[0], p.variants[0].runs[1]
		p.says("0.0001 0.3 500 1.5", nudge, weak.Noise, float64(weak.T), strong.Noise)
		p.holds("still in the shallow well", weak.most(x) < -2)
		p.holds("out, and not at rest", strong.Loss < -1 && strong.Outcome().Note == run.Oscillating)
		p.holds("it takes luck", p.with("seed=2&run=gd,lr:0.1,noise:1.5").runs[0].X < -1.5)
	})
}
