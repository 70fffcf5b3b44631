package lesson_test

import (
	"math"
	"testing"

	"downhill/internal/maths/plane"
	"downhill/internal/run"
)

func TestConstraintsClaims(t *testing.T) {
	check(t, "15-constraints", func(p page) {
		gd, free := p.runs[0], p.Surface.Minima[0]
		_, g := p.Surface.LossGradient(gd.at(1))
		unprojected := gd.at(1).Sub(g.Times(gd.Rate))
		p.shows("tab=step&step=1")
		p.says("(3, 1) (2.25, 0.75) (2, 0.75) (2, 1)", free.X, free.Y, unprojected.X, unprojected.Y, gd.at(2).X, gd.at(2).Y, gd.X, gd.Y)
		p.holds("it slides along the edge", every(2, gd.T+1, func(t int) bool { return gd.at(t).X == 2 }))
	}, func(p page) {
		gd, wide := p.runs[0], p.variants[0]
		loss, g := p.Surface.LossGradient(gd.Vec)
		p.says("(1.85, 0.76) 2.49", gd.X, gd.Y, g.Length())
		p.holds("downhill is straight out", sine(g, gd.Vec) < 1e-5 && g.Dot(gd.Vec) < 0 && gd.Outcome().Note == run.Constrained)
		fall := loss - p.Surface.Loss(p.with("within=disc,0,0,2.001").runs[0].Vec)
		p.between("the loss falls by λ for each unit of radius", 0.99, fall/0.001/g.Length(), 1.01)
		_, slope := p.Surface.LossGradient(wide.runs[0].Vec)
		p.says("3.5 (3, 1) 0", wide.Region.Numbers[2], wide.runs[0].X, wide.runs[0].Y, slope.Length())
	}, func(p page) {
		lasso, ridge := p.runs[0], p.variants[0].runs[0]
		p.says("1.5 (1.5, 0) (1.42, 0.47) 2", p.Region.Numbers[2], lasso.X, lasso.Y, ridge.X, ridge.Y, 2)
		p.holds("y is exactly 0", lasso.Y == 0 && p.with("within=diamond,0,0,1.99").runs[0].Y == 0)
		p.holds("past a radius of 2 it is not", p.with("within=diamond,0,0,2.01").runs[0].Y > 0.004)
	}, func(p page) {
		wolfe, gd := p.runs[0], p.variants[0].runs[1]
		// corner undoes step t's share of the way.
		corner := func(t int) plane.Vec { return wolfe.at(t - 1).Add(wolfe.move(t - 1).Times(float64(t+1) / 2)) }
		p.says("(3, 0) (0, 3) (2.5, 0.5)", corner(1).X, corner(1).Y, corner(2).X, corner(2).Y, gd.X, gd.Y)
		p.says("100 0.013 18", float64(wolfe.T), wolfe.Sub(gd.Vec).Length(), gd.arrival())
		p.holds("it never leaves", wolfe.most(func(q run.Point) float64 { return math.Abs(q.X) + math.Abs(q.Y) }) < 3+1e-12)
		overshoots := 0
		for t := range wolfe.T {
			if (wolfe.at(t).X-2.5)*(wolfe.at(t+1).X-2.5) < 0 {
				overshoots++
			}
		}
		p.holds("it overshoots again and again", overshoots > 10)
	}, func(p page) {
		newton, gd := p.variants[0].runs[0], p.variants[0].runs[1]
		free := raceOf(p.T, p.Link().Without("within")).runs[0].at(1)
		p.says("(3, 1) (1.90, 0.63) 1.486 1.438", free.X, free.Y, newton.X, newton.Y, p.Surface.Loss(newton.Vec), p.Surface.Loss(gd.Vec))
		p.holds("every step ends at the nearest point", every(1, newton.T+1, func(t int) bool { return sine(newton.at(t), free) < 1e-9 }))
	})
}
