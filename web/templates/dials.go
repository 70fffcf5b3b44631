package templates

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"downhill/internal/dial"
	"downhill/internal/optim"
	"downhill/internal/palette"
	"downhill/internal/scene"
)

// control is a dial on the page.
type control struct {
	*dial.Dial
	id     string
	name   string
	hint   string
	runs   []int  // nil for a key of the whole scene
	absent string // what the box shows while the link lacks the key
	clears string // keys to drop when it moves, for the server to choose afresh
	looks  []int  // the markers of the runs that it drives
}

func (c control) attributes() templ.Attributes {
	attributes := templ.Attributes{
		"data-key": c.Key, "data-scale": string(c.Slider.Scale), "data-whole": c.Whole,
		"data-from": dial.Format(c.Slider.From), "data-to": dial.Format(c.Slider.To),
		"data-zero": c.Slider.Scale == dial.Log && c.Allows(0),
	}
	for name, value := range map[string]string{"data-runs": list(c.runs), "data-absent": c.absent, "data-clears": c.clears} {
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

func sceneControl(ctx context.Context, d *dial.Dial) control {
	c := control{Dial: d, id: "scene-" + d.Key, name: t(ctx, "dial."+d.Key)}
	if d.Key == "rotation" {
		c.clears = "start box" // The ravine's own start turns with it.
	}
	return c
}

func runID(run int, key string) string { return "run" + strconv.Itoa(run) + "-" + key }

func paramControl(ctx context.Context, run int, method *optim.Method, param *optim.Param) control {
	// A method may have its own name for a parameter, and notes their own letter.
	specific := func(prefix string) string {
		for _, id := range []string{prefix + method.ID + "_" + param.Key, prefix + param.Key} {
			if Language(ctx).Has(id) {
				return t(ctx, id)
			}
		}
		return ""
	}
	return control{Dial: &param.Dial, id: runID(run, param.Key), name: specific("dial."), hint: specific("alias."), runs: []int{run}}
}

func optionControl(ctx context.Context, run int, option *scene.Option) control {
	c := control{Dial: &option.Dial, id: runID(run, option.Key), name: t(ctx, "dial."+option.Key), runs: []int{run}}
	if option.Allows(option.Default) {
		c.absent = dial.Format(option.Default)
	} else {
		c.absent = t(ctx, "dial.all_rows")
	}
	return c
}

// firstScreen says which methods each dial of the first screen drives: the first run of each, so that
// a second Adam can race the first.
var firstScreen = []struct {
	param   *optim.Param
	methods []*optim.Method
}{
	{optim.Gamma, []*optim.Method{optim.Momentum, optim.Nesterov}},
	{optim.Rho, []*optim.Method{optim.RMSProp, optim.Adadelta}},
	{optim.Beta1, []*optim.Method{optim.Adam}},
	{optim.Beta2, []*optim.Method{optim.Adam}},
}

func sharedControls(ctx context.Context, s *scene.Scene) []control {
	var controls []control
	for _, shared := range firstScreen {
		c := control{Dial: &shared.param.Dial, id: "all-" + shared.param.Key, name: t(ctx, "dial."+shared.param.Key)}
		var names []string
		for _, method := range shared.methods {
			if i := slices.IndexFunc(s.Runs, func(r scene.Run) bool { return r.Method == method }); i >= 0 {
				c.runs, c.looks = append(c.runs, i), append(c.looks, s.Looks()[i])
				names = append(names, t(ctx, "method."+method.ID+".short"))
			}
		}
		if c.hint = strings.Join(names, t(ctx, "page.and")); c.runs != nil {
			controls = append(controls, c)
		}
	}
	if c := rateScale(ctx, s); c.runs != nil {
		controls = append(controls, c)
	}
	return controls
}

// rateScale is no key of the link: the page multiplies each run's lr by it.
func rateScale(ctx context.Context, s *scene.Scene) control {
	c := control{
		Dial: &dial.Dial{Key: "*lr", Symbol: "η", AboveMin: true, Slider: dial.Slider{Scale: dial.Log, From: 0.1, To: 10}},
		id:   "all-lr", name: t(ctx, "dial.lr_scale"), hint: t(ctx, "dial.lr_scale_hint"),
	}
	for i := range s.Runs {
		if method := s.Runs[i].Method; method != optim.Adadelta && method != optim.Newton {
			c.runs, c.looks = append(c.runs, i), append(c.looks, s.Looks()[i])
		}
	}
	return c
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
		defaults = append(defaults, "η = "+dial.Format(library.Rate))
	}
	for _, d := range library.Defaults {
		defaults = append(defaults, d.Param.Symbol+" = "+dial.Format(d.Value))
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
		pairs = append(pairs, d.Param.Key+":"+dial.Format(d.Param.Get(&settings)))
	}
	return strings.Join(pairs, " ")
}

func markerPoints(look int) string {
	var points []string
	for _, corner := range palette.Looks[look].Marker {
		points = append(points, dial.Format(corner[0])+","+dial.Format(corner[1]))
	}
	return strings.Join(points, " ")
}
