package server

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/go-chi/chi/v5/middleware"
)

func TestAForwardedAddressMayHaveAPort(t *testing.T) {
	s := &Server{Config: Config{TrustedProxies: []string{"10.0.0.0/8"}}}
	for header, want := range map[string]string{
		"203.0.113.7:51234":                     "203.0.113.7",
		"[2001:db8::1]:443":                     "2001:db8::1",
		"[2001:db8::1]":                         "2001:db8::1",
		"2001:db8::1:443":                       "2001:db8::1:443",
		"192.0.2.9, 203.0.113.7:1, 10.0.0.2:80": "203.0.113.7",
		"192.0.2.9, unknown:80":                 "",
	} {
		r, got := httptest.NewRequest(http.MethodGet, "/", nil), "nothing"
		r.RemoteAddr = "10.0.0.1:5000"
		r.Header.Set("X-Forwarded-For", header)
		s.clientAddress()(http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) {
			got = middleware.GetClientIP(r.Context())
		})).ServeHTTP(nil, r)
		if got != want {
			t.Errorf("%q is from %q, want %q", header, got, want)
		}
	}
}
