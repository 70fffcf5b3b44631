package lesson

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"downhill/internal/scene"
)

var (
	anyTag  = regexp.MustCompile(`<[^>]*>`)
	safeTag = regexp.MustCompile(`^</?(p|h[3-6]|em|strong|ul|ol|li|pre|code|br|hr|blockquote|details|summary|span|a|table|thead|tbody|tr|th|td)` +
		`( (class|start|align|target|rel)="[^"]*"| href="(?i:https?://|mailto:|/|\?)[^"]*")*>$`)
)

// FuzzRead checks that no file breaks the reader, or gets a tag or an address of its own choosing into the page.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"# T\n## a\n[b](/?surface=bowl&run=gd,lr:1)\n> Answer:\n> $x$ [c](/?f=x&run=gd,lr:1)",
		"> **答案**：\n\n- $$\n  a\n  $$\n\n|a|b|\n|-:|-|\n|$x$|<a@b.c>|",
		"![[a](javascript:b)](https://c) <b onclick=d> [e][f]\n\n[f]: /g \"h\"\n```i\n$$",
		"/?f=x^2&run=gd,lr:0.1\n```task\ngoal: loss < 1\nchange: lr\n```\n/?surface=line&run=gd,lr:1#data=M9Qx4jLWMeEy1TEDAA\n```task\nwrite: adam\n```",
	} {
		f.Add(seed)
	}
	parser := scene.NewParser()
	f.Fuzz(func(t *testing.T, source string) {
		l := &Lesson{ID: "a"}
		if !utf8.ValidString(source) || strings.Contains(source, "\r") {
			return
		}
		l.read(t.Context(), []byte(source), parser)
		for _, slide := range append(l.Slides, Slide{HTML: l.TitleHTML}, Slide{HTML: Excerpt(source)}) {
			for _, tag := range anyTag.FindAllString(slide.HTML, -1) {
				if !safeTag.MatchString(tag) {
					t.Errorf("%s came through", tag)
				}
			}
		}
	})
}
