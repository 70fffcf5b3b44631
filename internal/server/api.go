package server

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"

	"github.com/go-chi/chi/v5"

	"downhill/internal/dial"
	"downhill/internal/i18n"
	"downhill/internal/problem"
	"downhill/internal/run"
	"downhill/internal/scene"
	"downhill/internal/table"
	"downhill/web/templates"
)

// maxForm holds the largest link and table with every byte escaped.
const maxForm = 3 * (scene.MaxLinkBytes + table.MaxBytes)

func (s *Server) routeAPI(r chi.Router) {
	for path, answer := range map[string]func(*call) error{
		"/api/run": s.answerRun, "/api/run.csv": s.answerCSV, "/api/code": s.answerCode,
		"/api/step": s.answerStep, "/api/series": s.answerSeries, "/api/fit": s.answerFit, "/api/heights": s.answerHeights,
		"/api/map": s.answerMap, "/api/basins": s.answerBasins, "/api/tune": s.answerTune,
		"/figure.svg": s.answerSVG, "/figure.png": s.answerPNG, "/figure.gif": s.answerGIF, "/api/animation": s.answerAnimation,
	} {
		r.Get(path, s.api(answer))
		r.Post(path, s.api(answer))
	}
}

// call is one request to the API, with its scene resolved and a place in the pool.
type call struct {
	*scene.Scene
	ctx      context.Context
	link     scene.Link
	language *i18n.Language
	response http.ResponseWriter
	begun    bool // the answer has started, so it is too late to refuse
}

func (s *Server) api(answer func(*call) error) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		// The API keeps no state and reads no cookie, so a notebook or course page anywhere may call it.
		w.Header().Set("Access-Control-Allow-Origin", "*")
		w.Header().Add("Vary", "Accept-Language")
		c := &call{ctx: r.Context(), language: languageOf(r), response: w}
		if err := s.serveCall(c, r, answer); err != nil && !c.begun {
			s.refuseJSON(w, r.WithContext(templates.In(c.ctx, c.language)), err)
		}
	}
}

func (s *Server) serveCall(c *call, r *http.Request, answer func(*call) error) error {
	done, err := s.workers.Admit(1)
	if err != nil {
		return err
	}
	defer done()
	if c.link, err = readLink(c.response, r); err != nil {
		return err
	}
	c.language = i18n.Choose(c.link.Get("lang"), c.language.Code)
	if c.Scene, err = s.planner.Parser.Parse(c.link); err != nil {
		return err
	}
	return answer(c)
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
	isForm := strings.HasPrefix(r.Header.Get("Content-Type"), "application/x-www-form-urlencoded") && !bytes.HasPrefix(body, []byte("{"))
	if err != nil || len(body) > 0 && !isForm {
		return nil, problem.New(problem.Invalid, "body", "error.body")
	}
	return append(link, scene.ReadForm(string(body))...), nil
}

// begin starts the answer.
func (c *call) begin(contentType string) io.Writer {
	if !c.begun {
		c.begun = true
		c.response.Header().Set("Content-Type", contentType)
	}
	return c.response
}

func (c *call) send(contentType string, content []byte) error {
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

// line sends one value of a stream, at once.
func (c *call) line(value any) error {
	c.response.Header().Set("X-Accel-Buffering", "no") // Asks nginx to pass each line on.
	if err := json.NewEncoder(c.begin("application/x-ndjson")).Encode(value); err != nil {
		return err
	}
	return http.NewResponseController(c.response).Flush()
}

// number reads a key that belongs to the request and not to the scene.
func (c *call) number(d *dial.Dial, absent int) (int, error) {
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
