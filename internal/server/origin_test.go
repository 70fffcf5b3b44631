package server

import (
	"net/http"
	"net/http/httptest"
	"net/url"
	"regexp"
	"strings"
	"testing"
)

func TestOnlyABrowserOnThisMachineIsOfferedItsNetworkAddress(t *testing.T) {
	const offered = "http://192.168.1.20:8080"
	laptop := Config{NetworkHost: func() string { return "192.168.1.20:8080" }}
	published, proxied, offline := laptop, laptop, Config{NetworkHost: func() string { return "" }}
	published.PublicURL, proxied.TrustedProxies = &url.URL{Scheme: "https", Host: "a.example"}, []string{"127.0.0.1/32"}
	for name, c := range map[string]struct {
		config Config
		change func(*http.Request)
		want   string
	}{
		"localhost":        {laptop, nil, offered},
		"IPv6 loopback":    {laptop, func(r *http.Request) { r.Host, r.RemoteAddr = "[::1]:8080", "[::1]:5000" }, offered},
		"public URL":       {published, nil, "https://a.example"},
		"no network":       {offline, nil, ""},
		"by another name":  {laptop, func(r *http.Request) { r.Host = "laptop.example:8080" }, ""},
		"another device":   {laptop, func(r *http.Request) { r.RemoteAddr = "203.0.113.7:5000" }, ""},
		"trusted proxy":    {proxied, nil, ""},
		"undeclared proxy": {laptop, func(r *http.Request) { r.Header.Set("X-Forwarded-For", "203.0.113.7") }, ""},
		"bare nginx":       {laptop, func(r *http.Request) { r.ProtoMinor = 0 }, ""},
	} {
		s := New(c.config)
		get := func(path string) *httptest.ResponseRecorder {
			r, w := httptest.NewRequest(http.MethodGet, path, nil), httptest.NewRecorder()
			if r.Host, r.RemoteAddr = "localhost:8080", "127.0.0.1:5000"; c.change != nil {
				c.change(r)
			}
			s.routes().ServeHTTP(w, r)
			return w
		}
		page, got := get("/").Body.String(), ""
		if match := regexp.MustCompile(`"origin":"(http[^"]*)"`).FindStringSubmatch(page); match != nil {
			got = match[1]
		}
		if got != c.want || strings.Contains(page, "192.168.1.20") != (c.want == offered) {
			t.Errorf("%s: links begin with %q, want %q", name, got, c.want)
		}
		if drawn := get("/qr.svg?to="+offered+"/join").Code == http.StatusOK; drawn != (c.want == offered) {
			t.Errorf("%s: a QR code of the network address was drawn: %v", name, drawn)
		}
		s.stop()
	}
}
