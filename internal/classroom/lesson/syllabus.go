package lesson

import "downhill/internal/base/i18n"

// Unit is a run of built-in lessons on one subject. Its title is the text lesson.unit.<ID>.
type Unit struct {
	ID      string
	Lessons []*Lesson
}

// units gives the number of each unit's first lesson. A built-in lesson's name starts with its number.
var units = []struct{ id, first string }{{"descent", "01"}, {"momentum", "05"}, {"searches", "13"}, {"today", "16"}}

// Syllabus returns the built-in lessons by unit.
func (l *Library) Syllabus(language *i18n.Language) (syllabus []Unit) {
	next := 0
	for _, lesson := range l.BuiltIn.In(language) {
		id := ""
		for ; next < len(units) && lesson.ID >= units[next].first; next++ {
			id = units[next].id
		}
		if id != "" {
			syllabus = append(syllabus, Unit{ID: id})
		}
		unit := &syllabus[len(syllabus)-1]
		unit.Lessons = append(unit.Lessons, lesson)
	}
	return syllabus
}
