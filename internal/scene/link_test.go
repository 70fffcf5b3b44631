package scene_test

import (
	"flag"
	"fmt"
	"net/url"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"downhill/internal/analysis/training"
	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/scene"
	"downhill/internal/surface"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	os.Exit(m.Run())
}

func TestCanonicalLinkSpellsOutEveryNumber(t *testing.T) {
	got := parse(t, "surface=ravine&start=-5,-2&steps=20&box=-6,6,-3,3&run=momentum,lr:0.6&run=rmsprop,as:pytorch,lr:0.1,schedule:step,every:5,factor:0.5").Link().String()
	const want = "v=1&surface=ravine&condition=20&rotation=0&scale=1&start=-5,-2&steps=20&tol=1e-6&seed=1&run=momentum,lr:0.6,gamma:0.9" +
		"&run=rmsprop,as:pytorch,lr:0.1,rho:0.99,gamma:0,eps:1e-8,schedule:step,every:5,factor:0.5&box=-6,6,-3,3"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestLinksAsPeopleTypeThem(t *testing.T) {
	for typed, clean := range map[string]string{
		"f=x^2+y^2":                           "f=x%5E2%2By%5E2",
		"f=x%5E2+%2B+2+y%5E2":                 "f=x^2%20%2B%202%20y^2",
		"rule=w+%3D+w+-+lr%2Ag":               "rule=w%20=%20w%20-%20lr*g",
		"rule=w+=-lr*g":                       "rule=w%2B=-lr*g",
		"run=gd,lr:1e+2":                      "run=gd,lr:100",
		"run=Adam,%20LR=0.1,":                 "run=adam,lr:0.1",
		"run=adam，lr：０.１":                     "run=adam,lr:0.1",
		"run=adam,eps:1e-3,as:Keras,lr:1":     "run=adam,as:keras,lr:1,eps:0.001",
		"start=(1,%20−2)":                     "start=1,-2",
		"surface=Bowl&amp;steps=1e2":          "surface=bowl&steps=100",
		"steps=&utm_source=mail&fbclid=%zz":   "",
		"steps=7&steps=7":                     "steps=7",
		"title=Two+words%0A":                  "title=Two%20words",
		"lang=zh-CN":                          "lang=zh",
		"controls=runs,Dials":                 "controls=dials,runs",
		"view=overlay&v=1":                    "",
		"surface=line&data=1;2%0A2;3%0A4;4.5": "surface=line&data=1%3B2%0A2%3B3%0A4%3B4.5",
	} {
		if got, want := parse(t, typed).Link().String(), parse(t, clean).Link().String(); got != want {
			t.Errorf("%s\ngot  %s\nwant %s", typed, got, want)
		}
	}
	if got := scene.ReadForm("f=x+%2B+y").Get("f"); got != "x + y" {
		t.Errorf("a form's + is a space, but got %q", got)
	}
}

func TestNothingValidIsClamped(t *testing.T) {
	s := parse(t, "start=1e6,-0.1234567890123456&run=momentum,lr:2e9,gamma:0&run=adam,lr:0,eps:0")
	if s.Start.X != 1e6 || s.Start.Y != -0.1234567890123456 || s.Runs[0].Rate != 2e9 || s.Runs[0].Gamma != 0 || s.Runs[1].Rate != 0 || s.Runs[1].Eps != 0 {
		t.Errorf("changed to %s", s.Link())
	}
	if !s.Box.Contains(s.Start) {
		t.Errorf("the viewport %v leaves out the start", s.Box)
	}
}

var badLinks = []struct{ query, field, mention string }{
	{"v=2", "v", "v=2"},
	{"surface=teapot", "surface", "teapot"},
	{"start=NaN,1", "start", "NaN"},
	{"start=1", "start", "x,y"},
	{"start=1,5,2,5", "start", "x,y"},
	{"steps=1000000000", "steps", "100000"},
	{"steps=2.5", "steps", "whole"},
	{"steps=5&steps=6", "steps", "twice"},
	{"tol=-1", "tol", "-1"},
	{"scale=0", "scale", "above 0"},
	{"seed=1e999", "seed", "1e999"},
	{"box=1,0,0,1", "box", "left below right"},
	{"camera=0,120,1", "camera", "tilt cannot be 120"},
	{"view=4d", "view", "overlay, side, 3d"},
	{"title=%FF", "title", "UTF-8"},
	{"caption=" + strings.Repeat("字", scene.MaxCaption+1), "caption", "500"},
	{"f=x%2B", "f", "Expected"},
	{"data=1,2", "data", "data surface"},
	{"surface=line&data=1,2%0A3,4&columns=1,9", "columns", "no column 9"},
	{"surface=logistic&data=1,0%0A3,4%0A5,1", "data", "column 2 has 0, 1, 4"},
	{"run=sgdx", "run", "sgdx"},
	{"run=adam,lr:-0.1", "run", "lr cannot be -0.1"},
	{"run=adam,lr:Inf", "run", "finite"},
	{"run=adam,lr:0,1", "run", "point, not a comma"},
	{"run=adam,lr:1,lr:2", "run", "twice"},
	{"run=adam,beta2:1", "run", "below 1"},
	{"run=momentum,gamma:1.5", "run", "gamma cannot be 1.5"},
	{"run=adam,gamma:0.5", "run", "adam has no “gamma”"},
	{"run=lion,as:tensorflow", "run", "lion has no as:tensorflow"},
	{"run=gd,batch:5", "run", "data surface"},
	{"run=gd,every:5", "run", "needs a schedule"},
	{strings.Repeat("run=gd&", scene.MaxRuns+1), "run", "12 runs"},
	{"surface=logistic&steps=100000", "steps", "Lower steps"},
}

func TestBadValuesAreNamed(t *testing.T) {
	for _, c := range badLinks {
		_, err := parser.Parse(scene.ReadQuery(c.query))
		if err == nil || problem.From(err).Field != c.field || !strings.Contains(strings.ToLower(err.Error()), strings.ToLower(c.mention)) {
			t.Errorf("%.60s: got %v, want field %s and %q", c.query, err, c.field, c.mention)
		}
	}
}

func TestOversizedLinksAreRefused(t *testing.T) {
	for _, query := range []string{"x=" + strings.Repeat("a", scene.MaxLinkBytes), strings.Repeat("x=1&", 300)} {
		if _, err := parser.Parse(scene.ReadQuery(query)); err == nil || problem.From(err).Kind != problem.TooBig {
			t.Errorf("%.20s…: %v", query, err)
		}
	}
}

func TestRepairDropsOnlyWhatIsBad(t *testing.T) {
	const bad = "surface=bowl&steps=-3&start=1,2&run=momentum,gamma:1.5,lr:0.2&run=nope&run=adam"
	if got, want := parser.Repair(scene.ReadQuery(bad)).String(), "surface=bowl&start=1,2&run=momentum,lr:0.2&run=adam"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	for _, c := range badLinks {
		repaired := parser.Repair(scene.ReadQuery(c.query + "&speed=3"))
		if parse(t, repaired.String()).Shown("speed") != "3" {
			t.Errorf("%.60s lost its sound keys: %s", c.query, repaired)
		}
	}
}

func anyRun(t *rapid.T, hasData bool) string {
	method := rapid.SampledFrom(optim.Methods).Draw(t, "method")
	text := method.ID
	convention := rapid.SampledFrom(optim.Conventions).Draw(t, "as")
	if _, ok := method.Settings(convention); ok {
		text += ",as:" + string(convention)
	}
	params := []*param.Param{&scene.Noise.Param}
	if method.Unit != optim.NoRate {
		params = append(params, &scene.Warmup.Param, &scene.Every.Param, &scene.Factor.Param)
		text += ",schedule:" + string(rapid.SampledFrom(optim.Shapes).Draw(t, "schedule"))
	}
	if hasData {
		params = append(params, &scene.Batch.Param)
		text += ",sampling:" + string(rapid.SampledFrom(run.Samplings).Draw(t, "sampling"))
	}
	for _, p := range method.Params() {
		if p.Choices == nil {
			params = append(params, &p.Param)
		} else {
			text += "," + p.Key + ":" + rapid.SampledFrom(p.Choices).Draw(t, p.Key)
		}
	}
	for _, p := range params {
		value := rapid.Float64Range(0, min(p.Max, 50)).Draw(t, p.Key)
		if p.Whole {
			value = float64(int(value))
		}
		longer := fmt.Sprintf("%s,%s:%v", text, p.Key, value)
		if p.Allows(value) && (p.Key == "lr" || rapid.Bool().Draw(t, "given")) && goesTogether(longer) {
			text = longer
		}
	}
	return text
}

// goesTogether reports whether a run's values, each valid by itself, make sense with one another.
func goesTogether(text string) bool {
	_, err := parser.Parse(scene.ReadQuery("surface=line&steps=1&within=disc,0,0,1&run=" + text))
	return err == nil || !slices.Contains([]string{"error.noisy_search", "error.average_convention", "error.wolfe_order"}, problem.From(err).Message.ID)
}

func TestACanonicalLinkGivesTheSameScene(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		description := rapid.SampledFrom(surface.Catalogue).Draw(t, "surface")
		number := func(key string, from, to float64) float64 { return rapid.Float64Range(from, to).Draw(t, key) }
		query := fmt.Sprintf("surface=%s&start=%v,%v&scale=%v&tol=%v&steps=%d&seed=%d&caption=%s", description.ID,
			number("x", -9, 9), number("y", -9, 9), number("scale", 1e-3, 1e3), number("tol", 0, 1),
			rapid.IntRange(1, 30).Draw(t, "steps"), rapid.Uint32().Draw(t, "seed"), url.QueryEscape(rapid.StringN(0, 40, -1).Draw(t, "caption")))
		for range rapid.IntRange(1, 3).Draw(t, "runs") {
			query += "&run=" + anyRun(t, description.Model != nil)
		}
		if strings.Contains(query, "frankwolfe") || rapid.Bool().Draw(t, "region") {
			query += fmt.Sprintf("&within=diamond,0,1,%v", number("radius", 0.1, 9))
		}
		first := parse(t, query)
		second := parse(t, first.Link().String())
		if !reflect.DeepEqual(first.Link(), second.Link()) || first.Box != second.Box {
			t.Fatalf("%s\nbecame\n%s", first.Link(), second.Link())
		}
		for i := range first.Runs {
			if !reflect.DeepEqual(run.Complete(first.Spec(i)).Points, run.Complete(second.Spec(i)).Points) {
				t.Fatalf("run %d differs by way of %s", i, first.Link())
			}
		}
	})
}

func FuzzLink(f *testing.F) {
	for _, c := range badLinks {
		f.Add(c.query)
	}
	f.Add("surface=ravine&rotation=30&run=adam,as:keras,schedule:exp,noise:1,hide:1&camera=1,2,3&title=a+b")
	f.Add("surface=sparse&standardize=1&data=1,2,3%0A4,0,6%0A7,8,0&run=adagrad,batch:1")
	f.Add("f=log(x)y&start=-1,1e12&scale=1e300")
	f.Add("f=x^4-x&start=2&range=-1,9&view=side&within=half,1,0,3&path=2,0:1,0&run=lbfgs,search:exact,memory:2")
	f.Add("within=disc&schedule=1/sqrt(t)&rule=v=k*v+g;theta-=lr*v&draft=theta-=&run=custom,draft:1,schedule:1,k:0.5&run=adam,rule:new")
	f.Add("surface=network&dataset=xor&layers=3,2&activation=relu&steps=3&seeds=2&weight=4&chart=sharpness&run=muon,lr:0.1,batch:9,sampling:order")
	f.Fuzz(func(t *testing.T, query string) {
		s, err := parser.Parse(scene.ReadQuery(query))
		if err != nil {
			if refusal := problem.From(err); refusal.Kind == problem.Internal || refusal.Field == "" {
				t.Fatalf("no field is named: %v", err)
			}
			return
		}
		for i := range s.Runs { // Whatever opens must step.
			if s.Network != nil {
				training.Begin(s.Training(i)).Step()
			} else {
				run.Begin(s.Spec(i)).Step()
			}
		}
		if s.Table != nil {
			return // Its link names the table by a hash, which a fresh parser does not know.
		}
		if again := parse(t, s.Link().String()).Link(); !reflect.DeepEqual(again, s.Link()) {
			t.Fatalf("%s\nbecame\n%s", s.Link(), again)
		}
	})
}

// expectRefusals checks that each query is refused with a message that holds the given words.
func expectRefusals(t *testing.T, words map[string]string) {
	t.Helper()
	for query, want := range words {
		if _, err := parser.Parse(scene.ReadQuery(query)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", query, err, want)
		}
	}
}
