package task_test

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"strings"
	"testing"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/classroom/task"
	"downhill/internal/maths/plane"
	"downhill/internal/optim"
	"downhill/internal/scene"
)

// On the bowl, a step of descent multiplies x by 1 − 2η and y by 1 − 4η.
const bowl = "f=x^2+2y^2&start=3,2&box=-4,4,-3,3&steps=20&run="

var (
	parser = scene.NewParser()
	judge  = task.Judge{Parser: parser, Workers: pool.New()}
)

func parse(t *testing.T, query, text string) (*task.Task, error) {
	t.Helper()
	about, err := parser.Parse(scene.ReadQuery(query))
	if err != nil {
		t.Fatal(err)
	}
	return task.Parse(text, about, "")
}

func mustParse(t *testing.T, query, text string) *task.Task {
	t.Helper()
	k, err := parse(t, query, text)
	if err != nil {
		t.Fatal(err)
	}
	return k
}

// expect holds each answer against a part of its verdict. It should be right only if that begins with Met or Right.
func expect(t *testing.T, k *task.Task, verdicts map[string]string) {
	t.Helper()
	for answer, want := range verdicts {
		verdict, err := judge.Judge(t.Context(), k, "", answer)
		got, right := i18n.English.Say(verdict.Message), strings.HasPrefix(want, "Met") || strings.HasPrefix(want, "Right")
		if err != nil || verdict.Right != right || !strings.Contains(got, want) {
			t.Errorf("%.60q: got %v, %q, %v; want %q", answer, verdict.Right, got, err, want)
		}
	}
}

func TestFaultsNameTheirLine(t *testing.T) {
	for _, c := range []struct {
		text string
		line int
		want string
	}{
		{"change: lr\ngoal: loss > 1", 2, "A goal is"},
		{"\nchange: beta1\ngoal: loss < 1", 2, "beta1"},
		{"goal: loss < 1", 0, "go together"},
		{"answer: x at 2\nchange: lr", 0, "go together"},
		{"answer: x at 21", 1, "20"},
		{"answer: x at 2\nwrite: adam", 2, "exactly one"},
		{"points: 2", 0, "exactly one"},
		{"write: bfgs", 1, "momentum"},
		{"write: adam\npoints: -1", 2, "points"},
		{"write: adam\npoints: 1\npoints: 2", 3, "points"},
		{"write: adam\nvary: seed", 2, "start"},
		{"gaol: loss < 1", 1, "“gaol” is no line"},
	} {
		_, err := parse(t, bowl+"gd,lr:0.1", c.text)
		wrong, ok := errors.AsType[*task.LineError](err)
		if !ok || wrong.Line != c.line || !strings.Contains(i18n.English.Say(problem.From(err).Message), c.want) {
			t.Errorf("%q: got %+v, want %q at line %d", c.text, wrong, c.want, c.line)
		}
	}
}

func TestAGoalIsMetByTheLastStepWithOnlyItsKeys(t *testing.T) {
	expect(t, mustParse(t, bowl+"momentum,lr:0.01,gamma:0", "Change： η, γ\nGoal: loss<1e-6  # tight\n"), map[string]string{
		"lr:0.3":                  "Met",
		" η = 0.3，gamma：0 ":       "Met",
		"lr:0.1":                  "0.0012 at step 20, 1200 times", // 9 × 0.8⁴⁰
		"lr:100":                  "blows up",
		"lr:0.3,batch:2":          "does not let you change “batch”",
		"lr:0.3,hide:1":           "does not let you change",
		"lr:0.3,lr:0.3":           "lr",
		"lr:auto":                 "tuner",
		"lr: +AUTO":               "tuner",
		"lr:":                     "lr:",
		"lr:0.3&steps=500":        "lr",
		"lr:NaN":                  "lr",
		strings.Repeat("1", 5000): "4096",
	})
	// With η = ¼, y is 0 after a step, and x halves at each.
	for _, goal := range []string{"distance < 2.87e-6", "gradient < 5.73e-6"} {
		expect(t, mustParse(t, bowl+"gd,lr:1&tol=0", "change: lr\ngoal: "+goal), map[string]string{"lr:0.25": "Met", "lr:0.2499": "above the goal"})
	}
}

func TestANumberIsRightWithinHalfAPercent(t *testing.T) {
	expect(t, mustParse(t, bowl+"gd,lr:0.1", "answer: x at 2"), map[string]string{
		"1.92": "Right", "1.9295": "Right", "1.9105": "Right", "x = 1,92": "Right", "４８/２５": "Right",
		"1.9297": "Close", "−1.92": "sign", "2.4": "5% and 50%", "9": "more than 50%", "two": "not a number", "Inf": "not a number",
	})
	// The run would have stopped by then, were its tolerance heeded.
	expect(t, mustParse(t, bowl+"gd,lr:0.25&tol=0.1", "answer: x at 20"), map[string]string{"2.861e-6": "Right", "0": "Not yet"})
	expect(t, mustParse(t, bowl+"gd,lr:0.25", "answer: y at 1"), map[string]string{"0": "Right", "0.001": "Not yet"})
}

func TestANumbersRunIsHiddenUntilItIsRight(t *testing.T) {
	k := mustParse(t, bowl+"gd,lr:0.1&tab=step", "answer: x at 2")
	for answer, want := range map[string]string{"": "gd,lr:0.1,hide:1", "1": "gd,lr:0.1,hide:1", "1.92": "gd,lr:0.1"} {
		if verdict, _ := judge.Judge(t.Context(), k, "", answer); verdict.Link.Get("run") != want {
			t.Errorf("%q shows %v", answer, verdict.Link)
		}
	}
}

func TestARuleMustTakeTheMethodsPath(t *testing.T) {
	for _, first := range []string{"momentum,lr:0.1,gamma:0.5", "nesterov,lr:0.1,gamma:0.5", "custom,lr:0.1,gamma:0.5&rule=theta -= lr*gamma*g"} {
		expect(t, mustParse(t, bowl+first, "write: momentum"), map[string]string{
			"v = gamma*v + lr*g; theta -= v":           "Right",
			"buf ← γ*buf + dw\nw -= learning_rate*buf": "Right",
			"theta -= lr*g": "at step 2",
			"v = gamma*v + lr*grad(theta-gamma*v); delta = v": "at step 2",
			"v = k*v + lr*g; theta -= v":                      "“k” is never assigned",
			"theta -= log(-1 - g^2)":                          "no value, at step 1",
			"theta -= (":                                      "",
		})
	}
	// This rule is fitted to the one step from (3, 2).
	expect(t, mustParse(t, strings.Replace(bowl, "steps=20", "steps=1", 1)+"gd,lr:0.1", "write: gd"), map[string]string{
		"theta -= 1.2 - 0.2*theta": "matches here, but from",
	})
	expect(t, mustParse(t, bowl+"adam,lr:0.1", "write: adam"), map[string]string{
		"m = beta1*m + (1-beta1)*g; u = beta2*u + (1-beta2)*g^2; theta -= lr*m/(sqrt(u) + eps)": "at step 1",
	})
}

func TestEveryMethodsOwnEquationsPass(t *testing.T) {
	for _, method := range optim.Methods {
		if method.Equations == nil {
			continue
		}
		for _, about := range []string{"surface=ravine", "surface=beale", "surface=line&steps=50"} {
			k := mustParse(t, about+"&run="+method.ID, "write: "+method.ID)
			if findings, err := judge.Review(t.Context(), k); err != nil || findings[0].Warning {
				t.Errorf("%s on %s: %s %v", method.ID, about, i18n.English.Say(findings[0].Message), err)
			}
		}
	}
}

func TestEachStudentHasAStartOfTheirOwn(t *testing.T) {
	k := mustParse(t, bowl+"gd,lr:0.1", "answer: x at 2\nvary: start")
	starts := map[plane.Vec]bool{}
	for i := range 200 {
		student := fmt.Sprint("s", i)
		start := k.Start(student)
		starts[start] = true
		if math.Abs(start.X-3) > 0.601 || math.Abs(start.Y-2) > 0.601 || len(fmt.Sprint(start.X)) > 4 {
			t.Errorf("%s starts at %v", student, start)
		}
		if verdict, _ := judge.Judge(t.Context(), k, student, fmt.Sprint(0.64*start.X)); !verdict.Right {
			t.Errorf("%s is not judged from %v", student, start)
		}
	}
	if len(starts) < 195 || k.Start(" Ｓ12 ") != k.Start("s12") {
		t.Errorf("%d different starts; s12 has %v and %v", len(starts), k.Start(" Ｓ12 "), k.Start("s12"))
	}
	// Hand-ins that exist depend on this one, which was worked out in Python: SHA-256, then SplitMix64.
	if got := k.Start("s123"); got != (plane.Vec{X: 2.85, Y: 1.5}) {
		t.Errorf("s123 starts at %v", got)
	}
}

func TestAReviewWarnsTheAuthor(t *testing.T) {
	for _, c := range [][3]string{
		{bowl + "gd,lr:0.01", "goal: loss < 1e-6\nchange: lr", ""},
		{bowl + "gd,lr:0.3", "goal: loss < 1e-6\nchange: lr", "already met"},
		{bowl + "gd,lr:0.01&tol=0", "goal: loss < 1e-20\nchange: lr", "None of 1500 trials"}, // At best 17 × 3⁻⁴⁰, or 1.4e-18.
		{bowl + "gd,lr:0.01&tol=0", "goal: loss < 1.5e-18\nchange: lr\nvary: start", "No values were found|None of"},
		{bowl + "gd,lr:0.01", "goal: loss < 1e-6\nchange: lr\nvary: start", "can be copied"},
		{bowl + "gd,lr:0.1", "answer: x at 2\nvary: start", ""},
		{bowl + "gd,lr:0.25", "answer: y at 1", "rounding"},
		{"surface=rastrigin&start=2.3,1.7&steps=200&run=gd,lr:0.03", "answer: x at 200", "rounding"},
		{bowl + "gd,lr:0.1,noise:1", "answer: x at 1", "by hand"},
		{bowl + "gd,lr:100", "answer: x at 20", "no value"},
		{bowl + "momentum,lr:0.1,gamma:0", "write: momentum", "already passes"},
	} {
		findings, err := judge.Review(t.Context(), mustParse(t, c[0], c[1]))
		warnings := ""
		for _, finding := range findings {
			if finding.Warning {
				warnings += i18n.English.Say(finding.Message)
			}
		}
		if err != nil || (warnings == "") != (c[2] == "") || !regexp.MustCompile(c[2]).MatchString(warnings) {
			t.Errorf("%q: got %q, %v; want %q", c[:2], warnings, err, c[2])
		}
	}
}

// FuzzJudge checks that no answer stops a class from being graded, or changes more than its task allows.
func FuzzJudge(f *testing.F) {
	for _, seed := range []string{"lr:0.3,gamma:0.5", "x = 1,92", "v = gamma*v + lr*g; theta -= v*batch*h", "lr:1，hide:1"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, answer string) {
		for _, text := range []string{"goal: loss < 1\nchange: lr", "answer: x at 2", "write: momentum"} {
			verdict, err := judge.Judge(t.Context(), mustParse(t, bowl+"momentum,lr:0.1,gamma:0.5", text), "", answer)
			if first := strings.TrimSuffix(verdict.Link.Get("run"), ",hide:1"); err != nil || !strings.HasSuffix(first, ",gamma:0.5") {
				t.Errorf("%s: %v, %v", text, verdict.Link, err)
			}
		}
	})
}

// FuzzTask checks that a task's text is refused at one of its lines, or else gives a task that can be judged.
func FuzzTask(f *testing.F) {
	for _, seed := range []string{"goal: distance < 1/2\nchange: η, gamma # both\nvary: start", "answer: loss at step 2\npoints: 0.5", "write: adam"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := parse(t, bowl+"momentum,lr:0.1,gamma:0.5", text)
		if err != nil {
			if wrong, ok := errors.AsType[*task.LineError](err); !ok || wrong.Line > 1+strings.Count(text, "\n") {
				t.Fatalf("%#v", err)
			}
			return
		}
		for _, answer := range []string{"lr:0.2", "1", "theta -= lr*g"} {
			if verdict, err := judge.Judge(t.Context(), parsed, "s1", answer); err != nil || verdict.Message.ID == "" {
				t.Errorf("%s: %v, %v", answer, verdict, err)
			}
		}
	})
}

func TestATaskOnANetworkIsRefusedByName(t *testing.T) {
	if _, err := parse(t, "surface=network", "answer: loss at 1"); err == nil || !strings.Contains(err.Error(), "network") {
		t.Error(err)
	}
}
