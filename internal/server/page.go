package server

import (
	"errors"
	"net/http"

	"downhill/internal/base/palette"
	"downhill/internal/base/problem"
	"downhill/internal/classroom/lesson"
	"downhill/internal/maths/table"
	"downhill/internal/scene"
	"downhill/internal/server/limit"
	"downhill/internal/session"
	"downhill/internal/stream/plan"
	"downhill/internal/surface/contour"
	"downhill/web/static"
	"downhill/web/templates"
)

// Boot is what the page's script starts from, so that no default or limit is written in TypeScript too.
type Boot struct {
	Release  string            `json:"release"`
	Language string            `json:"language"`
	Texts    map[string]string `json:"texts"`
	Defaults map[string]string `json:"defaults"`
	// Keys lists the link keys with each effect.
	Keys   map[scene.Effect][]string `json:"keys"`
	Looks  []palette.Look            `json:"looks"`
	Themes [2]palette.Theme          `json:"themes"`
	Limits limits                    `json:"limits"`
	Origin string                    `json:"origin,omitempty"`
	Room   string                    `json:"room,omitempty"`
	// Link is the address's query in the page's own spelling, and Table the data that it held.
	Link  string `json:"link"`
	Table string `json:"table,omitempty"`
	// Opening is the session's first message, so that the first picture need not wait for the socket.
	Opening *session.Opening `json:"opening,omitempty"`
}

type limits struct {
	Steps          int        `json:"steps"`
	TableBytes     int        `json:"tableBytes"`
	TallestPlot    float64    `json:"tallestPlot"`
	WidestPlot     float64    `json:"widestPlot"`
	FarthestEdge   float64    `json:"farthestEdge"`
	NarrowestBox   float64    `json:"narrowestBox"`
	LargestLoss    float64    `json:"largestLoss"`
	NarrowestRange float64    `json:"narrowestRange"`
	Tilt           [2]float64 `json:"tilt"`
	Zoom           [2]float64 `json:"zoom"`
}

// blankPage returns the page with no scene: the socket will bring one.
func (s *Server) blankPage(r *http.Request) (templates.Page, *Boot) {
	language := languageOf(r)
	b := &Boot{
		Release: static.Release(), Language: language.Code, Texts: language.Templates("ui."), Defaults: map[string]string{}, Keys: map[scene.Effect][]string{},
		Looks: palette.Looks, Themes: [2]palette.Theme{palette.Light, palette.Dark},
		Limits: limits{
			scene.MaxSteps, table.MaxBytes, plan.TallestPlot, plan.WidestPlot, scene.FarthestEdge, scene.NarrowestBox,
			contour.LargestLoss, contour.NarrowestRange,
			[2]float64{scene.Tilt.Min, scene.Tilt.Max}, [2]float64{scene.Zoom.Min, scene.Zoom.Max},
		},
	}
	for _, key := range scene.Keys {
		if key.Default != "" {
			b.Defaults[key.Name] = key.Default
		}
		for _, effect := range key.Effects {
			b.Keys[effect] = append(b.Keys[effect], key.Name)
		}
	}
	// Otherwise the page knows better, since a proxy may have added TLS.
	if origin := s.origin(r); s.PublicURL != nil || origin != "http://"+r.Host {
		b.Origin = origin
	}
	preview := templates.Preview{Title: "Downhill", Description: language.Text("page.about")}
	return templates.Page{Preview: preview, Controls: b.Defaults["controls"], Boot: b}, b
}

func (s *Server) servePage(w http.ResponseWriter, r *http.Request) { s.serveScene(w, r, false) }

// serveEmbed is the only page that other sites may frame. It cannot present.
func (s *Server) serveEmbed(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", contentPolicy)
	s.serveScene(w, r, true)
}

func (s *Server) serveScene(w http.ResponseWriter, r *http.Request, embedded bool) {
	link, again := scene.ReadQuery(r.URL.RawQuery), r.URL.RequestURI()
	if asksForLesson(link) {
		if link = s.openLesson(w, r, r.URL.Path, link); link == nil {
			return
		}
		r = r.Clone(r.Context())
		r.URL.RawQuery = link.String()
	}
	page, b := s.blankPage(r)
	page.Embedded, b.Link, b.Table = embedded, link.Without("data").String(), link.Get("data")
	shown, err := s.planner.Parser.Parse(link)
	var position *templates.LessonPosition
	if err == nil || errors.Is(err, scene.ErrTableMissing) {
		position, err = s.lessonBeside(r, link)
	}
	if errors.Is(err, limit.ErrBusy) {
		s.refusePage(w, r, err, "busy", again)
		return
	}
	if err != nil {
		repaired := s.planner.Parser.Repair(link)
		if problem.From(err).Field == "lesson" {
			repaired = repaired.Without("lesson", "slide")
		}
		topic := "bad_link"
		if problem.From(err).Field == scene.RuleKey && repaired.Get(scene.DraftKey) != "" {
			topic = "broken_rule"
		}
		s.refusePage(w, r, err, topic, r.URL.Path+"?"+repaired.String())
		return
	}
	// A table or a lesson's scene in the fragment is for the page to bring, so whether this server has seen it changes nothing.
	awaitsLesson := lesson.IsSent(link.Get("lesson")) && !lesson.NamesScene(link)
	if shown != nil && !awaitsLesson && (shown.Table == nil || b.Table != "") {
		page.Preview, page.Controls = s.preview(r, shown), shown.Shown("controls")
		// The exact paths follow over the socket at once.
		plan := s.planner.Plan(shown, plan.Options{Language: languageOf(r), Draft: true, Coarse: true})
		if !plan.Heavy() {
			b.Opening, _ = session.Open(r.Context(), s.workers, plan) // It fails only if the caller has gone.
		}
	} else if words, err := s.planner.Parser.Parse(link.Without("table", "columns", "header")); err == nil {
		// Only the picture depends on the table.
		page.Preview, page.Controls = s.preview(r, words), words.Shown("controls")
		page.Preview.Image = ""
	}
	if position != nil {
		page.Lesson, page.Preview.Title = templates.Lesson(*position), position.Title+" · Downhill"
	}
	page.FirstScreen = !embedded && len(link.Without("lang")) == 0
	s.render(w, r, http.StatusOK, templates.App(page))
}
