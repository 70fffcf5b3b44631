package lesson

import (
	"bytes"
	"regexp"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"
)

var kindMath = ast.NewNodeKind("Math")

// mathNode is TeX, which the browser typesets.
type mathNode struct {
	ast.BaseInline
	tex     string
	display bool
}

func (*mathNode) Kind() ast.NodeKind          { return kindMath }
func (n *mathNode) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

type mathParser struct{}

var (
	doubleDollar = []byte("$$")
	// inlineMath has no space just inside its dollars, which leaves "$5 or $10" as text.
	inlineMath = regexp.MustCompile(`^\$((?:\\.|[^\s$\\])(?:(?:\\.|[^$\\])*(?:\\.|[^\s$\\]))?)\$`)
	// prices is "$5-$10", or "$5，$x$" in a language without spaces.
	prices = regexp.MustCompile(`^\$\d[^$]*\$[\w\\]`)
)

func (mathParser) Trigger() []byte { return []byte{'$'} }

func (mathParser) Parse(_ ast.Node, block text.Reader, _ parser.Context) ast.Node {
	line, _ := block.PeekLine()
	if bytes.HasPrefix(line, doubleDollar) {
		return parseDisplayed(block)
	}
	parts := inlineMath.FindSubmatch(line)
	if parts == nil || prices.Match(line) {
		return nil
	}
	block.Advance(len(parts[0]))
	return initialized(&mathNode{tex: string(parts[1])})
}

// parseDisplayed reads to the closing $$, over as many of the block's lines as it takes.
func parseDisplayed(block text.Reader) ast.Node {
	var tex []byte
	for block.Advance(len(doubleDollar)); ; block.AdvanceLine() {
		line, _ := block.PeekLine()
		if line == nil {
			return nil
		}
		part, _, closed := bytes.Cut(line, doubleDollar)
		if tex = append(tex, part...); closed {
			block.Advance(len(part) + len(doubleDollar))
			return initialized(&mathNode{tex: string(bytes.TrimSpace(tex)), display: true})
		}
	}
}

var kindMathBlock = ast.NewNodeKind("MathBlock")

// mathBlock holds the lines of a displayed formula.
type mathBlock struct{ ast.BaseBlock }

func (*mathBlock) Kind() ast.NodeKind          { return kindMathBlock }
func (n *mathBlock) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

// mathBlockParser keeps the lines of a displayed formula together, where one that began with - or = would
// otherwise start a list or make a heading. mathParser then reads them.
type mathBlockParser struct{}

func (mathBlockParser) Trigger() []byte             { return []byte{'$'} }
func (mathBlockParser) CanInterruptParagraph() bool { return true }
func (mathBlockParser) CanAcceptIndentedLine() bool { return false }

func (mathBlockParser) Open(_ ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	// A lone $$ closes a formula that began in the middle of a line, if one did.
	if !bytes.HasPrefix(bytes.TrimSpace(line), doubleDollar) || bytes.Count(line, doubleDollar) != 1 ||
		isInFormula(reader.Source()[:segment.Start], context) {
		return nil, parser.NoChildren
	}
	node := initialized(&mathBlock{})
	node.AppendSource(segment.TrimLeftSpace(reader.Source()))
	reader.AdvanceToEOL()
	return node, parser.NoChildren
}

// dollarCount is how many $$ the paragraph has before an offset. Counting goes on from there, or it would take quadratic time.
type dollarCount struct{ offset, count int }

var dollarCountKey = parser.NewContextKey()

func isInFormula(before []byte, context parser.Context) bool {
	last, _ := context.Get(dollarCountKey).(dollarCount)
	unread := before[min(last.offset, len(before)):]
	if blank := bytes.LastIndex(unread, []byte("\n\n")); blank >= 0 {
		unread, last.count = unread[blank:], 0
	}
	last = dollarCount{len(before), last.count + bytes.Count(unread, doubleDollar)}
	context.Set(dollarCountKey, last)
	return last.count%2 == 1
}

func (mathBlockParser) Continue(node ast.Node, reader text.Reader, _ parser.Context) parser.State {
	line, segment := reader.PeekLine()
	if util.IsBlank(line) {
		return parser.Close
	}
	node.(*mathBlock).AppendSource(segment)
	reader.AdvanceToEOL()
	if bytes.Contains(line, doubleDollar) {
		return parser.Close
	}
	return parser.Continue | parser.NoChildren
}

func (mathBlockParser) Close(node ast.Node, reader text.Reader, _ parser.Context) {
	lines := node.(*mathBlock).Source()
	// A formula that never closes stays text, which ends as a paragraph does.
	if last := &lines[len(lines)-1]; len(lines) == 1 || !bytes.Contains(reader.Source()[last.Start:last.Stop], doubleDollar) {
		*last = last.TrimRightSpace(reader.Source())
	}
}
