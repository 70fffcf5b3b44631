package server_test

import (
	"encoding/csv"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"downhill/internal/base/problem"
	"downhill/internal/maths/table"
	"downhill/internal/server"
	"downhill/internal/stream/plan"
)

// On x² + y², η = 0.25 halves θ at each step, which binary floats do exactly.
const halving = "surface=bowl&start=4,-2&steps=2&run=gd,lr:0.25"

type runAnswer struct {
	Link string
	Runs []struct {
		Optimizer, Status, Note string
		Path                    [][2]float64
		Loss                    []float64
	}
}

func TestRunGivesEveryPointAndLoss(t *testing.T) {
	s := start(t, server.Config{})
	for _, got := range []answer{s.get("/api/run?" + halving), s.post("/api/run", halving)} {
		run := decode[runAnswer](t, got.body).Runs[0]
		if run.Optimizer != "gd" || run.Status != "unfinished" ||
			!reflect.DeepEqual(run.Path, [][2]float64{{4, -2}, {2, -1}, {1, -0.5}}) || !reflect.DeepEqual(run.Loss, []float64{20, 5, 1.25}) {
			t.Errorf("got %s", got.body)
		}
	}
}

func TestCSVHasARowPerRunAndStep(t *testing.T) {
	got := start(t, server.Config{}).get("/api/run.csv?" + halving + "&run=newton&caption==1%2B1")
	const gd, newton = ",unfinished,Descent,still descending at step 2\n", ",minimum,Newton,reaches a minimum at step 1\n"
	const want = "run,optimizer,step,x,y,loss,status,label,ending\n" +
		"1,gd,0,4,-2,20" + gd + "1,gd,1,2,-1,5" + gd + "1,gd,2,1,-0.5,1.25" + gd +
		"2,newton,0,4,-2,20" + newton + "2,newton,1,0,0,0" + newton + "2,newton,2,0,0,0" + newton
	if got.body != want {
		t.Errorf("got\n%s", got.body)
	}
}

func TestARulesTitleStaysTextInASpreadsheet(t *testing.T) {
	s := start(t, server.Config{})
	for _, surface := range []string{"bowl", "network"} {
		got := s.get("/api/run.csv?steps=1&run=custom,lr:0.1&rule=%23%20=1%2B2%0Aw-=lr*g&surface=" + surface).body
		if !strings.Contains(got, ",'=1+2") || strings.Contains(got, ",=") {
			t.Errorf("got\n%s", got)
		}
	}
}

func TestEveryEndingIsFiniteJSONAndCSV(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	for link, status := range map[string]string{
		"surface=bowl&run=gd,lr:0.1":                  "minimum",
		"surface=saddle&start=1,0&run=gd,lr:0.1":      "saddle",
		"f=-x^2-y^2&start=1,1&run=newton":             "maximum",
		"f=x^3+y^2&start=1,1&run=newton":              "flat",
		"surface=bowl&run=gd,lr:1e300":                "diverged",
		"surface=beale&start=1,1.5&run=combined":      "diverged",
		"f=log(x)+y^2&start=1,1&run=gd,lr:2":          "undefined",
		"f=sqrt(x)&start=-1,1&run=adam":               "undefined",
		"f=x^2+y&start=1,1&run=newton":                "undefined",
		"surface=bowl&tol=0&run=rmsprop&steps=100000": "unfinished",
	} {
		if got := decode[runAnswer](t, s.get("/api/run?"+link, "Accept-Encoding", "identity").body).Runs[0]; got.Status != status || len(got.Path) == 0 {
			t.Errorf("%s: %s with %d points, want %s", link, got.Status, len(got.Path), status)
		}
		text := s.get("/api/run.csv?"+link, "Accept-Encoding", "identity").body
		if rows, err := csv.NewReader(strings.NewReader(text)).ReadAll(); err != nil || len(rows) < 2 || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") {
			t.Errorf("%s: %v in %.200s", link, err, text)
		}
	}
}

func TestRefusalsHaveAStatusAndAField(t *testing.T) {
	s := start(t, server.Config{})
	for _, c := range []struct {
		got            answer
		status         int
		field, mention string
	}{
		{s.get("/api/run?run=momentum,gamma:1.5"), 400, "run", "gamma cannot be 1.5"},
		{s.get("/api/run?steps=0", "Accept-Language", "zh-CN"), 400, "steps", "整数"},
		{s.post("/api/run.csv", "steps=0&lang=zh"), 400, "steps", "整数"},
		{s.get("/api/run?surface=neuron&steps=100000"), 413, "steps", "Lower steps"},
		{s.post("/api/run", "surface=line&data="+strings.Repeat("1", 4*table.MaxBytes)), 413, "data", "bytes"},
		{s.ask(http.MethodPost, "/api/run", `{"surface":"bowl"}`, "Content-Type", "application/json"), 400, "body", "form"},
		{s.post("/api/run", `{"surface":"bowl"}`), 400, "body", "form"},
		{s.ask(http.MethodPost, "/api/run", "steps=0", "Content-Type", "Application/X-WWW-Form-URLEncoded"), 400, "steps", "whole"},
		{s.get("/api/run?steps=0&lang=zh_CN"), 400, "steps", "整数"},
		{s.get("/api/run?surface=line&data=1,2%0A3,-1e308"), 400, "data", "Row 2 has -1e308"},
		{s.get("/api/series?of=x"), 400, "of", "distance"},
		{s.get("/api/runs"), 404, "", "address"},
	} {
		report := decode[struct{ Error problem.Report }](t, c.got.body).Error
		if c.got.status != c.status || report.Field != c.field || !strings.Contains(report.Message, c.mention) {
			t.Errorf("got %d %s, want %d, %s and %q", c.got.status, c.got.body, c.status, c.field, c.mention)
		}
	}
}

func TestAPIAndSocketResolveALinkAlike(t *testing.T) {
	s := start(t, server.Config{})
	const link = "surface=ravine&run=adam" // The page is also told which values were tuned.
	reply, _ := s.connect().show("1", link)
	if got, want := decode[runAnswer](t, s.get("/api/run?"+link, "Accept-Encoding", "identity").body).Link, decode[plan.Header](t, reply.Payload).Link; got+"&tuned=lr:0.1" != want {
		t.Errorf("the API resolved it to %s, and the socket to %s", got, want)
	}
}
