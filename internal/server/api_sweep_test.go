package server_test

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net"
	"net/http"
	"strings"
	"testing"

	"downhill/internal/server"
)

type mapAxis struct {
	Key, Symbol, Scale string
	From, To           float64
}

type mapPass struct {
	Size    int
	Cells   []byte
	Final   bool
	Codes   map[string]byte
	X, Y    *mapAxis
	Choices []struct{ Key string }
	Legend  struct{ Quantity string }
	Theory  *struct{ Best [2]float64 }
	Box     [4]float64
	Places  []struct {
		At     [2]float64
		Status string
		Share  float64
	}
}

func passesOf(t *testing.T, got answer) (passes []mapPass) {
	t.Helper()
	if got.status != http.StatusOK || got.header.Get("Content-Type") != "application/x-ndjson" {
		t.Fatalf("status %d, type %s: %.300s", got.status, got.header.Get("Content-Type"), got.body)
	}
	for line := range strings.Lines(got.body) {
		passes = append(passes, decode[mapPass](t, line))
	}
	return passes
}

func TestMapStreamsFromCoarseToFine(t *testing.T) {
	s := start(t, server.Config{})
	const link = "surface=ravine&steps=30&run=adam&run=momentum&focus=2&measure=loss"
	whole := s.get("/api/map?" + link)
	passes := passesOf(t, whole)
	if len(passes) != 4 {
		t.Fatalf("%d passes", len(passes))
	}
	for i, p := range passes {
		if p.Size != 16<<i || len(p.Cells) != p.Size*p.Size || p.Final != (i == 3) {
			t.Errorf("pass %d has size %d, %d cells, final %v", i, p.Size, len(p.Cells), p.Final)
		}
	}
	last := passes[3]
	if last.X.Key != "lr" || last.Y.Symbol != "γ" || last.Legend.Quantity != "gap" || len(last.Choices) != 2 {
		t.Errorf("axes %+v and %+v, legend %+v, choices %v", last.X, last.Y, last.Legend, last.Choices)
	}
	if bottomRight := last.Cells[127]; bottomRight != 255 || last.Codes["diverged"] != 255 {
		t.Errorf("the greatest η has the cell %d; the codes are %v", bottomRight, last.Codes)
	}
	// (2/(√0.2 + √4))² and ((√20 − 1)/(√20 + 1))²
	if best := last.Theory.Best; math.Abs(best[0]-0.66791) > 1e-5 || math.Abs(best[1]-0.40261) > 1e-5 {
		t.Errorf("the optimum is %v", best)
	}
	if two := s.post("/api/map", link+"&passes=2"); len(passesOf(t, two)) != 2 || !strings.HasPrefix(whole.body, two.body) {
		t.Errorf("two passes are not the first two of all: %.200s", two.body)
	}
}

func TestMapOfOneParameterHasOneRow(t *testing.T) {
	passes := passesOf(t, start(t, server.Config{}).get("/api/map?surface=bowl&run=gd"))
	if last := passes[len(passes)-1]; last.Y != nil || len(last.Cells) != 128 || last.Theory.Best[0] != 0.5 {
		t.Errorf("y %+v, %d cells, theory %+v", last.Y, len(last.Cells), last.Theory)
	}
}

func TestBasinsCoverTheViewport(t *testing.T) {
	// The minima are at x = ±1, and the ridge between them is a quarter of the way across.
	got := start(t, server.Config{}).get("/api/basins?f=(x^2-1)^2+y^2&run=gd,lr:0.02&box=-1,3,-1,1&passes=1")
	p := passesOf(t, got)[0]
	if p.Box != [4]float64{-1, 3, -1, 1} || len(p.Places) != 2 {
		t.Fatalf("box %v, places %+v", p.Box, p.Places)
	}
	for i, cell := range p.Cells {
		wantX, wantShare := 1.0, 0.75
		if i%p.Size < p.Size/4 {
			wantX, wantShare = -1, 0.25
		}
		if place := p.Places[cell]; math.Abs(place.At[0]-wantX) > 1e-4 || place.Share != wantShare || place.Status != "minimum" {
			t.Fatalf("cell %d ends at %+v", i, place)
		}
	}
}

func TestTuneReportsTheStepsThatARunThenTakes(t *testing.T) {
	s := start(t, server.Config{})
	got := decode[struct {
		Trials         int
		Measure, Rules string
		Runs           []struct {
			Symbol string
			Values map[string]float64
			Steps  int
		}
	}](t, s.get("/api/tune?surface=ravine&steps=300&run=gd,lr:0.001&run=adadelta&lang=zh").body)
	if got.Trials != 96 || got.Measure != "steps" || !strings.Contains(got.Rules, "96 次，每次最多 300 步") || len(got.Runs) != 2 {
		t.Fatalf("%+v", got)
	}
	if adadelta := got.Runs[1]; adadelta.Symbol != "ε" || len(adadelta.Values) != 1 || adadelta.Values["eps"] <= 0 {
		t.Errorf("Adadelta got %+v", adadelta)
	}
	// Each step multiplies x by 1 − 0.2η and y by 1 − 4η.
	rate, steps := got.Runs[0].Values["lr"], 0
	for x, y := 5.0, 2.0; math.Hypot(x, y) > 0.01*math.Hypot(5, 2) && steps < 300; steps++ {
		x, y = x*(1-0.2*rate), y*(1-4*rate)
	}
	if rate < 0.4 || rate >= 0.5 || got.Runs[0].Steps != steps {
		t.Errorf("descent got %+v, which takes %d steps", got.Runs[0], steps)
	}
}

func TestSweepsRefuseByName(t *testing.T) {
	s := start(t, server.Config{})
	const costly = "surface=logistic&steps=100000&run=adam&run=adam"
	for _, c := range []struct {
		path   string
		status int
		field  string
		cause  string
	}{
		{"map?mapx=beta1", 400, "mapx", "Choose from lr, gamma"},
		{"map?mapx=lr&mapy=lr", 400, "mapy", "Both axes"},
		{"map?run=gd&mapy=gamma", 400, "mapy", "only η"},
		{"map?measure=time", 400, "measure", "time"},
		{"map?passes=-1", 400, "passes", "-1"},
		{"map?focus=7", 400, "focus", "7"},
		{"basins?focus=7", 400, "focus", "7"},
		{"basins?box=1,2", 400, "box", "left,right,bottom,top"},
		{"tune?run=adam,lr:fast", 400, "run", "fast"},
		{"map?" + costly, 413, "steps", "this scene. Lower steps"},
		{"basins?" + costly, 413, "steps", "this scene. Lower steps"},
		{"tune?" + costly, 413, "steps", "this scene. Lower steps"},
	} {
		got := s.get("/api/" + c.path)
		refusal := decode[struct {
			Error struct{ Field, Message string }
		}](t, got.body).Error
		if got.status != c.status || refusal.Field != c.field || !strings.Contains(refusal.Message, c.cause) {
			t.Errorf("%s: %d %+v", c.path, got.status, refusal)
		}
	}
}

// A client that shuts its sending side has left, as far as net/http can tell, yet still sees what is written.
func TestSweepsStopWhenTheClientLeaves(t *testing.T) {
	s := start(t, server.Config{})
	// Each is seconds of work. The text is one that only a finished answer holds.
	for path, finished := range map[string]string{
		"/api/map?surface=rastrigin&tol=0&steps=5000&run=adam":    `"final":true`,
		"/api/basins?surface=rastrigin&tol=0&steps=5000&run=adam": `"final":true`,
		"/api/tune?surface=logistic&tol=0&steps=100000&run=adam":  `"trials"`,
	} {
		address, _ := net.ResolveTCPAddr("tcp", strings.TrimPrefix(s.url, "http://"))
		connection, err := net.DialTCP("tcp", nil, address)
		if err != nil {
			t.Fatal(err)
		}
		defer connection.Close()
		_, err = fmt.Fprintf(connection, "GET %s HTTP/1.0\r\n\r\n", path)
		if err := errors.Join(err, connection.CloseWrite()); err != nil {
			t.Fatal(err)
		}
		written, err := io.ReadAll(connection)
		if answer := string(written); err != nil || strings.Contains(answer, finished) || strings.Contains(answer, "Lower steps") {
			t.Errorf("%s was not cut short: %v, %.200s", path, err, written)
		}
	}
}
