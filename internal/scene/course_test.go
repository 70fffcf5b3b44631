package scene_test

import (
	"math"
	"net/url"
	"slices"
	"strings"
	"testing"

	"downhill/internal/base/i18n"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/scene"
)

func complete(t *testing.T, query string) *run.Trace {
	t.Helper()
	return run.Complete(parse(t, query).Spec(0))
}

// The paths come from 60-digit arithmetic: see testdata/reference/course.py.
func TestSearchesRegionsAndTypedRulesMatchTheReference(t *testing.T) {
	for _, c := range load[struct {
		Query  string
		Within float64
		Path   [][2]float64
	}](t, "reference/course") {
		link := parse(t, c.Query).Link().String()
		if again := parse(t, link).Link().String(); again != link {
			t.Errorf("%s is respelled as %s", link, again)
		}
		points := complete(t, link).Points
		if len(points) != len(c.Path) {
			t.Errorf("%s: %d points, want %d", c.Query, len(points), len(c.Path))
			continue
		}
		for step, want := range c.Path {
			if !within(points[step], want, c.Within) {
				t.Errorf("%s: step %d is %v, want %v", c.Query, step, points[step].Vec, want)
				break
			}
		}
	}
}

func TestExactSearchFinishesAQuadraticInTwoSteps(t *testing.T) {
	for _, method := range []string{"cg", "cg,variant:fr", "bfgs", "lbfgs"} {
		for _, surface := range []string{"booth&start=-7,4", "ravine&condition=1000&rotation=30&start=3,1"} {
			trace := complete(t, "steps=2&tol=0&surface="+surface+"&run="+method+",search:exact")
			if miss := trace.Sub(trace.Surface.Minima[0]).Length(); miss > 1e-9 {
				t.Errorf("%s on %s misses by %v", method, surface, miss)
			}
		}
	}
}

// The counts are SciPy 1.18's, to a gradient of 1e-6.
func TestRosenbrockTakesAboutAsManyEvaluationsAsSciPy(t *testing.T) {
	for method, scipy := range map[string]float64{"bfgs": 40, "lbfgs": 44, "cg": 80} {
		outcome := complete(t, "surface=rosenbrock&start=-1.2,1&run="+method).Outcome()
		if t.Log(method, outcome.Evaluations); outcome.Status != run.Minimum || float64(outcome.Evaluations) > 1.25*scipy {
			t.Errorf("%s: %s after %d evaluations; SciPy takes %v", method, outcome.Status, outcome.Evaluations, scipy)
		}
	}
}

func TestWolfeStepsMeetBothConditions(t *testing.T) {
	for _, surface := range []string{"beale", "rosenbrock", "himmelblau", "camel", "rastrigin", "logistic"} {
		for _, method := range []string{"gd,search:wolfe", "cg", "bfgs", "lbfgs", "newton,search:wolfe"} {
			trace := complete(t, "steps=30&tol=1e-4&surface="+surface+"&run="+method)
			for i, to := range trace.Points[1:] {
				from := trace.Points[i]
				_, before := trace.Surface.LossGradient(from.Vec)
				_, after := trace.Surface.LossGradient(to.Vec)
				move := to.Sub(from.Vec)
				if slope := before.Dot(move); slope < -1e-10 &&
					(to.Loss > from.Loss+1e-4*slope || math.Abs(after.Dot(move)) > -1.001*optim.C2.Get(&trace.Settings)*slope) {
					t.Errorf("%s on %s, step %d", method, surface, i+1)
				}
			}
		}
	}
}

func TestEvaluationsAreThePointsThatAMethodNeeds(t *testing.T) {
	for text, want := range map[string]int{
		"gd,lr:0.1": 11, "nesterov,lr:0.1": 11, "sam,lr:0.1": 21, "trust,radius:1e-4": 11,
		// On x² + y², a length of 1 only mirrors the point, 0.6 passes, and both are tried at each step.
		"gd,search:backtrack,shrink:0.6": 21,
	} {
		if got := complete(t, "surface=bowl&steps=10&tol=0&run="+text).Outcome().Evaluations; got != want {
			t.Errorf("%s: %d evaluations, want %d", text, got, want)
		}
	}
}

func TestEndingsOfSearchesAndRegions(t *testing.T) {
	for query, want := range map[string]string{
		"f=(x-2)^2+(y-2)^2&start=0,-0.5&within=disc,0,0,1&run=gd,lr:0.1":    "minimum constrained 0.7071 0.7071",
		"f=(x-2)^2+(y-0.3)^2&start=0,0&within=diamond,0,0,1&run=gd,lr:0.1":  "minimum constrained 1 0",
		"f=(x-2)^2+(y-2)^2&start=5,5&within=half,1,1,1&run=momentum,lr:0.1": "minimum constrained 0.5 0.5",
		"f=(x-2)^2+(y-2)^2&start=0,0&within=box,-1,1,-1,1&run=frankwolfe":   "minimum constrained 1 1",
		"f=(x-2)^2+(y-2)^2&start=0,0&within=disc,0,0,9&run=gd,lr:0.1":       "minimum  2 2",
		"f=-x-y^2&start=0,0&within=disc,0,0,1&run=gd,lr:0.1":                "saddle constrained 1 0",
		"f=(x-2)^2&start=0,0.6&within=disc,0,0,1&run=gd,lr:0.1":             "minimum constrained 0.8 0.6",
		"f=abs(x)+2abs(y)+x/2&start=0,0&run=gd,search:backtrack":            "unfinished no_step 0 0",
		"f=abs(x)+2abs(y)+x/2&start=0,0&tol=0&run=bfgs":                     "unfinished no_step 0 0",
		"f=x^2/4+2abs(y)&start=-3,1.3&run=gd,search:backtrack":              "unfinished no_step",
		"f=x^2-y^2&start=1,0&run=trust":                                     "diverged unbounded",
		"f=x+y^2&start=1,0&run=gd,search:exact":                             "diverged unbounded",
		"f=x^2&start=1,0&run=coordinate,search:exact":                       "minimum  0 0",
		"f=x-ln(x)+y^2&start=9,1&run=newton,search:backtrack":               "minimum  1 0",
		"surface=bowl&schedule=sqrt(3-k)&run=gd,lr:0.1,schedule:1":          "undefined ",
		"surface=bowl&rule=theta-=lr*sqrt(g)&start=-1,1&run=custom,lr:0.1":  "undefined ",
	} {
		trace := complete(t, query)
		outcome, fields := trace.Outcome(), strings.Split(want, " ")
		if string(outcome.Status) != fields[0] || string(outcome.Note) != fields[1] {
			t.Errorf("%s: %s %s, want %s", query, outcome.Status, outcome.Note, want)
		}
		if len(fields) > 2 {
			if end := parse(t, "start="+fields[2]+","+fields[3]).Start; trace.Sub(end).Length() > 1e-4 {
				t.Errorf("%s ends at %v, want %v", query, trace.Vec, end)
			}
		}
		for _, message := range []string{scene.Verdict(outcome).ID, scene.Why(&trace.Spec, outcome).ID} {
			if !i18n.English.Has(message) {
				t.Errorf("%s: no text for %s", query, message)
			}
		}
	}
}

func TestPairingsThatMakeNoSenseAreRefusedByName(t *testing.T) {
	expectRefusals(t, map[string]string{
		"run=adam,search:wolfe":                 "adam sets its own step",
		"run=gd,c1:0.1":                         "c1 belongs to a line search",
		"run=bfgs,noise:1":                      "compares values of J",
		"run=trust,noise:1":                     "compares values of J",
		"run=trust,lr:1":                        "radius",
		"run=trust,schedule:cosine":             "no η",
		"run=cg,c1:0.5":                         "c₁ below c₂",
		"run=cg,variant:hs":                     "pr, fr",
		"run=frankwolfe":                        "needs a bounded region",
		"run=frankwolfe&within=half,1,1,1":      "needs a bounded region",
		"run=frankwolfe,lr:1&within=disc,0,0,1": "has no parameters",
		"run=momentum,average:1,as:pytorch":     "no library",
		"within=disc,0,0,0":                     "radius",
		"within=box,1,0,0,1":                    "left",
		"within=half,0,0,1":                     "both be 0",
		"within=ball,0,0,1":                     "disc, diamond, box, half",
		"within=disc,0,0":                       "x,y,r",
		"run=gd,schedule:1":                     "needs its formula",
		"schedule=1/n&run=gd,schedule:1":        "“n”",
		"run=custom":                            "needs its rule",
		"rule=w-=lr*g&run=custom,rule:2":        "the link has 1",
		"rule=w-=lr*g*noise&run=custom":         "Line 1, character 9: “noise” already has a meaning",
		"rule=w-=lr*g&run=custom,k:1":           "“k”",
	})
}

func TestAnEpochSeesEachRowOnce(t *testing.T) {
	epoch := func(sampling string, first int) (rows []int) {
		spec := parse(t, "surface=line&run=gd,batch:300,sampling:"+sampling).Spec(0)
		for step := first; step < first+4; step++ {
			rows = append(rows, spec.BatchRows(step)...)
		}
		return rows
	}
	ordered := epoch("order", 5)
	if len(ordered) != 1000 || ordered[0] != 0 || ordered[999] != 999 || !slices.IsSorted(ordered) {
		t.Fatalf("in order: %v", ordered)
	}
	first, second := epoch("shuffle", 1), epoch("shuffle", 5)
	if slices.Equal(first, second) || slices.Equal(first, ordered) {
		t.Error("an epoch was not shuffled afresh")
	}
	for _, rows := range [][]int{first, second} {
		if slices.Sort(rows); !slices.Equal(rows, ordered) {
			t.Error("a shuffled epoch missed a row")
		}
	}
}

// NAdam, RAdam and vSGD group their sums otherwise, and so agree only to rounding.
func TestAMethodsEquationsAsATypedRuleGiveItsPath(t *testing.T) {
	for _, method := range optim.Methods {
		for _, convention := range optim.Conventions {
			if settings, ok := method.Settings(convention); !ok || settings.Rule() == nil {
				continue
			}
			builtIn := complete(t, "surface=himmelblau&tol=0&steps=300&run="+method.ID+",as:"+string(convention))
			query := "surface=himmelblau&tol=0&steps=300&rule=" + url.PathEscape(builtIn.Text()) + "&run=custom,lr:" + optim.Rate.Spell(&builtIn.Settings)
			for _, name := range builtIn.Rule().Parameters {
				query += "," + name + ":" + method.Param(name).Spell(&builtIn.Settings)
			}
			typed, allowed := complete(t, query), 0.0
			if method == optim.NAdam || method == optim.RAdam || method == optim.VSGD {
				allowed = 1e-9
			}
			if typed.T != builtIn.T || typed.Sub(builtIn.Vec).Length() > allowed || typed.Vec == (plane.Vec{}) {
				t.Errorf("%s as %s ends at %v, and typed at %v", method.ID, convention, builtIn.Vec, typed.Vec)
			}
		}
	}
}

func TestARescaledStepThatClimbsTheEdgeIsNotBlamedOnItsRate(t *testing.T) {
	outcome := complete(t, "surface=himmelblau&within=disc,0,0,3&run=adam").Outcome()
	if outcome.Reason == nil || outcome.Reason.Cause != run.Projected {
		t.Errorf("got %+v", outcome)
	}
}

func TestAnEndingOnACurveNamesOnlyItsVariable(t *testing.T) {
	trace := complete(t, "f=y^2&start=2&run=gd,lr:3")
	if why := i18n.English.Say(scene.Why(&trace.Spec, trace.Outcome())); !strings.Contains(why, "at y\u00a0=\u00a02,") {
		t.Error(why)
	}
}
