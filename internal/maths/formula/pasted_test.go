package formula_test

import (
	"math"
	"testing"

	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
)

const rosenbrock = (1-x)*(1-x) + 100*(y-x*x)*(y-x*x)

// pasted lists functions as other programs spell them, with their value at (x, y).
var pasted = []struct {
	want      float64
	spellings []string
}{
	{rosenbrock, []string{
		`f\left(x,y\right)=\left(1-x\right)^{2}+100\left(y-x^{2}\right)^{2}`,
		`{\displaystyle f(x,y)=(1-x)^{2}+100(y-x^{2})^{2}.}`,
		"f ( x , y ) = ( 1 − x ) 2 + 100 ( y − x 2 ) 2 {\\displaystyle f(x,y)=(1-x)^{2}+100(y-x^{2})^{2}}",
		`{\displaystyle {\mathcal {L}}({\boldsymbol {\theta }})=(1-\theta _{1})^{2}+100(\theta _{2}-\theta _{1}^{2})^{2}}`,
		`\(\mathcal{L}(w,b) = \big(1-w\big)^2 + 100\Bigl(b-w^2\Bigr)^2\),`,
		`\[ J_{\text{total}}(\beta_0, \beta_1) \coloneqq (1-\beta_0)^2 + 100\,(\beta_1-\beta^2_0)^2 \,. \]`,
		"\\begin{align}\nf(\\mathbf{x}) &= (1-x_1)^2 \\\\\n&+ 100(x_2-x^2_1)^2, \\label{eq:r}\n\\end{align}",
		"lambda x, y: (1 - x)**2 + 100*(y - x**2)**2",
		"rosen = lambda p: (1 - p[0])**2 + 100*(p[1] - p[0]**2)**2  # the banana",
		"def f(x, y): return (1 - x)**2 + 100*(y - x**2)**2",
		"def loss(slope: float, intercept: float) -> float: return (1 - slope)**2 + 100*(intercept - slope**2)**2",
		"def f(x, y, a=1, b=100.0):\r\n    \"\"\"Rosenbrock's; see (1).\"\"\"\r\n    return (a - x)**2 + \\\n b*(y - x**2)**2\r\n",
		"import numpy as np\n\n@jit\ndef f(params):\n    x, y = params  # unpack\n    term1 = (1 - x)**2\n    term2 = (y - x**2)**2\n    return term1 + 100*term2",
		"def f(x):\n    x, y = x[0], x[1]\n    return ((1 - x)**2\n        + 100*(y - x**2)**2)",
		"(1 - x).pow(2) + 100*(y - x.pow(2)).square()",
		"(1 - weights[0])**2 + 100*(weights[1] - weights[0]**2)**2",
		"fun = @(x,y) (1-x).^2 + 100*(y-x.^2).^2;",
		"f = @(x) (1-x(1))^2 + ... the valley\n 100*(x(2)-x(1)^2)^2; % x is a column",
		"(1-theta(1))^2 + ... 100*(theta(2)-theta(1)^2)^2 % Rosenbrock",
		"function J = cost(w)\n  J = (1-w(1))^2 + 100*(w(2)-w(1)^2)^2;\nend",
		"f(x) = (1.0 - x[1])^2 + 100.0 * (x[2] - x[1]^2)^2",
		"function f(u::Float64, v::Float64)\n  (1 - u)^2 + 100abs2(v - u^2)\nend",
		"(a, b) -> (1 .- a).^2 .+ 100(b - a^2)^2",
		"f[x_, y_] := (1 - x)^2 + 100 (y - x^2)^2 (* Rosenbrock *)",
		"f[{u_, v_?NumericQ}] = (1 - u)^2 + 100 (v - u^2)^2;",
		"(1 - x[[1]])^2 + 100 (x[[2]] - x[[1]]^2)^2",
		"a = 1; b = 100; f(x, y) = (a - x)² + b(y - x²)².",
		"L(b,w) = (1-b)^2 + 100(w-b^2)^2",
	}},
	{x*x + y*y, []string{"x(1)^2+x(2)^2", "x (1)^2+x (2)^2", "x²₁ + x²₂", `x^{2}_{1}+x^2_2`, "p(1)^2+p(2)^2", "u_1^2+u_2^2"}},
	{x * (1 - y), []string{"x(1-y)", "x[1-y]", "f(x,y) = x(1) - xy"}},
	{y * y, []string{"L(b,w) = w^2", "f(x0, x1) = x1^2", "y^2"}},
	{x / 2, []string{`\frac12x`, `\dfrac{1}{2}x`, `\tfrac x2`, `\frac1{2}x`, "½x", "1½x - x", `{x \over 2}`, `x\div2`}},
	{-y, []string{`\operatorname{abs}\left(y\right)`, `\lvert y\rvert`, `\left|y\right|`, "np.absolute(y)", "Abs[y]", "y.abs()", `\max\{y,-y\}`}},
	{0.4, []string{`\left|2\left|x\right|-1\right|`, `\lvert 2\lvert x\rvert-1\rvert`}},
	{math.Exp(-x * x), []string{"e⁻ˣ²", `\mathrm{e}^{-x^2}`, `{\rm e}^{-x^2}`, "E^(-x^2)", "Exp[-x^2]", "exp.(-x.^2)"}},
	{math.Exp(-x*x - y*y), []string{"e⁻ˣ²⁻ʸ²", "e⁻⁽ˣ²⁺ʸ²⁾"}},
	{math.Cbrt(y), []string{`\sqrt[3]{y}`, `\sqrt[3]y`, "sqrt[3]{y}", "cbrt(y)", "∛y", "y^(1/3)", "nthroot(y, 3)", "CubeRoot[y]"}},
	{math.Cbrt(y * y), []string{`y^{\frac{2}{3}}`, `\sqrt[3]{y}^2`}},
	{math.Sqrt(math.Sqrt(x)), []string{`\sqrt[4]{x}`, "∜x"}},
	{math.Sqrt(3) * x, []string{"Sqrt[3] x", `\sqrt3x`, `\sqrt{3}x`}},
	{math.Log(x) / math.Log(3), []string{"log(x,3)", "math.log(x, 3)", "log(3, x)", "Log[3, x]", "log_3(x)", `\log_{3}x`}},
	{math.Pow(math.Sin(3*math.Pi*x), 2), []string{`\sin^{2}3\pi x`, `\sin^2 3\pi x`, "sin²3πx"}},
	{math.E * x * y, []string{"e xy", "e*xy", `\mathrm{e}xy`}},
	{-1, []string{`\lfloor y\rfloor + \left\lceil x\right\rceil`}},
}

func TestPastedSpellings(t *testing.T) {
	for _, c := range pasted {
		for _, text := range c.spellings {
			f, err := formula.Parse(text)
			if err != nil {
				t.Errorf("%q: %v", text, err)
				continue
			}
			// What the page typesets can be pasted back.
			for _, f := range []*formula.Formula{f, mustParse(t, f.TeX())} {
				if got := f.Loss(plane.Vec{X: x, Y: y}); !near(got, c.want, 1e-13) {
					t.Errorf("%q = %v, want %v", text, got, c.want)
				}
			}
		}
	}
}

func TestSettleKeepsAStoredReading(t *testing.T) {
	for text, want := range map[string]float64{
		"exy + sin ex":    math.E*x*y + math.Sin(math.E*x),
		`\sin^23\pi x`:    math.Pow(math.Sin(math.Pi*x), 23),
		"x(3) + y(2)":     3*x + 2*y,
		"x^2 + (y+1) (3)": x*x + 3*(y+1),
	} {
		if got := mustParse(t, formula.Settle(text)).Loss(plane.Vec{X: x, Y: y}); !near(got, want, 1e-13) {
			t.Errorf("%s became %s = %v, want %v", text, formula.Settle(text), got, want)
		}
	}
}

func TestOneVariableIgnoresTheOtherAxis(t *testing.T) {
	for text, want := range map[string]plane.Axis{
		"(x-5)^2": plane.AxisY, "f(y) = y^2": plane.AxisY, "y^2": plane.AxisX, "x^2 + 0y": plane.NoAxis, "7": plane.NoAxis,
	} {
		if got := mustParse(t, text).Ignores(); got != want {
			t.Errorf("%s ignores %v, want %v", text, got, want)
		}
	}
}
