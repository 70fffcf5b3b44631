package lesson_test

import (
	"math"
	"slices"
	"testing"

	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// explained returns the record of the step that leaves point t.
func (r path) explained(t int) *optim.Record {
	again := run.Begin(r.Spec)
	again.Optimizer.Explain()
	for range t + 1 {
		again.Step()
	}
	return again.Optimizer.Record
}

// length is the one that the search from point t accepts.
func (r path) length(t int) float64 {
	trials := r.explained(t).Search.Trials
	return trials[len(trials)-1].Length
}

// shortened lists the points from which the search refuses its first trial.
func (r path) shortened() (points []int) {
	for t := range r.T {
		if len(r.explained(t).Search.Trials) > 1 {
			points = append(points, t)
		}
	}
	return points
}

func (r path) evaluations() float64 { return float64(r.Outcome().Evaluations) }

func (r path) setting(key string) float64 { return r.Method.Param(key).Get(&r.Settings) }

func (r path) gradient(t int) plane.Vec {
	_, gradient := r.Surface.LossGradient(r.at(t))
	return gradient
}

// rightAngles reports whether each of the first moves is perpendicular to the one before.
func (r path) rightAngles(moves int) bool {
	return every(1, moves, func(t int) bool { return near(sine(r.move(t-1), r.move(t)), 1) })
}

func TestLineSearchClaims(t *testing.T) {
	check(t, "13-line-search", func(p page) {
		slow, fast := p.runs[0], p.variants[0].runs[1]
		minimum := plane.Vec{X: -math.Ln2 / 2}
		_, atStart := p.curvatures()
		_, atMinimum := p.Surface.Hessian(minimum).Eigenvalues()
		p.says("67 12 0.03 54 0.15", atStart, atMinimum, slow.Rate, slow.arrival(), fast.Rate)
		p.between("it ends at the minimum", 0, slow.Sub(minimum).Length(), 1e-3)
		p.holds("stable there, and diverges", fast.Rate*atMinimum < 2 && fast.Status == run.Diverged)
	}, func(p page) {
		gd := p.runs[0]
		trials := gd.explained(0).Search.Trials
		p.shows("tab=step&step=0")
		p.says("0.1 0.7 8 1 0.082", gd.setting("c1"), trials[1].Length/trials[0].Length, float64(len(trials)), trials[0].Length, gd.length(0))
		p.says("0.24", gd.length(1))
		p.holds("the link shows the next step", p.variants[0].Shown("step") == "1")
	}, func(p page) {
		exact, backtracking := p.runs[0], p.runs[1]
		p.says("4 13", exact.arrival(), backtracking.arrival())
		p.holds("right angles", exact.rightAngles(8))
		p.between("several trials a step", 3, exact.evaluations()/float64(exact.T), 9)
	}, func(p page) {
		wolfe, timid := p.runs[0], p.variants[0].runs[1]
		search := wolfe.explained(0).Search
		p.shows("tab=step&step=0")
		p.says("0.5 0.1 0.8 0.1", wolfe.setting("c2"), search.Trials[0].Length, wolfe.length(0), timid.Rate)
		p.holds("it doubles while too steep", every(1, len(search.Trials), func(i int) bool {
			last := search.Trials[i-1]
			return search.Trials[i].Length == 2*last.Length && last.Slope < 0.5*search.Origin.Slope
		}))
		p.between("backtracking is plain descent", 0, apart(timid, p.with("run=gd,lr:0.1").runs[0]), 1e-12)
	}, func(p page) {
		backtracking, exact, wolfe, fixed := p.runs[0], p.runs[1], p.runs[2], p.runs[3]
		p.shows("per=evaluation")
		p.holds("all reach the tolerance", every(0, len(p.runs), func(i int) bool { return p.runs[i].Status == run.Minimum }))
		p.says("-6", math.Log10(fixed.Tolerance))
		p.says("36 229", float64(backtracking.T), backtracking.evaluations())
		p.says("14 72", float64(exact.T), exact.evaluations())
		p.says("12 28", float64(wolfe.T), wolfe.evaluations())
		p.says("0.1 52 53", fixed.Rate, float64(fixed.T), fixed.evaluations())
	}, func(p page) {
		newton, gd, nearer := p.runs[0], p.runs[1], p.variants[1].runs[0]
		p.holds("the link turns to descent", p.variants[0].Shown("focus") == "2")
		p.says("0.0001 1 0.125 4 18", newton.setting("c1"), newton.length(0), newton.length(1), float64(len(newton.shortened())), newton.arrival())
		p.says("1024 512", 1/gd.length(0), 1/gd.length(1))
		p.between("thousands of steps", 2000, gd.arrival(), 9999)
		p.says("1.2 1.2 0.5", nearer.Start.X, nearer.Start.Y, nearer.length(1))
		p.holds("only the second step", slices.Equal(nearer.shortened(), []int{1}))
	}, func(p page) {
		exact := p.runs[0]
		p.says("-2.35 0", exact.X, exact.Y)
		p.holds("it finds no step", exact.Outcome().Note == run.NoStep)
		for _, gradient := range []plane.Vec{{X: -1, Y: 2}, {X: -1, Y: -2}} {
			p.holds("every step climbs", every(-8, 3, func(power int) bool {
				loss, _ := p.Surface.LossGradient(exact.Sub(gradient.Times(math.Pow10(power))))
				return loss > exact.Loss
			}))
		}
	}, func(p page) {
		long := p.with("steps=20000")
		root, square, constant, line := long.runs[0], long.runs[1], long.runs[2], p.variants[0].runs[0]
		p.says("0.4 0.4 0.4 -2.34 -2.34", root.Rate, square.Rate, constant.Rate, p.runs[1].X, p.Start.X+0.4*math.Pi*math.Pi/6)
		p.says("-2.34", square.most(x))
		p.holds("one bounces for ever", constant.Loss > 0.5 && constant.Outcome().Note == run.Oscillating)
		p.holds("one closes in", p.runs[0].Length() < 0.1 && root.Length() < 0.01)
		p.holds("a straight line toward zero", every(0, line.T, func(k int) bool {
			return near(line.rate(k+1).X, 0.4*(1-float64(k)/float64(p.Steps)))
		}))
	}, func(p page) {
		exact, fixed := p.runs[0], p.variants[0].runs[1]
		p.says("0.476 47 47", fixed.Rate, exact.arrival(), fixed.arrival())
		p.between("about half the evaluations", 0.4, fixed.evaluations()/exact.evaluations(), 0.6)
		p.holds("it zigzags", exact.rightAngles(47))
	})
}

func TestQuasiNewtonClaims(t *testing.T) {
	check(t, "14-quasi-newton", func(p page) {
		turned, aligned := p.runs[0], p.variants[0].runs[0]
		across := p.Surface.Hessian(p.Start).StiffAxis()
		p.says("30 34 2", math.Atan(-across.X/across.Y)*180/math.Pi, turned.arrival(), aligned.arrival())
		p.holds("a staircase, x first", turned.move(0).Y == 0 && turned.rightAngles(34))
		p.between("two steps are enough", 0, aligned.at(2).Length(), 1e-9)
	}, func(p page) {
		gd, cg, narrow := p.runs[0], p.runs[1], p.variants[0]
		least, greatest := narrow.curvatures()
		p.says("2 21 1000", cg.arrival(), gd.arrival(), greatest/least)
		p.between("two steps finish it", 0, max(cg.at(2).Length(), narrow.runs[0].at(2).Length()), 1e-9)
		g, last := cg.gradient(1), cg.gradient(0)
		beta := g.Dot(g.Sub(last)) / last.Dot(last)
		p.between("the direction is the formula's", 0, sine(cg.move(1), g.Add(last.Times(beta))), 1e-9)
		p.between("and is conjugate to the last", -1e-9, cg.move(1).Dot(p.Surface.Hessian(p.Start).Apply(cg.move(0))), 1e-9)
	}, func(p page) {
		bfgs, truth := p.runs[0], p.Surface.Hessian(p.Start)
		model := func(t int) plane.Hessian { return *bfgs.explained(t).Model }
		miss := func(t int) float64 {
			return math.Abs(model(t).XX-truth.XX) + math.Abs(model(t).XY-truth.XY) + math.Abs(model(t).YY-truth.YY)
		}
		p.shows("tab=step&step=0")
		p.holds("the links show steps 1 and 2", p.variants[0].Shown("step") == "1" && p.variants[1].Shown("step") == "2")
		p.holds("a circle, an ellipse, the true one", model(0) == plane.Hessian{XX: 1, YY: 1} && model(1).XY != 0 && miss(1) > 0.1 && miss(2) < 1e-9)
		p.between("the secant equation", 0, model(1).Apply(bfgs.move(0)).Sub(bfgs.gradient(1).Sub(bfgs.gradient(0))).Length(), 1e-9)
		p.says("3", bfgs.first(func(point run.Point) bool { return point.Length() < 1e-9 }))
	}, func(p page) {
		bfgs, cg, gd := p.runs[0], p.runs[1], p.runs[2]
		p.shows("per=evaluation")
		p.says("46 95 100", bfgs.evaluations(), cg.evaluations(), float64(gd.T))
		p.holds("two arrive", bfgs.Status == run.Minimum && cg.Status == run.Minimum && gd.Outcome().Note == run.Descending)
		p.holds("no second derivative", !bfgs.Method.UsesHessian && !cg.Method.UsesHessian)
		for _, r := range p.runs {
			p.holds("a Wolfe search", optim.SearchKind.Spell(&r.Settings) == "wolfe")
			p.holds("upward curvature", every(0, r.T, func(t int) bool { return r.move(t).Dot(r.gradient(t+1).Sub(r.gradient(t))) > 0 }))
		}
	}, func(p page) {
		const parameters, bytesEach = 1e6, 8
		bfgs, limited := p.runs[0], p.runs[1]
		memory := limited.setting("memory")
		p.says("3 49 46", memory, limited.evaluations(), bfgs.evaluations())
		p.holds("it arrives", limited.Status == run.Minimum)
		p.says("8 48", parameters*parameters*bytesEach/1e12, 2*memory*parameters*bytesEach/1e6)
	}, func(p page) {
		trust, newton := p.runs[0], p.runs[1]
		_, greatest := p.curvatures()
		p.holds("the link shows the region", p.variants[0].Shown("tab") == "step")
		p.holds("it curves downward, and Newton ends on a maximum", greatest < 0 && newton.Status == run.Maximum)
		p.holds("downhill to a minimum", trust.Status == run.Minimum && every(0, trust.T, func(t int) bool { return trust.Points[t+1].Loss <= trust.Points[t].Loss }))
		p.says("6", trust.arrival())
	}, func(p page) {
		trust := p.runs[0]
		tried, _ := p.Surface.LossGradient(*trust.explained(1).Aim)
		p.shows("tab=step&step=1")
		p.holds("the loss would rise, so θ stays", tried > trust.Points[1].Loss && trust.at(2) == trust.at(1))
		p.says("1 0.25 0.5", trust.explained(1).Radius, trust.explained(2).Radius, trust.explained(3).Radius)
		p.holds("the next try goes to the edge", p.variants[0].Shown("step") == "2" && near(trust.move(2).Length(), 0.25))
	}, func(p page) {
		full, limited, sgd := p.runs[0], p.variants[0].runs[0], p.variants[0].runs[1]
		p.holds("a handful of steps", full.Status == run.Minimum && full.T <= 6)
		p.says("10 10", float64(limited.Batch), float64(sgd.Batch))
		p.between("several times SGD's", 3, limited.gap(limited.T-99, limited.T)/sgd.gap(sgd.T-99, sgd.T), 10)
		p.between("more than twice the evaluations", 2, limited.evaluations()/sgd.evaluations(), 3)
	})
}
