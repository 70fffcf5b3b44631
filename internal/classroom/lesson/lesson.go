// Package lesson reads lessons: Markdown files whose scenes are ordinary links.
//
//	# The title
//	The first paragraph is the summary in the index.
//
//	## A heading starts a slide
//	https://any.host/?surface=ravine&run=momentum,lr:0.1
//
//	A scene's link on a line of its own is the slide's scene. One [inside the text](/?surface=bowl)
//	is shown when clicked. Mathematics is $inline$ or $$displayed$$.
//
//	> Answer: a quotation that begins with this word is hidden until asked for.
//
// A fenced block in the language "task" is the slide's task: see package task.
package lesson

import (
	"context"
	"html"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"

	"downhill/internal/base/i18n"
	"downhill/internal/classroom/task"
)

// The limits on one lesson. A file has room for a few links that carry tables.
const (
	MaxFileBytes = 4 << 20
	MaxSlides    = 100
	MaxScenes    = 300
)

// Lesson is one file.
type Lesson struct {
	ID       string
	Language *i18n.Language
	Title    string
	Summary  string
	Slides   []Slide
	// TitleHTML is the title with its formulas marked.
	TitleHTML string
	Source    string
	// Faults keep a lesson from being used. Warnings are of what is not shown as its author may expect.
	Faults, Warnings []Fault
}

// Slide is a piece of text and the scene that goes with it.
type Slide struct {
	HTML  string
	Scene Scene
	// Variants are the scenes that the text links to, in order.
	Variants []Scene
	Task     *task.Task // nil if it has none
	// Line is where the slide begins in the source, and SceneLine where its own scene is, or 0.
	Line, SceneLine int
}

// section is a slide as the file has it.
type section struct {
	heading, scene ast.Node
	blocks         []ast.Node
}

// file is a lesson being read. It collects every fault, so that a teacher can mend them all at once.
type file struct {
	*Lesson
	ctx     context.Context
	source  []byte
	parser  task.Parser
	scenes  int
	excerpt bool // links to scenes are only their words
}

// read fills in a lesson that has its ID, and its Language if the file's name gave one.
func (l *Lesson) read(ctx context.Context, source []byte, parser task.Parser) {
	f := &file{Lesson: l, ctx: ctx, source: source, parser: parser}
	l.Source = string(source)
	sections := f.divide(markdownParser.Parse(source))
	if len(sections) > MaxSlides {
		f.fail(sections[MaxSlides].blocks[0], fault("lesson.many_pages", "max", MaxSlides))
		return
	}
	if l.Language == nil {
		l.Language = languageOf(l.Title + l.Summary)
	}
	l.Slides = make([]Slide, len(sections))
	f.placeScenes(sections)
	for i, d := range sections {
		l.Slides[i].HTML = f.render(i, d.blocks)
		l.Slides[i].Line = strings.Count(l.Source, "\n") + 2
		if len(d.blocks) > 0 {
			l.Slides[i].Line = f.lineOf(d.blocks[0])
		}
	}
}

// divide takes the title and the summary, and starts a slide at each heading and at each further scene.
func (f *file) divide(document ast.Node) []*section {
	if !IsSent(f.ID) {
		f.Title, f.TitleHTML = f.ID, html.EscapeString(f.ID)
	}
	first := document.FirstChild()
	if heading, ok := first.(*ast.Heading); ok && heading.Level == 1 {
		if title := plainText(heading, f.source); title != "" {
			f.Title, f.TitleHTML = title, titleHTML(heading, f.source)
		}
		first = first.NextSibling()
	}
	if _, ok := first.(*ast.Paragraph); ok {
		f.Summary = plainText(first, f.source)
	}
	d := &section{}
	sections := []*section{d}
	for block := first; block != nil; block = block.NextSibling() {
		heading, isHeading := block.(*ast.Heading)
		isHeading = isHeading && heading.Level <= 2
		isScene := block.Kind() == kindSceneLine
		if (isHeading || isScene) && d.scene != nil || isHeading && d.heading != nil {
			d = &section{}
			sections = append(sections, d)
		}
		if isHeading {
			d.heading = block
		} else if isScene {
			d.scene = block
			block.(*sceneLine).headsSlide = d.heading == nil
		}
		d.blocks = append(d.blocks, block)
	}
	return sections
}

// placeScenes gives a slide with no scene the one before it, or else the first.
func (f *file) placeScenes(sections []*section) {
	placed := 0
	var shown Scene
	for i, d := range sections {
		if d.scene != nil {
			shown = f.scene(d.scene, d.scene.(*sceneLine).address)
			f.Slides[i].SceneLine = f.lineOf(d.scene)
		} else if placed == 0 {
			continue
		}
		for ; placed <= i; placed++ {
			f.Slides[placed].Scene = shown.on(f.ID, placed)
		}
	}
	if placed == 0 {
		f.failAt(0, fault("lesson.no_scene"))
	}
}

func (f *file) scene(node ast.Node, address string) (s Scene) {
	var err error
	if f.scenes++; f.ctx.Err() != nil {
		err = f.ctx.Err()
	} else if f.scenes <= MaxScenes {
		s, err = readScene(f.parser, address)
	} else if f.scenes == MaxScenes+1 {
		err = fault("lesson.many_scenes", "max", MaxScenes)
	}
	if err != nil {
		f.fail(node, err)
	}
	return s
}

// languageOf guesses, so that a browser picks the right glyphs and voice for a file that does not say.
func languageOf(sample string) *i18n.Language {
	if strings.ContainsFunc(sample, func(r rune) bool { return unicode.Is(unicode.Han, r) }) {
		return i18n.Choose("zh")
	}
	return i18n.English
}
