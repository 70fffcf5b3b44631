package surface

import (
	"math"
	"slices"
	"testing"

	"downhill/internal/maths/plane"
)

// specimen is a surface, with its loss written out again as the documentation states it.
type specimen struct {
	Surface
	loss func(x, y float64) float64
}

var (
	pow, exp, cos = math.Pow, math.Exp, math.Cos

	statedLosses = map[string]func(x, y float64) float64{
		"bowl":       func(x, y float64) float64 { return x*x + y*y },
		"ravine":     func(x, y float64) float64 { return 0.1*x*x + 2*y*y },
		"saddle":     func(x, y float64) float64 { return x*x - y*y },
		"monkey":     func(x, y float64) float64 { return x*x*x - 3*x*y*y },
		"rosenbrock": func(x, y float64) float64 { return pow(1-x, 2) + 100*pow(y-x*x, 2) },
		"beale": func(x, y float64) float64 {
			return pow(1.5-x+x*y, 2) + pow(2.25-x+x*y*y, 2) + pow(2.625-x+x*y*y*y, 2)
		},
		"himmelblau": func(x, y float64) float64 { return pow(x*x+y-11, 2) + pow(x+y*y-7, 2) },
		"booth":      func(x, y float64) float64 { return pow(x+2*y-7, 2) + pow(2*x+y-5, 2) },
		"camel":      func(x, y float64) float64 { return (4-2.1*x*x+pow(x, 4)/3)*x*x + x*y + (4*y*y-4)*y*y },
		"rastrigin":  func(x, y float64) float64 { return 20 + x*x + y*y - 10*cos(2*math.Pi*x) - 10*cos(2*math.Pi*y) },
		"ackley": func(x, y float64) float64 {
			return -20*exp(-0.2*math.Sqrt((x*x+y*y)/2)) - exp((cos(2*math.Pi*x)+cos(2*math.Pi*y))/2) + math.E + 20
		},
		"styblinski": func(x, y float64) float64 { return (pow(x, 4) - 16*x*x + 5*x + pow(y, 4) - 16*y*y + 5*y) / 2 },
		"wells": func(x, y float64) float64 {
			return x*x/10 + y*y/2 - 0.6*exp(-2*pow(x+2.5, 2)) - 2*exp(-pow(x-0.5, 2)) + 3*exp(-2*pow(x-3, 2))
		},
		"plateau": func(x, y float64) float64 { return (x*x+4*y*y)/500 - 2*exp(-x*x/2-y*y) },
	}

	statedRowLosses = map[string]func(x, y float64, r Row) float64{
		"line":   func(x, y float64, r Row) float64 { return pow(x*r.X+y-r.Y, 2) },
		"sparse": func(x, y float64, r Row) float64 { return pow(x*r.X+y*r.X2-r.Y, 2) },
		"neuron": func(x, y float64, r Row) float64 { return pow(y*math.Tanh(x*r.X)-r.Y, 2) },
		"logistic": func(x, y float64, r Row) float64 {
			return r.Y*math.Log1p(exp(-x*r.X-y)) + (1-r.Y)*math.Log1p(exp(x*r.X+y))
		},
	}
)

func overRows(id string, surf Surface) specimen {
	return specimen{surf, func(x, y float64) (loss float64) {
		for _, row := range surf.Fit.Rows {
			loss += statedRowLosses[id](x, y, row)
		}
		return loss / float64(len(surf.Fit.Rows))
	}}
}

func eachSpecimen(t *testing.T, check func(*testing.T, specimen)) {
	specimens := map[string]specimen{
		"turned ravine": {Ravine.Build([]float64{100, 30}), func(x, y float64) float64 {
			return 0.02*pow(x*math.Sqrt(3)/2+y/2, 2) + 2*pow(y*math.Sqrt(3)/2-x/2, 2)
		}},
		"scaled": {Rosenbrock.Build(nil).Scaled(7), func(x, y float64) float64 { return 7 * statedLosses["rosenbrock"](x, y) }},
	}
	ownRows := []Row{{-2, 0, 0}, {-1, 3, 0}, {0.5, 0, 1}, {1, 1, 0}, {2, 0, 1}, {4, 0, 1}}
	for _, d := range Catalogue {
		if d.Model != nil {
			specimens[d.ID], specimens[d.ID+" on own rows"] = overRows(d.ID, d.Model.BuiltIn(1)), overRows(d.ID, d.Model.Over(ownRows))
			continue
		}
		var params []float64
		for _, dial := range d.Params {
			params = append(params, dial.Default)
		}
		surf, loss := d.Build(params), statedLosses[d.ID]
		if loss == nil { // The formula package's tests hold such a surface against its own Formula.
			loss = func(x, y float64) float64 { return surf.Loss(xy(x, y)) }
		}
		specimens[d.ID] = specimen{surf, loss}
	}
	for name, s := range specimens {
		t.Run(name, func(t *testing.T) { check(t, s) })
	}
}

// samples returns points in and well around a viewport, on no line of symmetry.
func samples(box plane.Box) (points []plane.Vec) {
	for i := range 30 {
		points = append(points, box.Centre().Add(plane.Polar(box.Span()*float64(i+1)/30, 2.4*float64(i+1))))
	}
	return points
}

func agree(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance*(1+math.Abs(want))
}

func TestLossesAreAsStated(t *testing.T) {
	eachSpecimen(t, func(t *testing.T, s specimen) {
		for _, p := range samples(s.Box) {
			loss, _ := s.LossGradient(p)
			if want := s.loss(p.X, p.Y); !agree(loss, want, 1e-12) || !agree(s.Loss(p), want, 1e-12) {
				t.Errorf("at %v: got %v and %v, want %v", p, loss, s.Loss(p), want)
			}
		}
	})
}

// slopes differentiates f along x and y by a fourth-order central difference.
func slopes(f func(plane.Vec) float64, p plane.Vec) plane.Vec {
	const h = 2e-4
	along := func(d plane.Vec) float64 {
		return (8*(f(p.Add(d))-f(p.Sub(d))) - f(p.Add(d.Times(2))) + f(p.Sub(d.Times(2)))) / (12 * h)
	}
	return xy(along(xy(h, 0)), along(xy(0, h)))
}

func TestDerivativesMatchFiniteDifferences(t *testing.T) {
	eachSpecimen(t, func(t *testing.T, s specimen) {
		gradient := func(p plane.Vec) plane.Vec { _, g := s.LossGradient(p); return g }
		constant := true
		for _, p := range samples(s.Box) {
			h := s.Hessian(p)
			constant = constant && h == s.Hessian(s.Start)
			for name, c := range map[string][2]plane.Vec{
				"gradient":      {gradient(p), slopes(s.Loss, p)},
				"Hessian row 1": {xy(h.XX, h.XY), slopes(func(q plane.Vec) float64 { return gradient(q).X }, p)},
				"Hessian row 2": {xy(h.XY, h.YY), slopes(func(q plane.Vec) float64 { return gradient(q).Y }, p)},
			} {
				if !(c[0].Sub(c[1]).Length() <= 1e-8*(1+c[1].Length())) {
					t.Errorf("%s at %v: got %v, want %v", name, p, c[0], c[1])
				}
			}
		}
		if s.Quadratic != constant {
			t.Errorf("Quadratic should be %v", constant)
		}
	})
}

func TestKnownMinimaAreMinima(t *testing.T) {
	eachSpecimen(t, func(t *testing.T, s specimen) {
		for i, p := range s.Minima {
			if _, g := s.LossGradient(p); g.Length() > 1e-7 || slices.Index(s.Minima, p) != i {
				t.Errorf("%v is repeated, or has gradient %v", p, g)
			}
			for angle := range 24 {
				if q := p.Add(plane.Polar(0.01, float64(angle))); s.loss(q.X, q.Y) <= s.loss(p.X, p.Y) {
					t.Errorf("%v is no higher than %v", q, p)
				}
			}
		}
		floor, known := s.Floor()
		for _, p := range samples(s.Box) {
			if known && s.loss(p.X, p.Y) < floor {
				t.Errorf("%v is below the floor", p)
			}
		}
		if !s.Box.Contains(s.Start) {
			t.Error("the start is out of view")
		}
	})
}

func TestPublishedFloors(t *testing.T) {
	for d, want := range map[*Description]float64{Camel: -1.0316284535, Styblinski: -78.3323314075, Himmelblau: 0, Beale: 0, Ackley: 0} {
		surf := d.Build(nil)
		if got, known := surf.Floor(); !known || !agree(got, want, 1e-10) {
			t.Errorf("%s: got %v, want %v", d.ID, got, want)
		}
	}
}
