package lesson_test

import (
	"math"
	"testing"

	"downhill/internal/maths/plane"
	"downhill/internal/run"
)

func rateOnlyFalls(r path) bool {
	return every(1, r.T, func(t int) bool { return r.rate(t+1).X <= r.rate(t).X && r.rate(t+1).Y <= r.rate(t).Y })
}

func TestAdagradClaims(t *testing.T) {
	check(t, "07-adagrad", func(p page) {
		gd, best, zeros := p.runs[0], p.Surface.Minima[0], 0.0
		for _, row := range p.Surface.Fit.Rows {
			if p.holds("x's feature is in every row", row.X != 0); row.X2 == 0 {
				zeros += 100 / float64(len(p.Surface.Fit.Rows))
			}
		}
		fast := p.with("steps=1000&run=gd,lr:1.1").runs[0]
		p.says("96 100 1.6 3.1 1.1", zeros, float64(gd.T), gd.Y, best.Y, fast.Rate)
		p.between("x was found long since", -0.03, gd.at(30).X-best.X, 0.03)
		p.holds("x diverges", fast.Status == run.Diverged && math.Abs(fast.X) > 10*math.Abs(fast.Y))
	}, func(p page) {
		adagrad := p.runs[1]
		p.says("21", adagrad.arrival())
		p.between("both weights move at once", 0.9, adagrad.move(2).Y/adagrad.move(2).X, 1.1)
	}, func(p page) {
		rate := p.runs[0].rate(p.runs[0].T)
		p.shows("chart=rate")
		p.between("more than 20 times higher", 20, rate.Y/rate.X, 30)
	}, func(p page) {
		slow, patient, bold := p.runs[0], p.variants[0].runs[0], p.variants[1].runs[0]
		_, greatest := p.curvatures()
		p.holds("the rate only falls", rateOnlyFalls(slow))
		p.holds("step 100 on a steady slope", near(p.with("f=-x").runs[0].move(99).X, slow.Rate/10))
		p.says("0.1 300 -2.2 0.1 2677 1 38", slow.Rate, float64(slow.T), slow.X, patient.Rate, patient.arrival(), bold.Rate, bold.arrival())
		p.holds("twice descent's limit", near(bold.Rate, 2*2/greatest))
	}, func(p page) {
		adagrad := p.variants[0].runs[0]
		_, g := p.Surface.LossGradient(p.Start)
		p.says("(-5, -2) (-1, -8) 1 (-4, -1)", p.Start.X, p.Start.Y, g.X, g.Y, adagrad.Rate, adagrad.at(1).X, adagrad.at(1).Y)
		p.holds("each coordinate moves by η", near(adagrad.move(0).X, 1) && near(adagrad.move(0).Y, 1))
	})
}

func TestRMSPropClaims(t *testing.T) {
	check(t, "08-rmsprop", func(p page) {
		adagrad, rms := p.runs[0], p.runs[1]
		p.says("0.9 0.1 0.1 67 300", rms.Rho, rms.Rate, adagrad.Rate, rms.arrival(), float64(adagrad.T))
		p.holds("Adagrad is far off", adagrad.Length() > 2)
	}, func(p page) {
		rms := p.runs[1]
		p.shows("chart=rate")
		p.holds("Adagrad's only falls", rateOnlyFalls(p.runs[0]))
		p.holds("RMSProp's falls, then climbs", rms.rate(10).X < rms.rate(1).X && rms.rate(10).Y < rms.rate(1).Y &&
			rms.rate(rms.T).X > rms.rate(1).X && rms.rate(rms.T).Y > rms.rate(1).Y)
		p.between("η a step on a gentle slope", 0.99, p.with("f=-x/100").runs[1].move(80).X/rms.Rate, 1.01)
	}, func(p page) {
		rms := p.runs[0]
		_, greatest := p.curvatures()
		p.says("0.4 0 0.08", rms.Rate, p.Tolerance, rms.Loss)
		there := int(rms.first(func(point run.Point) bool { return point.Loss < 1e-12 }))
		p.holds("the loss falls below 1e-12", there > 0)
		p.holds("the rate climbs past the limit", rms.rate(there).Y < rms.rate(there+15).Y && rms.rate(there+15).Y > 2/greatest)
	}, func(p page) {
		for size, rms := range map[string]path{"0.2 0.2": p.runs[0], "0.1 0.1": p.variants[0].runs[0]} {
			p.says(size, math.Abs(rms.X), math.Abs(rms.Y))
			p.between("at η/2", 0.499, math.Abs(rms.X)/rms.Rate, 0.501)
			p.between("it hops across the minimum", 0, rms.Add(rms.at(rms.T-1)).Length(), 1e-4)
		}
		least, greatest := p.curvatures()
		p.holds("the curvatures differ twentyfold", near(greatest, 20*least))
	}, func(p page) {
		p.holds("more steps do not help", p.with("steps=20000").runs[0].Length() > 0.28)
		p.between("the schedule does", 0, p.variants[0].runs[1].Length(), 0.001)
	})
}

func TestAdadeltaClaims(t *testing.T) {
	check(t, "09-adadelta", func(p page) {
		for _, r := range p.runs[1:] {
			p.holds("with no rate, straight to the minimum", r.Rate == 1 && r.Length() < 0.01 &&
				every(0, r.T, func(t int) bool { return r.at(t).Length() < 0.01 || sine(r.at(t), p.Start) < 1e-3 }))
		}
	}, func(p page) {
		p.holds("it reaches the minimum with no rate", p.runs[0].Status == run.Minimum && p.runs[0].Rate == 1)
	}, func(p page) {
		original, tiny := p.variants[0], p.variants[1]
		p.says("1000 5", p.Scale, float64(p.runs[0].EndStep))
		p.holds("descent explodes only now", p.runs[0].Status == run.Diverged && original.Scale == 1 && original.runs[0].Length() < 0.1)
		for i := 1; i < len(p.runs); i++ {
			p.between("the path of "+p.runs[i].Method.ID, 0, apart(p.runs[i], original.runs[i]), 0.05)
		}
		p.holds("Adadelta hardly moves", tiny.Scale == 1e-6 && tiny.runs[2].Sub(p.Start).Length() < 0.01)
	}, func(p page) {
		p.says("0.0014 0.014 0.14 100", p.runs[0].move(0).X, p.runs[1].move(0).X, p.runs[2].move(0).X, float64(p.Steps))
		for i, r := range p.runs {
			p.between("the first move", 0.999, r.move(0).Y/math.Sqrt(r.Eps/(1-r.Rho)), 1)
			p.holds("only the last is near", (r.Length() < 0.1) == (i == 2))
		}
	}, func(p page) {
		still := p.variants[0].runs[0]
		p.holds("it never moves", still.Eps == 0 && every(0, p.Steps, func(t int) bool { return still.move(t) == plane.Vec{} }))
	})
}

// turned reports whether one path is another, rotated.
func turned(a, b path, degrees float64) bool {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return every(0, min(a.T, b.T), func(t int) bool {
		from := a.at(t)
		return b.at(t).Sub(plane.Vec{X: from.X*cos - from.Y*sin, Y: from.X*sin + from.Y*cos}).Length() < 1e-6
	})
}

func TestAdamClaims(t *testing.T) {
	const aligned = "rotation=0&start=-5,-2"
	check(t, "10-adam", func(p page) {
		adam := p.runs[0]
		p.says("0.9 0.999", adam.Beta1, adam.Beta2)
		p.holds("each coordinate moves by η", near(adam.move(0).X, adam.Rate) && near(adam.move(0).Y, adam.Rate))
		p.holds("it swings past the floor", adam.most(y) > 0.2)
	}, func(p page) {
		corrected, raw := p.runs[0], p.runs[1]
		p.says("3.2 1.75 0.04", raw.move(0).Length()/corrected.move(0).Length(), raw.most(x), corrected.most(x))
	}, func(p page) {
		p.says("55 38", p.runs[0].arrival(), p.runs[1].arrival())
	}, func(p page) {
		before := p.with(aligned)
		p.says("55 147", p.runs[0].arrival(), p.runs[1].arrival())
		p.holds("descent's path turns, and Adagrad's changes", turned(before.runs[0], p.runs[0], 45) && !turned(before.runs[1], p.runs[1], 45))
		dragged := raceOf(p.T, p.Link().Without("start").With("rotation", "20"))
		p.holds("so it is with the slider", turned(before.runs[0], dragged.runs[0], 20) && !turned(before.runs[1], dragged.runs[1], 20))
	}, func(p page) {
		before := p.variants[0]
		least, greatest := p.curvatures()
		p.says("1000 86 243 243", greatest/least, before.runs[1].arrival(), before.runs[0].arrival(), p.runs[0].arrival())
		p.holds("turned by 45°", turned(before.runs[0], p.runs[0], 45))
		p.between("Adam takes more than 1000", 1001, p.runs[1].arrival(), 2000)
		p.between("a mild ravine hides it", 1, p.with("condition=20").runs[1].arrival()/p.with("condition=20&" + aligned).runs[1].arrival(), 1.3)
	}, func(p page) {
		before, upright := p.with(aligned), p.variants[0]
		p.says("38 147 38", before.runs[1].arrival(), p.runs[1].arrival(), upright.runs[1].arrival())
		p.holds("the same path, turned", turned(before.runs[1], upright.runs[1], 90))
	})
}

func TestCombinedClaims(t *testing.T) {
	minimum := plane.Vec{X: 3, Y: 0.5}
	check(t, "11-combined", func(p page) {
		r := p.runs[0]
		var theta, v, big, moves = p.Start.X, 0.0, 0.0, 0.0
		for range 50 {
			g := 0.2 * (theta - r.Rho*v)
			v, big = r.Rho*v+(1-r.Rho)*g, r.Rho*big+(1-r.Rho)*g*g
			d := math.Sqrt(moves+r.Eps) / math.Sqrt(big+r.Eps) * v
			theta, moves = theta-d, r.Rho*moves+(1-r.Rho)*d*d
		}
		p.holds("the run follows the printed rule", near(theta, r.at(50).X))
	}, func(p page) {
		adadelta, combined := p.runs[0], p.runs[1]
		p.holds("the same ρ and ε", adadelta.Rho == combined.Rho && adadelta.Eps == combined.Eps)
		p.holds("Adadelta gets there, then bounces", adadelta.at(140).Length() < 0.01 && adadelta.Y*adadelta.at(adadelta.T-1).Y < -0.01)
		p.says("118", combined.arrival())
		p.holds("Combined comes to rest", combined.Status == run.Minimum)
	}, func(p page) {
		step, _ := p.ShownNumber("step")
		here, steep := p.runs[0].before(step), p.variants[0].runs[0]
		p.shows("tab=step")
		p.says("-1.96 -0.65", here.Y, p.runs[0].ahead(step).Y)
		p.holds("the step is far shorter", p.runs[0].move(step).Y < 0.02)
		p.says("10", p.variants[0].Scale)
		p.holds("it stays on the wall, and diverges", steep.most(y) < -1.9 && steep.Status == run.Diverged)
		const adadelta = "steps=100&run=adadelta,rho:0.9,eps:1e-3&scale=%d"
		p.between("Adadelta would hardly notice", 0, apart(p.with(adadelta, 1).runs[0], p.with(adadelta, 10).runs[0]), 0.25)
	}, func(p page) {
		adadelta, combined := p.runs[0], p.runs[1]
		p.says("(1, 1.5) (3, 0.5) 4", p.Start.X, p.Start.Y, p.Surface.Minima[0].X, p.Surface.Minima[0].Y, float64(combined.EndStep))
		p.between("Adadelta gets near", 0, adadelta.Sub(minimum).Length(), 0.25)
		p.holds("it looks ever further", combined.ahead(2).Length() > 100*combined.ahead(1).Length())
		p.holds("it diverges", combined.Status == run.Diverged)
		p.between("having hardly moved", 0, combined.most(func(point run.Point) float64 { return point.Sub(p.Start).Length() }), 0.001)
	}, func(p page) {
		gentle := p.variants[0]
		p.says("0.01", gentle.Scale)
		p.holds("the same run from the same start", gentle.Runs[0].Text == p.Runs[0].Text && gentle.Start == p.Start && p.runs[0].Status == run.Diverged)
		p.between("it gets there", 0, gentle.runs[0].Sub(minimum).Length(), 0.01)
	})
}
