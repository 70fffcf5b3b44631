package lesson

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"downhill/internal/base/i18n"
)

// markdownParser is CommonMark's without the parsers for HTML, so tags stay text.
var markdownParser = parser.New(
	parser.WithDefaultParsers(false),
	parser.WithBlockParsers(inOrder[parser.BlockParser](
		parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
		parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(), parser.NewBlockquoteParser(),
		sceneLineParser{}, mathBlockParser{}, parser.NewParagraphParser(),
	)...),
	parser.WithInlineParsers(inOrder[parser.InlineParser](
		parser.NewCodeSpanParser(), mathParser{}, parser.NewLinkParser(), parser.NewAutoLinkParser(), parser.NewEmphasisParser(),
	)...),
	parser.WithParagraphTransformers(inOrder[parser.ParagraphTransformer](parser.LinkReferenceParagraphTransformer, answerFinder{})...),
	parser.WithExtensions(extension.NewTableParser()),
)

func inOrder[T any](values ...T) (prioritized []util.PrioritizedValue[T]) {
	for i, value := range values {
		prioritized = append(prioritized, util.Prioritized(value, i))
	}
	return prioritized
}

// initialized gives a new node the reference to itself that goldmark's tree operations need.
func initialized[N interface {
	ast.Node
	Init(ast.Node)
}](node N) N {
	node.Init(node)
	return node
}

var kindSceneLine = ast.NewNodeKind("SceneLine")

// sceneLine is a scene's link on a line of its own.
type sceneLine struct {
	ast.BaseBlock
	address, label string
	headsSlide     bool // the slide has no other heading
}

func (*sceneLine) Kind() ast.NodeKind          { return kindSceneLine }
func (n *sceneLine) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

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
			return initialized(&sceneLine{label: unescape(parts[1]), address: unescape(parts[2])}), parser.NoChildren
		}
	}
	return nil, parser.NoChildren
}

func (sceneLineParser) Continue(ast.Node, text.Reader, parser.Context) parser.State {
	return parser.Close
}

func (sceneLineParser) Close(ast.Node, text.Reader, parser.Context) {}

// unescape undoes the backslashes that Markdown editors put before punctuation.
func unescape(escaped string) string { return escapedMark.ReplaceAllString(escaped, "$1") }

var escapedMark = regexp.MustCompile(`\\([[:punct:]])`)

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
	if quote == nil || quote.Kind() != ast.KindBlockquote || quote.FirstChild() != paragraph || len(paragraph.Source()) == 0 {
		return
	}
	lines := paragraph.Source()
	first := lines[0]
	parts := answerWord.FindStringSubmatch(string(reader.Source()[first.Start:first.Stop]))
	if parts == nil {
		return
	}
	quote.SetAttribute(answerMark, text.NewMultiLineValue(cmp.Or(parts[1], parts[2]), text.IdentityDecoder))
	if rest := first.WithStart(first.Start + len(parts[0])); !rest.IsEmpty() {
		lines[0] = rest
	} else if paragraph.SetSource(lines[1:]); len(lines) == 1 {
		quote.RemoveChild(paragraph)
	}
}
