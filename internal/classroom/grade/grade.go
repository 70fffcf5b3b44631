package grade

import (
	"context"
	"slices"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/classroom/lesson"
	"downhill/internal/classroom/task"
	"downhill/internal/maths/param"
)

// maxWork limits hand-ins × the cost of a lesson's tasks: about a minute of one core.
const maxWork = 300 * task.MaxCost

// maxMarks limits hand-ins × tasks, and so the memory of their verdicts.
const maxMarks = 50_000

// Row is what became of one hand-in.
type Row struct {
	HandIn
	// Marks has one for each task, or is nil if the hand-in could not be graded.
	Marks []Mark
	// Counts says that the row's total is the student's grade. If not, Fault says why.
	Counts bool
}

// Mark is the grade for one task.
type Mark struct {
	Points  float64
	Message i18n.Message
}

// Total returns the sum of the row's points.
func (r *Row) Total() (total float64) {
	for _, mark := range r.Marks {
		total += mark.Points
	}
	return param.Round(total, 12)
}

// Grade replays every answer, and returns a row for each hand-in, in order. It calls done, from any goroutine, after each.
func Grade(ctx context.Context, judge task.Judge, l *lesson.Lesson, handIns []HandIn, done func()) ([]Row, error) {
	tasks, cost := l.Tasks(), 0
	for _, t := range tasks {
		cost += t.Cost()
	}
	switch {
	case len(tasks) == 0:
		return nil, problem.New(problem.Invalid, "lesson", "grade.no_tasks")
	case len(handIns) == 0:
		return nil, problem.New(problem.Invalid, "handin", "grade.no_hand_ins")
	case cost*len(handIns) > maxWork || len(tasks)*len(handIns) > maxMarks:
		return nil, problem.New(problem.TooBig, "handin", "grade.too_many", "max", min(maxWork/max(1, cost), maxMarks/len(tasks)))
	}
	rows := admit(handIns, l.Fingerprint(), len(tasks))
	return rows, judge.Workers.Each(len(rows), func(i int) error {
		defer done()
		row := &rows[i]
		for j := range min(len(row.Marks), len(row.Answers)) {
			verdict, err := judge.Judge(ctx, tasks[j], row.Student, row.Answers[j])
			if err != nil {
				return err
			}
			if row.Marks[j].Message = verdict.Message; verdict.Right {
				row.Marks[j].Points = tasks[j].Points
			}
		}
		return nil
	})
}

// admit decides which hand-ins are graded, and which of those count. Anyone can type another's id, and the order
// of files says nothing of which came last, so of two that differ neither counts until the teacher picks one.
func admit(handIns []HandIn, fingerprint string, tasks int) []Row {
	rows := make([]Row, len(handIns))
	byStudent := map[string][]*Row{}
	for i, h := range handIns {
		row, student := &rows[i], task.SameStudent(h.Student)
		row.HandIn = h
		earlier := byStudent[student]
		twin := slices.IndexFunc(earlier, func(other *Row) bool { return slices.Equal(other.Answers, h.Answers) })
		switch {
		case h.Fault.ID != "":
		case h.Lesson != "" && h.Lesson != fingerprint:
			row.Fault = say("grade.wrong_lesson")
		case len(h.Answers) > tasks:
			row.Fault = say("grade.answer_count", "answers", len(h.Answers), "tasks", tasks)
		case twin >= 0:
			row.Fault = say("grade.copy", "file", earlier[twin].File)
		default:
			row.Marks, row.Counts = make([]Mark, tasks), true
			if len(h.Answers) < tasks {
				row.Fault = say("grade.few_answers", "answers", len(h.Answers), "tasks", tasks)
			}
			byStudent[student] = append(earlier, row)
		}
	}
	for _, own := range byStudent {
		for i := 0; len(own) > 1 && i < len(own); i++ {
			own[i].Counts, own[i].Fault = false, say("grade.conflict", "count", len(own))
		}
	}
	return rows
}
