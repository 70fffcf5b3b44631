package lesson

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"

	"downhill/internal/base/i18n"
)

// Library is the lessons that a server offers.
type Library struct {
	Own, BuiltIn Shelf
}

// Shelf is lessons in order, each as its translations.
type Shelf []translations

type translations []*Lesson

// in falls back on whatever language there is.
func (t translations) in(language *i18n.Language) *Lesson {
	return t[max(0, slices.IndexFunc(t, func(l *Lesson) bool { return l.Language == language }))]
}

// In returns the lessons, each in a language if it has been written in it.
func (s Shelf) In(language *i18n.Language) []*Lesson {
	lessons := make([]*Lesson, len(s))
	for i, t := range s {
		lessons[i] = t.in(language)
	}
	return lessons
}

func (s Shelf) index(id string) int {
	return slices.IndexFunc(s, func(t translations) bool { return t[0].ID == id })
}

// Find returns a lesson, and those before and after it on its shelf. Any can be nil.
func (l *Library) Find(id string, language *i18n.Language) (found, previous, next *Lesson) {
	for _, shelf := range []Shelf{l.Own, l.BuiltIn} {
		if i := shelf.index(id); i >= 0 {
			if i > 0 {
				previous = shelf[i-1].in(language)
			}
			if i+1 < len(shelf) {
				next = shelf[i+1].in(language)
			}
			return shelf[i].in(language), previous, next
		}
	}
	return nil, nil, nil
}

//go:embed builtin/*.md
var embedded embed.FS

// BuiltIn returns the library of a server with no lessons of its own.
var BuiltIn = sync.OnceValue(func() *Library {
	folder, _ := fs.Sub(embedded, "builtin")
	shelf, err := readShelf(folder, "builtin")
	if err != nil {
		panic(err) // The files are embedded, so any test run finds this.
	}
	return &Library{BuiltIn: shelf}
})

// Load returns the built-in lessons and those in a folder. One with a built-in lesson's id takes its place.
// The error names every fault, by file and line.
func Load(folder string) (*Library, error) {
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder", folder)
	}
	shelf, err := readShelf(os.DirFS(folder), folder)
	if err != nil {
		return nil, err
	}
	library := &Library{BuiltIn: slices.Clone(BuiltIn().BuiltIn)}
	for _, own := range shelf {
		if i := library.BuiltIn.index(own[0].ID); i >= 0 {
			library.BuiltIn[i] = own
		} else {
			library.Own = append(library.Own, own)
		}
	}
	return library, nil
}
