// Package grade turns a class's hand-ins into points, by replaying every answer. It keeps nothing.
package grade

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/classroom/lesson"
	"downhill/internal/classroom/task"
)

// The limits on one grading.
const (
	MaxHandIns     = 5000 // counting every file in a zip
	MaxHandInBytes = 256 << 10
	MaxUploadBytes = 16 << 20 // the files as they are sent
	MaxTotalBytes  = 32 << 20 // and as they are unpacked
	MaxKeptBytes   = 8 << 20  // all the answers, which are kept until the end
	MaxIDLength    = 80
)

const version = 1

// HandIn is one student's file.
type HandIn struct {
	File    string
	Student string
	Lesson  string // the lesson's fingerprint; a hand-in may leave it out
	Answers []string
	// Fault says why the file cannot be graded. It has no ID if it can.
	Fault i18n.Message
}

// Pile collects hand-ins from files.
type Pile struct {
	HandIns            []HandIn
	bytes, answerBytes int
}

func say(id string, args ...any) i18n.Message { return i18n.Message{ID: id, Args: args} }

// Add takes a hand-in, or a zip of them. It fails only past a limit: a file that cannot be read is kept with its Fault.
func (p *Pile) Add(name string, content []byte) error { return p.add(name, content, 2) }

// add opens zips to a depth, since students zip their own files, and the course's site zips those.
func (p *Pile) add(name string, content []byte, depth int) error {
	if p.bytes += len(content); p.bytes > MaxTotalBytes {
		return problem.New(problem.TooBig, "handin", "grade.too_big_unpacked", "max", MaxTotalBytes>>20)
	}
	// Office files are zips too, and their parts are no hand-ins.
	isZip := strings.EqualFold(path.Ext(name), ".zip") || path.Ext(name) == "" && bytes.HasPrefix(content, []byte("PK"))
	if !isZip || depth == 0 {
		return p.keep(read(name, content))
	}
	// Entries are counted by their signature, since the reader would first take memory for each.
	// A hand-in may come with its folder and a Mac's note on it, in a zip that has those too.
	if bytes.Count(content, []byte("PK\x01\x02")) > 6*MaxHandIns {
		return errTooMany
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // Names are only shown.
		return p.keep(HandIn{File: name, Fault: say("grade.bad_zip")})
	}
	before := len(p.HandIns)
	for _, file := range archive.File {
		if file.FileInfo().IsDir() || IsClutter(file.Name) {
			continue
		}
		if err := p.unpack(name, file, depth); err != nil {
			return err
		}
	}
	if len(p.HandIns) == before {
		return p.keep(HandIn{File: name, Fault: say("grade.empty_zip")})
	}
	return nil
}

func (p *Pile) unpack(archive string, file *zip.File, depth int) error {
	name := archive + "/" + file.Name
	if file.UncompressedSize64 > MaxHandInBytes { // The reader fails if the file is longer than it claims.
		return p.keep(HandIn{File: name, Fault: say("grade.file_too_big", "max", MaxHandInBytes>>10)})
	}
	reader, err := file.Open()
	var content []byte
	if err == nil {
		defer reader.Close()
		content, err = io.ReadAll(reader)
	}
	if err != nil {
		p.bytes += len(content)
		return p.keep(HandIn{File: name, Fault: say("grade.bad_zip")})
	}
	return p.add(name, content, depth-1)
}

// IsClutter reports whether a path is one of the files that an operating system adds to a folder.
func IsClutter(name string) bool {
	base := strings.ToLower(path.Base(name))
	return strings.HasPrefix(base, "._") || base == ".ds_store" || base == "thumbs.db" || base == "desktop.ini"
}

var errTooMany = problem.New(problem.TooBig, "handin", "grade.too_many", "max", MaxHandIns)

func (p *Pile) keep(h HandIn) error {
	if len(p.HandIns) == MaxHandIns {
		return errTooMany
	}
	for _, answer := range h.Answers {
		p.answerBytes += len(answer)
	}
	if p.answerBytes > MaxKeptBytes {
		return problem.New(problem.TooBig, "handin", "grade.too_big_unpacked", "max", MaxKeptBytes>>20)
	}
	const longestName = 300
	h.File = strings.ToValidUTF8(h.File[max(0, len(h.File)-longestName):], "?")
	p.HandIns = append(p.HandIns, h)
	return nil
}

// text is a JSON string, or a number where a student or a script left the quotes out.
type text string

func (t *text) UnmarshalJSON(data []byte) error {
	var number json.Number
	if data[0] != '"' && json.Unmarshal(data, &number) == nil {
		*t = text(number)
		return nil
	}
	return json.Unmarshal(data, (*string)(t))
}

// upTo copies the start of a text, so that the rest can be freed.
func (t text) upTo(bytes int) string { return strings.Clone(string(t[:min(len(t), bytes)])) }

func read(name string, content []byte) HandIn {
	h := HandIn{File: name}
	if len(content) > MaxHandInBytes {
		h.Fault = say("grade.file_too_big", "max", MaxHandInBytes>>10)
		return h
	}
	var file struct {
		Downhill        int
		Student, Lesson text
		// An array drops what it has no room for. A small zip could otherwise unpack to millions of answers.
		Answers *[lesson.MaxTasks + 1]json.RawMessage
	}
	content, _, err := transform.Bytes(textunicode.BOMOverride(transform.Nop), content)
	if err == nil {
		err = json.Unmarshal(content, &file)
	}
	h.Student, h.Lesson = strings.TrimSpace(string(file.Student)), file.Lesson.upTo(MaxIDLength)
	for i := 0; err == nil && file.Answers != nil && i < len(file.Answers) && file.Answers[i] != nil; i++ {
		var answer text
		err = answer.UnmarshalJSON(file.Answers[i])
		h.Answers = append(h.Answers, answer.upTo(task.MaxAnswerBytes+1)) // which is still too long
	}
	switch {
	case utf8.RuneCountInString(h.Student) > MaxIDLength || strings.ContainsFunc(h.Student, unicode.IsControl):
		h.Student, h.Fault = "", say("grade.bad_id", "max", MaxIDLength)
	case file.Downhill > version:
		h.Fault = say("grade.newer")
	case err != nil && bytes.Contains(content, []byte(`"downhill"`)):
		h.Fault = say("grade.damaged")
	case err != nil || file.Downhill != version || file.Answers == nil || len(h.Answers) > lesson.MaxTasks:
		h.Fault = say("grade.not_hand_in")
	case h.Student == "":
		h.Fault = say("grade.no_id")
	}
	return h
}
