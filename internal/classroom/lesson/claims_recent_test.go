package lesson_test

import (
	"math"
	"slices"
	"testing"

	"downhill/internal/maths/plane"
	"downhill/internal/run"
)

func TestBeyondAdamClaims(t *testing.T) {
	check(t, "16-beyond-adam", func(p page) {
		adam, yogi := p.runs[0], p.runs[1]
		p.says("0.99 0.99", adam.Beta2, yogi.Beta2)
		p.holds("the same settings", adam.Rate == yogi.Rate && adam.Beta1 == yogi.Beta1 && adam.Eps == yogi.Eps)
		p.holds("the link charts the rate", p.variants[0].Shown("chart") == "rate")
		p.holds("Adam's rate climbs, and Yogi's does not", adam.rate(1000).Y > 50*adam.rate(200).Y && yogi.rate(1000).Y < 1.1*yogi.rate(200).Y)
		p.holds("Adam is thrown out after step 1000", adam.gap(900, 1000) < 1e-30 && adam.gap(1500, 2000) > 1e-6)
		p.between("Yogi stays", 0, yogi.gap(900, 2000), 1e-30)
		p.between("Adam forgets later by default", 0, p.with("run=adam,lr:0.1").runs[0].gap(1500, 2000), 1e-30)
	}, func(p page) {
		prodigy, adam, far := p.runs[0], p.runs[1], p.variants[0]
		p.says("81 117 100 124", adam.arrival(), prodigy.arrival(), far.Start.Length()/p.Start.Length(), far.runs[0].arrival())
		p.holds("nothing is changed", far.Runs[0].Text == p.Runs[0].Text && far.Runs[1].Text == p.Runs[1].Text)
		p.holds("it starts tiny, and grows", prodigy.move(0).Length() < 1e-5 && prodigy.Points[60].Loss < 1)
		p.holds("Adam moves about η at most", every(0, adam.T, func(t int) bool {
			return max(math.Abs(adam.move(t).X), math.Abs(adam.move(t).Y)) < 1.01*adam.Rate
		}))
		p.between("less than a tenth of the way", 0, far.runs[1].Sub(far.Start).Length()/far.Start.Length(), 0.1)
	}, func(p page) {
		sophia, newton, gd := p.runs[0], p.runs[1], p.runs[2]
		curvature := p.Surface.Hessian(sophia.Vec)
		p.says("181 14", gd.arrival(), sophia.arrival())
		p.holds("sharp in x and flat in y", curvature.XX > 50*curvature.YY)
		p.between("descent's rate is near its limit", 1.6, gd.Rate*curvature.XX, 2)
		p.holds("a saddle and a minimum", newton.Status == run.Saddle && sophia.Status == run.Minimum)
		p.holds("Newton's step under the limit", sophia.setting("clip") == sophia.Rate && near(sophia.move(13).Y, -sophia.gradient(13).Y/curvature.YY))
		p.holds("nothing is averaged", sophia.Beta1 == 0 && sophia.Beta2 == 0)
		p.holds("a full step downhill", p.Surface.Hessian(p.Start).XX < 0 && sophia.gradient(0).X < 0 && near(sophia.move(0).X, sophia.Rate))
	}, func(p page) {
		ball, sam, stuck := p.runs[0], p.runs[1], p.variants[0].runs[1]
		sharp := plane.Vec{X: -3}
		p.says("0.8", sam.setting("radius"))
		p.holds("the same η and γ", ball.Rate == sam.Rate && ball.Gamma == sam.Gamma)
		p.holds("the sharp well is deeper", ball.Loss < sam.Loss-0.5)
		p.holds("two gradients a step", sam.evaluations() == float64(2*sam.T+1))
		for _, start := range []string{"-3.2,0.2", "-3.2,0.21", "-3.1,-0.2", "-2.8,0.1"} {
			runs := p.with("start=%s", start).runs
			p.holds("only SAM leaves, from "+start, runs[0].Sub(sharp).Length() < 0.1 && runs[1].Length() < 0.1)
		}
		p.holds("with no momentum it sticks on a slope", stuck.Gamma == 0 && stuck.Gradient.Length() > 0.1)
		p.between("outside the sharp well", 0.7, p.with("steps=5000&run=%s", p.variants[0].Runs[1].Text).runs[0].Sub(sharp).Length(), 1.2)
	}, func(p page) {
		muon, falling := p.runs[0], p.variants[0].runs[0]
		p.shows("chart=step")
		p.says("0.098", muon.move(0).Length())
		p.holds("steps of one length", every(0, muon.T, func(t int) bool { return near(muon.move(t).Length(), muon.move(0).Length()) }))
		p.holds("only a falling rate brings it to rest", muon.Outcome().Note == run.Oscillating && falling.Length() < 1e-3)
	}, func(p page) {
		replaced, shuffled := p.runs[0], p.runs[1]
		p.shows("per=epoch")
		p.says("20 50", 1/shuffled.Epochs(1000), float64(shuffled.Batch))
		p.holds("the same rate and cost", replaced.Rate == shuffled.Rate && replaced.Batch == shuffled.Batch)
		for seed := 1; seed <= 3; seed++ {
			runs := p.with("seed=%d", seed).runs
			p.between("several times lower", 3, runs[0].gap(400, 1200)/runs[1].gap(400, 1200), 15)
		}
	}, func(p page) {
		gd, averaged := p.runs[0], p.runs[1]
		p.says("10 10 0.9", gd.Rate, averaged.Rate, averaged.Gamma)
		// Descent is chaotic here, so its last point depends on rounding.
		onPlateau := slices.DeleteFunc(slices.Clone(gd.Points), func(point run.Point) bool { return math.Abs(point.Loss-1) > 0.15 })
		p.holds("most steps on the plateau", len(onPlateau) > gd.T/2)
		p.holds("from wall to wall", gd.first(func(point run.Point) bool { return point.X < -1 }) > 0 && p.Start.X > 1)
		p.holds("Momentum finds the floor", averaged.Averaged() && averaged.Loss < 0.001)
	}, func(p page) {
		summed, tenth := p.variants[0].runs[2], p.variants[1].runs[1]
		leftmost := -summed.most(func(point run.Point) float64 { return -point.X })
		p.says("10 0.9 -67 1.06 1", summed.Rate, summed.Gamma, leftmost, summed.Loss, tenth.Rate)
		p.holds("still on its way back", every(50, summed.T, func(t int) bool { return summed.at(t+1).X < -3 && summed.move(t).X > 0 }))
		p.between("PyTorch does the same", 0, apart(summed, p.with("run=momentum,as:pytorch,lr:10,gamma:0.9").runs[0]), 1e-6)
		p.between("the same path", 0, apart(p.runs[1], tenth), 1e-6)
	})
}
