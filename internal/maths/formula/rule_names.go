package formula

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"downhill/internal/base/problem"
)

// letters spells out the Greek letters, so that a name can be a key of a link and a variable in Python.
var letters = map[string]string{
	"α": "alpha", "β": "beta", "γ": "gamma", "δ": "delta", "ε": "eps", "ζ": "zeta", "η": "eta", "θ": "theta", "κ": "kappa",
	"λ": "lambda", "μ": "mu", "ν": "nu", "ξ": "xi", "ρ": "rho", "σ": "sigma", "τ": "tau", "φ": "phi", "ψ": "psi", "ω": "omega",
}

// change is Δθ, Δw or Δx: a step whose sign only the rule's last line can tell.
const change = "Delta_theta"

// sameNames are always one name.
var sameNames = map[string]string{"learning_rate": Rate, "epsilon": "eps", "varepsilon": "eps", "Δ": "Delta", "varphi": "phi"}

// The other names of θ, g and η. The first that a rule has is taken for it, and any other is a name of its own.
var (
	thetaNames    = []string{Theta, "w", "x", "W", "p", "param", "params", "parameters", "weight", "weights"}
	gradientNames = []string{"dw", "grad", "dx", "dW", "dp", "dtheta", "grads", "gradient", "gradients"}
	rateNames     = []string{Rate, "eta", "alpha"}
)

var (
	digitsEnd  = regexp.MustCompile(`_(\d+)$`)
	changeName = regexp.MustCompile(`^(?:Δ|Delta) *(?:θ|\\?theta|[wxW])$`)
	// nextName matches a name for another's next value.
	nextName = regexp.MustCompile(`^(?:next|new)_(.+)$|^(.+)_(?:next|new)$`)
)

// spell returns the one spelling of a name: beta1 for β₁ or beta_1, and m_hat for m̂.
func spell(text string) string {
	text = strings.ReplaceAll(norm.NFD.String(strings.TrimPrefix(text, `\`)), "\u0302", "_hat")
	if changeName.MatchString(text) {
		return change
	}
	for letter, spelled := range letters {
		text = strings.Replace(text, letter, spelled, 1)
	}
	text = digitsEnd.ReplaceAllString(norm.NFC.String(text), "$1")
	return cmp.Or(sameNames[text], text)
}

// Key returns the key of a run that sets a name, however the name is spelled.
func (r *Rule) Key(text string) string {
	if slices.ContainsFunc(r.Parameters, func(name string) bool { return strings.ToLower(name) == text }) {
		return text
	}
	key := spell(text)
	if slices.Contains(rateNames, key) && !slices.Contains(r.Parameters, key) {
		return Rate
	}
	return key
}

// Letter returns a name as a slider shows it: with a Greek letter in place of its spelling.
func Letter(name string) string {
	stem := strings.TrimRight(name, "0123456789")
	for letter, spelled := range letters {
		if spelled == stem {
			return letter + name[len(stem):]
		}
	}
	return name
}

// findTheta returns what a rule calls θ: the name that it moves or, if it assigns only Δ or returns, the one that has a gradient.
func (src *source) findTheta() string {
	candidates := thetaNames
	if src.has(Theta) {
		return Theta
	} else if src.has("w") {
		candidates = []string{"w"}
	}
	for _, name := range candidates {
		if src.changes(name) || src.next(name) != "" {
			return name
		}
	}
	for _, name := range candidates {
		if src.has(name) && (src.has("d"+name) || src.returns(name)) {
			return name
		}
	}
	return Theta
}

// resolveNames gives θ, g, η and Δ their own names, wherever a rule calls them something else.
func (src *source) resolveNames() *problem.Error {
	all, theta := src.statements, src.findTheta()
	if y := all.first("y"); theta == "x" && all.changes("y") && all.has("dy") {
		return refuse(y.position, "rule.indexed", "name", "y")
	}
	src.nextTheta = all.next(theta)
	all.rename(theta, Theta)
	if !all.changes("w") || !all.changes(Theta) {
		all.rename("w", Theta)
	}
	for _, name := range gradientNames {
		// Beside g, or if it is never read from outside, an assigned dw is a step or some other value.
		if !all.changes(name) || !all.has(Gradient) && all.readsFirst(name) && !all.takesGradient() {
			all.rename(name, Gradient)
		}
	}
	if i := slices.IndexFunc(rateNames, all.has); i > 0 {
		src.rename(rateNames[i], Rate)
	}
	if !all.has(Delta) {
		all.rename("Delta", Delta)
	}
	all.separateTimed()
	return all.resolveCurvature()
}

func (all statements) takesGradient() (takes bool) {
	for _, a := range all {
		a.value.walk(func(n *node) { takes = takes || n.op == opGradient })
	}
	return takes
}

// separateTimed tells the m_t of code, which is a name of its own, from the m_t of a paper, which is m.
func (all statements) separateTimed() {
	for _, a := range all {
		name := a.name()
		bare := func(t *token, assigned bool) bool { return t.time == "" && (assigned || name == Gradient) }
		otherStep := func(t *token, _ bool) bool { return t.time != "" && t.time != "t" }
		if a.target.time == "t" && name != Theta && all.find(name, otherStep) == nil &&
			(name == Rate || all.withoutStarts().find(name, bare) != nil) {
			all.renameIf(name, name+"_t", func(t *token) bool { return t.time == "t" })
		}
	}
}

func (all statements) withoutStarts() statements {
	return slices.DeleteFunc(slices.Clone(all), func(a assignment) bool { return a.start || a.once })
}

// resolveCurvature leaves the name h to the Hessian's diagonal, unless the rule plainly keeps a value of its own there.
func (all statements) resolveCurvature() *problem.Error {
	if !all.assigns(Curvature) {
		return nil
	}
	isState := all.find(Curvature, func(t *token, _ bool) bool { return t.stored || t.time != "" }) != nil
	if !isState && all.readsFirst(Curvature) {
		return refuse(all.first(Curvature).position, "rule.curvature")
	}
	all.rename(Curvature, Curvature+"_")
	return nil
}
