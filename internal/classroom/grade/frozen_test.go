package grade_test

import (
	"os"
	"strings"
	"testing"

	"downhill/internal/base/i18n"
	"downhill/internal/classroom/grade"
)

// Homework is set in one release and may be graded in the next. Add to these files, and never change what is there.
// The number is 0.8² of S123's own start, so it is wrong for the student who copied it.
func TestStoredHomeworkKeepsItsGrades(t *testing.T) {
	stored := func(name string) []byte {
		content, err := os.ReadFile("testdata/frozen-v1/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return content
	}
	var pile grade.Pile
	for _, name := range []string{"right.handin.json", "wrong.handin.json"} {
		if err := pile.Add(name, stored(name)); err != nil {
			t.Fatal(err)
		}
	}
	l := read(t, string(stored("lesson.md")))
	rows, err := grade.Grade(t.Context(), judge, l, pile.HandIns, func() {})
	var out strings.Builder
	if err != nil || grade.WriteCSV(&out, grade.Plain, l, rows, i18n.English) != nil {
		t.Fatal(err)
	}
	same(t, out.String(), "student,task 1,task 2,task 3,total\nS123,2,0.5,1,3.5\ns124,0,0,0,0\n")
}
