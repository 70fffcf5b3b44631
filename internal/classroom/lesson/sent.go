package lesson

import (
	"context"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"

	"downhill/internal/base/problem"
	"downhill/internal/classroom/task"
)

// The limits on a lesson that a browser sends.
const (
	MaxSentBytes = 1 << 20
	// MaxProseBytes is for all but the tables in its links, since Markdown can take quadratic time.
	MaxProseBytes = 200 << 10
	// MaxExcerptBytes limits the text of a page that a class is shown.
	MaxExcerptBytes = 8 << 10
)

var (
	packedTables = regexp.MustCompile(`#data=[\w-]+`)
	// tooNested matches a line that opens more than 20 quotations, lists or brackets.
	tooNested = regexp.MustCompile(`(?m)^(?:[ \t]*(?:>|[-+*] |\d+[.)] )){21}[^\n]*[^-*\s]|\[{21}`)
	newlines  = strings.NewReplacer("\r\n", "\n", "\r", "\n")
)

// IsSent reports whether an id is that of a lesson which the browser holds: in the link's fragment, or as a draft.
func IsSent(id string) bool { return strings.HasPrefix(id, "link:") || strings.HasPrefix(id, "draft:") }

// Read reads a lesson that anyone may have written. It has whatever pages could be read, and its Faults.
func Read(ctx context.Context, id, source string, parser task.Parser) *Lesson {
	l := &Lesson{ID: id, Language: languageOf(source[:min(len(source), 200)])}
	source = newlines.Replace(strings.ToValidUTF8(strings.TrimPrefix(source, "\ufeff"), "\uFFFD"))
	if len(source) > MaxSentBytes || len(packedTables.ReplaceAllString(source, "")) > MaxProseBytes {
		l.failAt(0, fault("lesson.too_big", "max", MaxSentBytes>>20, "prose", MaxProseBytes>>10))
	} else if at := tooNested.FindStringIndex(source); at != nil {
		l.failAt(1+strings.Count(source[:at[0]], "\n"), fault("lesson.too_nested"))
	} else {
		l.read(ctx, []byte(source), parser)
	}
	if before, _, found := strings.Cut(source, "\uFFFD"); found {
		l.Warnings = append(l.Warnings, Fault{1 + strings.Count(before, "\n"), problem.From(fault("lesson.not_unicode"))})
	}
	return l
}

// Excerpt returns the HTML of a page's Markdown for a class that follows: with no scenes, tasks or hidden answers.
func Excerpt(source string) string {
	source = strings.ToValidUTF8(source, "")
	if len(source) > MaxExcerptBytes {
		source = strings.ToValidUTF8(source[:MaxExcerptBytes], "") + "…"
	}
	if tooNested.MatchString(source) {
		return "<p>" + html.EscapeString(source) + "</p>"
	}
	f := &file{Lesson: &Lesson{}, source: []byte(source), excerpt: true}
	document := markdownParser.Parse(f.source)
	removeAnswers(document)
	var blocks []ast.Node
	for block := document.FirstChild(); block != nil; block = block.NextSibling() {
		blocks = append(blocks, block)
	}
	return f.render(0, blocks)
}

func removeAnswers(node ast.Node) {
	for child := node.FirstChild(); child != nil; {
		next := child.NextSibling()
		if _, isAnswer := child.Attribute(answerMark); isAnswer {
			node.RemoveChild(child)
		} else {
			removeAnswers(child)
		}
		child = next
	}
}
