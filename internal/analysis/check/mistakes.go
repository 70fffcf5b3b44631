package check

import (
	"regexp"
	"slices"
	"strings"

	"downhill/internal/optim"
)

// mistake is a change to a method's equations. It applies to every method whose equations it changes.
type mistake struct {
	cause string
	edit  func(equations string, s *optim.Settings) string
}

// mistakes lists them, the likeliest first. The texts of each are check.cause.<cause>.
var mistakes = []mistake{
	{"no-debias", replacing(`/\(1 - beta[12]\^t\)`, "", `/sqrt\(1 - beta2\^t\)`, "")},
	{"stuck-t", replacing(`\bt\b`, "1")},
	{"late-t", replacing(`\bt\b`, "(t + 1)")},
	{"half-debias", replacing(`/\(1 - beta2\^t\)`, "")},
	{"half-debias", replacing(`/\(1 - beta1\^t\)`, "")},
	{"stored-debias", replacing(`(?m)^(m|u)_hat = (m|u)/(.*)`, "$2 = $2/$3\n${1}_hat = $2")},
	{"debias-brackets", replacing(`\(1 - (beta[12])\^t\)`, "((1 - $1)^t)")},
	{"swapped-betas", swapBetas},
	{"raw-gradient", replacing(`lr\*m_hat`, "lr*g")},

	{"state-reset", forgetting},
	{"state-reset", func(equations string, s *optim.Settings) string { return stuck(forgetting(equations, s), s) }},
	{"no-root", replacing(`sqrt\((G|u_hat|u)\b`, "($1")},
	{"no-root", replacing(`sqrt\((G|D)\b`, "($1")},
	{"summed", replacing(`\bg\^2`, "sum(g^2)")},
	{"summed", replacing(`\b([gd])\^2`, "sum($1^2)")},
	{"no-square", replacing(`\bg\^2`, "abs(g)")},
	{"eps-inside", replacing(`\(sqrt\((\w+)\) \+ eps\)`, "sqrt($1 + eps)")},
	{"eps-outside", replacing(`sqrt\((\w+) \+ eps\)`, "(sqrt($1) + eps)")},
	{"eps-after", replacing(`/\(sqrt\((\w+)\) \+ eps\)`, "/sqrt($1) + eps", `(lr\*g)/sqrt\(G \+ eps\)`, "$1/sqrt(G) + eps")},
	{"swapped-weights", replacing(`(rho|beta1|beta2|gamma)\*(\w+) \+ \(1 - \w+\)\*`, "(1 - $1)*$2 + $1*")},
	{"no-weight", replacing(`\(1 - (rho|beta1|beta2|gamma)\)\*`, "")},
	{"no-decay", replacing(`rho\*G \+ \(1 - rho\)\*`, "G + ")},
	{"square-of-sum", replacing(`G = G \+ g\^2`, "total = total + g\nG = total^2")},
	{"old-state", replacing(`(?m)^(G = .*g\^2)\n(.*sqrt\(G.*)`, "$2\n$1")},
	{"old-state", replacing(`(?m)^(v = .*)\n(delta = (?:lr\*)?v)$`, "$2\n$1")},

	{"upside-down", replacing(`sqrt\(D \+ eps\)\*g/sqrt\(G \+ eps\)`, "sqrt(G + eps)*g/sqrt(D + eps)")},
	{"wrong-average", replacing(`\*d\^2`, "*g^2")},
	{"no-step-average", replacing(`\*d\^2`, "*0")},

	{"averaged", replacing(`(?m)^v = gamma\*v \+ (lr\*)?g$`, "v = gamma*v + (1 - gamma)*${1}g")},
	{"rate-twice", replacing(`(?m)^(v = gamma\*v \+ lr\*.*\ndelta = )v$`, "${1}lr*v", `(?m)^v = gamma\*v \+ g$`, "v = gamma*v + lr*g")},
	{"velocity-sign", replacing(`(?m)^v = gamma\*v`, "v = -gamma*v")},
	{"no-look-ahead", replacing(`grad\(ahead\)`, "grad(theta)", `lr\*\(g \+ gamma\*v\)`, "lr*v", `delta = lr\*g \+ gamma\*v`, "delta = v")},
	{"look-behind", replacing(`ahead = theta - `, "ahead = theta + ")},
	{"full-look-ahead", replacing(`ahead = theta - gamma\*v`, "ahead = theta - v")},
	{"step-from-ahead", replacing(`(?s)(ahead = .*)theta = theta - `, "${1}theta = ahead - ")},

	{"ascent", replacing(`theta = theta - delta`, "theta = theta + delta")},
	{"sequential", sequential},
	{"stale-gradient", replacing(`g = (grad\(\w+\))`, "first = where(t > 1, first, $1)\ng = first")},
	{"piled-gradient", replacing(`g = (grad\(\w+\))`, "pile = pile + $1\ng = pile")},
	{"swapped-gradient", replacing(`g = (grad\(\w+\))`, "both = $1\ng = sum(both) - both")},
}

var stuck = replacing(`\bt\b`, "1")

// replacing takes a pattern, its replacement, a pattern, its replacement, …
func replacing(pairs ...string) func(string, *optim.Settings) string {
	var patterns []*regexp.Regexp
	for pair := range slices.Chunk(pairs, 2) {
		patterns = append(patterns, regexp.MustCompile(pair[0]))
	}
	return func(equations string, _ *optim.Settings) string {
		for i, pattern := range patterns {
			equations = pattern.ReplaceAllString(equations, pairs[2*i+1])
		}
		return equations
	}
}

func swapBetas(equations string, s *optim.Settings) string {
	if s.Method.Param("beta1") == nil || s.Method.Param("beta2") == nil {
		return equations
	}
	return strings.NewReplacer("beta1", "beta2", "beta2", "beta1").Replace(equations)
}

// equationsOf returns a built-in method's first values of state, and its step from the gradient to θ, a line for each that is typeset.
func equationsOf(s *optim.Settings) (starts, step []string) {
	if s.Method.ID == optim.TypedID || s.Text() == "" {
		return nil, nil
	}
	if !strings.Contains(s.Text(), "grad(") {
		step = []string{"g = grad(theta)"}
	}
	for line := range strings.SplitSeq(s.Text(), "\n") {
		if strings.HasPrefix(line, "start ") {
			starts = append(starts, line)
		} else {
			step = append(step, line)
		}
	}
	return starts, append(step, "theta = theta - delta")
}

// forgetting gives the state its first value again at each step.
func forgetting(equations string, s *optim.Settings) string {
	starts, _ := equationsOf(s)
	var resets string
	for _, name := range s.Rule().State {
		resets += name + " = 0\n"
	}
	for _, line := range starts {
		resets += strings.TrimPrefix(line, "start ") + "\n"
	}
	if after, ok := strings.CutPrefix(equations, "g = grad(theta)\n"); ok {
		return "g = grad(theta)\n" + resets + after
	}
	return resets + equations
}

// sequential works the step out, takes y's gradient again from where that leaves x, and works it out once more.
// A rule cannot name a coordinate, so h stands for (1, 0): see markingX.
func sequential(equations string, s *optim.Settings) string {
	if s.Method.UsesHessian || strings.Count(equations, "grad(") > 1 {
		return equations
	}
	lines := strings.Split(equations, "\n")
	update := lines[1+slices.IndexFunc(lines, func(line string) bool { return strings.Contains(line, "grad(") }):]
	moved := "theta - h*delta"
	if carry := s.LookAhead(); carry != nil {
		moved = "h*(theta - delta - " + carry.Key + "*v) + (1 - h)*ahead"
	}
	var save, restore []string
	for _, name := range s.Rule().State {
		save, restore = append(save, name+"_old = "+name), append(restore, name+" = "+name+"_old")
	}
	again := []string{"g = h*g + (1 - h)*grad(" + moved + ")"}
	return strings.Join(slices.Concat(save, lines[:len(lines)-1], again, restore, update), "\n")
}
