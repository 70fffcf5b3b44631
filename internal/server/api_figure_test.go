package server_test

import (
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"image/gif"
	"image/png"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"downhill/internal/base/problem"
	"downhill/internal/server"
)

const markupCaption = `"><script>alert(1)</script> & ]]> <!-- 动量法`

// svgTexts returns the words of a figure, and fails if it is anything but well-formed shapes and text.
func svgTexts(t *testing.T, got answer) (texts []string) {
	t.Helper()
	if got.status != 200 || got.header.Get("Content-Type") != "image/svg+xml" {
		t.Fatalf("status %d: %.300s", got.status, got.body)
	}
	decoder := xml.NewDecoder(strings.NewReader(got.body))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return texts
		} else if err != nil {
			t.Fatal(err)
		}
		switch token := token.(type) {
		case xml.StartElement:
			if !slices.Contains([]string{"svg", "title", "path", "text"}, token.Name.Local) {
				t.Errorf("the figure has a <%s>", token.Name.Local)
			}
		case xml.CharData:
			texts = append(texts, string(token))
		}
	}
}

func TestAFigureHasTheSizeAskedFor(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	for query, want := range map[string][2]int{
		"": {1200, 630}, "size=320x200": {320, 200}, "size=400X3200": {400, 3200}, "size=800%C3%97600&view=3d&height=linear": {800, 600},
	} {
		got := s.get("/figure.png?surface=bowl&" + query)
		if size, err := png.DecodeConfig(strings.NewReader(got.body)); err != nil || [2]int{size.Width, size.Height} != want {
			t.Errorf("%s: the PNG is %v, %v", query, size, err)
		}
		var size struct {
			Width  int `xml:"width,attr"`
			Height int `xml:"height,attr"`
		}
		if err := xml.Unmarshal([]byte(s.post("/figure.svg", "surface=bowl&"+query).body), &size); err != nil || [2]int{size.Width, size.Height} != want {
			t.Errorf("%s: the SVG is %v, %v", query, size, err)
		}
	}
}

func TestAFigurePastALimitIsRefusedByName(t *testing.T) {
	s := start(t, server.Config{})
	for _, c := range []struct {
		path        string
		status      int
		field, says string
	}{
		{"/figure.png?size=3201x600", 400, "size", "width cannot be 3201"},
		{"/figure.svg?size=800x199", 400, "size", "height cannot be 199"},
		{"/figure.png?size=800.5x600", 400, "size", "whole number"},
		{"/figure.png?size=NaNx600", 400, "size", "width must be a finite number"},
		{"/figure.png?size=800", 400, "size", "such as 1200x630"},
		{"/figure.gif?size=1280x801", 413, "size", "1280 × 801 is more"},
		{"/api/animation?size=3200x3200&lang=zh", 413, "size", "更小的尺寸"},
		{"/figure.svg?caption=" + strings.Repeat("a", 501), 413, "caption", "500 characters"},
		{"/figure.png?surface=logistic&steps=100000" + strings.Repeat("&run=gd,lr:1", 12), 413, "steps", "Lower steps"},
		{"/figure.png?surface=line&table=0123", 400, "table", "needs its table"},
	} {
		got := s.get(c.path)
		refusal := decode[struct{ Error problem.Report }](t, got.body).Error
		if got.status != c.status || refusal.Field != c.field || !strings.Contains(refusal.Message, c.says) {
			t.Errorf("%.60s: %d, %+v", c.path, got.status, refusal)
		}
	}
}

func TestAFigureShowsWhatTheLinkDoes(t *testing.T) {
	s := start(t, server.Config{})
	const race = "/figure.svg?surface=bowl&steps=30&tol=0&run=momentum,lr:0.01&run=adam,lr:0.01,hide:1"
	for query, want := range map[string][]string{
		"":               {"Momentum", "t = 30"},
		"&step=7":        {"t = 7"},
		"&step=7&play=1": {"t = 30"},
		"&lang=zh":       {"动量法"},
	} {
		texts := svgTexts(t, s.get(race+query))
		for _, text := range want {
			if !slices.Contains(texts, text) || slices.Contains(texts, "Adam") {
				t.Errorf("%s: want %q and no hidden run in %q", query, text, texts)
			}
		}
	}
	if s.get("/figure.svg").body == s.get("/figure.svg?view=side").body {
		t.Error("side by side is drawn as the overlay")
	}
}

func TestMarkupInACaptionStaysTextInTheSVG(t *testing.T) {
	got := start(t, server.Config{}).post("/figure.svg", url.Values{"title": {"</title><a>\x01"}, "caption": {markupCaption}}.Encode())
	if texts := svgTexts(t, got); !slices.Contains(texts, markupCaption) || !slices.Contains(texts, "</title><a>") {
		t.Errorf("the texts are %q", texts)
	}
}

func TestAScribbleOfAMillionStepsMakesASmallSVG(t *testing.T) {
	t.Parallel()
	got := start(t, server.Config{}).get("/figure.svg?surface=rastrigin&steps=100000&tol=0" + strings.Repeat("&run=gd,lr:0.01,noise:100", 12))
	if got.status != 200 || len(got.body) > 2<<20 {
		t.Errorf("status %d, %d bytes", got.status, len(got.body))
	}
}

func TestTheAnimationCountsItsFramesAndThenComes(t *testing.T) {
	s := start(t, server.Config{})
	const link = "surface=bowl&steps=3&run=gd,lr:0.1&size=400x300"
	type line struct {
		Done, Total int
		GIF         []byte
	}
	var lines []line
	for text := range strings.Lines(s.post("/api/animation", link).body) {
		lines = append(lines, decode[line](t, text))
	}
	if len(lines) != 5 {
		t.Fatalf("got %d lines, want one for each of steps 0 to 3, and the GIF", len(lines))
	}
	for i, progress := range lines[:4] {
		if progress.Done != i+1 || progress.Total != 4 {
			t.Errorf("line %d is %+v", i, progress)
		}
	}
	animation, err := gif.DecodeAll(bytes.NewReader(lines[4].GIF))
	if err != nil || len(animation.Image) != 4 || animation.Config.Width != 400 || animation.Config.Height != 300 {
		t.Fatalf("the GIF is wrong: %v", err)
	}
	if s.get("/figure.gif?"+link).body != string(lines[4].GIF) {
		t.Error("/figure.gif is another animation")
	}
}

func TestAbandonedAnimationsGiveBackTheirMemory(t *testing.T) {
	s := start(t, server.Config{})
	link := "surface=bowl&size=320x200&steps=100000" + strings.Repeat("&run=gd,lr:0.01", 12)
	// The server has room for three of these. It may be busy for a moment, while one that was left winds down.
	for range 5 {
		s.waitUntil("an animation begins", func() bool {
			response, err := client.Get(s.url + "/api/animation?" + link)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			first, _ := bufio.NewReader(response.Body).ReadString('\n')
			begun := strings.HasPrefix(first, `{"done":1,`)
			if !begun && response.StatusCode != http.StatusTooManyRequests {
				t.Fatalf("the answer begins %q", first)
			}
			return begun
		})
	}
}
