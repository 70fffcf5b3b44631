package server

import (
	"fmt"
	"image"
	"image/color"
	"net/http"

	"github.com/boombuler/barcode/qr"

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
	var modules image.Image
	_ = s.workers.Do(r.Context(), func() { // It fails only if the caller has gone.
		if code, err := qr.Encode(address, qr.L, qr.Unicode); err == nil {
			modules = code
		}
	})
	if modules == nil {
		s.refuseJSON(w, r, problem.New(problem.Invalid, "to", "error.qr_size"))
		return
	}
	const quietZone = 4 // the blank border that the standard asks for
	side := modules.Bounds().Dx()
	picture := fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %[1]d %[1]d" shape-rendering="crispEdges">`+
		`<path fill="#fff" d="M0 0h%[1]dv%[1]dH0"/><path d="`, side+2*quietZone)
	for y := range side {
		for x := range side {
			if modules.At(x, y) == color.Black {
				picture = fmt.Appendf(picture, "M%d %dh1v1h-1", x+quietZone, y+quietZone)
			}
		}
	}
	w.Header().Set("Content-Type", "image/svg+xml")
	_, _ = w.Write(append(picture, `"/></svg>`...))
}
