package server

import (
	"net/http"
	"net/netip"
	"strings"

	"github.com/go-chi/chi/v5"
	"github.com/go-chi/chi/v5/middleware"
)

const forwardedFor = "X-Forwarded-For"

// clientAddress returns the middleware that notes who sent a request.
func (s *Server) clientAddress() func(http.Handler) http.Handler {
	if len(s.TrustedProxies) == 0 {
		return middleware.ClientIPFromRemoteAddr
	}
	return chi.Chain(dropForwardedPorts, middleware.ClientIPFromXFF(s.TrustedProxies...)).Handler
}

// dropForwardedPorts is for proxies that write ip:port, which chi takes for no address at all.
func dropForwardedPorts(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		for line, text := range r.Header[forwardedFor] {
			hops := strings.Split(text, ",")
			for i, hop := range hops {
				if withPort, err := netip.ParseAddrPort(strings.TrimSpace(hop)); err == nil {
					hops[i] = withPort.Addr().String()
				} else {
					hops[i] = strings.Trim(hop, " []")
				}
			}
			r.Header[forwardedFor][line] = strings.Join(hops, ",")
		}
		next.ServeHTTP(w, r)
	})
}

// proxied reports whether a request may have come through a proxy. Only proxies still speak HTTP/1.0.
func (s *Server) proxied(r *http.Request) bool {
	for name := range r.Header {
		if strings.HasPrefix(name, "X-Forwarded-") || name == "Forwarded" || name == "Via" || name == "X-Real-Ip" {
			return true
		}
	}
	return len(s.TrustedProxies) > 0 || !r.ProtoAtLeast(1, 1)
}
