package lesson_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"downhill/internal/base/i18n"
	"downhill/internal/classroom/lesson"
)

func TestEveryLanguageHasTheSameScenesAndFormulas(t *testing.T) {
	displayed := regexp.MustCompile(`<span class="tex displayed">(.*?)\.?</span>`)
	outline := func(l *lesson.Lesson) (parts []string) {
		for _, slide := range l.Slides {
			parts = append(parts, slide.Scene.String())
			for _, variant := range slide.Variants {
				parts = append(parts, variant.String())
			}
			for _, formula := range displayed.FindAllStringSubmatch(slide.HTML, -1) {
				parts = append(parts, formula[1])
			}
		}
		return parts
	}
	english := lesson.BuiltIn().BuiltIn.In(i18n.English)
	if len(english) < 12 {
		t.Fatalf("%d lessons", len(english))
	}
	for _, language := range i18n.Languages[1:] {
		for i, l := range lesson.BuiltIn().BuiltIn.In(language) {
			if l.Language != language || !slices.Equal(outline(l), outline(english[i])) {
				t.Errorf("%s in %s:\n%q\nin English:\n%q", l.ID, l.Language.Code, outline(l), outline(english[i]))
			}
		}
	}
}

func TestEveryLessonHasSomethingToTryAndAQuestionBeforeItsTask(t *testing.T) {
	for _, language := range i18n.Languages {
		for _, l := range lesson.BuiltIn().BuiltIn.In(language) {
			var all string
			for _, slide := range l.Slides {
				all += slide.HTML
			}
			if l.Summary == "" || !strings.Contains(all, "<blockquote>") || !strings.Contains(l.Slides[len(l.Slides)-2].HTML, "<details>") {
				t.Errorf("%s in %s lacks a summary, something to try or a hidden answer", l.ID, language.Code)
			}
			// Emphasis next to Chinese punctuation is easy to get wrong.
			if left := regexp.MustCompile(`.{0,20}(\*\*|\$|\]\().{0,20}`).FindString(all); left != "" {
				t.Errorf("%s in %s shows its markup: %s", l.ID, language.Code, left)
			}
		}
	}
}

func TestTheSyllabusGroupsLessonsByTheirNumbers(t *testing.T) {
	units := lesson.BuiltIn().Syllabus(i18n.English)
	if len(units[0].Lessons) != 4 || units[1].Lessons[0].ID != "05-momentum" || len(units[1].Lessons) != 8 {
		t.Errorf("%+v", units)
	}
}
