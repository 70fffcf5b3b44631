package optim

// Conjugate is nonlinear conjugate gradient: each direction keeps a share of the last. With g′ the last gradient,
//
//	β = max(0, gᵀ(g − g′))/g′ᵀg′   (Polak–Ribière)
//	β = gᵀg/g′ᵀg′                  (Fletcher–Reeves)
//	p ← −g + βp
var Conjugate = &Method{
	ID:       "cg",
	Paper:    "Fletcher and Reeves, 1964; Polak and Ribière, 1969",
	Defaults: append(searchDefaults(wolfe, 0.1), Default{variant, polakRibiere}),
	NumPy: Python{
		Setup: "last = None",
		Step: `if last is None:
    p = -g
else:
    p = -g + (max(0, g @ (g - last)) if variant == "pr" else g @ g)/(last @ last)*p
last = g`,
	},
	direction: func() director { return &conjugate{} },
}

var variant = choice(0, "variant", "pr", "fr")

const polakRibiere = 0

type conjugate struct{ last []float64 }

func (c *conjugate) start(s *Step) { c.last = zeros(c.last, len(s.Theta)) }

// forget has nothing to do: the past is in p, which the caller has set to −g.
func (*conjugate) forget() {}

func (c *conjugate) direction(s *Step, p []float64) {
	g, beta := s.Grad, 0.0
	switch before := dot(c.last, c.last); {
	case before == 0:
		s.note(`\beta`, "", 0)
	case variant.Get(&s.Settings) == polakRibiere:
		for j := range g {
			beta += g[j] * (g[j] - c.last[j])
		}
		beta = max(0, beta) / before
		s.note(`\beta`, `\frac{\max(0, g^\top(g - g'))}{g'^\top g'}`, beta)
	default:
		beta = dot(g, g) / before
		s.note(`\beta`, `\frac{g^\top g}{g'^\top g'}`, beta)
	}
	for j := range p {
		p[j] = -g[j] + beta*p[j]
	}
	copy(c.last, g)
	s.note("p", `-g + \beta p'`, p...)
}
