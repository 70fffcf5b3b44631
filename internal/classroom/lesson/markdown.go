package lesson

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"downhill/internal/base/i18n"
)

// markdown has no parsers for HTML, so tags stay text.
var markdown = goldmark.New(
	goldmark.WithParser(parser.NewParser(
		parser.WithBlockParsers(without(parser.DefaultBlockParsers(), parser.NewHTMLBlockParser())...),
		parser.WithInlineParsers(without(parser.DefaultInlineParsers(), parser.NewRawHTMLParser())...),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
		parser.WithBlockParsers(util.Prioritized(sceneLineParser{}, 850), util.Prioritized(mathBlockParser{}, 860)),
		parser.WithInlineParsers(util.Prioritized(mathParser{}, 150)),
		parser.WithParagraphTransformers(util.Prioritized(answerFinder{}, 150)),
	)),
	goldmark.WithExtensions(
		// The content policy forbids the style attribute that alignment would otherwise use.
		extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)),
		extension.NewCJK(extension.WithEastAsianLineBreaks()),
	),
	goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(ownNodes{}, 100))),
)

func without(parsers []util.PrioritizedValue, unwanted any) []util.PrioritizedValue {
	return slices.DeleteFunc(parsers, func(p util.PrioritizedValue) bool { return p.Value == unwanted })
}

var kindSceneLine = ast.NewNodeKind("SceneLine")

// sceneLine is a scene's link on a line of its own.
type sceneLine struct {
	ast.BaseBlock
	address, label string
	headsSlide     bool // the slide has no other heading
}

func (*sceneLine) Kind() ast.NodeKind              { return kindSceneLine }
func (n *sceneLine) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// sceneLineParser works on the raw line, so that a pasted link's * and _ are never taken for emphasis.
type sceneLineParser struct{}

var (
	labelledLink = regexp.MustCompile(`^\[([^\]]*)\]\(<?([^\s>]+)>?\)$`)
	bareLink     = regexp.MustCompile(`^()<?([^\s>]+)>?$`)
)

func (sceneLineParser) Trigger() []byte             { return []byte("[<hH/?") }
func (sceneLineParser) CanInterruptParagraph() bool { return true }
func (sceneLineParser) CanAcceptIndentedLine() bool { return false }

func (sceneLineParser) Open(parent ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	for _, form := range []*regexp.Regexp{labelledLink, bareLink} {
		parts := form.FindStringSubmatch(strings.TrimSpace(string(line)))
		if parts != nil && parent.Kind() == ast.KindDocument && isScene(unescape(parts[2])) {
			reader.AdvanceToEOL()
			return &sceneLine{label: unescape(parts[1]), address: unescape(parts[2])}, parser.NoChildren
		}
	}
	return nil, parser.NoChildren
}

func (sceneLineParser) Continue(ast.Node, text.Reader, parser.Context) parser.State {
	return parser.Close
}

func (sceneLineParser) Close(ast.Node, text.Reader, parser.Context) {}

// unescape undoes the backslashes that Markdown editors put before punctuation.
func unescape(escaped string) string { return string(util.UnescapePunctuations([]byte(escaped))) }

// answerFinder marks a quotation that begins with "Answer:", in any language, and moves that word to the mark.
type answerFinder struct{}

const answerMark = "answer"

var answerWord = func() *regexp.Regexp {
	var words []string
	for _, language := range i18n.Languages {
		words = append(words, regexp.QuoteMeta(language.Text("lesson.answer")))
	}
	return regexp.MustCompile(`(?i)^\s*(?:\*\*(` + strings.Join(words, "|") + `)(?:[:：]\*\*|\*\*[:：])|(` +
		strings.Join(words, "|") + `)[:：])\s*`)
}()

func (answerFinder) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	quote := paragraph.Parent()
	if quote == nil || quote.Kind() != ast.KindBlockquote || quote.FirstChild() != paragraph || paragraph.Lines().Len() == 0 {
		return
	}
	lines := paragraph.Lines()
	first := lines.At(0)
	parts := answerWord.FindStringSubmatch(string(reader.Source()[first.Start:first.Stop]))
	if parts == nil {
		return
	}
	quote.SetAttributeString(answerMark, cmp.Or(parts[1], parts[2]))
	if rest := first.WithStart(first.Start + len(parts[0])); !rest.IsEmpty() {
		lines.Set(0, rest)
	} else if lines.SetSliced(1, lines.Len()); lines.Len() == 0 {
		quote.RemoveChild(quote, paragraph)
	}
}
