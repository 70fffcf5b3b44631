// Package static serves the built script, styles and fonts from the binary.
package static

import (
	"crypto/sha256"
	"embed"
	"encoding/hex"
	"io/fs"
	"net/http"
	"strings"
	"sync"
)

//go:embed dist icon.svg
var files embed.FS

// Prefix begins the address of every file.
const Prefix = "/static/"

// Release names this set of files, so that browsers can keep them for ever, and a page can tell that they have changed.
var Release = sync.OnceValue(func() string {
	hash := sha256.New()
	_ = fs.WalkDir(files, ".", func(path string, _ fs.DirEntry, _ error) error {
		content, _ := files.ReadFile(path) // A folder has none.
		hash.Write(content)
		return nil
	})
	return hex.EncodeToString(hash.Sum(nil)[:6])
})

// URL returns the address of a file.
func URL(name string) string { return Prefix + Release() + "/" + name }

// Preloads returns the addresses of the chunks that the main script imports, which saves a round trip.
var Preloads = sync.OnceValue(func() []string {
	list, _ := files.ReadFile("dist/preload.txt")
	var urls []string
	for name := range strings.FieldsSeq(string(list)) {
		urls = append(urls, URL("dist/"+name))
	}
	return urls
})

// Serve answers a request under Prefix.
func Serve(w http.ResponseWriter, r *http.Request) {
	version, name, _ := strings.Cut(strings.TrimPrefix(r.URL.Path, Prefix), "/")
	if info, err := fs.Stat(files, name); err != nil || info.IsDir() {
		http.NotFound(w, r)
		return
	}
	// During an upgrade a page from another release may ask. It gets what there is, but must not keep it.
	if version == Release() {
		w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	}
	// In a sandboxed frame, the page's own scripts and fonts count as another origin's.
	w.Header().Set("Access-Control-Allow-Origin", "*")
	http.ServeFileFS(w, r, files, name)
}
