package lesson_test

import (
	"strings"
	"testing"

	"downhill/internal/run"
)

// edited runs a slide's scene after a change to the text of its rule.
func (p page) edited(old, text string) race {
	p.Helper()
	rule := p.Link().Get("rule")
	p.holds("the rule has "+old+" once", strings.Count(rule, old) == 1)
	return raceOf(p.T, p.Link().With("rule", strings.Replace(rule, old, text, 1)))
}

func TestBuildAdamClaims(t *testing.T) {
	firstStep := func(p page, lines int, numbers string) {
		move := p.runs[0].move(0)
		p.shows("open=1")
		p.holds("the page adds one line", len(strings.Split(p.Link().Get("rule"), "\n")) == lines)
		if numbers != "" {
			p.says(numbers, move.X, move.Y)
		}
	}
	check(t, "17-build-adam", func(p page) {
		firstStep(p, 1, "0.1 0.8")
		p.holds("six times the step diverges", p.edited("lr*g", "6*lr*g").runs[0].Status == run.Diverged)
	}, func(p page) {
		firstStep(p, 2, "")
		p.between("six times the step arrives", 1, p.edited("lr*m", "6*lr*m").runs[0].arrival(), float64(p.Steps))
	}, func(p page) {
		firstStep(p, 3, "0.316 0.316")
		p.says("0.1", p.runs[0].Rate)
	}, func(p page) {
		firstStep(p, 4, "3.16 3.16")
	}, func(p page) {
		firstStep(p, 5, "0.1 0.1")
		p.holds("it is the built-in Adam", apart(p.runs[0], p.runs[1]) < 1e-12)
		belief := p.edited("g^2", "(g - m)^2")
		p.holds("AdaBelief parts from it", apart(belief.runs[0], belief.runs[1]) > 0.5)
	}, func(p page) {
		scaled := p.variants[0]
		p.says("1000", scaled.Scale)
		p.holds("the path is the same", every(1, 100, func(t int) bool { return scaled.runs[0].at(t).Sub(p.runs[0].at(t)).Length() < 1e-9 }))
		p.holds("descent diverges", p.with("scale=1000&run=gd,lr:0.1").runs[0].Status == run.Diverged)
	})
}
