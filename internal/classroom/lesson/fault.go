package lesson

import (
	"bytes"
	"errors"
	"fmt"

	"github.com/yuin/goldmark/v2/ast"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
)

// Fault is something wrong at a line of a lesson.
type Fault struct {
	Line int // from 1; 0 for the lesson as a whole
	*problem.Error
}

// maxFaults limits each of a lesson's lists of faults.
const maxFaults = 50

func fault(messageID string, args ...any) error {
	return problem.New(problem.Invalid, "", messageID, args...)
}

func (f *file) lineOf(node ast.Node) int {
	for node.Pos() < 0 && node.Parent() != nil {
		node = node.Parent()
	}
	return 1 + bytes.Count(f.source[:max(0, node.Pos())], []byte("\n"))
}

func (f *file) fail(node ast.Node, err error) {
	if len(f.Faults) < maxFaults {
		f.failAt(f.lineOf(node), err)
	}
}

func (l *Lesson) failAt(line int, err error) {
	l.Faults = append(l.Faults, Fault{line, problem.From(err)})
}

func (f *file) warn(node ast.Node, err error) {
	if len(f.Warnings) < maxFaults {
		f.Warnings = append(f.Warnings, Fault{f.lineOf(node), problem.From(err)})
	}
}

// In spells the fault as a compiler would.
func (f Fault) In(path string) string {
	if f.Line > 0 {
		path += fmt.Sprint(":", f.Line)
	}
	if f.Field != "" {
		path += ": " + f.Field
	}
	return path + ": " + i18n.English.Say(f.Message)
}

// Err returns all the faults that keep the lesson from being used, or nil.
func (l *Lesson) Err(path string) error {
	var all []error
	for _, f := range l.Faults {
		all = append(all, errors.New(f.In(path)))
	}
	return errors.Join(all...)
}
