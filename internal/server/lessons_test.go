package server_test

import (
	"html"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"downhill/internal/classroom/lesson"
	"downhill/internal/server"
)

func lessonLinks(index answer) (links []string) {
	for _, match := range regexp.MustCompile(`href="(/lessons/[^"]+)"`).FindAllStringSubmatch(index.body, -1) {
		links = append(links, html.UnescapeString(match[1]))
	}
	return links
}

// followLesson returns where an address leads, and the page there.
func (s *site) followLesson(path string) (*url.URL, answer) {
	s.t.Helper()
	first := s.get(path)
	target, err := url.Parse(first.header.Get("Location"))
	if first.status != http.StatusFound || err != nil {
		s.t.Fatalf("%s gave %d, %v", path, first.status, err)
	}
	return target, s.get(target.RequestURI())
}

func TestTheIndexLeadsToEachLessonInItsLanguage(t *testing.T) {
	s := start(t, server.Config{})
	for language, word := range map[string]string{"en-GB": "<summary>Answer<", "zh-CN": "<summary>答案<"} {
		links := lessonLinks(s.get("/lessons", "Accept-Language", language))
		if len(links) != len(lesson.BuiltIn().BuiltIn) {
			t.Fatalf("the index has %q", links)
		}
		for _, link := range links {
			if _, page := s.followLesson(link); page.status != http.StatusOK || !strings.Contains(page.body, word) {
				t.Errorf("%s gave %d, without %s", link, page.status, word)
			}
		}
	}
}

func TestALinkWithNoSceneOpensItsSlide(t *testing.T) {
	s := start(t, server.Config{})
	for path, wantPath := range map[string]string{
		"/lessons/05-momentum?slide=3&controls=playback":      "/",
		"/?lesson=05-momentum&slide=3&controls=playback":      "/",
		"/embed?lesson=05-momentum&slide=3&controls=playback": "/embed",
	} {
		target, page := s.followLesson(path)
		if link := target.Query(); target.Path != wantPath || link.Get("slide") != "3" || link.Get("tab") != "step" || link.Get("controls") != "playback" {
			t.Errorf("%s led to %s", path, target)
		}
		shown := regexp.MustCompile(`<section data-scene="[^"]*"(?: data-[\w-]+="\d+")*><h3>([^<]*)`).FindAllStringSubmatch(page.body, -1)
		if len(shown) != 1 || shown[0][1] != "Why it helps" {
			t.Errorf("%s shows %q", path, shown)
		}
	}
	if page := s.get("/?surface=bowl&lesson=05-momentum"); page.status != http.StatusOK || !strings.Contains(page.body, "<title>Ravines and Momentum · ") {
		t.Errorf("a reader's own scene beside a lesson gave %d", page.status)
	}
}

func TestAMissingLessonIsNamed(t *testing.T) {
	s := start(t, server.Config{})
	for path, wants := range map[string][2]string{
		"/lessons/%3Cb%3E":                          {"called “&lt;b&gt;”", `href="/lessons?lang=en"`},
		"/lessons/05-momentum?slide=9":              {"no page 9: its pages are 1 to 8", `href="/lessons?lang=en"`},
		"/lessons/05-momentum?slide=x&lang=zh":      {"本课没有第 x 页", `href="/lessons?lang=zh"`},
		"/?surface=bowl&lesson=gone&slide=2":        {"called “gone”", `href="/?surface=bowl"`},
		"/?surface=bowl&lesson=05-momentum&slide=9": {"no page 9", `href="/?surface=bowl"`},
	} {
		page := s.get(path)
		if page.status != http.StatusNotFound || !strings.Contains(page.body, wants[0]) || !strings.Contains(page.body, wants[1]) {
			t.Errorf("%s gave %d: %s", path, page.status, page.body)
		}
	}
}

func TestATeachersLessonComesFirstWhateverItsName(t *testing.T) {
	folder := t.TempDir()
	text := "# <i>Fit</i>\n/?surface=line&data=x,y%0A1,2%0A2,4%0A3,7\n"
	if err := os.WriteFile(filepath.Join(folder, "第 1 周 a+b & 50%#.md"), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	library, err := lesson.Load(folder)
	if err != nil {
		t.Fatal(err)
	}
	s := start(t, server.Config{Lessons: library})
	links := lessonLinks(s.get("/lessons"))
	if len(links) != 1+len(lesson.BuiltIn().BuiltIn) {
		t.Fatalf("the index has %q", links)
	}
	target, page := s.followLesson(links[0])
	if target.Query().Get("lesson") != "第-1-周-a+b-&-50%#" || !strings.HasPrefix(target.Fragment, "data=") {
		t.Errorf("%s led to %s", links[0], target)
	}
	if page.status != http.StatusOK || !strings.Contains(page.body, "&lt;i&gt;Fit&lt;/i&gt;</h2>") {
		t.Errorf("%s gave %d: %s", target, page.status, page.body)
	}
}
