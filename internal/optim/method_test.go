package optim

import (
	"math"
	"testing"

	"downhill/internal/maths/plane"
	"downhill/internal/maths/region"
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

// quadratic is ½Σ cⱼθⱼ² + bᵀθ.
type quadratic struct{ c, b []float64 }

func (q quadratic) Evaluate(theta, gradient []float64) (loss float64) {
	for j, x := range theta {
		loss += q.c[j]*x*x/2 + q.b[j]*x
		gradient[j] = q.c[j]*x + q.b[j]
	}
	return loss
}

func (q quadratic) Hessian([]float64) plane.Hessian { return plane.Hessian{XX: q.c[0], YY: q.c[1]} }

func begin(settings Settings, q quadratic, theta ...float64) *Optimizer {
	o := &Optimizer{}
	within := &region.Region{Shape: region.Box, Numbers: []float64{-9, 9, -9, 9}}
	o.Start(&settings, Setup{q, []Block{{1, len(theta)}}, within}, theta)
	return o
}

func move(o *Optimizer, rate float64) {
	o.Update(rate)
	addTimes(o.Theta, -1, o.Delta)
}

func TestCoordinateWithNoGradientStaysPut(t *testing.T) {
	for _, method := range Methods {
		for _, convention := range Conventions {
			settings, ok := method.Settings(convention)
			if !ok {
				continue
			}
			settings.Eps, settings.Init, settings.Decay = 0, 0, 0
			o := begin(settings, quadratic{[]float64{1, 1}, []float64{1, -1}}, 1, 1)
			for step := 1; step <= 10; step++ {
				if move(o, 0.1); math.Abs(o.Delta[1]) > 1e-15 || !plane.Finite(o.Delta[0]) {
					t.Errorf("%s as %s, step %d: Δ = %v", method.ID, convention, step, o.Delta)
				}
			}
		}
	}
}

func TestMethodsDescendInManyDimensions(t *testing.T) {
	bowl := quadratic{[]float64{1, 2, 3, 4, 5}, make([]float64, 5)}
	for _, method := range Methods {
		if method.UsesHessian || method.PlaneOnly {
			continue
		}
		settings, _ := method.Settings(Textbook)
		rate := 0.05
		if settings.Unit() == Unitless {
			rate = 1
		}
		o := begin(settings, bowl, 1, -1, 2, -2, 1)
		for range 2000 {
			move(o, rate)
		}
		if loss := bowl.Evaluate(o.Theta, make([]float64, 5)); !(loss < 0.1) {
			t.Errorf("%s: J falls from 18 to %v", method.ID, loss)
		}
	}
}

// Five rounds of 3.4445σ − 4.775σ³ + 2.0315σ⁵ act on each singular value; Adam's first step is η long.
func TestMuonOrthogonalizesMatricesAndGivesBiasesToAdam(t *testing.T) {
	settings, _ := Muon.Settings(Textbook)
	var o Optimizer
	gradient := []float64{0, 3, 0, 4, 0, 0, 7, -7} // a 2 × 3 matrix with singular values 3 and 4, and two biases
	o.Start(&settings, Setup{Problem: quadratic{make([]float64, 8), gradient}, Blocks: []Block{{2, 3}, {2, 0}}}, make([]float64, 8))
	o.Update(0.1)
	want := []float64{0, 0.6, 0, 0.8, 0, 0, 0.1, -0.1}
	for _, j := range []int{1, 3} {
		for range 5 {
			square := want[j] * want[j]
			want[j] *= 3.4445 - 4.775*square + 2.0315*square*square
		}
		want[j] *= 0.2 * 0.1 * math.Sqrt(3)
	}
	for j := range want {
		if math.Abs(o.Delta[j]-want[j]) > 1e-9 {
			t.Fatalf("got %v, want %v", o.Delta, want)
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
		o := begin(settings, quadratic{[]float64{0, 0}, []float64{g, 0}}, 0, 0)
		o.Update(rate)
		if got := o.Delta[0]; math.Abs(got/want-1) > 1e-8 {
			t.Errorf("%s: got %v, want %v", method.ID, got, want)
		}
	}
}

func TestStabilityLimitIsSharp(t *testing.T) {
	for i, method := range []*Method{Momentum, Descent, Momentum, Nesterov} {
		for _, convention := range Conventions {
			for _, share := range []float64{0.99, 1.01} {
				settings, _ := method.Settings(convention)
				if i == 0 {
					Average.Set(&settings, 1)
				}
				o := begin(settings, quadratic{[]float64{1, 1}, []float64{0, 0}}, 1, 0)
				for range 1000 {
					move(o, share*settings.StableBelow())
				}
				theta := plane.VecOf(o.Theta)
				if converged := theta.Length() < 1; converged != (share < 1) {
					t.Errorf("%s as %s at %v of the limit: ended at %v", method.ID, convention, share, theta.X)
				}
			}
		}
	}
}
