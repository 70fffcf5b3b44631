package scene

import (
	"slices"
	"strconv"
	"strings"

	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// Run is one run of a scene.
type Run struct {
	run.Config
	Hidden bool
	// Text spells everything that affects the run's numbers, and Typed holds the text of any rule or schedule that it names.
	Text, Typed string
	// RuleNumber and ScheduleNumber say which of the link's those are, counted from 1; 0 for none.
	RuleNumber, ScheduleNumber int
	Broken                     *BrokenRule // nil unless the run's editor holds a text with an error

	rule, schedule string   // as typed
	given          []string // the keys that the link set, until the rest are filled in
	automatic      bool     // the link asks the tuner for Adadelta's ε
}

// String spells the run as a link does.
func (r *Run) String() string {
	text := r.Text
	for _, pair := range r.Broken.pairs() {
		text += "," + pair.Key + ":" + pair.Value
	}
	if r.Hidden {
		text += "," + hide.Key + ":1"
	}
	return text
}

// Option is a number that any method can take, besides its own parameters.
type Option struct {
	param.Setting
	set func(r *Run, value float64)
}

// The options.
var (
	Batch = option(param.Param{Key: "batch", Min: 1, Max: 1e9, Whole: true, Slider: logarithmic(1, 1000)}, 0,
		func(r *Run, value float64) { r.Batch = int(value) })
	Noise = option(param.Param{Key: "noise", Symbol: "σ", Max: param.Unbounded, Slider: logarithmic(1e-3, 100)}, 0,
		func(r *Run, value float64) { r.Noise = value })
	Every = option(param.Param{Key: "every", AboveMin: true, Max: param.Unbounded, Slider: logarithmic(1, 1000)}, optim.Steady.Every,
		func(r *Run, value float64) { r.Schedule.Every = value })
	Factor = option(param.Param{Key: "factor", Max: param.Unbounded, Slider: param.Slider{Scale: param.Linear, To: 1}}, optim.Steady.Factor,
		func(r *Run, value float64) { r.Schedule.Factor = value })
	Over = option(param.Param{Key: "over", Min: 1, Max: 1e9, Whole: true, Slider: logarithmic(1, 10000)}, 0,
		func(r *Run, value float64) { r.Schedule.Over = value })
	Warmup = option(param.Param{Key: "warmup", Max: 1e9, Whole: true, Slider: param.Slider{Scale: param.Linear, To: 200}}, 0,
		func(r *Run, value float64) { r.Schedule.Warmup = value })
	hide = option(param.Param{Key: "hide", Max: 1, Whole: true}, 0, func(r *Run, value float64) { r.Hidden = value == 1 })

	options = []*Option{Batch, Noise, Every, Factor, Over, Warmup, hide}

	// runKeys are the keys that any run can have, and so no parameter of a typed rule.
	runKeys = []string{"batch", "noise", "every", "factor", "over", "warmup", "hide", "as", "sampling", RuleKey, DraftKey, ScheduleKey}
)

func option(d param.Param, absent float64, set func(*Run, float64)) *Option {
	return &Option{*d.Or(absent), set}
}

// parseRun reads "optimizer,key:value,…". It leaves η at 1 where the text gives none.
func (s *Scene) parseRun(text string) (r Run, err error) {
	id, pairs, err := splitRun(text)
	if err != nil {
		return r, err
	}
	r = Run{Config: run.Config{Schedule: optim.Steady}, given: make([]string, 0, len(pairs))}
	wantsRule := id != optim.TypedID && fold(pairs.Get(RuleKey)) == newRule
	if wantsRule {
		pairs = pairs.Without(RuleKey)
	}
	method, pairs, err := s.method(&r, id, pairs)
	if err != nil {
		return r, err
	}
	// The convention comes first, wherever it is written, because it decides the defaults.
	if r.Settings, err = settingsFor(method, pairs.Get("as")); err != nil {
		return r, err
	}
	for _, pair := range pairs {
		if pair.Key == optim.Rate.Key && fold(pair.Value) == automatic {
			continue
		}
		if r.has(pair.Key) {
			return r, invalid("run", "error.twice", "key", pair.Key)
		}
		if err := s.set(&r, pair.Key, pair.Value); err != nil {
			return r, err
		}
		r.given = append(r.given, pair.Key)
	}
	if err = r.checkKeys(); err == nil && wantsRule {
		err = s.asRule(&r)
	}
	return r, err
}

// method returns a built-in method or a typed rule, and the pairs to set on it.
func (s *Scene) method(r *Run, id string, pairs Link) (*optim.Method, Link, error) {
	if id == optim.TypedID {
		return s.typedMethod(r, pairs)
	}
	if method := optim.Find(id); method != nil {
		return method, pairs, nil
	}
	return nil, nil, unknown("run", "run", id, optim.Methods, func(m *optim.Method) string { return m.ID })
}

func splitRun(text string) (id string, pairs Link, err error) {
	id, rest, _ := strings.Cut(param.Narrow(text), ",")
	pairs = make(Link, 0, 8)
	for entry := range strings.SplitSeq(rest, ",") {
		separator := strings.IndexAny(entry, ":=")
		switch {
		case separator >= 0:
			pairs = append(pairs, Pair{fold(entry[:separator]), entry[separator+1:]})
		case fold(entry) != "":
			return "", nil, invalid("run", "error.run_pair", "value", problem.Quote(entry))
		}
	}
	return fold(id), pairs, nil
}

func settingsFor(method *optim.Method, name string) (optim.Settings, error) {
	convention := optim.Textbook
	if name != "" {
		var err error
		if convention, err = choose("run", "as", name, optim.Conventions); err != nil {
			return optim.Settings{}, err
		}
	}
	settings, ok := method.Settings(convention)
	if !ok {
		return settings, invalid("run", "error.no_convention", "method", method.ID, "convention", string(convention))
	}
	return settings, nil
}

func (r *Run) has(key string) bool { return slices.Contains(r.given, key) }

func (s *Scene) set(r *Run, key, text string) (err error) {
	var value float64
	p, option := r.Method.Param(key), slices.IndexFunc(options, func(o *Option) bool { return o.Key == key })
	switch {
	case r.Method == optim.Adadelta && p == optim.Eps && fold(text) == automatic:
		r.automatic = true
	case p != nil && p.Choices != nil:
		text, err = choose("run", key, text, p.Choices)
		p.Set(&r.Settings, float64(slices.Index(p.Choices, text)))
	case p != nil:
		value, err = p.Parse("run", text)
		p.Set(&r.Settings, value)
	case option >= 0:
		value, err = options[option].Parse("run", text)
		options[option].set(r, value)
	case key == ScheduleKey:
		err = s.setSchedule(r, text)
	case key == "sampling":
		r.Sampling, err = choose("run", key, text, run.Samplings)
	case key == optim.SearchKind.Key:
		err = invalid("run", "error.no_search", "method", r.Method.ID, "key", key)
	case key != "as" && (key != RuleKey || r.rule == ""):
		var keys []string
		for _, p := range r.Method.Params() {
			keys = append(keys, p.Key)
		}
		if keys == nil {
			return invalid("run", "error.no_keys", "method", r.Method.ID, "key", problem.Quote(key))
		}
		err = invalid("run", "error.run_key", "method", r.Method.ID, "key", problem.Quote(key), "keys", strings.Join(keys, ", "))
	}
	return err
}

func (s *Scene) setSchedule(r *Run, text string) (err error) {
	if _, isNumber := param.Number(text); !isNumber {
		r.Schedule.Shape, err = choose("run", ScheduleKey, text, optim.Shapes)
		return err
	}
	typed, err := s.definition(ScheduleKey, text)
	if err == nil {
		r.Schedule.Shape, r.Schedule.Typed, r.schedule = optim.Formula, typed.schedule, typed.Text
	}
	return err
}

// ScheduleName returns the run's schedule as a link spells it.
func (r *Run) ScheduleName() string {
	if r.ScheduleNumber > 0 {
		return strconv.Itoa(r.ScheduleNumber)
	}
	return string(r.Schedule.Shape)
}

// pairs returns each key that affects the run's numbers.
func (r *Run) pairs() Link {
	pairs := make(Link, 0, 8)
	add := func(wanted bool, key string, value float64) {
		if wanted {
			pairs = append(pairs, Pair{key, param.Format(value)})
		}
	}
	if r.Convention != optim.Textbook {
		pairs = append(pairs, Pair{"as", string(r.Convention)})
	}
	add(r.RuleNumber > 1, RuleKey, float64(r.RuleNumber))
	for _, p := range r.Params() {
		if !p.Optional || p.Get(&r.Settings) != 0 || r.Method.Default(p) != 0 {
			pairs = append(pairs, Pair{p.Key, p.Spell(&r.Settings)})
		}
	}
	add(r.Batch > 0, Batch.Key, float64(r.Batch))
	if r.Batch > 0 && r.Sampling.ByEpoch() {
		pairs = append(pairs, Pair{"sampling", string(r.Sampling)})
	}
	add(r.Noise > 0, Noise.Key, r.Noise)
	if r.Schedule.Shape != optim.Constant {
		pairs = append(pairs, Pair{ScheduleKey, r.ScheduleName()})
	}
	add(r.Schedule.Shape.UsesEvery(), Every.Key, r.Schedule.Every)
	add(r.Schedule.Shape.UsesFactor(), Factor.Key, r.Schedule.Factor)
	add(r.Schedule.Shape == optim.Cosine && r.Schedule.Over > 0, Over.Key, r.Schedule.Over)
	add(r.Schedule.Warmup > 0, Warmup.Key, r.Schedule.Warmup)
	return pairs
}

func (r *Run) spell() string {
	text := append(make([]byte, 0, 96), r.Method.ID...)
	for _, pair := range r.pairs() {
		text = append(append(append(append(text, ','), pair.Key...), ':'), pair.Value...)
	}
	return string(text)
}

// soundRuns returns a link's runs without the values, or whole runs, that parseRun refuses.
func soundRuns(s *Scene, link Link) Link {
	var runs Link
	for _, pair := range link {
		if pair.Key != "run" || len(runs) == MaxRuns {
			continue
		}
		kept := ""
		for entry := range strings.SplitSeq(pair.Value, ",") {
			longer := strings.TrimPrefix(kept+","+entry, ",")
			if r, err := s.parseRun(longer); err == nil && s.checkRun(&r) == nil {
				kept = longer
			}
		}
		if kept != "" {
			runs = append(runs, Pair{"run", kept})
		}
	}
	return runs
}
