package inspect

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
)

// shown reads TeX with numbers in it, as a student with a calculator would.
func shown(t *testing.T, tex string) float64 {
	t.Helper()
	f, err := formula.Parse(strings.ReplaceAll(tex, `{\times}`, `\times `))
	if err != nil {
		t.Fatalf("%s: %v", tex, err)
	}
	return f.Loss(plane.Vec{})
}

// sides splits a worked line into its working and its result.
func sides(line string) (working, result string) {
	parts := strings.Split(strings.Replace(line, `\leftarrow`, "=", 1), " = ")
	return parts[1], parts[len(parts)-1]
}

// everyRule calls check for each method and convention: as it comes, and with every extra switched on.
func everyRule(t *testing.T, check func(t *testing.T, spec run.Spec)) {
	for _, method := range optim.Methods {
		for _, convention := range optim.Conventions {
			settings, ok := method.Settings(convention)
			if !ok || settings.Rule() == nil {
				continue
			}
			plain := specOf("logistic", method, 0.05)
			plain.Settings, plain.Rate, plain.Steps = settings, 0.05, 9
			laden := plain
			laden.Batch, laden.Noise = 20, 0.1
			laden.Schedule = optim.Schedule{Shape: optim.Exponential, Every: 4, Factor: 0.5, Warmup: 3}
			for key, value := range map[string]float64{"gamma": 0.6, "eps": 0.01, "epsroot": 0.02, "decay": 0.3, "init": 0.4, "debias": 0} {
				if param := method.Param(key); param != nil {
					param.Set(&laden.Settings, value)
				}
			}
			t.Run(fmt.Sprint(method.ID, "/", convention, "/plain"), func(t *testing.T) { check(t, plain) })
			t.Run(fmt.Sprint(method.ID, "/", convention, "/laden"), func(t *testing.T) { check(t, laden) })
		}
	}
}

// The lines come from the method's equations, and the path from its own code.
func TestDisplayedTermsAreTheStepTaken(t *testing.T) {
	everyRule(t, func(t *testing.T, spec run.Spec) {
		path := run.Complete(spec).Points
		if len(path) != spec.Steps+1 {
			t.Fatalf("only %d points", len(path))
		}
		for i := range spec.Steps {
			report, from, next := mustStep(t, spec, i), path[i].Pair(), path[i+1].Pair()
			if report.Step != i+1 || report.From != from || *report.Next != next || *report.NextLoss != path[i+1].Loss {
				t.Fatalf("step %d: reported from %v to %v, went from %v to %v", i+1, report.From, *report.Next, from, next)
			}
			for axis := range from {
				delta := checkLines(t, report.Lines, axis)
				expect(t, "Δ", delta, -report.Arrows.Step[axis], 5.1e-4)
				expect(t, "step", from[axis]+report.Arrows.Step[axis], next[axis], 1e-15)
				expect(t, "arrows", report.Arrows.Carried[axis]+report.Arrows.Pushed[axis], report.Arrows.Step[axis], 1e-10)
			}
		}
	})
}

// checkLines does each line's sum, and returns the Δ that is shown.
func checkLines(t *testing.T, lines []Line, axis int) (delta float64) {
	t.Helper()
	for _, line := range lines {
		text := []string{line.X, line.Y}[axis]
		working, result := sides(text)
		if !strings.HasPrefix(text, "g =") { // Four digits go in, and a difference can lose two of them.
			expect(t, "working of "+text, shown(t, working), shown(t, result), 0.02)
		}
		if strings.HasPrefix(text, `\Delta`) {
			delta = shown(t, result)
		}
	}
	return delta
}

func TestRuleReadsAsInThePaper(t *testing.T) {
	for method, want := range map[*optim.Method][]string{
		optim.Nesterov: {
			`\tilde{\theta} = \theta - \gamma v`, `g = \nabla J(\tilde{\theta})`, `v \leftarrow \gamma v + \eta g`, `\Delta = v`,
		},
		optim.Adam: {
			`g = \nabla J(\theta)`,
			`m \leftarrow \beta_1 m + (1 - \beta_1) g`,
			`u \leftarrow \beta_2 u + (1 - \beta_2) g^{2}`,
			`\hat{m} = \frac{m}{1 - \beta_1^{t}}`,
			`\hat{u} = \frac{u}{1 - \beta_2^{t}}`,
			`\Delta = \frac{\eta \hat{m}}{\sqrt{\hat{u}} + \varepsilon}`,
		},
	} {
		settings, _ := method.Settings(optim.Textbook)
		if got := Rule(&settings); !slices.Equal(got, append(want, `\theta \leftarrow \theta - \Delta`)) {
			t.Errorf("%s:\n%s", method.ID, strings.Join(got, "\n"))
		}
	}
}

func TestEveryTermHasASymbol(t *testing.T) {
	command, word := regexp.MustCompile(`\\[A-Za-z]+|\{(cases|sign|jj|otherwise)\}`), regexp.MustCompile(`[a-z]{2,}`)
	everyRule(t, func(t *testing.T, spec run.Spec) {
		for _, line := range Rule(&spec.Settings) {
			if word.MatchString(command.ReplaceAllString(line, " ")) {
				t.Errorf("a name is spelled out in %s", line)
			}
		}
	})
}

// On x² + y² from (−4, 2) with η = 0.1 and γ = 0.5: v₁ = (−0.8, 0.4) and θ₁ = (−3.2, 1.6).
func TestSecondStepOfNesterovByHand(t *testing.T) {
	spec := specOf("bowl", optim.Nesterov, 0.1)
	spec.Gamma, spec.Start = 0.5, plane.Vec{X: -4, Y: 2}
	report := mustStep(t, spec, 1)
	for i, want := range []string{
		`\tilde{\theta} = -3.2 - 0.5 \cdot (-0.8) = -2.8`,
		`g = \partial_x J(-2.8, 1.4) = -5.6`,
		`v \leftarrow 0.5 \cdot (-0.8) + 0.1 \cdot (-5.6) = -0.96`,
		`\Delta = -0.96`,
		`\theta \leftarrow -3.2 - (-0.96) = -2.24`,
	} {
		if got := report.Lines[i].X; got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
	expectPair(t, "look-ahead", *report.LookAhead, -2.8, 1.4)
	expectPair(t, "carried", report.Arrows.Carried, 0.4, -0.2)
	expectPair(t, "pushed", report.Arrows.Pushed, 0.56, -0.28)
	expectPair(t, "exact gradient", report.Taylor.Gradient, -6.4, 3.2)
}

func TestRoundingDoesNotMislead(t *testing.T) {
	spec := specOf("bowl", optim.Adam, 1e-6)
	spec.Beta2, spec.Start = 0.99999, plane.Vec{X: 3, Y: 1}
	lines := mustStep(t, spec, 0).Lines
	if got := lines[2].X; !strings.Contains(got, "1 - 0.99999") {
		t.Errorf("β₂ is lost in %s", got)
	}
	if got, want := lines[len(lines)-1].X, `\theta \leftarrow 3 - 10^{-6} = 2.999999`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// The double well's slope at 2 is 4·2·3 − 1/4.
func TestAStepOnACurveLeavesOutTheOtherCoordinate(t *testing.T) {
	for _, method := range []*optim.Method{optim.Descent, optim.Find("cg")} {
		spec := specOf("doublewell", method, 0.1)
		spec.Start = plane.Vec{X: 2}
		if got, want := mustStep(t, spec, 0).Lines[0].X, `g = \partial_x J(2) = 23.75`; got != want {
			t.Errorf("%s: got %s, want %s", method.ID, got, want)
		}
	}
}
