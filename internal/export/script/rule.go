package script

import (
	"strings"

	"downhill/internal/maths/formula"
	"downhill/internal/optim"
)

// describeRule fills in the lines of the NumPy script that are the method's own.
func (p *page) describeRule(guarded bool) {
	p.Rule = formula.RuleCode{Guarded: guarded, Gradient: p.GradientAt}
	if p.Method.Unit != optim.NoRate {
		p.Rule.Setup = []string{"lr = " + float(p.Rate)}
	}
	if rule := p.Settings.Rule(); rule != nil {
		var values []string
		for _, value := range p.Values(nil, rule) {
			values = append(values, float(value))
		}
		if p.Method.UsesHessian {
			p.Rule.Update = []string{"h = np.diag(hessian(theta))"}
		}
		rule.Python(&p.Rule, values)
		return
	}
	for _, param := range p.Params() {
		switch {
		case param == optim.Rate, param == optim.SearchKind:
		case param.Choices != nil:
			p.Rule.Setup = append(p.Rule.Setup, param.Key+` = "`+param.Spell(&p.Settings)+`"`)
		default:
			p.Rule.Setup = append(p.Rule.Setup, param.Key+" = "+float(param.Get(&p.Settings)))
		}
	}
	own := p.Method.NumPy
	p.Rule.Setup = append(p.Rule.Setup, lines(own.Setup)...)
	p.Rule.Update, p.Whole = lines(own.Step), true
	if p.Method.Param(optim.SearchKind.Key) != nil {
		p.Search, p.Forget = optim.SearchKind.Spell(&p.Settings), own.Forget
	}
}

func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return r == '\n' })
}

// GradientAt returns the Python for the gradient that a step sees at a point.
func (p *page) GradientAt(at string) string {
	text := "gradient(" + at + p.BatchColumns() + ")"
	if p.Noise > 0 {
		text += " + noise(t)"
	}
	return text
}

// BatchColumns returns the arguments that give a loss this step's rows.
func (p *page) BatchColumns() (text string) {
	for _, column := range p.Columns {
		if text += ", " + column.Name; p.Batched() {
			text += "[rows]"
		}
	}
	return text
}

// NeedsLoss reports whether the method compares values of J.
func (p *page) NeedsLoss() bool { return p.Searches() || p.Method.ComparesLosses }

// MaxTrials is how many lengths one search tries.
func (*page) MaxTrials() int { return optim.MaxTrials }
