package script

import (
	"strings"

	"downhill/internal/analysis/training"
	"downhill/internal/base/i18n"
	"downhill/internal/maths/param"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface/network"
)

// networkPage is what the template of a network's script sees.
type networkPage struct {
	*page
	*network.Network
	Batched, Random bool
	// Noise is always 0, which leaves out the plane's function for it. Deviation is the run's.
	Noise, Deviation float64
	Stride           int
	Muon             bool
	X                []string // rows
	Y, Theta         string
}

// WriteNetwork returns a PyTorch script that trains as a run does, and prints "step loss" for each measured step.
// It calls torch.optim where that has the very same rule, and otherwise spells the rule out.
func WriteNetwork(spec training.Spec, language *i18n.Language) (string, error) {
	n := spec.Network
	p := networkPage{
		page:    &page{Spec: &run.Spec{Config: spec.Config, Steps: spec.Steps, Seed: spec.Seed}, Target: PyTorch, Taken: spec.Steps},
		Network: n, Batched: spec.Batched(), Random: spec.Batched() || spec.Noise > 0, Deviation: spec.Noise, Stride: spec.Stride(),
		Muon: spec.Method == optim.Muon, Y: list(n.Train.Targets), Theta: list(n.FirstWeights(spec.Seed)),
	}
	for _, row := range n.Train.AllInputs() {
		p.X = append(p.X, list(row))
	}
	p.Comments = []string{language.Text("network.script.about"), language.Text("network.script.chaos")}
	if n.Images {
		p.Comments = append(p.Comments, language.Text("network.about.digits"))
	}
	if p.RateAt, p.RateSetup = rateAt(p.Spec); isInPyTorch(&spec.Settings) {
		p.Call = optimizerCall(PyTorch, spec.Settings, p.RateAt != "")
	} else {
		p.describeRule(true)
		resized := strings.NewReplacer("np.zeros(2)", "np.zeros_like(theta)", "np.ones(2)", "np.ones_like(theta)")
		for _, lines := range [][]string{p.Rule.Setup, p.Rule.Update} {
			for i := range lines {
				lines[i] = resized.Replace(lines[i])
			}
		}
	}
	var text strings.Builder
	err := templates.ExecuteTemplate(&text, "network.tmpl", &p)
	return text.String(), err
}

// isInPyTorch reports whether torch.optim has a run's rule, with a keyword for each of its values.
func isInPyTorch(s *optim.Settings) bool {
	library, ok := s.Method.Libraries[optim.PyTorch]
	for _, p := range s.Params() {
		if !strings.Contains(library.Call, "{"+p.Key+"}") && p.Get(s) != s.Method.Default(p) {
			return false
		}
	}
	return ok && !s.Searches() && (s.Convention == optim.PyTorch || s.Convention == optim.Textbook && (s.Method == optim.Descent || s.Method == optim.Adam))
}

func list(values []float64) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = param.Format(value)
	}
	return "[" + strings.Join(texts, ", ") + "]"
}
