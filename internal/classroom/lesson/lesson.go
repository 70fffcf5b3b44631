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
package lesson

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/v2/ast"

	"downhill/internal/base/i18n"
	"downhill/internal/scene"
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
}

// Slide is a piece of text and the scene that goes with it.
type Slide struct {
	HTML  string
	Scene Scene
	// Variants are the scenes that the text links to, in order.
	Variants []Scene
}

// draft is a slide as the file has it.
type draft struct {
	heading, scene ast.Node
	blocks         []ast.Node
}

// file is a lesson being read. It collects every fault, so that a teacher can mend them all at once.
type file struct {
	*Lesson
	path   string
	source []byte
	parser *scene.Parser
	scenes int
	faults []error
}

func (f *file) fail(node ast.Node, err error) {
	f.faults = append(f.faults, fmt.Errorf("%s:%d: %w", f.path, lineAt(f.source, node.Pos()), err))
}

func lineAt(source []byte, offset int) int {
	return 1 + bytes.Count(source[:max(0, offset)], []byte("\n"))
}

// read fills in a lesson that has its ID, and its Language if the file's name gave one.
func (l *Lesson) read(path string, source []byte, parser *scene.Parser) error {
	f := &file{Lesson: l, path: path, source: source, parser: parser}
	drafts := f.divide(markdownParser.Parse(source))
	if len(drafts) > MaxSlides {
		f.fail(drafts[MaxSlides].blocks[0], fmt.Errorf("a lesson can have at most %d slides", MaxSlides))
		return f.faults[0]
	}
	if l.Language == nil {
		l.Language = languageOf(l.Title + l.Summary)
	}
	l.Slides = make([]Slide, len(drafts))
	f.placeScenes(drafts)
	for i, d := range drafts {
		l.Slides[i].HTML = f.render(i, d.blocks)
	}
	return errors.Join(f.faults...)
}

// divide takes the title and the summary, and starts a slide at each heading and at each further scene.
func (f *file) divide(document ast.Node) []*draft {
	f.Title = f.ID
	first := document.FirstChild()
	if heading, ok := first.(*ast.Heading); ok && heading.Level == 1 {
		if title := plainText(heading, f.source); title != "" {
			f.Title = title
		}
		first = first.NextSibling()
	}
	if _, ok := first.(*ast.Paragraph); ok {
		f.Summary = plainText(first, f.source)
	}
	d := &draft{}
	drafts := []*draft{d}
	for block := first; block != nil; block = block.NextSibling() {
		heading, isHeading := block.(*ast.Heading)
		isHeading = isHeading && heading.Level <= 2
		isScene := block.Kind() == kindSceneLine
		if (isHeading || isScene) && d.scene != nil || isHeading && d.heading != nil {
			d = &draft{}
			drafts = append(drafts, d)
		}
		if isHeading {
			d.heading = block
		} else if isScene {
			d.scene = block
			block.(*sceneLine).headsSlide = d.heading == nil
		}
		d.blocks = append(d.blocks, block)
	}
	return drafts
}

// placeScenes gives a slide with no scene the one before it, or else the first.
func (f *file) placeScenes(drafts []*draft) {
	placed := 0
	var shown Scene
	for i, d := range drafts {
		if d.scene != nil {
			shown = f.scene(d.scene, d.scene.(*sceneLine).address)
		} else if placed == 0 {
			continue
		}
		for ; placed <= i; placed++ {
			f.Slides[placed].Scene = shown.on(f.ID, placed)
		}
	}
	if placed == 0 {
		f.faults = append(f.faults, fmt.Errorf("%s: no scene: paste a link from Share on a line of its own", f.path))
	}
}

func (f *file) scene(node ast.Node, address string) (s Scene) {
	var err error
	if f.scenes++; f.scenes <= MaxScenes {
		s, err = readScene(f.parser, address)
	} else if f.scenes == MaxScenes+1 {
		err = fmt.Errorf("a lesson can link to at most %d scenes", MaxScenes)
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
