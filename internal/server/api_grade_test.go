package server_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"downhill/internal/server"
)

// The table lies on y = 2x, so its loss can reach 0.
const homework = "/?f=x^2+2y^2&start=3,2&steps=20&run=gd,lr:0.1\n```task\nanswer: x at 2\n```\n" +
	"## Fit\n/?surface=line&data=x,y%0A-1,-2%0A0,0%0A1,2&start=0,0&steps=200&run=gd,lr:0.0001\n```task\ngoal: loss < 1e-6\nchange: lr\npoints: 2\n```\n"

func handIn(i int) string {
	return fmt.Sprintf(`{"downhill": 1, "student": "pupil%d", "answers": ["1.92", "lr:%v"]}`, i, []float64{0.3, 0.0001}[i%2])
}

func TestGradingAFormLogsNothing(t *testing.T) {
	var log bytes.Buffer
	s := start(t, server.Config{Logger: slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))})
	got := s.post("/api/grade", url.Values{"lesson": {homework}, "handin": {handIn(0), handIn(1)}}.Encode())
	if got.body != "student,task 1,task 2,total\npupil0,1,2,3\npupil1,1,0,1\n" || got.header.Get("Cache-Control") != "no-store" {
		t.Errorf("%+v", got)
	}
	for want, form := range map[string]url.Values{
		"no tasks":        {"lesson": {"/?surface=bowl"}, "handin": {handIn(0)}},
		"error at line 3": {"lesson": {strings.Replace(homework, "x at", "z at", 1)}, "handin": {handIn(0)}},
		"no hand-ins":     {"lesson": {homework}},
		"canvas":          {"lesson": {homework}, "handin": {handIn(0)}, "format": {"xls"}},
	} {
		if got := s.post("/api/grade", form.Encode()); got.status != http.StatusBadRequest || !strings.Contains(got.body, want) {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
	if s.stop(); log.Len() > 0 {
		t.Errorf("logged: %s", &log)
	}
}

func TestGradingFilesReportsProgress(t *testing.T) {
	var body strings.Builder
	form := multipart.NewWriter(&body)
	for key, value := range map[string]string{"lesson": homework, "format": "lines", "skip": "2", "lang": "zh"} {
		_ = form.WriteField(key, value)
	}
	for i := range 250 {
		file, _ := form.CreateFormFile("handin", fmt.Sprint(i, ".json"))
		_, _ = file.Write([]byte(handIn(i)))
	}
	_ = form.Close()
	s := start(t, server.Config{})
	lines := strings.Split(strings.TrimSpace(s.ask(http.MethodPost, "/api/grade", body.String(), "Content-Type", form.FormDataContentType()).body), "\n")
	first, last := decode[server.GradeLine](t, lines[0]), decode[server.GradeLine](t, lines[len(lines)-1])
	if first.Done != 20 || first.Of != 250 || len(last.Rows) != 250 || len(last.Files) != 3 {
		t.Fatalf("%+v, then %d rows", first, len(last.Rows))
	}
	if last.Rows[0].Total != 3 || last.Rows[1].Counts || !strings.Contains(last.Rows[1].Note, "不计入") || last.Rows[249].File != "249.json" {
		t.Errorf("%+v", last.Rows[:2])
	}
	cut := s.ask(http.MethodPost, "/api/grade", body.String()[:body.Len()/2], "Content-Type", form.FormDataContentType())
	if cut.status != http.StatusBadRequest {
		t.Errorf("half a form gave %+v", cut)
	}
}

func TestALessonGoesToTheEditorAndBackUnchanged(t *testing.T) {
	s := start(t, server.Config{})
	source := s.get("/lesson.md?lesson=05-momentum&lang=zh").body
	read := decode[server.LessonAnswer](t, s.post("/api/lesson", url.Values{"lesson": {source}, "id": {"draft:a"}}.Encode()).body)
	page := s.get("/?v=1&lesson=05-momentum").body
	if len(read.Faults) > 0 || read.Language != "zh-Hans" || !strings.Contains(page, `data-fingerprint="`+read.Fingerprint) ||
		strings.Count(read.HTML, "<section") != strings.Count(page, "<section data-scene") {
		t.Errorf("%+v", read)
	}
	// A stranger's lesson cannot take a built-in one's id.
	forged := s.post("/api/lesson", url.Values{"lesson": {source}, "id": {"05-momentum"}}.Encode()).body
	if strings.Contains(forged, "lesson=05-momentum") {
		t.Error(forged)
	}
}
