package lesson

import (
	"fmt"
	"html"
	"io"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/renderer"
	markup "github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/text"

	"downhill/internal/base/problem"
)

// render returns the HTML of a slide, and notes the scenes that it links to.
func (f *file) render(slide int, blocks []ast.Node) string {
	var out strings.Builder
	for _, block := range blocks {
		if f.isTask(block) {
			if !f.excerpt {
				f.readTask(slide, block.(*ast.CodeBlock))
			}
			continue
		}
		f.prepare(slide, block)
		_ = htmlRenderer.Render(&out, f.source, block) // A Builder takes every write.
	}
	return out.String()
}

// prepare settles the links under a node, and puts its headings below the lesson's title.
func (f *file) prepare(slide int, node ast.Node) {
	for child := node.FirstChild(); child != nil; {
		next := child.NextSibling()
		f.prepare(slide, child)
		child = next
	}
	switch node := node.(type) {
	case *ast.CodeBlock:
		if f.isTask(node) {
			f.fail(node, fault("lesson.nested_task"))
		}
	case *ast.Heading:
		node.Level = min(max(node.Level, 2)+1, 6)
	case *ast.Link:
		f.link(slide, node, node.Destination.Str(f.source))
	case *ast.Image: // The page loads nothing from other hosts, so a picture is a link to it.
		address := node.Destination.Str(f.source)
		if followable.MatchString(address) {
			f.warn(node, fault("lesson.picture_linked", "address", problem.Quote(address)))
		} else {
			f.warn(node, fault("lesson.picture_lost", "address", problem.Quote(address)))
		}
		f.link(slide, node, node.Destination.Str(f.source))
	case *ast.AutoLink:
		node.AppendChild(ast.NewText(node.Label))
		f.link(slide, node, node.Destination.Str(f.source))
	}
}

var followable = regexp.MustCompile(`(?i)^(https?://|mailto:|/)`)

// link replaces a node with a link to a scene, a link elsewhere or, if the address is neither, its words alone.
func (f *file) link(slide int, node ast.Node, address string) {
	link := ast.NewLink(text.NewSingleLineValue(address, text.NewDecoder()))
	var replacement ast.Node = link
	switch {
	case f.excerpt && isScene(unescape(address)):
		replacement = initialized(&words{})
	case isScene(unescape(address)):
		variant := f.scene(node, unescape(address)).on(f.ID, slide)
		f.Slides[slide].Variants = append(f.Slides[slide].Variants, variant)
		link.Destination = text.NewSingleLineValue(variant.String(), text.IdentityDecoder)
		setAttribute(link, "class", "variant")
	case followable.MatchString(address):
		setAttribute(link, "target", "_blank")
		setAttribute(link, "rel", "noopener")
	default:
		replacement = initialized(&words{})
	}
	if plainText(node, f.source) == "" {
		replacement.AppendChild(ast.NewText(text.NewSingleLineValue(address, text.NewDecoder())))
	}
	for node.HasChildren() {
		replacement.AppendChild(node.FirstChild())
	}
	node.Parent().ReplaceChild(node, replacement)
}

func setAttribute(node ast.Node, name, value string) {
	node.SetAttribute(name, text.NewMultiLineValue(value, text.IdentityDecoder))
}

var kindWords = ast.NewNodeKind("Words")

// words shows its children and nothing else.
type words struct{ ast.BaseInline }

func (*words) Kind() ast.NodeKind          { return kindWords }
func (n *words) Dump([]byte) *ast.NodeDump { return ast.NewNodeDump(n, nil) }

var htmlRenderer = markup.New(
	markup.WithLineBreakStrategy(markup.SimpleEastAsianLineBreakStrategy),
	// The content policy forbids the style attribute that alignment would otherwise use.
	markup.WithExtensions(extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), ownNodes{}),
)

// ownNodes renders what lessons add to Markdown.
type ownNodes struct{}

func (ownNodes) RendererOptions(*markup.Config) []markup.Option {
	return []markup.Option{
		between(kindWords, func(ast.Node) (string, string) { return "", "" }),
		between(kindMathBlock, func(node ast.Node) (string, string) {
			if node.NextSibling() != nil {
				return "", "\n"
			}
			return "", ""
		}),
		between(kindSceneLine, func(node ast.Node) (string, string) {
			if line := node.(*sceneLine); line.headsSlide && line.label != "" {
				return "<h3>" + markFormulas(line.label), "</h3>\n"
			}
			return "", ""
		}),
		between(kindMath, func(node ast.Node) (string, string) {
			math, class := node.(*mathNode), "tex"
			if math.display {
				class = "tex displayed"
			}
			return fmt.Sprintf(`<span class="%s">%s`, class, html.EscapeString(math.tex)), "</span>"
		}),
		between(ast.KindBlockquote, func(node ast.Node) (string, string) {
			if word, ok := node.Attribute(answerMark); ok {
				return fmt.Sprintf("<details><summary>%s</summary>\n", word.Value(nil)), "</details>\n"
			}
			return "<blockquote>\n", "</blockquote>\n"
		}),
	}
}

// between renders a kind of node as its children between two pieces of HTML.
func between(kind ast.NodeKind, tags func(ast.Node) (opening, closing string)) markup.Option {
	render := func(out io.Writer, _ []byte, node ast.Node, entering bool, _ renderer.Context) (ast.WalkStatus, error) {
		opening, tag := tags(node)
		if entering {
			tag = opening
		}
		_, err := io.WriteString(out, tag)
		return ast.WalkContinue, err
	}
	return markup.WithNodeRenderer(kind, markup.NodeRendererFunc(render))
}

// plainText returns a node's words without their markup.
func plainText(node ast.Node, source []byte) string {
	same := func(text string) string { return text }
	return flatten(node, source, same, same)
}

// titleHTML is plainText as HTML, with its formulas marked.
func titleHTML(node ast.Node, source []byte) string {
	return flatten(node, source, html.EscapeString, func(tex string) string { return `<span class="tex">` + html.EscapeString(tex) + "</span>" })
}

// markFormulas is titleHTML for text that has not been parsed.
func markFormulas(label string) string {
	return dollars.ReplaceAllString(html.EscapeString(label), `<span class="tex">$1</span>`)
}

var dollars = regexp.MustCompile(`\$([^\s$\d](?:[^$]*[^\s$])?)\$`)

func flatten(node ast.Node, source []byte, words, formula func(string) string) string {
	var plain strings.Builder
	_ = ast.Walk(node, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.Text:
			plain.WriteString(words(node.Value.Value(source)))
			if node.SoftLineBreak() || node.HardLineBreak() {
				plain.WriteByte(' ')
			}
		case *ast.CodeSpan:
			plain.WriteString(words(node.Value.Value(source)))
		case *mathNode:
			plain.WriteString(formula(node.tex))
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(plain.String())
}
