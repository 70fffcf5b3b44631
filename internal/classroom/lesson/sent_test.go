package lesson_test

import (
	"fmt"
	"strings"
	"testing"

	"downhill/internal/classroom/lesson"
)

func TestASentLessonNamesItsFaultsAndKeepsItsPages(t *testing.T) {
	const goal = "```task\nchange: lr\ngoal: loss < 1\n```\n"
	for source, want := range map[string]string{
		"## A\r\n" + bowl + "```task\r\n\r\ngoal: x\r\n```": "1 pages; :5: task: A goal is",
		"## A\n/?surface=blow\n" + goal + "## B\n" + bowl:   "2 pages; :2: surface:",
		bowl + goal + goal:                                            "1 pages; :6: a page can have one task",
		bowl + "> ```task\n> write: gd\n> ```":                        "1 pages; :2: a task cannot be inside",
		bowl + "\n![a](a.png)":                                        "1 pages; warning :3: the picture “a.png” cannot be shown",
		bowl + "\n![a](https://example.org/a.png)":                    "is shown as a link",
		bowl + "\xcc\xdd":                                             "warning :2: some characters could not be read",
		bowl + strings.Repeat(">", 5000) + "a":                        "0 pages; :2: quotations, lists and brackets",
		bowl + strings.Repeat("a ", lesson.MaxProseBytes/2):           "0 pages; : a lesson in a link",
		strings.Repeat("\n## A\n"+bowl+goal, lesson.MaxTasks+1) + " ": "at most 50 tasks",
	} {
		l := lesson.Read(t.Context(), "link:a", source, parser)
		got := fmt.Sprint(len(l.Slides), " pages; ")
		for _, fault := range l.Faults {
			got += fault.In("")
		}
		for _, warning := range l.Warnings {
			got += "warning " + warning.In("")
		}
		if !strings.Contains(got, want) {
			t.Errorf("%.80q: got %q, want %q", source, got, want)
		}
	}
}

func TestATitleIsTextWithFormulas(t *testing.T) {
	l := lesson.Read(t.Context(), "link:a", "# <b>Rate</b> $\\eta<1$\n[Why $\\gamma$?]("+strings.TrimSpace(bowl)+")", parser)
	if l.TitleHTML != `&lt;b&gt;Rate&lt;/b&gt; <span class="tex">\eta&lt;1</span>` || l.Slides[0].HTML != `<h3>Why <span class="tex">\gamma</span>?</h3>`+"\n" {
		t.Errorf("%q, %q", l.TitleHTML, l.Slides[0].HTML)
	}
}

func TestAnExcerptHasNoScenesTasksOrAnswers(t *testing.T) {
	got := lesson.Excerpt("## A\n" + bowl + "See [this](/?surface=beale) <i>\n\n> Answer: 42\n\n- b\n  > Answer: 43\n\n```task\nanswer: x at 1\n```")
	if want := "<h3>A</h3>\n<p>See this &lt;i&gt;</p>\n<ul>\n<li>b</li>\n</ul>\n"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
