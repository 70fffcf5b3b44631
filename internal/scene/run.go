package scene

import (
	"slices"
	"strings"

	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// Run is one racer of a scene.
type Run struct {
	run.Config
	Hidden bool
	// Text spells everything that affects the run's numbers.
	Text string

	given     []string // the keys that the link set, until the rest are filled in
	automatic bool     // the link asks the tuner for Adadelta's ε
}

// String spells the run as a link does.
func (r *Run) String() string {
	if r.Hidden {
		return r.Text + "," + hide.Key + ":1"
	}
	return r.Text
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
)

func option(d param.Param, absent float64, set func(*Run, float64)) *Option {
	return &Option{*d.Or(absent), set}
}

// parseRun reads "optimizer,key:value,…". It leaves η at 1 where the text gives none.
func parseRun(text string, hasData bool) (Run, error) {
	id, pairs, err := splitRun(text)
	if err != nil {
		return Run{}, err
	}
	method := optim.Find(id)
	if method == nil {
		return Run{}, unknown("run", "run", id, optim.Methods, func(m *optim.Method) string { return m.ID })
	}
	r := Run{Config: run.Config{Schedule: optim.Steady}, given: make([]string, 0, len(pairs))}
	// The convention comes first, wherever it is written, because it decides the defaults.
	if r.Settings, err = settingsFor(method, pairs.Get("as")); err != nil {
		return Run{}, err
	}
	for _, pair := range pairs {
		if pair.Key == optim.Rate.Key && fold(pair.Value) == automatic {
			continue
		}
		if r.has(pair.Key) {
			return Run{}, invalid("run", "error.twice", "key", pair.Key)
		}
		if err := r.set(pair.Key, pair.Value); err != nil {
			return Run{}, err
		}
		r.given = append(r.given, pair.Key)
	}
	if r.Batch > 0 && !hasData {
		return Run{}, invalid("run", "error.needs_data_surface", "key", Batch.Key)
	}
	for _, key := range []string{Every.Key, Factor.Key, Over.Key} {
		if r.has(key) && !r.has("schedule") {
			return Run{}, invalid("run", "error.needs_schedule", "key", key)
		}
	}
	return r, nil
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

func (r *Run) set(key, text string) (err error) {
	var value float64
	if param := r.Method.Param(key); param != nil && param == r.Method.Size && fold(text) == automatic {
		r.automatic = true
	} else if param != nil {
		value, err = param.Parse("run", text)
		param.Set(&r.Settings, value)
	} else if i := slices.IndexFunc(options, func(o *Option) bool { return o.Key == key }); i >= 0 {
		value, err = options[i].Parse("run", text)
		options[i].set(r, value)
	} else if key == "schedule" {
		r.Schedule.Shape, err = choose("run", key, text, optim.Shapes)
	} else if key != "as" {
		var keys []string
		for _, param := range r.Method.Params() {
			keys = append(keys, param.Key)
		}
		err = invalid("run", "error.run_key", "method", r.Method.ID, "key", problem.Quote(key), "keys", strings.Join(keys, ", "))
	}
	return err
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
	for _, param := range r.Method.Params() {
		add(true, param.Key, param.Get(&r.Settings))
	}
	add(r.Batch > 0, Batch.Key, float64(r.Batch))
	add(r.Noise > 0, Noise.Key, r.Noise)
	if r.Schedule.Shape != optim.Constant {
		pairs = append(pairs, Pair{"schedule", string(r.Schedule.Shape)})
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
			if _, err := parseRun(longer, s.Surface.Fit != nil); err == nil {
				kept = longer
			}
		}
		if kept != "" {
			runs = append(runs, Pair{"run", kept})
		}
	}
	return runs
}
