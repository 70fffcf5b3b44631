package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/go-chi/chi/v5"

	"downhill/internal/analysis/check"
	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
	"downhill/internal/maths/table"
	"downhill/internal/run"
	"downhill/internal/scene"
	"downhill/internal/server/limit"
	"downhill/web/templates"
)

const (
	// smallForm holds an ordinary link. A larger form needs a slot while it is read.
	smallForm = 8 << 10
	// maxForm holds the largest link and table with every byte escaped.
	maxForm = 3 * (scene.MaxLinkBytes + table.MaxBytes)
	// quickWork is the most that any run may cost for answers about its scene to count as quick.
	quickWork = 20 * pool.SliceCost
)

func (s *Server) routeAPI(r chi.Router) {
	onNetwork := s.networkRoutes()
	route := func(path string, onSurface route) {
		serve := s.api(either(onSurface, onNetwork[path]))
		r.Get(path, serve)
		r.Post(path, serve)
	}
	for _, path := range []string{"/api/network", "/api/predictions", "/api/landscape"} {
		route(path, nil)
	}
	for path, answer := range map[string]func(*call) error{
		"/api/step": s.answerStep, "/api/series": s.answerSeries, "/api/fit": s.answerFit, "/api/heights": s.answerHeights,
		"/api/code": s.answerCode, "/api/point": s.answerPoint, "/api/rule": s.answerRule,
	} {
		route(path, s.serveAlone(s.limits.Quick, answer))
	}
	route("/api/check.py", s.serveCell)
	r.Get("/check.html", s.serveCheckParts)
	route("/api/check", s.serveAlone(s.limits.Bulk, s.answerCheck))
	route("/api/run", s.serveAlone(s.limits.Bulk, s.answerRun))
	route("/api/run.csv", s.serveAlone(s.limits.Bulk, s.answerCSV))
	for path, answer := range map[string]heavy{
		"/api/map": {mapKey, s.answerMap}, "/api/basins": {basinsKey, s.answerBasins}, "/api/tune": {tuneKey, s.answerTune},
		"/figure.svg": {figureKey, s.answerSVG}, "/figure.png": {figureKey, s.answerPNG},
		"/figure.gif": {figureKey, s.answerGIF}, "/api/animation": {figureKey, s.answerAnimation},
	} {
		route(path, s.serveShared(answer))
	}
}

// call is one request to the API, with its scene resolved.
type call struct {
	*scene.Scene
	ctx      context.Context
	link     scene.Link
	language *i18n.Language
	client   string
	// send adds to the answer: straight to the response, or to a result that many share.
	send     func(contentType string, content []byte) error
	response http.ResponseWriter
	begun    bool // the answer has started, so it is too late to refuse
}

func (s *Server) api(serve func(*call, *http.Request) error) http.HandlerFunc {
	return s.answering(func(c *call, r *http.Request) error {
		if err := s.readScene(c, r); err != nil {
			return err
		}
		return serve(c, r)
	})
}

// answering makes a request's call, and turns an error into a refusal.
func (s *Server) answering(serve func(*call, *http.Request) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// The API keeps no state and reads no cookie, so a notebook or course page anywhere may call it.
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Add("Vary", "Accept-Language")
		c := &call{ctx: r.Context(), language: languageOf(r), client: clientOf(r), response: w}
		c.send = c.write
		err := serve(c, r)
		if err != nil && c.begun {
			if r.Context().Err() == nil && !errors.Is(err, os.ErrDeadlineExceeded) {
				s.Logger.Warn("answer cut short", "route", r.Pattern, "error", err)
			}
			panic(http.ErrAbortHandler) // Breaks the connection, so that half an answer cannot pass for a whole one.
		}
		if err != nil {
			s.refuseJSON(w, r.WithContext(templates.In(r.Context(), c.language)), err)
		}
	}
}

// serveAlone works out an answer for one request, which keeps its slot until the client has read it.
func (s *Server) serveAlone(usual *limit.Limiter, answer func(*call) error) func(*call, *http.Request) error {
	return func(c *call, r *http.Request) error {
		limiter := usual
		if slices.ContainsFunc(c.Specs(), func(spec run.Spec) bool { return spec.Steps*spec.StepCost() > quickWork }) {
			limiter = s.limits.Bulk
		}
		slot, err := s.acquire(limiter, c.response, r)
		if err != nil {
			return err
		}
		defer slot.Release()
		c.response = slot
		return answer(c)
	}
}

func (s *Server) readScene(c *call, r *http.Request) (err error) {
	read := func() { c.link, err = readLink(c.response, r) }
	if r.ContentLength < 0 || r.ContentLength > smallForm {
		slot, refusal := s.acquire(s.limits.Uploads, c.response, r)
		if refusal != nil {
			return refusal
		}
		defer slot.Release()
		slot.Transfer(read)
	} else {
		read()
	}
	if err != nil {
		return err
	}
	c.language = i18n.Choose(c.link.Get("lang"), c.language.Code)
	c.Scene, err = s.planner.Parser.Parse(c.link.Without(check.Key)) // A request's path may be longer than a link's.
	c.link = c.link.Without("data")                                  // A call that has to queue must not hold a megabyte meanwhile.
	return err
}

func readLink(w http.ResponseWriter, r *http.Request) (scene.Link, error) {
	link := scene.ReadQuery(r.URL.RawQuery)
	if r.Method != http.MethodPost {
		return link, nil
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxForm))
	if _, tooBig := errors.AsType[*http.MaxBytesError](err); tooBig {
		return nil, errTooBig
	}
	// Anything else read as a form would have no known key, and pass for the default scene.
	mediaType, _, _ := mime.ParseMediaType(r.Header.Get("Content-Type"))
	isForm := mediaType == "application/x-www-form-urlencoded" && !bytes.HasPrefix(body, []byte("{"))
	if err != nil || len(body) > 0 && !isForm {
		return nil, problem.New(problem.Invalid, "body", "error.body")
	}
	for _, pair := range scene.ReadForm(string(body)) {
		// Copies, or one short value would keep the whole body in memory.
		link = append(link, scene.Pair{Key: strings.Clone(pair.Key), Value: strings.Clone(pair.Value)})
	}
	return link, nil
}

// begin starts the answer.
func (c *call) begin(contentType string) io.Writer {
	if !c.begun {
		c.begun = true
		c.response.Header().Set("Content-Type", contentType)
	}
	return c.response
}

func (c *call) write(contentType string, content []byte) error {
	_, err := c.begin(contentType).Write(content)
	return err
}

func (c *call) json(value any) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return c.send("application/json", append(content, '\n'))
}

// line sends one value of a stream.
func (c *call) line(value any) error {
	content, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return c.send("application/x-ndjson", append(content, '\n'))
}

// number reads a key that belongs to the request and not to the scene.
func (c *call) number(d *param.Param, absent int) (int, error) {
	text := c.link.Get(d.Key)
	if text == "" {
		return absent, nil
	}
	value, err := d.Parse(d.Key, text)
	return int(value), err
}

// focused returns the run that the focus key names: the first, by default.
func (c *call) focused() (run.Spec, error) {
	focus, _ := c.ShownNumber("focus")
	if focus > len(c.Runs) {
		return run.Spec{}, problem.New(problem.Invalid, "focus", "error.no_run", "run", focus)
	}
	return c.Spec(focus - 1), nil
}
