package server

import (
	"fmt"
	"net/http"

	"github.com/skip2/go-qrcode"

	"downhill/internal/base/problem"
)

// serveQR draws the QR code of the address in its "to" key. Only this server's own are drawn, so that
// nobody can borrow its name for a code that leads elsewhere.
func (s *Server) serveQR(w http.ResponseWriter, r *http.Request) {
	address := r.URL.Query().Get("to")
	if !s.isOwn(address, r) {
		s.refuseJSON(w, r, problem.New(problem.Invalid, "to", "limits.qr_elsewhere", "origin", s.origin(r)))
		return
	}
	var modules [][]bool
	_ = s.workers.Do(r.Context(), func() { // It fails only if the caller has gone.
		if code, err := qrcode.New(address, qrcode.Low); err == nil {
			modules = code.Bitmap()
		}
	})
	if modules == nil {
		s.refuseJSON(w, r, problem.New(problem.Invalid, "to", "error.qr_size"))
		return
	}
	picture := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<path fill="#fff" d="M0 0h%[1]dv%[1]dH0"/><path d="`, len(modules))
	for y, row := range modules {
		for x, dark := range row {
			if dark {
				picture = fmt.Appendf(picture, "M%d %dh1v1h-1", x, y)
			}
		}
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	_, _ = w.Write(append(picture, `"/></svg>`...))
}
