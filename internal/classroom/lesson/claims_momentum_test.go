package lesson_test

import (
	"math"
	"testing"

	"downhill/internal/run"
)

// stable runs one method for long enough to tell.
func (p page) stable(method string, rate, gamma float64) bool {
	return p.with("steps=20000&run=%s,lr:%v,gamma:%v", method, rate, gamma).runs[0].Status == run.Minimum
}

// limit checks that a method is stable just below a rate, and not just above it.
func (p page) limit(method string, rate, gamma float64) {
	p.Helper()
	p.holds("the limit of "+method, p.stable(method, rate*0.998, gamma) && !p.stable(method, rate*1.002, gamma))
}

func TestMomentumClaims(t *testing.T) {
	check(t, "05-momentum", func(p page) {
		gd := p.runs[0]
		least, greatest := p.curvatures()
		p.says("0.2 4 20 0.5 0.45 49", least, greatest, greatest/least, 2/greatest, gd.Rate, gd.arrival())
		p.holds("it zigzags", every(0, gd.T, func(t int) bool { return gd.at(t).Y*gd.at(t+1).Y < 0 }))
	}, func(p page) {
		gd, ball, heavy := p.runs[0], p.runs[1], p.variants[0].runs[1]
		p.says("0.5 18 0.9 85", ball.Gamma, ball.arrival(), heavy.Gamma, heavy.arrival())
		p.holds("the same η", gd.Rate == ball.Rate && ball.Rate == heavy.Rate)
		p.holds("it overshoots, and is later than with none", heavy.most(x) > 2 && heavy.arrival() > gd.arrival())
	}, func(p page) {
		ball := p.runs[0]
		carried := ball.move(0).Times(ball.Gamma)
		push := ball.move(1).Sub(carried)
		p.shows("tab=step&step=1")
		p.holds("they cancel across, and add along", carried.Y*push.Y < 0 && carried.X*push.X > 0)
		p.holds("the step on a steady slope", near(p.with("f=-x&steps=100").runs[0].move(99).X, ball.Rate/(1-ball.Gamma)))
	}, func(p page) {
		best := func(r race) (rate, gamma float64) {
			least, greatest := r.curvatures()
			root, sum := math.Sqrt(greatest/least), math.Sqrt(least)+math.Sqrt(greatest)
			return 4 / (sum * sum), (root - 1) * (root - 1) / ((root + 1) * (root + 1))
		}
		rate, gamma := best(p.race)
		p.shows("tab=tune&map=parameters")
		p.says("0.668 0.403 0.668 0.403", rate, gamma, p.runs[0].Rate, p.runs[0].Gamma)
		p.limit("momentum", (2+2*gamma)/4, gamma)
		left := func(rate, gamma float64) float64 {
			return p.with("tol=0&run=momentum,lr:%v,gamma:%v", rate, gamma).runs[0].Loss
		}
		p.holds("fastest in the long run", left(rate, gamma) < min(left(rate*0.95, gamma), left(rate*1.03, gamma), left(rate, gamma*0.9), left(rate, gamma*1.1)))
		steps := func(condition float64) (ball, plain float64) {
			rate, gamma := best(p.with("condition=%v", condition))
			const query = "condition=%v&steps=100000&run=momentum,lr:%v,gamma:%v"
			return p.with(query, condition, rate, gamma).runs[0].arrival(), p.with(query, condition, 0.45, 0).runs[0].arrival()
		}
		ball, plain := steps(20)
		narrowBall, narrowPlain := steps(2000)
		p.between("a hundred times κ, for Momentum", 8, narrowBall/ball, 16)
		p.between("and for descent", 70, narrowPlain/plain, 120)
	}, func(p page) {
		gd, ball := p.runs[0], p.runs[1]
		p.says("0.05 0.05 0.9", gd.Rate, ball.Rate, ball.Gamma)
		p.holds("shallow and deep", gd.Status == run.Minimum && gd.X < -2 && ball.Status == run.Minimum && near(ball.Loss, p.Floor))
		light := p.with("run=momentum,lr:0.05,gamma:0.7").runs[0]
		p.says("0.7", light.Gamma)
		p.holds("caught too", near(light.Loss, gd.Loss))
	}, func(p page) {
		long := p.with("steps=20000").runs[0]
		ridge := p.with("start=3,0&run=newton").runs[0]
		p.says("1 2.3 3.9", long.Gamma, long.Points[0].Loss, ridge.Loss)
		p.holds("it never crosses, and never rests", ridge.Status == run.Saddle && long.most(x) < ridge.X && long.Status == run.Unfinished)
		p.between("it turns at about its first height", 2.3, long.most(func(point run.Point) float64 { return point.Loss }), 2.5)
	}, func(p page) {
		const ridge = 3.1
		over := p.variants[0].runs[0]
		p.says("1 0.65", over.Gamma, over.Rate)
		p.holds("over from the same start, at a large rate only", over.Start == p.Start && over.X > ridge && p.runs[0].most(x) < ridge)
		failed := p.with("steps=10&run=momentum,lr:0.75,gamma:1").runs[0]
		p.says("0.75", failed.Rate)
		p.holds("the first attempt fails", failed.most(x) < ridge && failed.X < p.Start.X)
	})
}

func TestNesterovClaims(t *testing.T) {
	check(t, "06-nesterov", func(p page) {
		ball, ahead := p.runs[0], p.runs[1]
		p.says("0.1 0.1 0.9 0.9 1.62 0.52", ball.Rate, ahead.Rate, ball.Gamma, ahead.Gamma, ball.most(y), ahead.most(y))
	}, func(p page) {
		here := p.runs[0].before(2)
		_, ahead := p.Surface.LossGradient(p.runs[0].ahead(2))
		p.shows("tab=step&step=2")
		p.says("-0.29 0.53", here.Y, p.runs[0].ahead(2).Y)
		p.holds("the gradient here pushes on, and that ahead pushes back", here.Gradient.Y < 0 && ahead.Y > 0)
	}, func(p page) {
		ball, ahead := p.runs[0], p.runs[1]
		_, greatest := p.curvatures()
		p.says("4 0.9 0.35 0.35", greatest, ahead.Gamma, ball.Rate, ahead.Rate)
		p.says("0.339 0.95", (2+2*0.9)/(1+2*0.9)/greatest, (2+2*0.9)/greatest)
		p.limit("nesterov", 0.3393, ahead.Gamma)
		p.limit("momentum", 0.95, ball.Gamma)
		p.holds("one dies down, and one grows", ball.Loss < 0.2 && ahead.Loss > 100)
	}, func(p page) {
		p.shows("tab=tune&map=parameters")
		p.says("0.33", p.runs[0].Rate)
		p.holds("it converges", p.runs[0].Status == run.Minimum)
	}, func(p page) {
		lower := p.variants[0].runs[0]
		p.says("0.35 0.9 0.35 0.5 0.375", p.runs[0].Rate, p.runs[0].Gamma, lower.Rate, lower.Gamma, (2+2*lower.Gamma)/(1+2*lower.Gamma)/4)
		p.holds("lowering helps, and raising does not", lower.Status == run.Minimum && !p.stable("nesterov", 0.35, 0.9) && !p.stable("nesterov", 0.35, 0.99))
		p.limit("nesterov", 0.375, 0.5)
		p.holds("the other way round for Momentum", p.stable("momentum", 0.9, 0.9) && !p.stable("momentum", 0.9, 0.5))
	})
}
