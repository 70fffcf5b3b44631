package formula_test

import (
	"math"
	"strings"
	"testing"
	"unicode/utf8"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/maths/formula"
	"downhill/internal/maths/plane"
)

const x, y = 0.7, -1.3

// readings lists spellings, separated by semicolons, with their value at (x, y).
var readings = []struct {
	spellings string
	want      float64
}{
	{"2x; 2 x; 2*x; 2×x; 2·x; ２Ｘ; 2.x; 2\u200bx; 2\\cdot x; 2𝑥; +2x", 2 * x},
	{"xy; XY; x y; x(y); wb; x1x2; x_1 x_2; x₁x₂; x[0]*x[1]; θ1θ2; theta_0 theta_1; x.*y", x * y},
	{"3(x+1)(y-2); 3（x＋1）【y−2】; 3\\left(x+1\\right)[y–2]", 3 * (x + 1) * (y - 2)},
	{"x^2; x²; x**2; x^{2}; pow(x,2); np.square(x); f(x) = x^2; y = x^2; $x^2$; f(t)=t²", x * x},
	{"x-2y; w-2b; x1-2x2; θ1-2θ2; θ0-2θ1; w1-2w2; f(x,y) = x-2y; J(b, w)=b-2w; f(y,x)=y-2x; f(u,v)=u-2v; z=x+-2y", x - 2*y},
	{"-x^2; −x²; -(x)^2", -x * x},
	{"2^-x; 2⁻ˣ; 2**-x", math.Pow(2, -x)},
	{"2^3^2", 512},
	{"x^2y; x²y", x * x * y},
	{"x^-2; x⁻²; 1/x/x", 1 / (x * x)},
	{"1/2x; \\frac{1}{2}x; .5x", x / 2},
	{"1e-3; 1E-3; 10^-3", 0.001},
	{"1e-12x^2*1e12", x * x},
	{"2e^x; 2np.exp(x); 2exp x; 2 * torch.exp(x); 2tf.math.exp(x)", 2 * math.Exp(x)},
	{"2e-x", 2*math.E - x},
	{"sin x; sinx; SIN(X); \\sin x; math.sin(x)", math.Sin(x)},
	{"sin(x)^2; sin^2 x; sin²(x); (sin x)²", math.Sin(x) * math.Sin(x)},
	{"sin x^2", math.Sin(x * x)},
	{"sin x cos y; sinxcosy; sin x (cos y)", math.Sin(x) * math.Cos(y)},
	{"cos 2πx; cos(2pi x); cos2pix; cos 2π(x); cos(2*np.pi*x)", math.Cos(2 * math.Pi * x)},
	{"|y|; abs(y); ||y||; ｜y｜; √(y²); √y^2; sqrt y^2", -y},
	{"|x||y|; |x|*|y|; |x(|y|)|; √x²|y|", -x * y},
	{"||y|-2|", 0.7},
	{"log x; ln(x); log1p(x-1)", math.Log(x)},
	{"log2(8x); log_2(8x); log₂ 8x", math.Log2(8 * x)},
	{"log10(x); lg x", math.Log10(x)},
	{"max(y, x, 0); relu(x) + relu(y); min(x，1); np.maximum(x, y)", x},
	{"sigmoid(x); σ(x)", 1 / (1 + math.Exp(-x))},
	{"softplus(y)", math.Log(1 + math.Exp(y))},
	{"hypot(x, y)", math.Hypot(x, y)},
	{"sec x + csc x + cot x", (math.Sin(x) + math.Cos(x) + math.Cos(x)*math.Cos(x)) / (math.Sin(x) * math.Cos(x))},
	{"floor y + 10ceil x + 100sign y", -92},
	{strings.Repeat("(", formula.MaxDepth) + "x" + strings.Repeat(")", formula.MaxDepth), x},
	{strings.Repeat("x−", formula.MaxLength/2-1) + " x", -998 * x},
}

func TestReadings(t *testing.T) {
	for _, c := range readings {
		for text := range strings.SplitSeq(c.spellings, "; ") {
			if got := mustParse(t, text).Loss(plane.Vec{X: x, Y: y}); !near(got, c.want, 1e-13) {
				t.Errorf("%s = %v, want %v", text, got, c.want)
			}
		}
	}
}

var mistakes = []struct {
	text     string
	position int
	message  string
}{
	{"", 1, "Expected a number, a variable, a function or “(”, but the formula ends here."},
	{"x² +", 5, "ends here"},
	{"x²+*y", 4, "but found “*”"},
	{"θ1×（θ2", 7, "Expected “)” to close the “(” at character 4, but the formula ends"},
	{"(x]", 3, "Expected “)”"},
	{"|x", 3, "Expected “|”"},
	{"x)", 2, "Expected an operator (+ − * / ^), but found “)”."},
	{"x^2+y^2=1", 8, "found “=”"},
	{"0,5x", 2, "found “,”"},
	{"(x+1)2", 6, "before the number"},
	{"1.2.3", 4, "before the number"},
	{"x + z", 5, "“z” is not a known name"},
	{"1 + expo(x)", 5, "“expo” is not a known name"},
	{"atan2(y, x)", 1, "“atan2” is not a known name"},
	{"log_b(x)", 1, "“log_b” is not a known name"},
	{"x + w", 5, "“w” does not go with “x”"},
	{"x2 + y", 6, "“y” does not go with “x2”"},
	{"x2 + y2", 6, "“y2” is not a variable"},
	{"1 + x2", 5, "For a square write x^2"},
	{"|2|x|-1|", 3, "Write abs"},
	{"sin^-1(x)", 1, "write asin"},
	{"exp(x, 2)", 1, "exp takes one argument"},
	{"log(x, y)", 1, "could be its base"},
	{"log(8, 2)x", 1, "could be its base"},
	{`\sin^23\pi x`, 6, "could be the power 23 or"},
	{"1 + exy", 5, "e*x or e^(…)"},
	{"sin ex", 5, "e*x or e^(…)"},
	{"x(2) + y", 2, "entry of a vector or a product"},
	{"x(2)^2", 2, "entry of a vector or a product"},
	{"x(1) + x(2) + x(3)", 16, "“x(3)” could be"},
	{"x^2 + y^2 (3.1)", 11, "the equation’s number"},
	{"x % 2", 3, "comment or mean a remainder"},
	{"x % sqrt(2)", 3, "comment or mean a remainder"},
	{"x % math.pi", 3, "comment or mean a remainder"},
	{"x + ... + x^9", 5, "found “.”"},
	{"f(t) = t2", 8, "For a square write t^2"},
	{"f(x,y,z) = x + y + z", 20, "third variable"},
	{"p[0] + q[1]", 8, "does not go with"},
	{"sin(x) = y", 8, "found “=”"},
	{"x^2; y^2", 1, "not the only formula"},
	{"f(x) = x^2; g(x) = f(x) + 1", 1, "not the only formula"},
	{"J = x^2; grad = 2x", 1, "“j” is given a value"},
	{"def f(x): d = x - 1; return d[0]**2", 29, "has no entries"},
	{"a = xx; b = aaaaaaaaa; c = bbbbbbbbb; d = ccccccccc; dddddddddd", 54, "written out"},
	{"pow(x)", 1, "pow takes two arguments"},
	{"max(x)", 1, "two or more"},
	{"max x", 5, "Expected “(”"},
	{"1e999x", 1, "too large"},
	{strings.Repeat("(", 101) + "x", 101, "more than 100 levels"},
	{strings.Repeat("-", 101) + "x", 101, "more than 100 levels"},
	{strings.Repeat("x^", 101) + "x", 202, "more than 100 levels"},
	{strings.Repeat("π", 2001), 2001, "2001 characters; the limit is 2000"},
}

func TestMistakes(t *testing.T) {
	for _, c := range mistakes {
		_, err := formula.Parse(c.text)
		if err == nil {
			t.Errorf("%.20q was accepted", c.text)
			continue
		}
		got := problem.From(err).In(i18n.English)
		if got.Field != "f" || got.Position != c.position || !strings.Contains(got.Message, c.message) {
			t.Errorf("%.20q: got %+v, want %q at %d", c.text, got, c.message, c.position)
		}
		if chinese := problem.From(err).In(i18n.Choose("zh")).Message; strings.Contains(chinese, "formula") {
			t.Errorf("%.20q is not translated: %s", c.text, chinese)
		}
	}
}

func TestTeXShowsTheReading(t *testing.T) {
	for text, want := range map[string]string{
		"1/2x":              `\frac{1}{2} x`,
		"2*3*(1/x)":         `2 \cdot 3 \cdot \frac{1}{x}`,
		"-x^2 - (y-1)":      `-x^{2} - (y - 1)`,
		"(-w)^2 + -2b":      `(-x)^{2} + (-2 y)`,
		"(x^2)^3 (1/y)^2":   `\left(x^{2}\right)^{3} \left(\frac{1}{y}\right)^{2}`,
		"cos 2πx + log y":   `\cos(2 \pi x) + \ln(y)`,
		"√|x| + max(x,y,0)": `\sqrt{\left|x\right|} + \max(x, y, 0)`,
		"2.5e-12e^2x":       `2.5 \times 10^{-12} e^{2} x`,
	} {
		if got := mustParse(t, text).TeX(); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range readings {
		for text := range strings.SplitSeq(c.spellings, "; ") {
			f.Add(text)
		}
	}
	for _, c := range pasted {
		for _, text := range c.spellings {
			f.Add(text)
		}
	}
	for _, c := range mistakes {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := formula.Parse(text)
		if err != nil {
			if at := problem.From(err).Position; at < 1 || at > utf8.RuneCountInString(text)+1 {
				t.Fatalf("position %d: %v", at, err)
			}
			return
		}
		if tex := parsed.TeX(); strings.Count(tex, "{") != strings.Count(tex, "}") {
			t.Fatalf("unbalanced: %s", tex)
		}
		p := plane.Vec{X: x, Y: y}
		want := derivatives(parsed, p)[0]
		// Python without statements is itself a formula, and must mean the same.
		if code := parsed.PythonLoss(formula.Torch); len(code.Statements) == 0 && plane.Finite(want) {
			if again, err := formula.Parse(code.Results[0]); err == nil && !near(again.Loss(p), want, 1e-9) {
				t.Fatalf("%s = %v, want %v", code.Results[0], again.Loss(p), want)
			}
		}
	})
}
