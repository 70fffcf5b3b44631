package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"downhill/internal/base/i18n"
	"downhill/internal/base/pool"
	"downhill/internal/classroom/grade"
	"downhill/internal/classroom/lesson"
	"downhill/internal/classroom/task"
	"downhill/internal/scene"
)

const gradeUsage = "downhill grade [-format csv|canvas|spreadsheet] lesson.md FOLDER-OR-ZIP…"

// runGrade writes the CSV to out, and what needs the teacher's eye to notes.
func runGrade(ctx context.Context, args []string, out, notes io.Writer) error {
	flags := flag.NewFlagSet("grade", flag.ContinueOnError)
	format := flags.String("format", string(grade.Plain), "")
	flags.SetOutput(io.Discard)
	var names []string
	for ; len(args) > 0; args = flags.Args()[min(1, flags.NArg()):] { // The flag may come after the names.
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			_, _ = fmt.Fprintln(out, "Usage:", gradeUsage)
			return err
		} else if err != nil {
			return fmt.Errorf("%w; usage: %s", err, gradeUsage)
		}
		names = append(names, flags.Args()[:min(1, flags.NArg())]...)
	}
	if len(names) < 2 || !slices.Contains(grade.Formats, grade.Format(*format)) {
		return errors.New("usage: " + gradeUsage)
	}
	parser := scene.NewParser()
	judge := task.Judge{Parser: parser, Workers: pool.New()}
	l, err := lesson.ReadFile(names[0], parser)
	if err != nil {
		return err
	}
	var pile grade.Pile
	for _, name := range names[1:] {
		if err := addHandIns(&pile, name, names[0]); err != nil {
			return err
		}
	}
	rows, err := grade.Grade(ctx, judge, l, pile.HandIns, func() {})
	if err != nil {
		return err
	}
	for _, row := range rows {
		if row.Fault.ID != "" {
			_, _ = fmt.Fprintf(notes, "%q: %s\n", row.File, i18n.English.Say(row.Fault))
		}
	}
	return grade.WriteCSV(out, grade.Format(*format), l, rows, i18n.English)
}

// addHandIns adds a file, or every file under a folder but the lesson itself.
func addHandIns(pile *grade.Pile, root, lessonName string) error {
	if info, err := os.Stat(root); err == nil && info.IsDir() && !strings.HasSuffix(root, string(filepath.Separator)) {
		root += string(filepath.Separator) // Or a symbolic link to a folder would not be entered.
	}
	return filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || grade.IsClutter(entry.Name()) || filepath.Clean(name) == filepath.Clean(lessonName) {
			return err
		}
		if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() {
			return pile.Add(filepath.ToSlash(name), nil) // It is listed as no hand-in.
		}
		file, err := os.Open(name)
		if err != nil {
			return err
		}
		defer file.Close()
		limit := int64(grade.MaxHandInBytes)
		if strings.EqualFold(filepath.Ext(name), ".zip") {
			limit = grade.MaxTotalBytes
		}
		content, err := io.ReadAll(io.LimitReader(file, limit+1))
		if err != nil {
			return err
		}
		return pile.Add(filepath.ToSlash(name), content)
	})
}
