package optim_test

import (
	"fmt"
	"strings"
	"testing"

	"downhill/internal/optim"
)

func TestATypedRulesParametersSuitTheirUse(t *testing.T) {
	for _, c := range []struct {
		rule, defaults, momentum string
		unit                     optim.RateUnit
	}{
		{"v = mu*v + g + wd*w; w -= lr*v", "mu 0.9, wd 0.01", "mu", optim.PerGradient},
		{"s = decay*s + (1 - decay)*g^2; w -= lr*g/sqrt(s + eps)", "decay 0.9, eps 1e-08", "", optim.Distance},
		{"w -= gamma*g", "gamma 1", "", optim.NoRate},
		{"lr = 0.1; w -= lr*g", "", "", optim.NoRate},
		{"def f(w, dw, lr=0.5, beta2=0.75):\n  s = beta2*s + (1 - beta2)*dw\n  return w - lr*sign(s)", "beta2 0.75", "", optim.Distance},
	} {
		m, err := optim.Typed(c.rule, nil)
		if err != nil {
			t.Fatal(err)
		}
		var defaults []string
		for _, d := range m.Defaults {
			defaults = append(defaults, fmt.Sprint(d.Param.Key, " ", d.Value))
		}
		momentum := ""
		if p := m.MomentumParam(); p != nil {
			momentum = p.Key
		}
		if got := strings.Join(defaults, ", "); got != c.defaults || momentum != c.momentum || m.Unit != c.unit {
			t.Errorf("%s: the defaults are %q, the momentum %q and the unit %d", c.rule, got, momentum, m.Unit)
		}
	}
}

func TestTypedRefusesParametersThatALinkCannotHold(t *testing.T) {
	for rule, want := range map[string]string{
		"w -= noise*g":                "character 6: “noise” already has a meaning",
		"w -= a*A*g":                  "character 8: “A” already has a meaning",
		"w -= config.get('eps',-1)*g": "outside its range",
	} {
		if _, err := optim.Typed(rule, []string{"noise"}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", rule, err, want)
		}
	}
}
