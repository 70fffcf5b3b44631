package check

import (
	"fmt"
	"slices"

	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

// The revealing scene couples x and y, has gradients small enough for ε to matter, and gives no two parameters one value.
const revealingScale, revealingSteps = 0.01, 30

var (
	revealingSurface = new(surface.Booth.Build(nil)).Scaled(revealingScale)
	revealingStart   = plane.Vec{X: -4, Y: 2}
	revealingValues  = map[string]float64{"lr": 0.7, "gamma": 0.6, "rho": 0.85, "beta1": 0.75, "beta2": 0.95, "eps": 0.02}
)

// revealing returns a run of the same method on which mistakes show plainly, and its link. A typed rule has none.
func revealing(s optim.Settings) (spec run.Spec, link string, ok bool) {
	if _, step := equationsOf(&s); step == nil {
		return spec, "", false
	}
	link = fmt.Sprintf("v=1&surface=%s&scale=%s&start=%s,%s&steps=%d&tol=0&run=%s,as:%s", surface.Booth.ID,
		param.Format(revealingScale), param.Format(revealingStart.X), param.Format(revealingStart.Y), revealingSteps, s.Method.ID, s.Convention)
	for _, p := range s.Params() {
		// A parameter at 0 is switched off, and the student's code may lack it.
		if value, ok := revealingValues[p.Key]; ok && p.Get(&s) != 0 {
			p.Set(&s, value)
		}
		link += "," + p.Key + ":" + p.Spell(&s)
	}
	config := run.Config{Settings: s, Schedule: optim.Steady}
	return run.Spec{Config: config, Surface: &revealingSurface, Start: revealingStart, Steps: revealingSteps}, link, true
}

// toldApart returns the rivals that the revealing scene tells from a candidate even at four decimals, and that scene's link.
// Any other rival is the same thing by another name.
func (r *replayer) toldApart(settings optim.Settings, from candidate, rivals []candidate) (causes []Cause, link string) {
	base, link, ok := revealing(settings)
	if !ok {
		return nil, ""
	}
	spec, _ := from.on(base)
	printed := r.trace(spec, revealingSteps)
	for i := range printed {
		printed[i].slack = plane.Vec{X: 1e-4, Y: 1e-4}
	}
	for _, rival := range rivals {
		named := slices.ContainsFunc(append(causes, from.Cause), func(c Cause) bool { return c.Cause == rival.Cause.Cause && c.Key == rival.Key })
		if spec, ok := rival.on(base); ok && !named && r.compare(spec, printed).differs {
			causes = append(causes, rival.Cause)
		}
	}
	if causes == nil {
		return nil, ""
	}
	return causes, link
}
