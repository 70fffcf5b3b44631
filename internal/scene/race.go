package scene

import (
	"slices"

	"downhill/internal/optim"
	"downhill/internal/plane"
	"downhill/internal/problem"
	"downhill/internal/tune"
)

// race returns a link's runs or, if it names none, the surface's own.
func (p *Parser) race(s *Scene, link Link) ([]Run, error) {
	texts := make([]string, 0, MaxRuns)
	for _, pair := range link {
		if pair.Key == "run" {
			texts = append(texts, pair.Value)
		}
	}
	if len(texts) > MaxRuns {
		return nil, problem.New(problem.TooBig, "run", "error.too_many_runs", "count", len(texts), "max", MaxRuns)
	}
	showcase := len(texts) == 0
	if showcase {
		texts = s.showcaseTexts()
	}
	runs, work := make([]Run, len(texts)), 0
	for i, text := range texts {
		var known bool
		if runs[i], known = p.runs.Get(text); !known || runs[i].Batch > 0 && s.Landscape.Fit == nil {
			var err error
			if runs[i], err = parseRun(text, s.Landscape.Fit != nil); err != nil {
				return nil, err
			}
		}
		spec := s.spec(&runs[i])
		work += spec.Steps * spec.StepCost()
	}
	if work > MaxWork {
		return nil, problem.New(problem.TooBig, Steps.Key, "error.work", "steps", int(float64(s.Steps)*MaxWork/float64(work)))
	}
	for i := range runs {
		if runs[i].Text == "" {
			p.complete(&runs[i], s.Terrain, s.Start, showcase)
			p.runs.Add(runs[i].String(), runs[i])
		}
	}
	return runs, nil
}

func (t *Terrain) showcaseTexts() []string {
	if t.Landscape.Race != nil {
		return t.Landscape.Race
	}
	var texts []string
	for _, method := range optim.Classics {
		texts = append(texts, method.ID)
	}
	return texts
}

// complete tunes what the link left out, and spells the run.
func (p *Parser) complete(r *Run, t *Terrain, start plane.Vec, showcase bool) {
	tuned := func(param *optim.Param, search func() float64) {
		if r.has(param.Key) {
			return
		}
		key := hashOf(t.Key, formatList(start.X, start.Y), r.spell(), param.Key)
		value, ok := p.tuned.Get(key)
		if !ok {
			value = search()
			p.tuned.Add(key, value)
		}
		param.Set(&r.Settings, value)
	}
	if showcase && r.Method == optim.RMSProp && !r.has(optim.Rho.Key) {
		// One slider drives its ρ and Adadelta's, and should open on a number.
		adadelta, _ := optim.Adadelta.Settings(optim.Textbook)
		r.Rho = adadelta.Rho
	}
	if showcase && r.Method == optim.Adadelta {
		tuned(optim.Eps, func() float64 { return tune.AdadeltaEps(t.unscaled, start) })
	}
	tuned(optim.Rate, func() float64 { return tune.Rate(t.unscaled, r.Racer, start) })
	r.Text, r.given = r.spell(), nil
}

// IsShowcase reports whether a scene's runs are still those that its surface opens with.
// The page then lets another surface bring its own.
func (p *Parser) IsShowcase(s *Scene) bool {
	texts := s.showcaseTexts()
	if len(texts) != len(s.Runs) {
		return false
	}
	s.showcaseOnce.Do(func() {
		for _, text := range texts {
			r, _ := parseRun(text, true) // A test parses every surface's race.
			p.complete(&r, s.Terrain, s.Landscape.Start, true)
			s.showcase = append(s.showcase, r)
		}
	})
	return slices.EqualFunc(s.Runs, s.showcase, func(a, b Run) bool { return a.Text == b.Text })
}
