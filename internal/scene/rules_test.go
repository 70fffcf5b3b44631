package scene_test

import (
	"math"
	"net/url"
	"slices"
	"strings"
	"testing"

	"downhill/internal/base/i18n"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/scene"
)

func TestABuiltInEditedAsARuleKeepsItsPath(t *testing.T) {
	runs := []string{
		"adam,lr:0.1,debias:0,epsroot:0.01", "momentum,lr:0.001,average:1,gamma:0.5,noise:0.1,schedule:cosine", "adagrad,lr:0.3,init:2", "adadelta",
	}
	for _, method := range optim.Methods {
		for _, convention := range optim.Conventions {
			if settings, ok := method.Settings(convention); ok && settings.Rule() != nil && !method.NeedsRegion {
				runs = append(runs, method.ID+",lr:0.003,as:"+string(convention))
			}
		}
	}
	for _, spelled := range runs {
		var paths [2][]run.Point
		for i, suffix := range []string{"", ",rule:new"} {
			s, err := parser.Parse(scene.ReadQuery("surface=beale&steps=60&tol=0&run=" + spelled + suffix))
			if err == nil {
				s, err = parser.Parse(s.Link())
			}
			if err != nil {
				t.Fatalf("%s: %v", spelled+suffix, err)
			}
			if typed := s.Runs[0].Method.ID == optim.TypedID; typed != (i == 1) || s.Runs[0].Rule().Warnings != nil {
				t.Errorf("%s became %s, with the warnings %v", spelled+suffix, s.Runs[0].Text, s.Runs[0].Rule().Warnings)
			}
			paths[i] = run.Complete(s.Spec(0)).Points
		}
		if !slices.EqualFunc(paths[0], paths[1], func(a, b run.Point) bool { return math.Hypot(a.X-b.X, a.Y-b.Y) < 1e-12 }) {
			t.Errorf("%s ends at %v, and its rule at %v", spelled, paths[0][len(paths[0])-1], paths[1][len(paths[1])-1])
		}
	}
}

// typedPart returns a link's rules, drafts, schedules and runs, unescaped.
func typedPart(link scene.Link) string {
	var parts []string
	for _, pair := range link {
		if slices.Contains([]string{"rule", "draft", "schedule", "run"}, pair.Key) {
			parts = append(parts, pair.Key+"="+pair.Value)
		}
	}
	return strings.Join(parts, "&")
}

func TestRulesAreNumberedByTheRunsThatUseThem(t *testing.T) {
	for query, want := range map[string]string{
		"rule=w-=g&rule=w-=2g&run=custom,rule:2":                      "rule=w-=2g&run=custom",
		"rule=w-=g&schedule=1/t&run=gd,lr:1":                          "run=gd,lr:1",
		"rule=w-=g&rule=w-=2g":                                        "rule=w-=g&rule=w-=2g&run=custom&run=custom,rule:2",
		"run=custom,rule:new,lr:1":                                    "rule=theta -= lr*g&run=custom,lr:1",
		"rule=w-=a*g&draft=w-=b*g&run=custom,a:2,b:3,draft:1":         "rule=w-=b*g&run=custom,b:3",
		"rule=w-=a*g&draft=w-=b*&run=custom,a:2,b:3,draft:1":          "rule=w-=a*g&draft=w-=b*&run=custom,a:2,b:3,draft:1",
		"rule=w-=g&draft=w-=2g&run=custom&run=custom,draft:1":         "rule=w-=g&rule=w-=2g&run=custom&run=custom,rule:2",
		"rule=w-=lr*g&draft=w-=g&run=custom,lr:1,warmup:5,draft:1":    "rule=w-=g&run=custom",
		"rule=w-=Γ*g&run=custom,γ:2":                                  "rule=w-=Γ*g&run=custom,γ:2",
		"rule=w-=α*g&run=custom,alpha:2":                              "rule=w-=α*g&run=custom,lr:2",
		"rule=w-=η*α*β₁*g&run=custom,alpha:2,eta:3,beta_1:4":          "rule=w-=η*α*β₁*g&run=custom,lr:3,alpha:2,beta1:4",
		"rule=w-=config.get('k', 0.25)*g&run=custom":                  "rule=w-=config.get('k', 0.25)*g&run=custom,k:0.25",
		"rule=w-=a*b*c*d*i*j*k*l*m*n*o*q*g&run=custom,a:1,m:2,hide:1": "rule=w-=a*b*c*d*i*j*k*l*m*n*o*q*g&run=custom,a:1,b:1,c:1,d:1,i:1,j:1,k:1,l:1,m:2,n:1,o:1,q:1,hide:1",
	} {
		s, err := parser.Parse(scene.ReadQuery(query))
		if err != nil {
			t.Errorf("%s: %v", query, err)
		} else if got := typedPart(s.Link()); got != want || s.Runs[0].Searches() {
			t.Errorf("%s became %s", query, got)
		}
	}
}

func TestARefusalSaysWhichRule(t *testing.T) {
	expectRefusals(t, map[string]string{
		"rule=w-=g&rule=w-=g*&run=custom": "rule: Rule 2. Line 1, character 6",
		"rule=w-=g&run=custom,k:1":        "has no parameters",
		"rule=w-=seed*g&run=custom":       "“seed” already has a meaning",
		"run=bfgs,rule:new":               "no rule to edit",
	})
}

func TestRepairKeepsTheTextOfRules(t *testing.T) {
	for query, want := range map[string]string{
		"rule=w-=g&rule=w-=k*(g&run=custom&run=custom,rule:2,lr:1,k:3": "rule=w-=g&rule=theta -= lr*g&draft=w-=k*(g&run=custom&run=custom,rule:2,lr:1,k:3,draft:1",
		"rule=w-=g&rule=w-=k*g&run=custom,rule:2,k:3,j:1":              "rule=w-=k*g&run=custom,k:3",
	} {
		s, err := parser.Parse(parser.Repair(scene.ReadQuery(query)))
		if err != nil {
			t.Errorf("%s: %v", query, err)
		} else if got := typedPart(s.Link()); got != want {
			t.Errorf("%s became %s", query, got)
		}
	}
}

func TestARuleIsNamedByItsFirstComment(t *testing.T) {
	s, err := parser.Parse(scene.ReadQuery("rule=" + url.PathEscape("# Mine\nw-=g") + "&rule=w-=2g&rule=w-=3g"))
	if err != nil {
		t.Fatal(err)
	}
	if got := s.Labels(i18n.English); !slices.Equal(got, []string{"Mine", "Your rule · rule 2", "Your rule · rule 3"}) {
		t.Errorf("got %q", got)
	}
}

func TestARulesCostCountsAgainstTheBudget(t *testing.T) {
	runs := "&steps=100000" + strings.Repeat("&run=custom", scene.MaxRuns)
	_, cheap := parser.Parse(scene.ReadQuery("rule=w-=g" + runs))
	_, dear := parser.Parse(scene.ReadQuery("rule=" + url.PathEscape("u=g;"+strings.Repeat("u=u^g;", 190)+"w-=u") + runs))
	if cheap != nil || dear == nil || !strings.HasPrefix(dear.Error(), "steps: ") {
		t.Errorf("got %v and %v", cheap, dear)
	}
}
