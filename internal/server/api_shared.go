package server

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"
	"github.com/klauspost/compress/gzip"

	"downhill/internal/scene"
	"downhill/internal/server/limit"
)

// heavy is an answer that is worked out once, however many ask for it.
type heavy struct {
	// key lists what affects the answer, besides the surface and the request's route.
	key func(*call) []any
	// answer takes its own slots: those who only wait for it need none.
	answer func(*call) error
}

// piece is part of a shared answer. It is compressed once, since a compressor for each student of a class would take 300 MB.
type piece struct {
	contentType   string
	plain, zipped []byte
}

func (p piece) Bytes() int { return cap(p.plain) + cap(p.zipped) }

func (s *Server) serveShared(h heavy) func(*call, *http.Request) error {
	return func(c *call, r *http.Request) error {
		key := sha256.Sum256(fmt.Appendf(nil, "%q %q %#v", r.URL.Path, c.Key, h.key(c)))
		template := call{Scene: c.Scene, link: c.link, language: c.language, client: c.client}
		job := func(ctx context.Context, emit func(piece)) error { return record(ctx, template, h.answer, emit) }
		connection, wantsZipped := http.NewResponseController(c.response), acceptsGzip(r)
		for p, err := range s.results.Pieces(c.ctx, string(key[:]), job) {
			if err != nil {
				return err
			}
			content := p.plain
			if wantsZipped && p.zipped != nil {
				content = p.zipped
				c.response.Header().Set("Content-Encoding", "gzip")
			}
			c.response.Header().Set(gzhttp.HeaderNoCompression, "1")
			c.response.Header().Set("X-Accel-Buffering", "no") // Asks nginx to pass each line on.
			_ = connection.SetWriteDeadline(time.Now().Add(s.Timeout))
			if err := c.send(p.contentType, content); err != nil {
				return err
			}
			if err := connection.Flush(); err != nil {
				return err
			}
		}
		return nil
	}
}

func acceptsGzip(r *http.Request) bool {
	return slices.Contains(strings.Split(strings.ReplaceAll(r.Header.Get("Accept-Encoding"), " ", ""), ","), "gzip")
}

// record turns what an answer sends into pieces.
func record(ctx context.Context, c call, answer func(*call) error, emit func(piece)) error {
	var zipped bytes.Buffer
	zipper, _ := gzip.NewWriterLevel(&zipped, gzip.StatelessCompression) // It holds no memory between pieces.
	var last piece
	c.ctx = ctx
	c.send = func(contentType string, content []byte) error {
		last = piece{contentType: contentType, plain: content}
		if contentType != "image/png" && contentType != "image/gif" {
			_, _ = zipper.Write(content)
			last.zipped = bytes.Clone(zipped.Next(zipped.Len()))
		}
		emit(last)
		return nil
	}
	if err := answer(&c); err != nil || last.zipped == nil {
		return err
	}
	err := zipper.Close()
	emit(piece{contentType: last.contentType, zipped: bytes.Clone(zipped.Bytes())})
	return err
}

// within does part of a shared answer in a slot of a limiter.
func (c *call) within(limiter *limit.Limiter, work func() error) error {
	slot, err := limiter.Acquire(c.ctx, c.client, nil)
	if err != nil {
		return err
	}
	defer slot.Release()
	return work()
}

// numbersKey lists what decides the numbers of some runs, apart from the surface and the start.
func (c *call) numbersKey(runs ...scene.Run) []any {
	key := []any{c.Link().Only(scene.OnPaths).Without("start", "run").String()}
	for i := range runs {
		key = append(key, runs[i].Text)
	}
	return key
}
