package optim

import "math"

// average moves a running average toward a new value, keeping the given share of the old.
func average(old, value, keep float64) float64 { return keep*old + (1-keep)*value }

// scaled returns direction·rate/size, and rate/size as the effective learning rate.
func scaled(direction, rate, size float64) (delta, scale float64) {
	if size > 0 && size <= math.MaxFloat64 {
		scale = rate / size
		return scale * direction, scale
	}
	return unscalable(direction, size), 0
}

func unscalable(direction, size float64) float64 {
	switch {
	case size > 0: // An accumulator has overflowed, which must not pass for a step of 0.
		return size
	case direction == 0: // With ε = 0, a coordinate that has seen no gradient stays put.
		return 0
	}
	return math.NaN()
}

// root returns the square root of an accumulator, with ε where the convention puts it.
func (s *Step) root(accumulator float64) float64 {
	if s.Differences.Has(EpsOutsideRoot) {
		return math.Sqrt(accumulator) + s.Eps
	}
	return math.Sqrt(accumulator + s.Eps)
}

func (s *Settings) rootEquation() string {
	if s.Differences.Has(EpsOutsideRoot) {
		return "(sqrt(G) + eps)"
	}
	return "sqrt(G + eps)"
}

// splitRate returns η as two factors: one for what enters the velocity, one for what leaves it.
func (s *Step) splitRate() (inside, outside float64) {
	if s.Differences.Has(RateOutsideVelocity) {
		return 1, s.Eta
	}
	return s.Eta, 1
}

// velocityEquations spells a step that goes through a velocity fed by push.
func (s *Settings) velocityEquations(push string) []string {
	if s.Differences.Has(RateOutsideVelocity) {
		return []string{"v = gamma*v + " + push, "delta = lr*v"}
	}
	return []string{"v = gamma*v + lr*" + push, "delta = v"}
}

// aheadEquations spells a gradient that is taken at θ − c·v, if the run's is.
func (s *Settings) aheadEquations(rest ...string) []string {
	if carry := s.LookAhead(); carry != nil {
		return append([]string{"ahead = theta - " + carry.Key + "*v", "g = grad(ahead)"}, rest...)
	}
	return rest
}

var adamSymbols = map[string]string{"epsroot": `\varepsilon'`, "decay": `\lambda`}

// Equations that several methods share.
const (
	averageSquare   = "G = rho*G + (1 - rho)*g^2"
	averageGradient = "v = rho*v + (1 - rho)*g"
	averageMove     = "D = rho*D + (1 - rho)*d^2"
	firstMoment     = "m = beta1*m + (1 - beta1)*g"
	secondMoment    = "u = beta2*u + (1 - beta2)*g^2"
	debiasFirst     = "m_hat = m/(1 - beta1^t)"
	debiasSecond    = "u_hat = u/(1 - beta2^t)"
)
