package check_test

import (
	"fmt"
	"math"
	"strings"

	"downhill/internal/maths/plane"
	"downhill/internal/run"
)

// This file is the methods as a student writes them, with a switch for each mistake. It shares only the gradient with the product.

type float interface{ float32 | float64 }

type student[F float] struct {
	method, bug                       string
	lr, gamma, rho, beta1, beta2, eps F
	m, u, v, G, D, sum                [2]F
}

func sqrt[F float](x F) F { return F(math.Sqrt(float64(x))) }

func pow[F float](x F, n int) F { return F(math.Pow(float64(x), float64(n))) }

func (s *student[F]) average(old, value, keep F) F {
	switch s.bug {
	case "swapped-weights":
		return (1-keep)*old + keep*value
	case "no-weight":
		return keep*old + value
	}
	return keep*old + (1-keep)*value
}

func (s *student[F]) square(g [2]F, j int) F {
	switch s.bug {
	case "summed":
		return g[0]*g[0] + g[1]*g[1]
	case "no-square":
		return max(g[j], -g[j])
	}
	return g[j] * g[j]
}

func (s *student[F]) root(x F) F {
	switch s.bug {
	case "no-root":
		return x + s.eps
	case "eps-outside", "pytorch":
		return sqrt(x) + s.eps
	}
	return sqrt(x + s.eps)
}

func (s *student[F]) momentum(g F, j int) F {
	old := s.v[j]
	switch s.v[j] = s.gamma*old + s.lr*g; s.bug {
	case "averaged":
		s.v[j] = s.gamma*old + (1-s.gamma)*s.lr*g
	case "velocity-sign":
		s.v[j] = s.lr*g - s.gamma*old
	case "rate-twice":
		return s.lr * s.v[j]
	case "old-state":
		return old
	case "step-from-ahead":
		return s.gamma*old + s.v[j]
	case "pytorch":
		return s.gamma*s.v[j] + s.lr*g
	}
	return s.v[j]
}

func (s *student[F]) adaptive(g [2]F, j int) F {
	old := s.G[j]
	switch s.sum[j] += g[j]; {
	case s.bug == "square-of-sum":
		s.G[j] = s.sum[j] * s.sum[j]
	case s.method == "adagrad" || s.bug == "no-decay":
		s.G[j] += s.square(g, j)
	default:
		s.G[j] = s.average(old, s.square(g, j), s.rho)
	}
	if s.bug == "old-state" {
		return s.lr * g[j] / s.root(old)
	}
	if s.bug == "eps-after" {
		return s.lr*g[j]/sqrt(s.G[j]) + s.eps
	}
	if s.method != "adadelta" {
		return s.lr * g[j] / s.root(s.G[j])
	}
	d := g[j] * s.root(s.D[j]) / s.root(s.G[j])
	switch s.bug {
	case "upside-down":
		d = g[j] * s.root(s.G[j]) / s.root(s.D[j])
	case "wrong-average":
		s.D[j] = s.average(s.D[j], g[j]*g[j], s.rho)
		return s.lr * d
	case "no-step-average":
		return s.lr * d
	}
	s.D[j] = s.average(s.D[j], d*d, s.rho)
	return s.lr * d
}

func (s *student[F]) adam(g [2]F, j, t int) F {
	b1, b2 := s.beta1, s.beta2
	switch s.bug {
	case "swapped-betas":
		b1, b2 = b2, b1
	case "stuck-t":
		t = 1
	case "late-t":
		t++
	}
	s.m[j], s.u[j] = s.average(s.m[j], g[j], b1), s.average(s.u[j], s.square(g, j), b2)
	m, u := s.m[j]/(1-pow(b1, t)), s.u[j]/(1-pow(b2, t))
	switch s.bug {
	case "no-debias":
		m, u = s.m[j], s.u[j]
	case "half-debias":
		u = s.u[j]
	case "stored-debias":
		s.m[j], s.u[j] = m, u
	case "debias-brackets":
		m, u = s.m[j]/pow(1-b1, t), s.u[j]/pow(1-b2, t)
	case "raw-gradient":
		m = g[j]
	case "no-root":
		return s.lr * m / (u + s.eps)
	case "eps-inside":
		return s.lr * m / sqrt(u+s.eps)
	case "eps-after":
		return s.lr*m/sqrt(u) + s.eps
	case "tensorflow":
		return s.lr * sqrt(1-pow(b2, t)) / (1 - pow(b1, t)) * s.m[j] / (sqrt(s.u[j]) + s.eps)
	}
	return s.lr * m / (sqrt(u) + s.eps)
}

func (s *student[F]) delta(g [2]F, j, t int) F {
	switch s.method {
	case "gd":
		return s.lr * g[j]
	case "momentum", "nesterov":
		return s.momentum(g[j], j)
	case "adam":
		return s.adam(g, j, t)
	}
	return s.adaptive(g, j)
}

// walk returns the start and each iterate of a student's code on a scene.
func walk[F float](spec run.Spec, bug string) (path [][2]F) {
	fresh := student[F]{
		method: spec.Method.ID, bug: bug,
		lr: F(spec.Rate), gamma: F(spec.Gamma), rho: F(spec.Rho), beta1: F(spec.Beta1), beta2: F(spec.Beta2), eps: F(spec.Eps),
	}
	s, theta := fresh, [2]F{F(spec.Start.X), F(spec.Start.Y)}
	gradient := func() [2]F {
		ahead, ok := map[string]F{"look-behind": -s.gamma, "full-look-ahead": 1, "no-look-ahead": 0, "pytorch": 0}[bug]
		if !ok && s.method == "nesterov" {
			ahead = s.gamma
		}
		_, g := spec.Surface.LossGradient(plane.Vec{X: float64(theta[0] - ahead*s.v[0]), Y: float64(theta[1] - ahead*s.v[1])})
		return [2]F{F(g.X), F(g.Y)}
	}
	var g [2]F
	for t := 1; t <= spec.Steps; t++ {
		if path = append(path, theta); bug == "state-reset" {
			s = fresh
		}
		switch now := gradient(); {
		case bug == "piled-gradient":
			g = [2]F{g[0] + now[0], g[1] + now[1]}
		case bug == "swapped-gradient":
			g = [2]F{now[1], now[0]}
		case bug != "stale-gradient" || t == 1:
			g = now
		}
		for j := range theta {
			if bug == "sequential" {
				g = gradient()
			}
			if bug == "ascent" {
				theta[j] += s.delta(g, j, t)
			} else {
				theta[j] -= s.delta(g, j, t)
			}
		}
	}
	return append(path, theta)
}

func printed[F float](path [][2]F, format string) string {
	var text strings.Builder
	for _, p := range path {
		fmt.Fprintf(&text, format+", "+format+"\n", p[0], p[1])
	}
	return text.String()
}

// printouts returns a student's path in each precision.
func printouts(spec run.Spec, bug string) map[string]string {
	exact, single := walk[float64](spec, bug), walk[float32](spec, bug)
	return map[string]string{
		"float64": printed(exact, "%v"), "float32": printed(single, "%v"),
		"four decimals": printed(exact, "%.4f"), "float32 at four decimals": printed(single[1:], "%.4f"),
	}
}

var (
	anyMethod = []string{"ascent", "sequential", "stale-gradient", "piled-gradient", "swapped-gradient"}
	plantable = map[string]string{
		"gd":       "",
		"momentum": "state-reset averaged velocity-sign rate-twice old-state",
		"nesterov": "state-reset averaged velocity-sign rate-twice no-look-ahead look-behind full-look-ahead step-from-ahead pytorch",
		"adagrad":  "state-reset no-root summed no-square square-of-sum old-state eps-after pytorch",
		"rmsprop":  "state-reset no-root summed no-square no-decay swapped-weights no-weight old-state eps-after pytorch",
		"adadelta": "state-reset no-root summed no-square no-decay swapped-weights no-weight eps-outside upside-down wrong-average no-step-average",
		"adam": "no-debias stuck-t late-t half-debias stored-debias debias-brackets swapped-betas raw-gradient state-reset " +
			"no-root summed no-square swapped-weights no-weight eps-inside eps-after tensorflow",
	}
)
