package check_test

import (
	"fmt"
	"strings"
	"testing"

	"downhill/internal/analysis/check"
)

// On x² + y², descent at η = 0.05 multiplies θ by 0.9.
const shrinking = "f=x^2+y^2&start=1,-2&run=gd,lr:0.05"

func TestPathsAsPeoplePrintThem(t *testing.T) {
	for _, text := range []string{
		"[[1.0, -2.0], [0.9, -1.8], [0.81, -1.62], [0.729, -1.458]]",
		"[(0.9, -1.8), (0.81, -1.62),\n (0.729, -1.458)]",
		"(0.9, -1.8), (0.81, -1.62), (0.729, -1.458)",
		"[[ 1.    -2.   ]\n [ 0.9   -1.8  ]\n [ 0.81  -1.62 ]\n [ 0.729 -1.458]]",
		"Out[12]: array([[ 1.   , -2.   ],\n [ 0.9  , -1.8  ],\n [ 0.81 , -1.62 ],\n [ 0.729, -1.458]], dtype=float32)",
		"Out[12]: [[0.9, -1.8], [0.81, -1.62], [0.729, -1.458]]",
		"[array([ 0.9, -1.8]), array([ 0.81, -1.62]), array([ 0.729, -1.458])]",
		"[(np.float64(0.9), np.float64(-1.8)), (np.float64(0.81), np.float64(-1.62)), (np.float64(0.729), np.float64(-1.458))]",
		"tensor([ 0.9000, -1.8000], device='cuda:0', grad_fn=<SubBackward0>)\ntensor([ 0.8100, -1.6200], device='cuda:0')\ntensor([ 7.2900e-01, -1.4580e+00])",
		"Parameter containing:\ntensor([ 0.9000, -1.8000], requires_grad=True)\nParameter containing:\ntensor([ 0.8100, -1.6200], requires_grad=True)\ntensor([0.7290, -1.4580])",
		"tf.Tensor(\n[[ 0.9 -1.8]\n [ 0.81 -1.62]\n [ 0.729 -1.458]], shape=(3, 2), dtype=float32)",
		"\ufeffstep,x,y,loss\r\n0,1,-2,5\r\n1,0.9,-1.8,4.05\r\n2,0.81,-1.62,3.2805\r\n3,0.729,-1.458,2.657205\r\n",
		"run,optimizer,step,x,y,loss,status,label,ending\n1,gd,2,0.81,-1.62,3.2805,,,\n1,gd,3,0.729,-1.458,2.657,unfinished,η 0.05,\"at step 3, 4\"\n",
		"       y      x\n0 -1.800  0.900\n1 -1.620  0.810\n2 -1.458  0.729",
		"0,9;-1,8\n0,81;-1,62\n0,729;-1,458",
		"0.9\t-1.8\t4.05\n0.81\t-1.62\t3.28\n0.729\t-1.458\t2.66",
		"Descent, lr=0.05\nstep 1/3: loss=5.000 w[0]=0.900 w[1]=-1.800\nstep 2/3: loss=4.050 w[0]=0.810 w[1]=-1.620\nstep 3/3: loss=3.281 w[0]=0.729 w[1]=-1.458\nDone in 0.1 s",
		"Running...\n1 1 -2\n2 0.9 -1.8\n3 0.81 -1.62\n4 0.729 -1.458",
		"0 [ 0.9 -1.8]\n2 [ 0.729 -1.458]",
		"[(1, array([0.9, -1.8]), 4.05), (3, array([0.729, -1.458]), 2.66)]",
		"（０.９，−1.8）\n（0.81，−1.62）\n（0.729，−1.458）",
		"0.900,-1.800:0.810,-1.620:0.729,-1.458",
	} {
		spec := specOf(t, shrinking)
		if result := checked(t, spec, text); result.Verdict != "matches" || result.Steps != 3 {
			t.Errorf("%s\n%s", text, result.Message)
		}
		if result := checked(t, spec, strings.NewReplacer("729", "749", "7.29", "7.49").Replace(text)); result.Step == nil || *result.Step != 3 {
			t.Errorf("with a wrong last point, %s\n%s", text, result.Message)
		}
	}
}

func TestOtherShapesOfPath(t *testing.T) {
	for _, c := range []struct{ link, text, want string }{
		{shrinking, "[[1, 0.9, 0.81, 0.729, 0.6561], [-2, -1.8, -1.62, -1.458, -1.3122]]", "matches 4 "},
		{shrinking, "[0.9, -1.8]", "matches 1 "},
		{shrinking, "[[0.729, -1.458], [0.729, -1.458], [0.729, -1.458]]", "differs 3 same-array"},
		{shrinking, "0.900 -1.800\nnan -inf", "differs 2 unknown"},
		{"f=x^2&start=1,0&run=gd,lr:0.05", "[1, 0.9, 0.81]", "matches 2 "},
		{"f=x^2&start=1,0&run=gd,lr:0.05", "1 0.900 0.81\n2 0.810 0.6561", "matches 2 "},
		{"f=x^2&start=1,0&run=gd,lr:0.05", "1.100\n1.210\n1.331", "differs 3 ascent"},
		{shrinking + "&steps=2", "0.9,-1.8\n0.81,-1.62\n0.729,-1.458", "matches 3 "},
	} {
		result := checked(t, specOf(t, c.link), c.text)
		if got := fmt.Sprint(result.Verdict, " ", result.Steps, " ", result.Cause.Cause); got != c.want {
			t.Errorf("%s: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "no numbers",
		"1, -2":                           "only its start",
		"0.9\n0.81\n0.7":                  "two numbers",
		"[[0.9 -1.8]\n ...\n [0.1 -0.2]]": "tolist",
		"0.9,1\n0.8,1\n0.7\n0.6,1":        "Row 3",
		"step,x,y\n2,1,1\n1,1,1":          "rise",
		strings.Repeat("[", 99):           "deep",
		strings.Repeat("0.5,1\n", 20_000): "at most 10000 steps",
		"0,1,-2\n1e99,0,0":                "at most 10000 steps",
		strings.Repeat(" ", 1<<20+1):      "larger",
	} {
		if _, err := check.Check(t.Context(), workers, specOf(t, shrinking), text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}

func TestATableOfDataIsNotPlausible(t *testing.T) {
	for text, want := range map[string]bool{
		"year,price\n2001,10\n2005,14": false, "year\tsold\tprice\n1995\t0\t120000\n2000\t1\t150000": false,
		"1,2\n2,4\n3,7": false, "0,0\n0,0\n0,0": false, "3.5,(7.5)\n4.5,(2.5)": false,
		"1,-2\n5,5\n0,3": true, "0.85,-1.77\n0.1,0.3": true, "1.100,-2.200\n1.210,-2.420": true, "[[7, 7], [8, 8]]": true,
	} {
		if got := checked(t, specOf(t, shrinking), text).Plausible; got != want {
			t.Errorf("%q: got %v", text, got)
		}
	}
}

func TestTheLinkKeepsTheVerdict(t *testing.T) {
	spec := specOf(t, "surface=himmelblau&start=-1,1&steps=800&run=adam,lr:0.003")
	late := walk[float64](spec, "")
	late[703][0] += 0.01
	paths := []string{printed(late, "%v"), printed(walk[float32](spec, "")[1:50], "%.3g")}
	for i, bug := range []string{"", "late-t", "debias-brackets", ""} {
		for _, path := range inTurn(printouts(spec, bug), i) {
			paths = append(paths, path)
		}
	}
	for _, path := range paths {
		whole := checked(t, spec, path)
		if linked := checked(t, spec, whole.Path); len(whole.Path) > check.MaxInLink || linked.Message != whole.Message {
			t.Errorf("%q became %q in a link of %d characters", whole.Message, linked.Message, len(whole.Path))
		}
	}
}

func FuzzCheck(f *testing.F) {
	for _, text := range []string{"[[1.0, -2.0], [0.9, -1.8]]", "step,x,y\n1,0.9,-1.8e0", "0.9,nan:1e999,-1e-999", "a x y\n(0 1)"} {
		f.Add(text, false)
	}
	specs := map[bool]string{false: shrinking, true: "f=y^2&run=adam,lr:0.1"}
	f.Fuzz(func(t *testing.T, text string, oneVariable bool) {
		if result, err := check.Check(t.Context(), workers, specOf(t, specs[oneVariable]), text); err == nil && len(result.Path) > check.MaxInLink {
			t.Errorf("a link of %d characters", len(result.Path))
		}
	})
}
