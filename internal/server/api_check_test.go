package server_test

import (
	"net/http"
	"net/url"
	"strings"
	"testing"

	"downhill/internal/server"
)

func TestCheck(t *testing.T) {
	s := start(t, server.Config{})
	// With no memory, Momentum multiplies θ by 0.9 at each step. Its second step should lead to 0.72.
	const race = "f=x^2%2By^2&start=1,-2&run=gd&run=momentum,lr:0.05&focus=2&path="
	forgetful := url.QueryEscape("[[0.9, -1.8], [0.81, -1.62], [0.729, -1.458], [0.6561, -1.3122]]")
	got := decode[server.CheckAnswer](t, s.post("/api/check", race+forgetful).body)
	if got.Verdict != "differs" || *got.Step != 2 || got.Cause.Cause != "state-reset" || got.Expected[0] != 0.72 || got.Got[0] != 0.81 {
		t.Fatalf("got %+v", got)
	}
	if page := s.get(got.Link); page.status != http.StatusOK || !strings.Contains(got.Link, "&step=1&") {
		t.Errorf("%s gives %d", got.Link, page.status)
	}
	again := decode[server.CheckAnswer](t, s.get("/api/check"+got.Link[1:]+"&lang=zh").body)
	if again.Cause.Cause != "state-reset" || !strings.Contains(again.Message, "第 2 步") {
		t.Errorf("the link's own path gives %+v", again)
	}
	long := url.QueryEscape(strings.Repeat("0.123456789, 0.987654321\n", 3000))
	if answer := s.post("/api/check", race+long); answer.status != http.StatusOK {
		t.Errorf("a path longer than a link gives %d: %s", answer.status, answer.body)
	}
	if answer := s.post("/api/check", race); answer.status != http.StatusBadRequest || !strings.Contains(answer.body, `"field":"path"`) {
		t.Errorf("no path gives %d: %s", answer.status, answer.body)
	}
}

func TestAFigureDrawsTheCheckedPath(t *testing.T) {
	s := start(t, server.Config{})
	for _, loss := range []string{"surface=bowl", "f=x^2"} {
		link := "/figure.svg?" + loss + "&start=1,1&steps=5&run=gd,lr:0.1"
		figures := map[string]bool{}
		for _, path := range []string{"", "0.5,0.0:-1.0,0.5", "0.5,0.0:-1.5,0.5", "0.5,0.0:1e300,nan"} {
			figure := s.get(link + "&path=" + path)
			if svg := figure.body; figure.status != http.StatusOK || figures[svg] || strings.Contains(svg, ">yours<") != (path != "") {
				t.Errorf("%s with the path %q gives %d: %.200s", link, path, figure.status, svg)
			}
			figures[figure.body] = true
		}
	}
}
