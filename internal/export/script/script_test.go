package script_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/export/script"
	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
	"downhill/internal/maths/region"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

const differs = "# The path will differ"

type change func(*run.Spec)

// race returns a short run on Beale's function, with any changes made to it.
func race(method *optim.Method, convention optim.Convention, changes ...change) run.Spec {
	settings, _ := method.Settings(convention)
	settings.Rate = 0.003
	spec := run.Spec{
		Config:  run.Config{Settings: settings, Schedule: optim.Steady},
		Surface: new(surface.Beale.Build(nil)), Start: plane.Vec{X: 0.7, Y: 0.4}, Steps: 12, Seed: 1,
	}
	if method.NeedsRegion {
		spec.Region = &region.Region{Shape: region.Disc, Numbers: []float64{1, 1, 1}}
	}
	for _, apply := range changes {
		apply(&spec)
	}
	return spec
}

func set(param *optim.Param, value float64) change {
	return func(s *run.Spec) { param.Set(&s.Settings, value) }
}

func from(x, y float64) change { return func(s *run.Spec) { s.Start = plane.Vec{X: x, Y: y} } }

func schedule(shape optim.Shape, every, warmup float64) change {
	return func(s *run.Spec) {
		s.Schedule = optim.Schedule{Shape: shape, Every: every, Factor: 0.7, Warmup: warmup}
	}
}

func typed(text string) change {
	return func(s *run.Spec) {
		f, err := formula.Parse(text)
		if err != nil {
			panic(err)
		}
		s.Surface = &surface.Surface{Function: f, Formula: text, Ignores: f.Ignores()}
	}
}

func data(d *surface.Description, batch int) change {
	return func(s *run.Spec) { s.Surface, s.Batch = new(d.Model.BuiltIn(1)), batch }
}

func noise(s *run.Spec) { s.Noise = 0.1 }

func write(t *testing.T, target script.Target, spec run.Spec, scale float64) string {
	t.Helper()
	text, err := script.Write(t.Context(), pool.New(), target, spec, scale, i18n.English)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

// edges are the runs near the line between the same path and another. The libraries test runs them too.
var edges = []struct {
	target script.Target
	spec   run.Spec
	reason string // empty if the path is the same
}{
	{script.PyTorch, race(optim.Momentum, optim.Textbook), ""},
	{script.PyTorch, race(optim.Momentum, optim.Textbook, schedule(optim.Stairs, 100, 0)), ""},
	{script.PyTorch, race(optim.Momentum, optim.Textbook, schedule(optim.Stairs, 5, 0)), "inside the velocity"},
	{script.Keras, race(optim.Momentum, optim.PyTorch, schedule(optim.Constant, 5, 4)), "inside the velocity"},
	{script.Keras, race(optim.Momentum, optim.Textbook, set(optim.Gamma, 0)), ""},
	{script.PyTorch, race(optim.Nesterov, optim.Textbook), "look-ahead"},
	{script.PyTorch, race(optim.Nesterov, optim.Textbook, set(optim.Gamma, 0)), ""},
	{script.PyTorch, race(optim.Nesterov, optim.Keras), ""},
	{script.PyTorch, race(optim.Adagrad, optim.Textbook, set(optim.Eps, 0.1)), "√G + ε"},
	{script.PyTorch, race(optim.Adagrad, optim.TensorFlow), ""},
	{script.TensorFlow, race(optim.Adagrad, optim.Textbook, set(optim.Eps, 0.1)), ""},
	{script.TensorFlow, race(optim.Adagrad, optim.Textbook, set(optim.Eps, 0), typed("x^2")), ""},
	{script.TensorFlow, race(optim.RMSProp, optim.Textbook), "G at 1"},
	{script.Keras, race(optim.RMSProp, optim.Textbook), ""},
	{script.Keras, race(optim.Adam, optim.Textbook, set(optim.Eps, 0.1)), "before the bias correction"},
	{script.Keras, race(optim.Adam, optim.Textbook, set(optim.Eps, 0)), ""},
	{script.Keras, race(optim.Lion, optim.Textbook, set(optim.Beta1, 0)), ""},
	{script.PyTorch, race(optim.Adam, optim.Textbook, set(optim.Beta1, 0)), ""},
	{script.PyTorch, race(optim.Adam, optim.Textbook, set(optim.EpsRoot, 0.1)), "epsroot"},
	{script.PyTorch, race(optim.Adam, optim.Textbook, set(optim.Debias, 0)), "debias:0"},
	{script.NumPy, race(optim.Adam, optim.Keras, set(optim.Debias, 0), set(optim.EpsRoot, 0.1)), ""},
	{script.PyTorch, race(optim.Adam, optim.Textbook, set(optim.Eps, 0), typed("x^2")), "0 by 0"},
	{script.NumPy, race(optim.RMSProp, optim.Textbook, set(optim.Eps, 0), set(optim.Gamma, 0.5), typed("x^2")), ""},
	{script.PyTorch, race(optim.Descent, optim.Textbook, typed("|x| + relu(x) + y^2"), from(0, 1)), ""},
	{script.Keras, race(optim.Descent, optim.Textbook, typed("|x| + relu(x) + y^2"), from(0, 1)), ""},
	{script.PyTorch, race(optim.Descent, optim.Textbook, typed("max(x, y)"), from(1, 1)), ""},
	{script.Keras, race(optim.Descent, optim.Textbook, typed("max(x, y)"), from(1, 1)), "min or max"},
	{script.NumPy, race(optim.Newton, optim.Textbook, typed("x^4 + x"), noise), ""},
	{script.NumPy, race(optim.AdamW, optim.Textbook, typed("y^2"), noise), ""},
	{script.PyTorch, race(optim.AdamW, optim.Textbook, typed("y^2")), "moves the other"},
	{script.NumPy, race(optim.Nesterov, optim.Textbook, data(surface.Neuron, 3)), ""},
	{script.NumPy, race(optim.Adam, optim.Textbook, schedule(optim.Cosine, 0, 0), func(s *run.Spec) { s.Schedule.Over = 7 }), ""},
	{script.NumPy, race(optim.Descent, optim.Textbook, typed("max(x + y, y)"), from(0, 1)), ""},
	{script.NumPy, race(optim.Descent, optim.Textbook, typed("hypot(x, y)"), from(0, 0)), "0·∞"},
	{script.NumPy, race(optim.Descent, optim.Textbook, data(surface.Line, 1000)), ""},
	{script.NumPy, race(optim.Descent, optim.Textbook, data(surface.Line, 50), noise), ""},
	{script.PyTorch, race(optim.Descent, optim.Textbook, data(surface.Sparse, 1), noise), ""},
	{script.TensorFlow, race(optim.Descent, optim.Textbook, data(surface.Logistic, 5), noise), ""},
	{script.Keras, race(optim.Descent, optim.Textbook, noise), ""},
}

func TestFirstCommentSaysWhenThePathDiffers(t *testing.T) {
	for i, c := range edges {
		text := write(t, c.target, c.spec, 1)
		first, _, _ := strings.Cut(text, "\n")
		if c.reason == "" && strings.Contains(text, "differ") ||
			c.reason != "" && (!strings.HasPrefix(first, differs) || !strings.Contains(first, c.reason)) {
			t.Errorf("case %d, %s for %s: want reason %q, got %s", i, c.spec.Method.ID, c.target, c.reason, first)
		}
		chinese, _ := script.Write(t.Context(), pool.New(), c.target, c.spec, 1, i18n.Choose("zh"))
		if strings.Contains(chinese, "将与本次运行不同") != (c.reason != "") || strings.Contains(chinese, "script.") {
			t.Errorf("case %d in Chinese: %.200s", i, chinese)
		}
	}
}

func TestNumPyScript(t *testing.T) {
	const want = `# From Downhill: nesterov in NumPy, in float64 (steps: 12). Prints the final x and y.
import numpy as np


def gradient(theta):
    # J = x**2 + np.sin(y)
    x, y = theta[0], theta[1]
    return 2*np.array([
        2*x,
        np.cos(y),
    ], dtype=float)


def rate(t):
    return 0.003/(1 + (t - 1)/5)*min(1, t/3)


theta = np.array([0.7, 0.4])
lr = 0.003
gamma = 0.9
v = np.zeros(2)

for t in range(1, 12 + 1):
    lr = rate(t)
    ahead = theta - gamma*v
    g = gradient(ahead)
    v = gamma*v + lr*g
    delta = v
    theta = theta - delta

print(*theta.tolist())
`
	spec := race(optim.Nesterov, optim.Textbook, typed("f(exit) = W² +\n sin b"), schedule(optim.InverseTime, 5, 3))
	if got := write(t, script.NumPy, spec, 2); got != want {
		t.Errorf("got:\n%s", got)
	}
}

func TestScriptFollowsHowTheRunEnded(t *testing.T) {
	long := func(s *run.Spec) { s.Steps, s.Tolerance = 500, 1e-6 }
	for want, spec := range map[string]run.Spec{
		// The first step lands on the minimum, and the second is the first to be short.
		"range(1, 2 + 1)": race(optim.Descent, optim.Textbook, typed("x^2 + y^2"), set(optim.Rate, 0.5), long),
		"value at step 1": race(optim.Descent, optim.Textbook, typed("ln x"), set(optim.Rate, 1)),
		// This step is the logistic map x ← 3.9x(1 − x), which is chaotic.
		"magnifies rounding": race(optim.Descent, optim.Textbook, typed("1.3x^3 - 1.45x^2"), set(optim.Rate, 1), long),
	} {
		if got := write(t, script.PyTorch, spec, 1); !strings.Contains(got, want) {
			t.Errorf("no %q in:\n%s", want, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	for target, want := range map[script.Target]string{"jax": "no script for “jax”", script.Keras: "Keras has no newton"} {
		_, err := script.Write(t.Context(), pool.New(), target, race(optim.Newton, optim.Textbook), 1, i18n.English)
		if err == nil || problem.From(err).Field != "for" || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", target, err, want)
		}
	}
}

func TestWritingStopsWhenTheCallerHasGone(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := script.Write(ctx, pool.New(), script.NumPy, race(optim.Adam, optim.Textbook), 1, i18n.English)
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want it cancelled", err)
	}
}

func TestEveryMethodHasACompleteScript(t *testing.T) {
	for _, method := range optim.Methods {
		for _, target := range script.Targets {
			if _, ok := method.Libraries[optim.Convention(target)]; ok || target == script.NumPy {
				if text := write(t, target, race(method, optim.Textbook), 1); strings.ContainsAny(text, "{}") {
					t.Errorf("a placeholder is left in:\n%s", text)
				}
			}
		}
	}
}
