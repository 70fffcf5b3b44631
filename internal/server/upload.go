package server

import (
	"context"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/server/limit"
)

// upload is a POST form with a lesson in it.
type upload struct {
	values url.Values
	// handIns are unpacked only once the form is in, or that work would count as a slow client's.
	handIns []file
}

type file struct {
	name    string
	content []byte
}

// serveUpload is api for a request about a whole lesson, where the others are about a scene.
// It holds one slot from the first byte to the last, so no form waits in memory for another.
func (s *Server) serveUpload(limiter *limit.Limiter, maxBytes int64, answer func(*call, *upload) error) http.HandlerFunc {
	return s.answering(func(c *call, r *http.Request) error {
		slot, err := s.acquire(limiter, c.response, r)
		if err != nil {
			return err
		}
		defer slot.Release()
		u := &upload{values: r.URL.Query()}
		if err := u.receive(slot, r, maxBytes); err != nil {
			return err
		}
		var cancel context.CancelFunc
		c.ctx, cancel = context.WithTimeout(c.ctx, 5*s.Timeout)
		defer cancel()
		c.response, c.language = slot, i18n.Choose(u.values.Get("lang"), c.language.Code)
		if err := answer(c, u); !errors.Is(err, context.DeadlineExceeded) {
			return err
		}
		return limit.ErrBusy // The limits on a lesson and a class leave time to spare, unless other work takes it.
	})
}

func (u *upload) receive(slot slotWriter, r *http.Request, maxBytes int64) (err error) {
	r.Body = http.MaxBytesReader(slot.ResponseWriter, r.Body, maxBytes)
	slot.Transfer(func() { err = u.read(r) })
	if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
		return problem.New(problem.TooBig, "body", "grade.too_big", "max", maxBytes>>20)
	}
	if _, isRefusal := errors.AsType[*problem.Error](err); err != nil && !isRefusal {
		return problem.New(problem.Invalid, "body", "error.body")
	}
	return err
}

func (u *upload) read(r *http.Request) error {
	if mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type")); mediaType == "application/x-www-form-urlencoded" {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return err
		}
		form, err := url.ParseQuery(string(body))
		for key, values := range form {
			for _, value := range values {
				u.add(key, "", []byte(value))
			}
		}
		return err
	}
	parts, err := r.MultipartReader()
	if err != nil {
		return err
	}
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // A wrapped EOF is a form that was cut short.
			return nil
		} else if err != nil {
			return err
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return err
		}
		u.add(part.FormName(), part.FileName(), content)
	}
}

func (u *upload) add(key, fileName string, content []byte) {
	if key == "handin" {
		u.handIns = append(u.handIns, file{fileName, content})
	} else {
		u.values.Add(key, string(content))
	}
}
