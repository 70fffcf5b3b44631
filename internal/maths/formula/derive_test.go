package formula_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"sync"
	"testing"

	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/surface"
)

// forms has every function and operator, each kept inside its domain. A and B stand for smaller formulas.
var forms = strings.Fields(`A+B A-B A*B A/(2+B^2) -A A^2 A^3 (1+A^2)^-2 (1+A^2)^0.3 (1+A^2)^sin(B) 2^A e^A
	sin(A) cos(A) tan(sin(A)) asin(sin(A)/2) acos(sin(A)/2) atan(A) sinh(A) cosh(A) tanh(A) asinh(A) acosh(2+A^2)
	atanh(sin(A)/2) ln(1+A^2) log2(1+A^2) log10(1+A^2) sigmoid(A) softplus(A) sqrt(1+A^2) |A| relu(A) sign(A)
	floor(A) ceil(A) min(A,B) max(A,B) cbrt(-2-A^2) (-2-A^2)^(2/3) (sin(A)-2)^(-5/3) log(1+A^2+x^2,3)`)

func randomFormula(source *rand.Rand, form string, depth int) string {
	part := func() string {
		if depth == 0 {
			return fmt.Sprintf("(%.2f%s)", source.Float64()*2-1, []string{"x", "y", "xy", "+x-y", ""}[source.IntN(5)])
		}
		return "(" + randomFormula(source, forms[source.IntN(len(forms))], depth-1) + ")"
	}
	return strings.NewReplacer("A", part(), "B", part()).Replace(form)
}

func TestDerivativesMatchFiniteDifferences(t *testing.T) {
	const h = 1e-6
	source := rand.New(rand.NewPCG(1, 2))
	for i := range 40 * len(forms) {
		text := randomFormula(source, forms[i%len(forms)], i%3)
		f, p := mustParse(t, text), plane.Vec{X: source.Float64() - 0.5, Y: source.Float64() - 0.5}
		slope := func(step plane.Vec, of int) float64 {
			return (derivatives(f, p.Add(step))[of] - derivatives(f, p.Sub(step))[of]) / (2 * h)
		}
		dx, dy := plane.Vec{X: h}, plane.Vec{Y: h}
		loss, _ := f.LossGradient(p)
		got, want := derivatives(f, p), [6]float64{loss, slope(dx, 0), slope(dy, 0), slope(dx, 1), slope(dx, 2), slope(dy, 2)}
		for j := range got {
			if !near(got[j], want[j], 1e-6) {
				t.Fatalf("%s at %v: got %v, want %v", text, p, got, want)
			}
		}
	}
}

func TestAwkwardPoints(t *testing.T) {
	for _, c := range []struct {
		text         string
		at, gradient plane.Vec
		kink         bool
	}{
		{text: "|x| + relu(y)", kink: true},
		{text: "max(x, 0) + min(x, y)", gradient: plane.Vec{X: 1, Y: 0.5}, kink: true},
		{text: "max(x,0)+log(1+exp(-abs(x)))", gradient: plane.Vec{X: 0.5}, kink: true},
		{text: "max(|x|,|y|)", at: plane.Vec{X: 1, Y: 1}, gradient: plane.Vec{X: 0.5, Y: 0.5}, kink: true},
		{text: "sqrt(x^2 + y^2)", kink: true},
		{text: "(x^2 + y^2)^0.5 + sqrt|x| + x sqrt(x)", kink: true},
		{text: surface.Ackley.Build(nil).Formula, kink: true},
		{text: "sqrt(x^2 + y^2)", at: plane.Vec{X: 1e-200}, kink: true},
		{text: "|x| + 3y", gradient: plane.Vec{Y: 3}, kink: true},
		{text: "max(x + y, y)", gradient: plane.Vec{X: 0.5, Y: 1}, kink: true},
		{text: "x^2 + y^3 + x^0 + x^100"},
		{text: "x^2 + y^3", at: plane.Vec{X: -1, Y: -2}, gradient: plane.Vec{X: -2, Y: 12}},
		{text: "1/(1 + e^-x)", at: plane.Vec{X: -1000}},
	} {
		f := mustParse(t, c.text)
		all := derivatives(f, c.at)
		if all[1] != c.gradient.X || all[2] != c.gradient.Y || f.KinkAt(c.at) != c.kink || f.UndefinedAt(c.at) {
			t.Errorf("%s at %v: got %v, kink %v", c.text, c.at, all, f.KinkAt(c.at))
		}
	}
}

func TestUndefinedIsNotOverflow(t *testing.T) {
	for want, texts := range map[bool]string{
		true:  "ln(-y) ln(x) x/x 1/x x^-2 x^-0.5 sqrt(-y) sqrt(x) (-y)^0.5 asin(y) atanh(1+x) 0ln(-y) x+1/0",
		false: "e^y e^y-e^y y^y sin(e^y) cosh(y) y^200 1e308y sqrt(x^2)+e^y ln(y)",
	} {
		for text := range strings.FieldsSeq(texts) {
			if got := mustParse(t, text).UndefinedAt(plane.Vec{Y: 1000}); got != want {
				t.Errorf("%s: undefined = %v", text, got)
			}
		}
	}
}

// worstCases would have enormous derivatives as trees.
var worstCases = []string{
	strings.Repeat("xy", formula.MaxLength/2),
	strings.Repeat("x/y/", formula.MaxLength/4-1) + "x",
	strings.Repeat(strings.Repeat("x^y^", 49)+"x/", 10) + "y",
	strings.Repeat("tan(xy/(x+y)^y*", 99) + "x" + strings.Repeat(")", 99),
}

func TestSizeStaysInProportion(t *testing.T) {
	for _, text := range worstCases {
		f := mustParse(t, text)
		if lines := len(f.PythonHessian().Statements); f.Cost() > 5*len(text) || lines > 10*len(text) {
			t.Errorf("%.20s: cost %d, %d lines", text, f.Cost(), lines)
		}
	}
}

func TestEvaluationAllocatesNothing(t *testing.T) {
	for _, text := range []string{"x^2 + sin y", worstCases[0]} {
		f := mustParse(t, text)
		if n := testing.AllocsPerRun(100, func() { f.LossGradient(plane.Vec{X: 1, Y: 1}) }); n != 0 {
			t.Errorf("%.20s: %v allocations", text, n)
		}
	}
}

func TestConcurrentUse(t *testing.T) {
	f := mustParse(t, strings.Repeat("x+", 500)+"y")
	var group sync.WaitGroup
	for i := range 4 {
		group.Go(func() {
			for range 500 {
				if got := f.Loss(plane.Vec{X: float64(i)}); got != float64(500*i) {
					t.Errorf("got %v, want %d", got, 500*i)
				}
			}
		})
	}
	group.Wait()
}

// The typed Beale should step within 3× of the built-in.
func BenchmarkBealeStep(b *testing.B) {
	builtIn := surface.Beale.Build(nil)
	typed := builtIn
	typed.Function = mustParse(b, builtIn.Formula)
	for _, method := range []*optim.Method{optim.Momentum, optim.Adam} {
		settings, _ := method.Settings(optim.Textbook)
		settings.Rate = 0.009
		for i, surf := range []*surface.Surface{&builtIn, &typed} {
			spec := run.Spec{Config: run.Config{Settings: settings, Schedule: optim.Steady}, Surface: surf, Start: builtIn.Start, Steps: 500}
			b.Run(method.ID+"/"+[]string{"built-in", "typed"}[i], func(b *testing.B) {
				r := run.Begin(spec)
				for b.Loop() {
					if !r.Step() {
						r = run.Begin(spec)
					}
				}
			})
		}
	}
}

func BenchmarkParse(b *testing.B) {
	for _, text := range append([]string{surface.Beale.Build(nil).Formula}, worstCases...) {
		b.Run(text[:4], func(b *testing.B) {
			for b.Loop() {
				mustParse(b, text)
			}
		})
	}
}
