package main

import (
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestGradingAFolder(t *testing.T) {
	file := func(text string) *fstest.MapFile { return &fstest.MapFile{Data: []byte(text)} }
	t.Chdir(t.TempDir())
	err := os.CopyFS(".", fstest.MapFS{
		"in/week.md":     file("/?f=x^2+2y^2&start=3,2&run=gd,lr:0.1\n```task\nanswer: x at 2\n```\n"),
		"in/Doe/a.json":  file(`{"downhill": 1, "student": "s1", "answers": ["1.92"]}`),
		"in/Roe/b.json":  file(`{"downhill": 1, "student": "s2", "answers": ["2"]}`),
		"in/Roe/note.md": file("Sorry"),
		"in/.DS_Store":   file(""),
	})
	var out, notes strings.Builder
	if err == nil {
		err = runGrade(t.Context(), []string{"in/week.md", "in"}, &out, &notes)
	}
	if want := "student,task 1,total,note\ns1,1,1,\ns2,0,0,\n,,,in/Roe/note.md: Not a hand-in.\n"; err != nil || out.String() != want || !strings.Contains(notes.String(), "note.md") {
		t.Errorf("got %q, %q, %v", out.String(), notes.String(), err)
	}
	out.Reset()
	if err := run(t.Context(), []string{"grade", "in/week.md", "in/Doe", "-format", "canvas"}, &out); err != nil || !strings.HasSuffix(out.String(), "s1,,s1,s1,,1\n") {
		t.Errorf("got %q, %v", out.String(), err)
	}
	for args, want := range map[string]string{"in/week.md": "usage", "in/week.md lost": "lost", "in/Roe/note.md in": "no scene", "-format x in/week.md in": "usage"} {
		if err := runGrade(t.Context(), strings.Fields(args), &out, &notes); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", args, err, want)
		}
	}
}
