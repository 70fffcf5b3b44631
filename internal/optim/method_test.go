package optim

import (
	"math"
	"testing"

	"downhill/internal/maths/plane"
)

func TestDefaultsAreValidAndTheMethodsOwn(t *testing.T) {
	for _, method := range Methods {
		if Find(method.ID) != method {
			t.Errorf("%s is not unique", method.ID)
		}
		for convention, library := range method.Libraries {
			settings, _ := method.Settings(convention)
			for _, param := range method.Params() {
				if !param.Allows(param.Get(&settings)) {
					t.Errorf("%s as %s: %s is out of range", method.ID, convention, param.Key)
				}
			}
			for _, d := range library.Defaults {
				if method.Param(d.Param.Key) != d.Param {
					t.Errorf("%s as %s: has no %s", method.ID, convention, d.Param.Key)
				}
			}
		}
	}
}

func TestCoordinateWithNoGradientStaysPut(t *testing.T) {
	for _, method := range Methods {
		for _, convention := range Conventions {
			settings, ok := method.Settings(convention)
			if !ok {
				continue
			}
			settings.Eps, settings.Init, settings.Decay = 0, 0, 0
			o, gradient := New(settings), plane.Vec{X: 1}
			for step := 1; step <= 10; step++ {
				o.Observe(plane.Hessian{XX: 1, YY: 1}, gradient)
				if delta := o.Update(plane.Vec{X: 1, Y: 1}, gradient, 0.1); delta.Y != 0 || !delta.Finite() {
					t.Errorf("%s as %s, step %d: Δ = %v", method.ID, convention, step, delta)
				}
			}
		}
	}
}

func TestFirstStepsByHand(t *testing.T) {
	const rate, g = 0.1, -50.0
	for method, want := range map[*Method]float64{
		Descent: rate * g, Momentum: rate * g, RAdam: rate * g,
		Adagrad: -rate, Adam: -rate, AMSGrad: -rate, Adamax: -rate, Lion: -rate,
		RMSProp: -rate / math.Sqrt(1-0.9), Adadelta: -rate * math.Sqrt(1e-6/(1-0.95)),
	} {
		settings, _ := method.Settings(Textbook)
		o := New(settings)
		if got := o.Update(plane.Vec{}, plane.Vec{X: g}, rate).X; math.Abs(got/want-1) > 1e-8 {
			t.Errorf("%s: got %v, want %v", method.ID, got, want)
		}
	}
}

func TestStabilityLimitIsSharp(t *testing.T) {
	for _, method := range []*Method{Descent, Momentum, Nesterov} {
		for _, convention := range Conventions {
			for _, share := range []float64{0.99, 1.01} {
				settings, _ := method.Settings(convention)
				o, theta := New(settings), plane.Vec{X: 1}
				for range 1000 { // on x²/2, whose gradient is the point itself
					gradient := theta
					if settings.LookAhead() != nil {
						gradient = theta.Sub(o.Velocity().Times(settings.Gamma))
					}
					theta = theta.Sub(o.Update(theta, gradient, share*method.StableBelow(&settings)))
				}
				if converged := theta.Length() < 1; converged != (share < 1) {
					t.Errorf("%s as %s at %v of the limit: ended at %v", method.ID, convention, share, theta.X)
				}
			}
		}
	}
}
