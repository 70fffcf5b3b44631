package server

import (
	"io"
	"net/http"
	"strings"
	"sync"

	"github.com/go-chi/chi/v5"

	"downhill/internal/base/problem"
	"downhill/internal/classroom/grade"
	"downhill/internal/classroom/lesson"
	"downhill/internal/export/figure"
	"downhill/internal/maths/param"
	"downhill/internal/scene"
	"downhill/web/templates"
)

func (s *Server) routeLessons(router chi.Router) {
	router.Get("/lessons", s.serveLessons)
	router.Get("/lessons/", s.serveLessons)
	router.With(s.limited).Get("/lesson.png", s.serveLessonPicture)
	router.Get("/lesson.md", s.serveLessonSource)
	router.Post("/api/lesson", s.serveUpload(s.limits.Bulk, 3*lesson.MaxSentBytes+smallForm, s.answerLesson))
	router.Post("/api/grade", s.serveUpload(s.limits.Gradings, grade.MaxUploadBytes, s.answerGrade))
	router.Post("/api/task", s.api(s.serveAlone(s.limits.Quick, s.answerTask)))
	router.Post("/api/review", s.api(s.serveAlone(s.limits.Bulk, s.answerReview)))
	router.Get("/lessons/{id}", func(w http.ResponseWriter, r *http.Request) {
		id := strings.TrimPrefix(r.URL.Path, "/lessons/") // chi's own parameter may or may not be unescaped.
		link := scene.ReadQuery(r.URL.RawQuery).With("lesson", id)
		if s.openLesson(w, r, "/", link) != nil {
			http.Redirect(w, r, "/?"+link.String(), http.StatusFound)
		}
	})
}

func (s *Server) lessons() *lesson.Library {
	if s.Lessons != nil {
		return s.Lessons
	}
	return lesson.BuiltIn()
}

func (s *Server) serveLessons(w http.ResponseWriter, r *http.Request) {
	library, language := s.lessons(), languageOf(r)
	s.render(w, r, http.StatusOK, templates.Lessons(library.Own.In(language), library.Syllabus(language)))
}

func (s *Server) serveLessonSource(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Access-Control-Allow-Origin", "*") // A sandboxed embed has no origin of its own.
	position, err := s.positionIn(r, scene.ReadQuery(r.URL.RawQuery))
	if err != nil {
		s.refuseJSON(w, r, err)
		return
	}
	w.Header().Add("Vary", "Accept-Language")
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(w, position.Source)
}

// serveLessonPicture draws a lesson's first scene for its card, once.
func (s *Server) serveLessonPicture(w http.ResponseWriter, r *http.Request) {
	position, err := s.positionIn(r, scene.ReadQuery(r.URL.RawQuery))
	var picture []byte
	if err == nil {
		draw, _ := s.lessonPictures.LoadOrStore(position.Lesson, sync.OnceValues(func() ([]byte, error) { return s.drawLesson(position.Lesson) }))
		picture, err = draw.(func() ([]byte, error))()
	}
	if err != nil {
		s.lessonPictures.Delete(position.Lesson)
		s.refuseJSON(w, r, err)
		return
	}
	w.Header().Set("Cache-Control", "public, max-age=3600")
	_, _ = w.Write(picture)
}

func (s *Server) drawLesson(l *lesson.Lesson) ([]byte, error) {
	first := l.Slides[0].Scene
	shown, err := s.planner.Parser.ParseWith(first.Link.Without("step"), first.Table())
	if err != nil {
		return nil, err
	}
	c := &call{Scene: shown, ctx: s.closing, link: scene.Link{{Key: figure.SizeKey, Value: "560x280"}}, language: l.Language}
	return s.draw(c, 1, (*figure.Figure).Thumbnail)
}

// asksForLesson reports whether a link names a lesson and leaves the scene to it.
func asksForLesson(link scene.Link) bool {
	id := link.Get("lesson")
	return id != "" && !lesson.IsSent(id) && !lesson.NamesScene(link)
}

// longestRedirect keeps an answer's headers within the 4 kB that proxies such as nginx allow.
const longestRedirect = 3000

// openLesson leads to the scene of a link's slide. The link's other keys, such as lang and controls, go along.
// If that address is too long, as a table makes it, it answers nothing and returns the scene for the page to hold.
func (s *Server) openLesson(w http.ResponseWriter, r *http.Request, path string, link scene.Link) scene.Link {
	position, err := s.positionIn(r, link)
	if err != nil {
		s.refusePage(w, r, err, "lesson.missing", "/lessons?lang="+languageOf(r).Code)
		return nil
	}
	target := position.Slides[position.Slide].Scene
	target.Link = target.Link.Overridden(link.Without("lesson", "slide"))
	if address := path + target.String(); len(address) <= longestRedirect {
		w.Header().Add("Vary", "Accept-Language")
		http.Redirect(w, r, address, http.StatusFound)
		return nil
	}
	if table := target.Table(); table != "" {
		return target.Link.With("data", table)
	}
	return target.Link
}

// lessonBeside returns nil if the link names no lesson.
func (s *Server) lessonBeside(r *http.Request, link scene.Link) (*templates.LessonPosition, error) {
	if link.Get("lesson") == "" {
		return nil, nil
	}
	if id := link.Get("lesson"); lesson.IsSent(id) { // The page fills it in.
		return &templates.LessonPosition{Lesson: &lesson.Lesson{ID: id, Language: languageOf(r), Title: languageOf(r).Text("lesson.sent")}}, nil
	}
	position, err := s.positionIn(r, link)
	return &position, err
}

func (s *Server) positionIn(r *http.Request, link scene.Link) (position templates.LessonPosition, err error) {
	id := link.Get("lesson")
	if position.Lesson, position.Previous, position.Next = s.lessons().Find(id, languageOf(r)); position.Lesson == nil {
		return position, problem.New(problem.Missing, "lesson", "lesson.unknown", "name", problem.Quote(id))
	}
	if text := link.Get("slide"); text != "" {
		slides := param.Param{Min: 1, Max: float64(len(position.Slides)), Whole: true}
		number, err := slides.Parse("slide", text)
		if err != nil {
			return position, problem.New(problem.Missing, "lesson", "lesson.no_slide", "slide", problem.Quote(text), "count", len(position.Slides))
		}
		position.Slide = int(number) - 1
	}
	return position, nil
}
