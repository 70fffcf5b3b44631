package server_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"

	"downhill/internal/server"
)

var notFinite = regexp.MustCompile(`\bNaN\b|\bInf\b`)

func TestExtremeScenesWorkOnEveryRoute(t *testing.T) {
	t.Parallel()
	s := start(t, server.Config{})
	for _, link := range []string{
		"start=1e12,-1e12", "run=gd,lr:1e308", "scale=1e300", "scale=5e-324", "tol=1e9", "f=1", "f=0/0",
		"surface=line&data=2000,1.0e13%0A2010,1.5e13%0A2020,2.1e13", // GDP by year: the intercept is past 1e12
		"surface=line&data=1,1e150%0A2,-1e150",
		"surface=line&data=1e-160,1e150%0A2e-160,-1e150", // the slope overflows
		"surface=sparse&data=1e150,1e-160,1%0A-1e150,0,1e150",
		"surface=neuron&data=1e-100,1e150%0A2e-100,1",
		"surface=logistic&data=1e-100,0%0A2e-100,1",
	} {
		query, _ := url.ParseQuery(link)
		link += "&steps=5&run=adam"
		routes := []string{
			"/", "/api/run", "/api/run.csv", "/api/code", "/api/step", "/api/series", "/api/map", "/api/basins", "/api/tune", "/figure.svg",
		}
		if query.Has("data") {
			routes = append(routes, "/api/fit")
		}
		for _, route := range routes {
			got := s.get(route + "?passes=1&size=320x200&" + link)
			isJSON := strings.HasSuffix(got.header.Get("Content-Type"), "json")
			if got.status != http.StatusOK || notFinite.MatchString(got.body) || isJSON && !json.Valid([]byte(got.body)) {
				t.Errorf("%s?%s: %d %.200s", route, link, got.status, got.body)
			}
		}
		first := s.get("/api/run?" + link).body
		own := decode[runAnswer](t, first).Link
		if query.Has("data") {
			own += "&data=" + url.QueryEscape(query.Get("data"))
		}
		if again := s.get("/api/run?" + own).body; again != first {
			t.Errorf("%s does not open from its own link: %.200s", link, again)
		}
	}
}
