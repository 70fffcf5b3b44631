// Package script writes a run as a Python script for NumPy, PyTorch, TensorFlow or Keras.
package script

import (
	"context"
	"embed"
	"math"
	"slices"
	"strings"
	"text/template"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/maths/formula"
	"downhill/internal/maths/param"
	"downhill/internal/maths/plane"
	"downhill/internal/maths/random"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// Target is the library that a script uses.
type Target string

// The targets. NumPy has no optimizers, so its script spells out the rule.
const (
	NumPy      Target = "numpy"
	PyTorch    Target = Target(optim.PyTorch)
	TensorFlow Target = Target(optim.TensorFlow)
	Keras      Target = Target(optim.Keras)
)

// Targets lists them in the order that a menu shows.
var Targets = []Target{NumPy, PyTorch, TensorFlow, Keras}

var libraries = map[Target]struct {
	name   string
	module formula.Module
}{
	NumPy:      {"NumPy", formula.NumPy},
	PyTorch:    {"PyTorch", formula.Torch},
	TensorFlow: {"TensorFlow", formula.TensorFlow},
	Keras:      {"Keras", formula.TensorFlow},
}

// Name returns the library's name as its makers spell it.
func (t Target) Name() string { return libraries[t].name }

// Check says why the library cannot take a run's steps, if it cannot.
func (t Target) Check(spec *run.Spec) error {
	switch _, ok := spec.Method.Libraries[optim.Convention(t)]; {
	case t == NumPy:
	case !ok:
		return problem.New(problem.Invalid, "for", "script.no_method", "library", t.Name(), "method", spec.Method.ID)
	case spec.Searches() || spec.Averaged() || spec.Region != nil:
		return problem.New(problem.Invalid, "for", "script.numpy_only", "library", t.Name())
	}
	return nil
}

//go:embed templates/*.tmpl
var files embed.FS

var templates = template.Must(template.New("").
	Funcs(template.FuncMap{"number": param.Format, "float": float, "join": strings.Join, "python": entry}).
	ParseFS(files, "templates/*.tmpl"))

// page is what a template sees.
type page struct {
	*run.Spec
	Target   Target
	Comments []string
	Taken    int    // steps
	Scale    string // "2*", or nothing
	Mask     string // in one dimension, "*np.array([1, 0])"
	lossCode
	RateAt    string   // η at step t; empty if it never changes
	Call      string   // builds a library's optimizer
	RateSetup []string // statements that RateAt needs
	// The rest is for NumPy. Whole says that the method works on θ as a whole, and is given g.
	Rule  formula.RuleCode
	Whole bool
	// Search names the line search of a method that gives a direction, and Forget drops its past.
	Search, Forget string
}

// BatchPurpose, ShufflePurpose and NoisePurpose select the run's own draws.
func (*page) BatchPurpose() random.Purpose   { return random.Batch }
func (*page) ShufflePurpose() random.Purpose { return random.Shuffle }
func (*page) NoisePurpose() random.Purpose   { return random.Noise }

var masks = map[plane.Axis]string{plane.AxisX: "*np.array([0, 1])", plane.AxisY: "*np.array([1, 0])"}

// Write returns a script whose last line of output is the run's final "x y". It steps through the
// run up to twice, taking turns in the pool. The surface is already multiplied by scale.
func Write(
	ctx context.Context, workers *pool.Pool, target Target, spec run.Spec, scale float64, language *i18n.Language,
) (string, error) {
	if !slices.Contains(Targets, target) {
		return "", problem.New(problem.Invalid, "for", "script.unknown_target", "target", problem.Quote(string(target)))
	}
	library := libraries[target]
	if err := target.Check(&spec); err != nil {
		return "", err
	}
	p := page{Spec: &spec, Target: target, Mask: masks[spec.Surface.Ignores]}
	p.RateAt, p.RateSetup = rateAt(&spec)
	typed, err := p.describeLoss(library.module)
	if err != nil {
		return "", err
	}
	seen, err := replay(ctx, workers, spec, typed)
	if err != nil {
		return "", err
	}
	if !seen.Status.Failed() && len(reasons(target, seen)) == 0 {
		if err := seen.tryNudge(ctx, workers); err != nil {
			return "", err
		}
	}
	p.Taken, p.Start, p.Region = seen.T, seen.Start, seen.Region
	for _, message := range comments(target, seen) {
		p.Comments = append(p.Comments, language.Say(message))
	}
	if scale != 1 {
		p.Scale = param.Format(scale) + "*"
	}
	if target != NumPy {
		p.Call = optimizerCall(target, spec.Settings, p.RateAt != "")
	} else {
		p.describeRule(seen.zeroOverZero)
	}
	var text strings.Builder
	err = templates.ExecuteTemplate(&text, string(target)+".tmpl", &p)
	return text.String(), err
}

// float spells a number so that Python does not take it for an int.
func float(value float64) string {
	text := param.Format(value)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

// entry spells one of a region's numbers, which is infinite for the open end of an interval.
func entry(numbers []float64, i int) string {
	if math.IsInf(numbers[i], 0) {
		return strings.Replace(param.Format(math.Copysign(1, numbers[i])), "1", "np.inf", 1)
	}
	return float(numbers[i])
}

func rateAt(spec *run.Spec) (text string, setup []string) {
	s := spec.Schedule
	if !s.Varies() {
		return "", nil
	}
	factor, every := float(s.Factor), param.Format(s.Every)
	elapsed := "(t - 1)/" + param.Format(float64(spec.Steps))
	if over := param.Format(s.Over); s.Over > 0 {
		elapsed = "min(t - 1, " + over + ")/" + over
	}
	text = float(spec.Rate) + map[optim.Shape]string{
		optim.Stairs:      "*" + factor + "**np.floor((t - 1)/" + every + ")",
		optim.Exponential: "*" + factor + "**((t - 1)/" + every + ")",
		optim.InverseTime: "/(1 + (t - 1)/" + every + ")",
		optim.Cosine:      "*(1 + np.cos(np.pi*" + elapsed + "))/2",
	}[s.Shape]
	if s.Typed != nil {
		code := s.Typed.Python()
		text += "*(" + code.Results[0] + ")"
		setup = append([]string{"k, T = np.float64(t - 1), " + float(float64(spec.Steps))}, code.Statements...)
	}
	if s.Warmup > 1 {
		text += "*min(1, t/" + param.Format(s.Warmup) + ")"
	}
	return text, setup
}
