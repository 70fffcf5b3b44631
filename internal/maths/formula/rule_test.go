package formula_test

import (
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/maths/formula"
)

// valley is J = x² + xy + 3y².
type valley struct{}

func (valley) GradientAt(p, g []float64) { g[0], g[1] = 2*p[0]+p[1], p[0]+6*p[1] }

const ruleSteps, ruleRate = 6, 0.1

var ruleValues = map[string]float64{
	"mu": 0.9, "gamma": 0.9, "momentum": 0.9, "alpha": 0.9, "beta1": 0.9, "b1": 0.9, "beta2": 0.999, "b2": 0.999, "eps": 1e-8,
}

func stepRule(rule *formula.Rule) (m *formula.Machine, theta []float64) {
	m, theta = new(formula.Machine), []float64{2, -1}
	var values []float64
	for _, name := range rule.Parameters {
		values = append(values, ruleValues[name])
	}
	m.Start(rule, theta, values)
	for t := range ruleSteps {
		copy(m.Theta, theta)
		copy(m.Curvature, []float64{2, 6})
		valley{}.GradientAt(theta, m.Gradient)
		m.Step(float64(t+1), ruleRate, valley{})
		theta[0], theta[1] = theta[0]-m.Delta[0], theta[1]-m.Delta[1]
	}
	return m, theta
}

// stepByHand takes the same steps without the formula language.
func stepByHand(method string) []float64 {
	theta, g, ahead := []float64{2, -1}, make([]float64, 2), make([]float64, 2)
	var m, v [2]float64
	for t := 1.0; t <= ruleSteps; t++ {
		valley{}.GradientAt(theta, g)
		valley{}.GradientAt([]float64{theta[0] - ruleRate*0.9*m[0], theta[1] - ruleRate*0.9*m[1]}, ahead)
		for j := range theta {
			direction := g[j]
			switch method {
			case "momentum":
				m[j] = 0.9*m[j] + g[j]
				direction = m[j]
			case "nesterov":
				m[j] = 0.9*m[j] + ahead[j]
				direction = m[j]
			case "adagrad":
				v[j] += g[j] * g[j]
				direction /= math.Sqrt(v[j]) + 1e-8
			case "rmsprop":
				v[j] = 0.9*v[j] + 0.1*g[j]*g[j]
				direction /= math.Sqrt(v[j]) + 1e-8
			case "adam":
				m[j], v[j] = 0.9*m[j]+0.1*g[j], 0.999*v[j]+0.001*g[j]*g[j]
				direction = m[j] / (1 - math.Pow(0.9, t)) / (math.Sqrt(v[j]/(1-math.Pow(0.999, t))) + 1e-8)
			case "shrinking":
				direction /= math.Sqrt(t)
			case "clipping":
				direction *= min(1, 2/math.Hypot(g[0], g[1]))
			case "newton":
				direction /= []float64{2, 6}[j]
			}
			theta[j] -= ruleRate * direction
		}
	}
	return theta
}

func writtenRules(t testing.TB) (cases [][2]string) {
	file, err := os.ReadFile("testdata/rules.txt")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range strings.Split(string(file), "\n== ")[1:] {
		method, text, _ := strings.Cut(entry, "\n")
		cases = append(cases, [2]string{method, text})
	}
	return cases
}

func TestRulesAsPeopleWriteThem(t *testing.T) {
	for _, c := range writtenRules(t) {
		for _, text := range []string{c[1], strings.ReplaceAll(c[1], "\n", "\r\n")} {
			rule, err := formula.ParseRule(text)
			if err != nil {
				t.Errorf("%s\n%v", text, err)
				break
			}
			_, got := stepRule(rule)
			want := stepByHand(c[0])
			if !(math.Hypot(got[0]-want[0], got[1]-want[1]) < 1e-12) || rule.Warnings != nil {
				t.Errorf("%s\nends at %v, and %s at %v; parameters %v, warnings %v", text, got, c[0], want, rule.Parameters, rule.Warnings)
				break
			}
		}
	}
}

var refusedRules = [][2]string{
	{"", "Line 1, character 1: The rule never moves θ"},
	{"thata -= lr*g", "Line 1, character 1: The rule never moves θ"},
	{"v = g\ntheta -= lr*(v", "Line 2, character 15: Expected “)” to close the “(” at line 2, character 13"},
	{"v =\ntheta -= v", "Line 1, character 4: Expected a number"},
	{"theta - lr*g", "Each statement gives a name a value"},
	{"m_hat = g/2\ntheta -= lr*mhat", "Line 2, character 13: “mhat” is never given a value, and “m_hat” is never used"},
	{"cahce += g^2; theta -= g/sqrt(cache)", "Did you mean “cahce”?"},
	{"w[0] -= lr*g[0]", "cannot pick out “w”"},
	{"x -= lr*dx; y -= lr*dy", "cannot pick out “y”"},
	{"theta -= g^T g", "For a dot product"},
	{"theta -= f(theta)*g", "There is no function “f”"},
	{"theta -= foo(g)", "There is no function “foo”"},
	{`theta -= \sum g`, `“\sum” is not known here`},
	{"h += g^2; theta -= g/sqrt(h)", "h is the Hessian’s diagonal"},
	{"lr *= 0.99; theta -= lr*g", "“lr” comes from the run"},
	{"t = 2*t; theta -= g", "“t” is given to the rule"},
	{"config.setdefault('t', 1)\nw -= dw/config['t']", "never advances"},
	{"m = config['m']\nm = 0.9*m + dw\nw -= m", "“m” is changed but never stored back in config['m']"},
	{"v = self.velocity\nv += dw\nw -= v", "never stored back in self.velocity"},
	{"Δθ = -η g", "could be added to θ or taken from it"},
	{"def f(w, dw):\n  return -lr*dw", "does not depend on θ"},
	{"θ_{t+1} = θ_t - g + β(θ_t - θ_{t-1})", "“θ_{t-1}” is from another step"},
	{"m_{t+1} = m_{t-1} + g; θ -= m", "is from another step"},
	{"θ -= g_{t-1}", "is from another step"},
	{"θ -= k(t-1)*g", "could be k at some step"},
	{"x_{k+1} = x_k - g/k", "“k” counts the steps"},
	{"if t > 3:\n  theta -= g", "A rule has no if"},
	{"a, b = b, a + g; theta -= a", "the same line changes"},
	{"for t in range(9):\n  w -= g\nw *= 2", "Line 3, character 1: This line comes after the loop"},
	{"def a(w):\n  w -= g\ndef b(w):\n  w += g", "second function"},
	{"start m = g; theta -= m", "A start value cannot use “g”"},
	{"theta -= a+b+c+d+i+j+k+l+m+n+o+q+r", "at most 12 parameters"},
	{"theta -= grad(grad(grad(grad(grad(g)))))", "at most 4 gradients"},
	{"theta -= g" + strings.Repeat("+g", 201), "at most 200 operations"},
	{"theta -= " + strings.Repeat("(", 101) + "g", "more than 100 levels"},
	{strings.Repeat(" ", 2001), "the limit is 2000"},
}

func TestARefusedRuleNamesTheCause(t *testing.T) {
	for _, c := range refusedRules {
		if _, err := formula.ParseRule(c[0]); err == nil || !strings.Contains(err.Error(), c[1]) {
			t.Errorf("%.60q: got %v, want %s", c[0], err, c[1])
		}
	}
}

func TestSlipsArePointedOut(t *testing.T) {
	for text, want := range map[string]string{
		"velocity = 0.9*velocty + g; theta -= lr*velocity": "character 16: “velocty” is never given a value, so it has a slider. Did you mean “velocity”?",
		"theta -= lr*(g + 0.1*tehta)":                      "Did you mean “theta”?",
		"theta -= Ir*g":                                    "Did you mean “lr”?",
		"m = 0.9*M + g; theta -= m":                        "Did you mean “m”?",
		"theta -= lrg":                                     "For a product write lr*g",
		"m = 0; m = 0.9*m + g; theta -= m":                 "“m” is set back to this at every step",
		"m_hat = g/2; theta -= g":                          "Nothing uses “m_hat”",
		"theta -= g/(abs(g) + e)":                          "e here is 2.718",
		"theta -= beta1*beta2*zeta*beta3*c_a*c_b*k*c*g":    "",
	} {
		rule, err := formula.ParseRule(text)
		if err != nil {
			t.Fatalf("%s: %v", text, err)
		}
		got := ""
		for _, warning := range rule.Warnings {
			got += warning.Error()
		}
		if !strings.Contains(got, want) || want == "" && got != "" {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

var plainStyle = formula.Style{Gradient: func(at string) string { return `\nabla J(` + at + `)` }}

func TestARuleIsTypesetAndPrintedFromItsTree(t *testing.T) {
	rule, err := formula.ParseRule("def f(w, dw, lambda_2=0.5):\n  self.n = self.n + sum(1) # import os\n  return w - lr*boost*dw/self.n*lambda_2")
	if err != nil {
		t.Fatal(err)
	}
	wantTeX := []string{`g = \nabla J(\theta)`, `n \leftarrow n + \sum(1)`, `\theta \leftarrow \theta - \frac{\eta \cdot \mathit{boost} \cdot g}{n} \lambda_2`}
	if got := rule.TeX(plainStyle); !slices.Equal(got, wantTeX) {
		t.Errorf("got %q", got)
	}
	code := formula.RuleCode{Gradient: func(at string) string { return "gradient(" + at + ")" }}
	rule.Python(&code, []string{"2.0", "0.5"})
	want := "boost = 2.0; lambda2 = 0.5; n = np.zeros(2); g = gradient(theta); n = n + np.sum(1*np.ones(2)); theta = theta - lr*boost*g/n*lambda2"
	if got := strings.Join(slices.Concat(code.Setup, code.Update), "; "); got != want || rule.Defaults["lambda2"] != 0.5 {
		t.Errorf("got %s, with the defaults %v", got, rule.Defaults)
	}
}

func FuzzRule(f *testing.F) {
	for _, c := range writtenRules(f) {
		f.Add(c[1])
	}
	for _, c := range refusedRules {
		f.Add(c[0])
	}
	// Each level of this once doubled the time to compile.
	f.Add("theta -= " + strings.Repeat("sum(where(", 45) + "g" + strings.Repeat("<1,g,1))", 45))
	f.Fuzz(func(t *testing.T, text string) {
		if schedule, err := formula.ParseSchedule(text); err == nil {
			schedule.At(1, 2)
			schedule.Python()
		}
		rule, err := formula.ParseRule(text)
		if err != nil {
			report := problem.From(err).In(i18n.English)
			if report.Field != "rule" || report.Position < 1 || report.Position > utf8.RuneCountInString(text)+2 {
				t.Fatalf("%+v", report)
			}
			return
		}
		const dearestOperation = 40 // two powers, in units of 10 ns
		if rule.Cost() > formula.MaxOperations*dearestOperation || rule.Gradients > formula.MaxGradients {
			t.Fatalf("a step costs %d, with %d gradients", rule.Cost(), rule.Gradients)
		}
		m, _ := stepRule(rule)
		lines := rule.TeX(plainStyle)
		if worked := m.Worked(plainStyle, 1); len(worked) != len(lines) {
			t.Fatalf("%q\n%q", lines, worked)
		}
		code := formula.RuleCode{Gradient: func(at string) string { return "gradient(" + at + ")" }}
		rule.Python(&code, slices.Repeat([]string{"1.0"}, len(rule.Parameters)))
		if script := strings.Join(slices.Concat(code.Setup, code.Update), " "); strings.ContainsAny(script, "\n\"'#;:[\\") || strings.Contains(script, "__") {
			t.Fatalf("typed text has reached the script: %s", script)
		}
	})
}

// BenchmarkParseRule is the server's extra work for a keystroke in a rule.
func BenchmarkParseRule(b *testing.B) {
	const adam = "m = beta1*m + (1 - beta1)*g\nu = beta2*u + (1 - beta2)*g^2\nm_hat = m/(1 - beta1^t)\nu_hat = u/(1 - beta2^t)\n" +
		"delta = lr*m_hat/(sqrt(u_hat) + eps)"
	for b.Loop() {
		if _, err := formula.ParseRule(adam); err != nil {
			b.Fatal(err)
		}
	}
}
