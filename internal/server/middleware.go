package server

import (
	"net/http"
	"strings"

	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzhttp/writer"
	"github.com/klauspost/compress/gzhttp/writer/gzstd"
	"github.com/klauspost/compress/gzip"

	"downhill/internal/base/i18n"
	"downhill/internal/scene"
	"downhill/web/templates"
)

// speakLanguage chooses the language of all that a request is answered with: the link's, else the browser's.
func speakLanguage(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		language := i18n.Choose(scene.ReadQuery(r.URL.RawQuery).Get("lang"), r.Header.Get("Accept-Language"))
		next.ServeHTTP(w, r.WithContext(templates.At(templates.In(r.Context(), language), r.URL)))
	})
}

func languageOf(r *http.Request) *i18n.Language { return templates.Language(r.Context()) }

// compress offers gzip alone. Browsers would choose zstd, which at the same speed makes the first page two fifths larger.
func compress(next http.Handler) http.Handler {
	// The standard library packs the first page tighter.
	standard := writer.GzipWriterFactory{Levels: gzstd.Levels, New: gzstd.NewWriter}
	atLevel := func(level int) http.Handler {
		wrap, _ := gzhttp.NewWrapper(gzhttp.EnableZstd(false), gzhttp.CompressionLevel(level), gzhttp.Implementation(standard)) // Only a bad level fails.
		return wrap(next)
	}
	// Digits hardly repeat, and the search for repeats would be most of the work of exporting a run.
	text, digits := atLevel(7), atLevel(gzip.HuffmanOnly)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasPrefix(r.URL.Path, "/api/run") {
			digits.ServeHTTP(w, r)
		} else {
			text.ServeHTTP(w, r)
		}
	})
}

// contentPolicy lets a page load nothing but this server's own files.
const contentPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self' blob: data:; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'"

func (s *Server) secureHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentPolicy+"; frame-ancestors 'none'")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-cache")
		next.ServeHTTP(w, r)
	})
}
