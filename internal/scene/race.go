package scene

import (
	"cmp"
	"slices"
	"strings"

	"downhill/internal/analysis/autotune"
	"downhill/internal/analysis/training"
	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// race sets a scene's runs: the link's or, if it names none, the surface's own.
func (p *Parser) race(s *Scene, link Link) error {
	texts := make([]string, 0, MaxRuns)
	for _, pair := range link {
		if pair.Key == "run" {
			texts = append(texts, pair.Value)
		}
	}
	if len(texts) > MaxRuns {
		return problem.New(problem.TooBig, "run", "error.too_many_runs", "count", len(texts), "max", MaxRuns)
	}
	if len(texts) == 0 {
		texts = ruleRuns(s.Count(RuleKey))
	}
	showcase := len(texts) == 0
	if showcase {
		texts = s.showcaseTexts()
	}
	runs, work := make([]Run, len(texts)), 0
	for i, text := range texts {
		var known bool
		var err error
		if runs[i], known = p.runs.Get(text); !known {
			runs[i], err = s.parseRun(text)
		}
		if err == nil {
			err = s.checkRun(&runs[i])
		}
		if err != nil {
			refusal := *problem.From(err)
			refusal.Run = i + 1
			return &refusal
		}
		work += s.work(&runs[i])
	}
	if work > MaxWork {
		return problem.New(problem.TooBig, Steps.Key, "error.work", "steps", int(float64(s.Steps)*MaxWork/float64(work)))
	}
	if s.Network != nil {
		if err := s.checkState(runs); err != nil {
			return err
		}
	}
	s.numberDefinitions(runs)
	s.Runs, s.tuned = runs, p.complete(runs, s.SurfaceChoice, s.Start, showcase)
	return nil
}

// work returns what a run counts toward MaxWork.
func (s *Scene) work(r *Run) int {
	if s.Network != nil {
		spec := s.training(r)
		return s.Seeds() * spec.Cost()
	}
	spec := s.spec(r)
	return spec.Steps * spec.BaseCost()
}

func (t *SurfaceChoice) tuneRate(config run.Config, start plane.Vec) float64 {
	if t.Network != nil {
		return training.Rate(training.Spec{Config: config, Network: t.Network, Seed: *t.dataSeed})
	}
	return autotune.Rate(t.unscaled, config, start)
}

func (t *SurfaceChoice) tuneEps(start plane.Vec) float64 {
	if t.Network != nil {
		return networkEps
	}
	return autotune.AdadeltaEps(t.unscaled, start)
}

func (t *SurfaceChoice) showcaseTexts() []string {
	if t.Surface.Race != nil {
		return t.Surface.Race
	}
	var texts []string
	for _, method := range optim.Classics {
		texts = append(texts, method.ID)
	}
	return texts
}

// complete tunes what the link left out, and spells the runs. It returns the values that it chose, as "key:value".
func (p *Parser) complete(runs []Run, t *SurfaceChoice, start plane.Vec, showcase bool) (chosen []string) {
	// Runs that differ only in their batch share the lowest of their rates, so that the batch is all that differs.
	rates := map[string]float64{}
	for i := range runs {
		if r := &runs[i]; r.Text == "" {
			p.tuneSize(r, t, start, showcase)
			if !r.has(optim.Rate.Key) {
				rate := p.remembered(r, optim.Rate, t, start, func() float64 { return t.tuneRate(r.Config, start) })
				rates[r.spellUnbatched()] = min(rate, cmp.Or(rates[r.spellUnbatched()], rate))
			}
		}
	}
	for i := range runs {
		r := &runs[i]
		if r.Text != "" {
			continue
		}
		if !r.has(optim.Rate.Key) {
			r.Rate = rates[r.spellUnbatched()]
		}
		if size := r.Method.StepSize(); r.automatic || size == optim.Rate && !r.has(size.Key) && !r.Searches() {
			chosen = append(chosen, r.sizePair())
		}
		r.Text, r.given, r.automatic = r.spell(), nil, false
		if r.Typed == "" {
			p.runs.Add(r.String(), *r)
		}
	}
	return chosen
}

// tuneSize chooses Adadelta's ε, in a surface's own race or where the link asks for that.
func (p *Parser) tuneSize(r *Run, t *SurfaceChoice, start plane.Vec, showcase bool) {
	if showcase && r.Method == optim.RMSProp && !r.has(optim.Rho.Key) {
		// One slider drives its ρ and Adadelta's, and should open on a number.
		adadelta, _ := optim.Adadelta.Settings(optim.Textbook)
		r.Rho = adadelta.Rho
	}
	if r.Method == optim.Adadelta && (r.automatic || showcase && !r.has(optim.Eps.Key)) {
		r.Eps = p.remembered(r, optim.Eps, t, start, func() float64 { return t.tuneEps(start) })
	}
}

func (p *Parser) remembered(r *Run, param *optim.Param, t *SurfaceChoice, start plane.Vec, search func() float64) float64 {
	key := hashOf(t.Key, formatList(start.X, start.Y), r.spell(), r.Typed, param.Key)
	value, ok := p.tuned.Get(key)
	if !ok {
		value = search()
		p.tuned.Add(key, value)
	}
	return value
}

func (r *Run) spellUnbatched() string {
	whole := *r
	whole.Batch = 0
	return whole.spell() + r.Typed
}

// sizePair spells the value that sets the length of the run's steps.
func (r *Run) sizePair() string {
	size := r.Method.StepSize()
	if size == nil {
		return ""
	}
	return size.Key + ":" + param.Format(size.Get(&r.Settings))
}

// Tuned lists the runs' values that the tuner chose, now or as the link records, and that a change of surface should
// therefore choose again. In a surface's own race that is all of them.
func (s *Scene) Tuned(showcase bool) string {
	recorded := s.Screen.Get("tuned")
	if !showcase && recorded == "" && s.tuned == nil {
		return ""
	}
	var pairs []string
	for i := range s.Runs {
		pair := s.Runs[i].sizePair()
		if pair != "" && (showcase || slices.Contains(s.tuned, pair) || strings.Contains(","+recorded+",", ","+pair+",")) && !slices.Contains(pairs, pair) {
			pairs = append(pairs, pair)
		}
	}
	return strings.Join(pairs, ",")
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
			r, _ := s.parseRun(text) // A test parses every surface's race.
			s.showcase = append(s.showcase, r)
		}
		p.complete(s.showcase, s.SurfaceChoice, s.Surface.Start, true)
	})
	return slices.EqualFunc(s.Runs, s.showcase, func(a, b Run) bool { return a.Text == b.Text })
}
