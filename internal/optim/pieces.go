package optim

import "math"

// average moves a running average toward a new value, keeping the given share of the old.
func average(old, value, keep float64) float64 { return keep*old + (1-keep)*value }

// scaled returns direction·rate/size, and notes rate/size as the effective learning rate.
// With ε = 0 the size can be 0: a coordinate that has seen no gradient then stays put.
func (a *Axis) scaled(direction, rate, size float64) float64 {
	if size == 0 {
		a.Scale = 0
		if direction == 0 {
			return 0
		}
		return math.NaN()
	}
	a.Scale = rate / size
	return a.Scale * direction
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

// Equations that several methods share.
const (
	averageSquare   = "G = rho*G + (1 - rho)*pow(g, 2)"
	averageGradient = "v = rho*v + (1 - rho)*g"
	averageMove     = "D = rho*D + (1 - rho)*pow(d, 2)"
	firstMoment     = "m = beta1*m + (1 - beta1)*g"
	secondMoment    = "u = beta2*u + (1 - beta2)*pow(g, 2)"
	debiasFirst     = "m_hat = m/(1 - pow(beta1, t))"
	debiasSecond    = "u_hat = u/(1 - pow(beta2, t))"
)
