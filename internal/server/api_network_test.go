package server_test

import (
	"bytes"
	"image/gif"
	"image/png"
	"math"
	"slices"
	"strings"
	"testing"

	"downhill/internal/analysis/training"
	"downhill/internal/server"
	"downhill/internal/stream/plan"
	"downhill/internal/stream/wire"
)

const smallNetwork = "surface=network&dataset=moons&layers=4&steps=30&run=adam,lr:0.1,batch:32"

type trainedRuns struct{ Runs []training.Curves }

func TestTheFirstLossFollowsFromTheNetworksRowsAndWeights(t *testing.T) {
	s := start(t, server.Config{})
	const link = "?surface=network&dataset=xor&layers=0&steps=200&run=gd,lr:0.1"
	given := decode[struct {
		Inputs [][2]float64
		Labels []int
		Layers []struct {
			Weights [2][2]float64
			Biases  [2]float64
		}
	}](t, s.get("/api/network"+link).body)
	want, l := 0.0, given.Layers[0]
	for i, x := range given.Inputs {
		logit := func(class int) float64 { return l.Weights[class][0]*x[0] + l.Weights[class][1]*x[1] + l.Biases[class] }
		want += (math.Log(math.Exp(logit(0))+math.Exp(logit(1))) - logit(given.Labels[i])) / float64(len(given.Inputs))
	}
	got := decode[trainedRuns](t, s.get("/api/run"+link).body).Runs[0]
	if math.Abs(got.Loss[0]-want) > 1e-14 || len(got.At) != 201 || len(got.TestLoss) != 201 || len(got.TestAccuracy) != 201 {
		t.Errorf("the first of %d losses is %v, want %v", len(got.At), got.Loss[0], want)
	}
}

func TestAnotherRunChangesNoNumberOfALandscape(t *testing.T) {
	s := start(t, server.Config{})
	alone, beside := s.get("/api/landscape?rough=1&"+smallNetwork), s.get("/api/landscape?rough=1&focus=2&run=gd,lr:3&"+smallNetwork)
	if alone.body != beside.body || len(decode[server.LandscapeAnswer](t, alone.body).Shadow) != 31 {
		t.Errorf("%.200s\n%.200s", alone.body, beside.body)
	}
}

func TestRoutesRefuseTheOtherKindOfScene(t *testing.T) {
	s := start(t, server.Config{})
	for _, path := range []string{
		"/api/map?" + smallNetwork, "/api/basins?" + smallNetwork, "/api/tune?" + smallNetwork, "/api/fit?" + smallNetwork,
		"/api/point?" + smallNetwork, "/api/code?for=keras&" + smallNetwork, "/api/network", "/api/landscape", "/api/predictions",
		"/api/series?of=sharpness&surface=network&dataset=digits&layers=128,64&steps=10", // too much work
	} {
		if got := s.get(path); !strings.Contains(got.body, `"error"`) || !strings.Contains(got.body, "network") {
			t.Errorf("%s: %.200s", path, got.body)
		}
	}
}

func TestASessionSendsALongTrainingInChunksThatAddUp(t *testing.T) {
	s := start(t, server.Config{})
	const link = "surface=network&dataset=digits&layers=32&steps=41&run=adam,lr:0.01"
	p := s.connect()
	_, frames := p.show("1", link)
	_, rest := p.until(func(f wire.Frame) bool {
		return f.Kind == wire.Training && bytes.Contains(f.Payload, []byte(`"ending"`))
	})
	var losses []float64
	var pictures []training.Picture
	for _, frame := range append(frames, rest...) {
		if frame.Kind == wire.Training {
			chunk := decode[plan.Progress](t, frame.Payload)
			losses, pictures = append(losses, chunk.Loss...), append(pictures, chunk.Pictures...)
		}
	}
	last := decode[struct{ Runs []training.Picture }](t, s.get("/api/predictions?"+link).body).Runs[0]
	if want := decode[trainedRuns](t, s.get("/api/run?"+link).body).Runs[0].Loss; !slices.Equal(losses, want) || *last.Loss != want[len(want)-1] {
		t.Errorf("got %v, want %v", losses, want)
	}
	if end := pictures[len(pictures)-1]; pictures[0].Step != 0 || end.Step != 41 || !bytes.Equal(end.Cells, last.Cells) {
		t.Errorf("the pictures go from step %d to %d", pictures[0].Step, end.Step)
	}
}

func TestFiguresOfANetwork(t *testing.T) {
	s := start(t, server.Config{})
	const table = "surface=network&steps=5&run=gd,lr:0.1&data=a,b,c%0A1,2,x%0A2,1,y%0A4,4,z%0A0,3,x%0A5,2,y%0A3,3,z"
	for link, want := range map[string]string{
		smallNetwork: "right on held-out rows", smallNetwork + "&step=7": "t = 7", smallNetwork + "&view=landscape": "Adam, projected",
		table: "right on held-out rows", table + "&columns=1": "held-out loss", "surface=network&dataset=digits&steps=1&run=gd,lr:0": ">+",
	} {
		if got := s.get("/figure.svg?" + link).body; !strings.Contains(got, want) {
			t.Errorf("%s lacks %q: %.200s", link, want, got)
		}
	}
	if _, err := png.Decode(strings.NewReader(s.get("/figure.png?size=400x300&" + smallNetwork).body)); err != nil {
		t.Error(err)
	}
	animation, err := gif.DecodeAll(strings.NewReader(s.get("/figure.gif?size=400x300&surface=network&steps=3&run=gd,lr:1").body))
	if err != nil || len(animation.Image) != 4 {
		t.Errorf("want a frame for each of steps 0 to 3: %v", err)
	}
}
