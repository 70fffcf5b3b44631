package lesson

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"downhill/internal/classroom/task"
)

// MaxTasks limits a lesson's tasks.
const MaxTasks = 50

func (f *file) isTask(node ast.Node) bool {
	block, ok := node.(*ast.CodeBlock)
	if !ok {
		return false
	}
	language, _ := block.Language(f.source)
	return strings.EqualFold(language, "task")
}

// readTask gives a slide its task, which is about the slide's scene.
func (f *file) readTask(index int, block *ast.CodeBlock) {
	slide := &f.Slides[index]
	switch {
	case slide.Scene.parsed == nil: // The scene's own fault is reported.
		return
	case slide.Task != nil:
		f.fail(block, fault("lesson.two_tasks"))
		return
	case len(f.Tasks()) == MaxTasks:
		f.fail(block, fault("lesson.many_tasks", "max", MaxTasks))
		return
	}
	t, err := task.Parse(block.Value.Str(f.source), slide.Scene.parsed, slide.Scene.Table())
	if wrong, ok := errors.AsType[*task.LineError](err); ok {
		f.failAt(f.lineOf(block)+wrong.Line, wrong.Err)
		return
	}
	slide.Task = t
	slide.Scene = Scene{Link: t.Opening(), Fragment: slide.Scene.Fragment, parsed: t.Scene}.on(f.ID, index)
}

// Tasks returns the lesson's tasks, in order.
func (l *Lesson) Tasks() (tasks []*task.Task) {
	for _, slide := range l.Slides {
		if slide.Task != nil {
			tasks = append(tasks, slide.Task)
		}
	}
	return tasks
}

// Fingerprint tells one lesson's hand-ins from another's. Translating or rewording a lesson leaves it as it is.
func (l *Lesson) Fingerprint() string {
	hash := sha256.New()
	for _, t := range l.Tasks() {
		hash.Write([]byte(t.Question() + "\n"))
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
