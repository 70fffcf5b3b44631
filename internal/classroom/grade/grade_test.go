package grade_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"io"
	"slices"
	"strings"
	"sync/atomic"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/classroom/grade"
	"downhill/internal/classroom/lesson"
	"downhill/internal/classroom/task"
	"downhill/internal/scene"
)

var judge = task.Judge{Parser: scene.NewParser(), Workers: pool.New()}

func page(link, lines string) string {
	return "\n## Page\n\n/?" + link + "\n\n```task\n" + lines + "\n```\n"
}

// On this bowl η = 0.3 meets the goal, and at η = 0.1 x is 3 × 0.8² after two steps.
const bowl = "f=x^2+2y^2&start=3,2&steps=20&run=gd,lr:0.1"

var week = "# =Week 3\n" + page(bowl, "goal: loss < 1e-6\nchange: lr\npoints: 2") + page(bowl, "answer: x at 2\npoints: 0.5")

func read(t testing.TB, source string) *lesson.Lesson {
	t.Helper()
	l := lesson.Read(t.Context(), "link:", source, judge.Parser)
	if err := l.Err("lesson"); err != nil {
		t.Fatal(err)
	}
	return l
}

func handIn(student string, answers ...string) string {
	return fmt.Sprintf(`{"downhill": 1, "student": %q, "answers": [%s]}`, student, strings.Trim(strings.ReplaceAll(fmt.Sprintf("%q", answers), `" "`, `", "`), "[]"))
}

// methodFor compresses only hand-ins, since the tests of limits would spend seconds on their filler.
func methodFor(content string) uint16 {
	if strings.HasPrefix(content, "{") {
		return zip.Deflate
	}
	return zip.Store
}

// zipped takes name, content, name, content, …
func zipped(t testing.TB, files ...string) string {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for file := range slices.Chunk(files, 2) {
		writer, err := archive.CreateHeader(&zip.FileHeader{Name: file[0], Method: methodFor(file[1])})
		if err != nil {
			t.Fatal(err)
		}
		_, _ = writer.Write([]byte(file[1]))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.String()
}

func graded(t *testing.T, format grade.Format, files ...string) string {
	t.Helper()
	var pile grade.Pile
	for file := range slices.Chunk(files, 2) {
		if err := pile.Add(file[0], []byte(file[1])); err != nil {
			t.Fatal(err)
		}
	}
	var done atomic.Int64
	l := read(t, week)
	rows, err := grade.Grade(t.Context(), judge, l, pile.HandIns, func() { done.Add(1) })
	var out strings.Builder
	if err != nil || int(done.Load()) != len(rows) || grade.WriteCSV(&out, format, l, rows, i18n.English) != nil {
		t.Fatal(err, done.Load())
	}
	return out.String()
}

func same(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestFilesAsStudentsSaveThem(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(handIn("张三", "lr:0.01", "1.92"))
	same(t, graded(t, grade.Plain,
		"a.json", handIn("s1", "lr:0.3", "1.92"), "b.txt", wide,
		"c.json", "\ufeff"+`{"downhill": 1, "student": 20231234567890123456, "answers": [null, 1.92], "total": 99}`,
		"moodle.zip", zipped(t, "A B_7_assignsubmission_file/", "", "__MACOSX/._d.json", "\x00", "E_8/mine.zip", zipped(t, "d.json", handIn("s4", "lr:0.3,steps:9", "2"))),
	), "student,task 1,task 2,total\ns1,2,0.5,2.5\n张三,0,0.5,0.5\n20231234567890123456,0,0.5,0.5\ns4,0,0,0\n")
}

func TestNoHandInIsDroppedOrSilentlyZero(t *testing.T) {
	good := handIn("s1", "lr:0.3", "1.92")
	same(t, graded(t, grade.Plain,
		"a", good, "again", strings.Replace(good, "s1", " S1", 1), "cut", good[:40], "pdf", "%PDF-1.7", "scene", `{"downhill": 1, "link": "v=1"}`,
		"other", strings.Replace(good, `"s1"`, `"s2", "lesson": "0123"`, 1), "long", handIn("s3", "1", "2", "3"), "short", handIn("s4", "lr:0.3"),
		"first", handIn("s5", "lr:0.3", "1"), "second", handIn("s5", "lr:0.3", "1.92"), "nameless", handIn(" ", "", ""),
		"newer", `{"downhill": 2}`, "bad.zip", "PK", "empty.zip", zipped(t), "big.zip", zipped(t, "b", strings.Repeat(" ", grade.MaxHandInBytes+1)),
	), `student,task 1,task 2,total,note
s1,2,0.5,2.5,
S1,,,,"again: A duplicate of a, which is graded."
,,,,"cut: The hand-in is damaged, or was cut short."
,,,,pdf: Not a hand-in.
,,,,scene: Not a hand-in.
s2,,,,"other: It is for another lesson, or for a version with other tasks."
s3,,,,"long: It is for another lesson: it has 3 answers, for 2 tasks."
s4,2,0,2,short: It answers only the first 1 of 2 tasks.
s5,2,0,,first: A duplicate id: 2 different hand-ins have it. Keep one.
s5,2,0.5,,second: A duplicate id: 2 different hand-ins have it. Keep one.
,,,,nameless: It has no student id.
,,,,newer: A newer Downhill wrote this file.
,,,,"bad.zip: The zip is damaged, or has a password."
,,,,empty.zip: The zip has no files.
,,,,big.zip/b: Not a hand-in: it is larger than 256 kB.
`)
}

func TestIDsStayText(t *testing.T) {
	files := []string{"a", handIn("007", "", ""), "b", handIn("=1+1", "", ""), "c", handIn("x;@y", "", ""), "d", handIn("a-b@c.org", "", "")}
	const rest = "'=1+1,0,0,0\nx;'@y,0,0,0\na-b@c.org,0,0,0\n"
	same(t, graded(t, grade.Plain, files...), "student,task 1,task 2,total\n007,0,0,0\n"+rest)
	same(t, graded(t, grade.Spreadsheet, files...), "\ufeffstudent,task 1,task 2,total\n"+`"=""007""",0,0,0`+"\n"+rest)
}

func TestCanvasGetsItsColumnsAndItsOwnIDs(t *testing.T) {
	download := zipped(t, "doejane_LATE_4711_991_s1.handin.json", handIn("s1", "lr:0.3", ""), "roe_12_992_essay.pdf", "%PDF")
	same(t, graded(t, grade.Canvas, "submissions.zip", download, "b.json", handIn("s2", "", "1.92")),
		`Student,ID,SIS User ID,SIS Login ID,Section,'=Week 3
Points Possible,,,,,2.5
doejane,4711,s1,s1,,2
submissions.zip/roe_12_992_essay.pdf: Not a hand-in.,,,,,
s2,,s2,s2,,0.5
`)
}

func TestAZipHasLimits(t *testing.T) {
	for want, files := range map[string][]string{
		"At most 5000":              slices.Repeat([]string{"a", ""}, grade.MaxHandIns+1),
		"unpack to more than 32 MB": slices.Repeat([]string{"a", strings.Repeat("0", grade.MaxHandInBytes)}, grade.MaxTotalBytes/grade.MaxHandInBytes+1),
		"unpack to more than 8 MB":  slices.Repeat([]string{"a", handIn("s1", slices.Repeat([]string{strings.Repeat("0", 4000)}, 50)...)}, 42),
	} {
		if err := new(grade.Pile).Add("a.zip", []byte(zipped(t, files...))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestManyTasksAllowFewerHandIns(t *testing.T) {
	l := read(t, strings.Repeat(page(bowl, "answer: x at 0"), lesson.MaxTasks))
	if _, err := grade.Grade(t.Context(), judge, l, make([]grade.HandIn, 1001), func() {}); err == nil || !strings.Contains(err.Error(), "At most 1000") {
		t.Error(err)
	}
}

func TestAHandInKeepsNoMoreAnswersThanALessonCanAskFor(t *testing.T) {
	var pile grade.Pile
	for _, count := range []int{lesson.MaxTasks, 50_000} {
		if err := pile.Add("a", []byte(handIn("s1", slices.Repeat([]string{"1"}, count)...))); err != nil {
			t.Fatal(err)
		}
	}
	if full, flood := pile.HandIns[0], pile.HandIns[1]; full.Fault.ID != "" || len(full.Answers) != lesson.MaxTasks ||
		flood.Fault.ID != "grade.not_hand_in" || len(flood.Answers) > lesson.MaxTasks+1 {
		t.Errorf("got %d answers and %q, then %d and %q", len(full.Answers), full.Fault.ID, len(flood.Answers), flood.Fault.ID)
	}
}

// FuzzHandIn checks that no file, plain or zipped, stops a class from being graded or is passed over in silence.
func FuzzHandIn(f *testing.F) {
	good := handIn("s1", "lr:0.3", "1.92")
	f.Add("a.json", good)
	f.Add("a.json", `{"downhill": 1, "student": 7, "lesson": null, "answers": [null, 1.92]}`)
	f.Add("a.zip", zipped(f, "b/c.json", good, "__MACOSX/._c", "", "d.zip", zipped(f, "e", good)))
	l := read(f, week)
	f.Fuzz(func(t *testing.T, name, content string) {
		var pile grade.Pile
		if pile.Add(name, []byte(content)) != nil {
			return // It is past a limit.
		}
		rows, err := grade.Grade(t.Context(), judge, l, pile.HandIns, func() {})
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range rows {
			if !row.Counts && row.Fault.ID == "" {
				t.Errorf("%q does not count, and no reason is given", row.File)
			}
		}
		for _, format := range grade.Formats {
			if err := grade.WriteCSV(io.Discard, format, l, rows, i18n.English); err != nil {
				t.Error(err)
			}
		}
	})
}

func TestOnlyAChangedQuestionMakesAnotherLesson(t *testing.T) {
	for _, c := range []struct {
		from, to string
		same     bool
	}{
		{"Page", "页", true}, {"points: 2", "points: 3", true}, {"1e-6", "1e-5", true}, {"&steps", "&view=3d&steps", true},
		{"x at 2", "y at 2", false}, {"start=3,2", "start=3,1", false}, {"points: 2", "vary: start", false},
	} {
		if got := read(t, strings.ReplaceAll(week, c.from, c.to)).Fingerprint() == read(t, week).Fingerprint(); got != c.same {
			t.Errorf("%+v", c)
		}
	}
}

// BenchmarkGrade goes from a zip to the CSV. Every student has a start, values and rules of their own, so no cache helps.
func BenchmarkGrade(b *testing.B) {
	source := page("surface=beale&run=momentum,lr:0.001", "goal: loss < 1e-6\nchange: lr, gamma\nvary: start") +
		page("surface=logistic&run=adam,lr:0.01,batch:10", "goal: gradient < 0.01\nchange: lr\nvary: start") +
		page(bowl, "answer: x at 2\nvary: start") +
		page("surface=ravine&run=nesterov,lr:0.1", "write: nesterov\nvary: start") + page("surface=rosenbrock&run=adam,lr:0.01", "write: adam\nvary: start")
	for _, students := range []int{200, 2000} {
		b.Run(fmt.Sprint(students, " hand-ins of five tasks"), func(b *testing.B) {
			var files []string
			for i := range students {
				files = append(files, fmt.Sprint(i, ".json"), handIn(fmt.Sprint("s", i), fmt.Sprintf("lr:0.00%d,gamma:0.9", 1000+i), fmt.Sprintf("lr:0.0%d", 1000+i), "1.92",
					fmt.Sprintf("v = gamma*v + lr*grad(theta - gamma*v); theta -= v # %d", i),
					fmt.Sprintf("m = beta1*m + (1-beta1)*g; u = beta2*u + (1-beta2)*g^2; theta -= lr*m/(1-beta1^t)/(sqrt(u/(1-beta2^t)) + eps) # %d", i)))
			}
			archive := []byte(zipped(b, files...))
			for b.Loop() {
				var pile grade.Pile
				fresh := task.Judge{Parser: scene.NewParser(), Workers: judge.Workers}
				l := lesson.Read(b.Context(), "link:", source, fresh.Parser)
				if err := pile.Add("a.zip", archive); err != nil {
					b.Fatal(err)
				}
				rows, err := grade.Grade(b.Context(), fresh, l, pile.HandIns, func() {})
				if err != nil || rows[0].Marks[3].Points+rows[0].Marks[4].Points != 2 || grade.WriteCSV(io.Discard, grade.Plain, l, rows, i18n.English) != nil {
					b.Fatal(err, rows)
				}
			}
		})
	}
}
