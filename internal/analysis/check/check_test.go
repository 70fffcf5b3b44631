package check_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"downhill/internal/analysis/check"
	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/optim"
	"downhill/internal/run"
	"downhill/internal/scene"
)

var (
	rounds  = flag.Int("rounds", 1, "how many seeded starts to try on each surface; above 1, every scene is tried in every precision")
	parser  = scene.NewParser()
	workers = pool.New()
	methods = slices.Sorted(maps.Keys(plantable))
)

func specOf(t testing.TB, link string) run.Spec {
	t.Helper()
	s, err := parser.Parse(scene.ReadQuery(link))
	if err != nil {
		t.Fatalf("%s: %v", link, err)
	}
	return s.Spec(0)
}

func checked(t testing.TB, spec run.Spec, path string) *check.Result {
	t.Helper()
	result, err := check.Check(t.Context(), workers, spec, path)
	if err != nil {
		t.Fatalf("%v in\n%.300s", err, path)
	}
	result.Say(i18n.English)
	if words := result.Message + strings.Join(result.Notes, ""); strings.Contains(words, "check.") || strings.Contains(words, "<no value>") {
		t.Errorf("a text is missing from %q", words)
	}
	return result
}

// names reports whether a cause is a planted bug. A library's name stands for its convention.
func names(bug string) func(check.Cause) bool {
	return func(c check.Cause) bool { return c.Cause == bug || string(c.As) == bug }
}

// scenes returns a method on several surfaces, from seeded starts.
func scenes(method string, steps int) (links []string) {
	source := rand.New(rand.NewPCG(16, 1))
	for range *rounds {
		for _, surface := range []struct {
			id   string
			rate float64
		}{{"beale", 0.002}, {"rosenbrock", 0.0003}, {"himmelblau", 0.004}, {"line", 0.02}} {
			rate := map[string]float64{"adagrad": 0.3, "rmsprop": 0.03, "adadelta": 1, "adam": 0.1}[method]
			if rate == 0 {
				rate = surface.rate
			}
			links = append(links, fmt.Sprintf("surface=%s&steps=%d&start=%.2f,%.2f&run=%s,lr:%v",
				surface.id, steps, -0.4-source.Float64(), 0.3+source.Float64(), method, rate))
		}
	}
	return links
}

// inTurn returns one of a path's precisions, or in a long test all of them.
func inTurn(paths map[string]string, turn int) map[string]string {
	if *rounds > 1 {
		return paths
	}
	precision := slices.Sorted(maps.Keys(paths))[turn%len(paths)]
	return map[string]string{precision: paths[precision]}
}

func TestEveryPlantedMistakeIsFound(t *testing.T) {
	tally := map[string]int{}
	for _, method := range methods {
		for i, bug := range append(strings.Fields(plantable[method]), anyMethod...) {
			for k, link := range scenes(method, 24) {
				spec := specOf(t, link)
				for precision, path := range inTurn(printouts(spec, bug), i+k) {
					result := checked(t, spec, path)
					switch {
					case names(bug)(result.Cause):
						tally["named"]++
					case result.Verdict == "differs" && slices.ContainsFunc(result.Alike, names(bug)):
						tally["named beside another cause"]++
					case result.Verdict == "matches" && (strings.HasPrefix(bug, "eps-") || bug == "sequential") && slices.ContainsFunc(result.Alike, names(bug)):
						tally["said to be hidden"]++
					case result.Verdict == "matches" && (bug == "pytorch" || bug == "tensorflow") && method != "nesterov":
						tally["a convention that matches"]++
					default:
						t.Errorf("%s in %s, %s: %s %v", bug, precision, link, result.Message, result.Notes)
					}
				}
			}
		}
	}
	t.Log(tally)
}

// The scene on offer must name each mistake by itself, even at four decimals.
func TestTheOfferedSceneHidesNothing(t *testing.T) {
	for _, method := range []string{"adagrad", "rmsprop", "adam"} {
		spec := specOf(t, "steps=30&run="+method+",lr:0.1")
		offer := checked(t, spec, printed(walk[float64](spec, ""), "%v")).Offer
		spec = specOf(t, offer)
		if right := checked(t, spec, printed(walk[float32](spec, ""), "%.4f")); right.Verdict != "matches" || right.Alike != nil {
			t.Errorf("%q: %s %v", offer, right.Message, right.Notes)
		}
		for _, bug := range append(strings.Fields(plantable[method]), anyMethod...) {
			if result := checked(t, spec, printed(walk[float32](spec, bug), "%.4f")); !names(bug)(result.Cause) {
				t.Errorf("%s on %q: %s", bug, offer, result.Message)
			}
		}
	}
}

func TestARightPathIsNeverCalledWrong(t *testing.T) {
	links := []string{
		"surface=bowl&steps=300&run=gd,lr:1.5", "surface=beale&steps=50&run=momentum,lr:1", "surface=saddle&start=1,0&steps=200&run=adam,lr:0.1",
		"f=abs(x)+2abs(y)&start=1.03,-0.77&steps=200&run=rmsprop,lr:0.1", "f=ln(x)+y^2&start=1,1&steps=40&run=gd,lr:0.1",
		"f=x^4-x&start=2,0&steps=99&run=adam,lr:0.1", "surface=bowl&steps=400&run=adam,lr:0.1,beta2:0.9999",
	}
	for _, method := range methods {
		links = append(links, scenes(method, 400)...)
	}
	for i, link := range links {
		spec := specOf(t, link)
		for precision, path := range inTurn(printouts(spec, ""), i+i/4) {
			if result := checked(t, spec, path); result.Verdict != "matches" {
				t.Errorf("%s, %s: %s", precision, link, result.Message)
			}
		}
	}
}

func TestChaoticRuns(t *testing.T) {
	for _, chaotic := range []string{"gd,lr:0.02", "momentum,lr:0.01", "nesterov,lr:0.008", "rmsprop,lr:0.6", "adam,lr:2,beta2:0.9"} {
		for round := range *rounds {
			link := fmt.Sprintf("surface=rastrigin&steps=300&start=%v,-1.7&run=%s", 2.3+float64(round)/16, chaotic)
			spec := specOf(t, link)
			exact, single := walk[float64](spec, ""), walk[float32](spec, "")
			apart := 0.0
			for i := range exact {
				apart = max(apart, exact[i][0]-float64(single[i][0]))
			}
			if apart < 0.01 && round == 0 {
				t.Errorf("%s is not chaotic", link)
			}
			for precision, path := range printouts(spec, "") {
				if result := checked(t, spec, path); result.Verdict != "matches" {
					t.Errorf("%s, %s: %s", precision, link, result.Message)
				}
			}
			for precision, path := range inTurn(printouts(spec, "piled-gradient"), round) {
				if result := checked(t, spec, path); result.Cause.Cause != "piled-gradient" {
					t.Errorf("piled-gradient in %s, %s: %s", precision, link, result.Message)
				}
			}
			// Long after the paths have parted, one wrong point still shows.
			// Nesterov's velocity is chaotic by itself, and there the check must own up to being rough.
			single[250][1] += 0.2
			result := checked(t, spec, printed(single, "%v"))
			if spec.Method == optim.Nesterov && result.Step == nil && strings.Contains(fmt.Sprint(result.Notes), "only roughly") {
				continue
			}
			if result.Step == nil || *result.Step != 250 || result.Cause.Cause != "unknown" {
				t.Errorf("a wrong point at step 250 of %s: %s", link, result.Message)
			}
		}
	}
}

func TestAWrongValueIsFound(t *testing.T) {
	for _, c := range []struct {
		run, key string
		value    float64
	}{
		{"gd,lr:0.004", "lr", 0.0035}, {"momentum,lr:0.004", "gamma", 0.85}, {"nesterov,lr:0.004", "gamma", 0.5}, {"adagrad,lr:0.3", "lr", 0.01},
		{"rmsprop,lr:0.03", "rho", 0.99}, {"adadelta", "eps", 1e-4}, {"adam,lr:0.1", "beta2", 0.99}, {"adam,lr:0.1", "beta1", 0.8}, {"adam,lr:0.1", "lr", 0.123},
	} {
		spec := specOf(t, "surface=himmelblau&start=-1,1&steps=60&run="+c.run)
		theirs := spec
		spec.Method.Param(c.key).Set(&theirs.Settings, c.value)
		for precision, path := range printouts(theirs, "") {
			if result := checked(t, spec, path); result.Key != c.key || *result.Value != c.value {
				t.Errorf("%v in %s: %s", c, precision, result.Message)
			}
		}
	}
}

func TestNoCauseIsNamedForTwoMistakes(t *testing.T) {
	for _, link := range scenes("adam", 40) {
		spec := specOf(t, link)
		theirs := spec
		theirs.Rate *= 1.5
		for precision, path := range printouts(theirs, "stuck-t") {
			if result := checked(t, spec, path); result.Cause.Cause != "unknown" || *result.Step != 1 {
				t.Errorf("%s, %s: %s", precision, link, result.Message)
			}
		}
	}
}

func TestTheStepAndTheLine(t *testing.T) {
	spec := specOf(t, "surface=beale&start=1,1.5&steps=40&run=adam,lr:0.1")
	for bug, want := range map[string]string{
		"stuck-t": "2 m_hat = m/(1 - beta1^t)", "half-debias": "1 u_hat = u/(1 - beta2^t)", "summed": "1 u = beta2*u + (1 - beta2)*g^2",
		"ascent": "1 theta = theta - delta", "state-reset": "2 m = beta1*m + (1 - beta1)*g", "piled-gradient": "2 g = grad(theta)",
	} {
		result := checked(t, spec, printed(walk[float64](spec, bug), "%v"))
		if got := fmt.Sprint(*result.Step, " ", result.Line); got != want {
			t.Errorf("%s: got %s, want %s", bug, got, want)
		}
	}
}

func pathOf(spec run.Spec) (path [][2]float64) {
	for _, p := range run.Complete(spec).Points {
		path = append(path, p.Pair())
	}
	return path
}

// This also plants every mistake that applies in every method's equations, under every convention.
func TestEveryMethodCanBeChecked(t *testing.T) {
	links := []string{"rule=v=k*v-lr*g;theta+=v&run=custom,lr:0.002,k:0.5", "run=gd,search:backtrack", "run=rmsprop,gamma:0.5,lr:0.01", "run=momentum,average:1,lr:0.01"}
	for _, method := range optim.Methods {
		for _, convention := range optim.Conventions {
			if _, ok := method.Settings(convention); ok {
				links = append(links, fmt.Sprintf("within=disc,0,0,9&run=%s,as:%s", method.ID, convention))
			}
		}
	}
	for _, link := range links {
		spec := specOf(t, "surface=himmelblau&start=-1,1&steps=12&tol=0&"+link)
		path := pathOf(spec)
		if result := checked(t, spec, printed(path, "%.6f")); result.Verdict != "matches" {
			t.Errorf("%s: %s", link, result.Message)
		}
		if spec.Convention != optim.Textbook {
			continue
		}
		path[2][0] += 0.5
		if result := checked(t, spec, printed(path, "%v")); result.Step == nil || *result.Step != 2 || result.Cause.Cause != "unknown" {
			t.Errorf("a wrong point at step 2 of %s: %s", link, result.Message)
		}
	}
}

func TestPartsOfTheScene(t *testing.T) {
	for _, c := range []struct{ scene, theirs, want string }{
		{"run=gd,lr:0.01,schedule:cosine", "run=gd,lr:0.01", "no-schedule"},
		{"run=gd,lr:0.05&within=disc,0,0,0.5", "run=gd,lr:0.05", "no-projection"},
		{"run=gd,lr:0.01,batch:5", "run=gd,lr:0.01", "exact-gradient"},
		{"run=gd,lr:0.01,batch:5,noise:0.1", "run=gd,lr:0.01,batch:5,noise:0.1", ""},
		{"run=adam,lr:0.1,batch:5", "run=adam,lr:0.1,batch:5,debias:0", "no-debias"},
		{"run=momentum,lr:0.01,schedule:inverse,every:3", "run=momentum,as:pytorch,lr:0.01,schedule:inverse,every:3", "convention"},
		{"run=adadelta,lr:1", "run=adadelta,as:pytorch,lr:1", "parameter"},
		{"run=gd,lr:0.01", "run=gd,lr:0.01&start=1,2", "start"},
		{"rule=theta-=lr*k*sign(g)&run=custom,lr:0.013,k:1", "run=adam,lr:0.013,beta1:0,beta2:0,eps:0", ""},
	} {
		on := func(link string) run.Spec {
			return specOf(t, scene.ReadQuery("surface=line&start=0,0&steps=20").Overridden(scene.ReadQuery(link)).String())
		}
		if result := checked(t, on(c.scene), printed(pathOf(on(c.theirs)), "%v")); result.Cause.Cause != c.want {
			t.Errorf("%v: %s", c, result.Message)
		}
	}
}

// BenchmarkCheck times checks of 1,000 steps of Adam. The target is under 100 ms.
func BenchmarkCheck(b *testing.B) {
	spec := specOf(b, "surface=beale&start=1,1.5&steps=1000&run=adam,lr:0.02")
	slower, late := spec, walk[float64](spec, "")
	slower.Beta2, late[990][0] = 0.99, 7
	for _, c := range [][2]string{
		{"right", printed(walk[float64](spec, ""), "%v")}, {"mistake", printed(walk[float64](spec, "stuck-t"), "%v")},
		{"parameter", printed(walk[float32](slower, ""), "%.4f")}, {"unknown at step 990", printed(late, "%v")},
	} {
		b.Run(c[0], func(b *testing.B) {
			for b.Loop() {
				checked(b, spec, c[1])
			}
			b.ReportMetric(b.Elapsed().Seconds()*1000/float64(b.N), "ms/check")
		})
	}
}
