package templates

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"downhill/internal/base/palette"
	"downhill/internal/maths/param"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/scene"
)

// control is a parameter's number box and slider.
type control struct {
	*param.Param
	id     string
	name   string
	hint   string
	runs   []int  // nil for a key of the whole scene
	absent string // what the box shows while the link lacks the key
	clears string // keys to drop when it moves, for the server to choose afresh
	// A shared slider has a marker for every run, and the page shows those of the runs that it drives.
	looks []int
	// usual are the methods that a shared slider drives, and able those that it can when one run is in focus.
	usual, able string
}

func (c control) attributes() templ.Attributes {
	attributes := templ.Attributes{
		"data-key": c.Key, "data-scale": string(c.Slider.Scale), "data-whole": c.Whole,
		"data-from": param.Format(c.Slider.From), "data-to": param.Format(c.Slider.To),
		"data-zero": c.Slider.Scale == param.Log && c.Allows(0),
	}
	for name, value := range map[string]string{"data-runs": list(c.runs), "data-absent": c.absent, "data-clears": c.clears, "data-usual": c.usual, "data-able": c.able} {
		if value != "" {
			attributes[name] = value
		}
	}
	return attributes
}

func list(numbers []int) string {
	texts := make([]string, len(numbers))
	for i, number := range numbers {
		texts[i] = strconv.Itoa(number)
	}
	return strings.Join(texts, ",")
}

func sceneControl(ctx context.Context, d *param.Param) control {
	c := control{Param: d, id: "scene-" + d.Key, name: t(ctx, "param."+d.Key)}
	if d.Key == "rotation" {
		c.clears = "start box" // The ravine's own start turns with it.
	}
	return c
}

func runID(run int, key string) string { return "run" + strconv.Itoa(run) + "-" + key }

// firstText returns the first of some messages that there is, or "".
func firstText(ctx context.Context, ids ...string) string {
	if i := slices.IndexFunc(ids, Language(ctx).Has); i >= 0 {
		return t(ctx, ids[i])
	}
	return ""
}

func paramControl(ctx context.Context, run int, settings *optim.Settings, p *optim.Param) control {
	method := settings.Method
	// A method may have its own name for a parameter, and notes their own letter.
	specific := func(prefix string) string { return firstText(ctx, prefix+method.ID+"_"+p.Key, prefix+p.Key) }
	c := control{Param: &p.Param, id: runID(run, p.Key), name: specific("param."), hint: specific("alias."), runs: []int{run}}
	if method.ID == optim.TypedID && p != optim.Rate { // Only its author knows what it stands for.
		c.name, c.hint, c.id = "", "", runID(run, "own-"+p.Key) // The row has other ids, such as its head's.
	}
	if p == optim.Rate && settings.Searches() {
		c.name, c.hint = t(ctx, "param.first_length"), ""
	}
	if p.Optional && method.Default(p) == 0 {
		c.absent = p.Spell(&optim.Settings{})
	}
	return c
}

func samplingControl(ctx context.Context, i int) (c control, words []string) {
	for _, sampling := range run.Samplings {
		words = append(words, string(sampling))
	}
	const key = "sampling"
	return control{Param: &param.Param{Key: key}, id: runID(i, key), name: t(ctx, "param."+key), runs: []int{i}, absent: words[0]}, words
}

// isRare reports whether a parameter is one that few lessons turn on.
func isRare(s *optim.Settings, p *optim.Param) bool {
	switch {
	case s.Method.ID == optim.TypedID, p == optim.Rate, p == s.Method.StepSize(), p == optim.SearchKind:
		return false
	case p == optim.Eps, p == optim.C1, p == optim.C2, p == optim.Shrink, p.IsSwitch():
		return true
	}
	return p.Choices == nil && s.Method.Default(p) == 0
}

func optionControl(ctx context.Context, run int, option *scene.Option) control {
	c := control{Param: &option.Param, id: runID(run, option.Key), name: t(ctx, "param."+option.Key), runs: []int{run}}
	if option.Allows(option.Default) {
		c.absent = param.Format(option.Default)
	} else {
		c.absent = t(ctx, "param.all_rows")
	}
	return c
}

// firstScreen says which methods each slider above the runs drives: the first run of each, so that
// a second Adam can race the first. η drives every run.
var firstScreen = []struct {
	param   *optim.Param
	methods []*optim.Method
}{
	{optim.Rate, slices.DeleteFunc(slices.Clone(optim.Methods), func(m *optim.Method) bool { return m.Unit >= optim.Unitless })},
	{optim.Gamma, []*optim.Method{optim.Momentum, optim.Nesterov}},
	{optim.Rho, []*optim.Method{optim.RMSProp, optim.Adadelta}},
	{optim.Beta1, []*optim.Method{optim.Adam}},
	{optim.Beta2, []*optim.Method{optim.Adam}},
	{optim.Eps, nil},
}

// sharedControls leaves the choice of runs to the page, which has to make it while offline too.
func sharedControls(ctx context.Context, s *scene.Scene) (controls []control) {
	ids := func(include func(*optim.Method) bool) (ids []string) {
		for _, method := range optim.Methods {
			if include(method) {
				ids = append(ids, method.ID)
			}
		}
		return ids
	}
	for _, shared := range firstScreen {
		key := shared.param.Key
		c := control{Param: &shared.param.Param, id: "all-" + key, name: t(ctx, "param."+key), looks: s.Looks()}
		c.usual = strings.Join(ids(func(m *optim.Method) bool { return slices.Contains(shared.methods, m) }), " ")
		c.able = strings.Join(ids(func(m *optim.Method) bool {
			return m.Param(key) != nil && !isRare(&optim.Settings{Method: m}, m.Param(key))
		}), " ")
		if shared.param == optim.Rate {
			// Narrower than a row's, for finer control. At 0 the proportions would be lost.
			c.Param = &param.Param{Key: key, Symbol: c.Symbol, AboveMin: true, Slider: param.Slider{Scale: param.Log, From: 1e-4, To: 1}}
			c.hint = t(ctx, "param.lr_shared")
		}
		controls = append(controls, c)
	}
	return controls
}

// differences says in a sentence or two how a run's convention departs from the textbook.
func differences(ctx context.Context, r *scene.Run) string {
	if r.Convention == optim.Textbook {
		return ""
	}
	name, library := t(ctx, "convention."+string(r.Convention)), r.Method.Libraries[r.Convention]
	var clauses, defaults []string
	for _, difference := range library.Differences.Names() {
		clauses = append(clauses, t(ctx, "difference."+difference))
	}
	text := t(ctx, "difference.none", "library", name)
	if clauses != nil {
		text = t(ctx, "difference.some", "library", name, "clauses", strings.Join(clauses, t(ctx, "difference.and")))
	}
	if library.Rate != 0 {
		defaults = append(defaults, "η = "+param.Format(library.Rate))
	}
	for _, d := range library.Defaults {
		defaults = append(defaults, d.Param.Symbol+" = "+param.Format(d.Value))
	}
	if defaults != nil {
		text += t(ctx, "difference.defaults", "values", strings.Join(defaults, ", "))
	}
	return text
}

// conventionDefaults lists "key:value" for each of a run's defaults. A change of convention drops
// the values that are still at them, so that they take the new library's.
func conventionDefaults(r *scene.Run) string {
	settings, _ := r.Method.Settings(r.Convention)
	var pairs []string
	for _, d := range r.Method.Defaults {
		pairs = append(pairs, d.Param.Key+":"+d.Param.Spell(&settings))
	}
	return strings.Join(pairs, " ")
}

func markerPoints(look int) string {
	var points []string
	for _, corner := range palette.Looks[look].Marker {
		points = append(points, param.Format(corner[0])+","+param.Format(corner[1]))
	}
	return strings.Join(points, " ")
}
