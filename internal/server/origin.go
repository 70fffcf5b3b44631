package server

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
)

var usualPorts = map[string]string{"http": ":80", "https": ":443"}

// publicHost returns the host of PublicURL, which must be set, as browsers spell it.
func (s *Server) publicHost() string {
	return strings.TrimSuffix(strings.ToLower(s.PublicURL.Host), usualPorts[s.PublicURL.Scheme])
}

// origin returns the scheme and host that links to this server begin with.
func (s *Server) origin(r *http.Request) string {
	if s.PublicURL != nil {
		return s.PublicURL.Scheme + "://" + s.publicHost()
	}
	if s.NetworkHost != nil && isLocal(r.Host) && isLocal(r.RemoteAddr) && !s.proxied(r) {
		// Only a browser on this machine is told: to others the address may be private.
		if host := s.NetworkHost(); host != "" {
			return "http://" + strings.TrimSuffix(host, usualPorts["http"])
		}
	}
	return "http://" + r.Host
}

// isLocal reports whether a host, with or without a port, means this machine to itself and nothing to others.
func isLocal(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	address, _ := netip.ParseAddr(name)
	return address.IsLoopback() || address.IsUnspecified() || strings.HasSuffix("."+name, ".localhost")
}

// isOwn reports whether an address leads to this server, by its public name or the one that it was asked by.
func (s *Server) isOwn(address string, r *http.Request) bool {
	under := func(origin string) bool {
		return strings.HasPrefix(strings.ToLower(address), strings.ToLower(origin)+"/")
	}
	return under(s.origin(r)) || under("http://"+r.Host) || under("https://"+r.Host)
}

// originPatterns returns who may open a socket, besides pages from the host that it is asked by.
func (s *Server) originPatterns() []string {
	if s.PublicURL == nil {
		return nil
	}
	// These are file globs, in which the bracket of an IPv6 address would open a set.
	return []string{strings.ReplaceAll(s.publicHost(), "[", "[[]")}
}
