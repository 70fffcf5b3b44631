package lesson

import (
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/util"
)

// render returns the HTML of a slide, and notes the scenes that it links to.
func (f *file) render(slide int, blocks []ast.Node) string {
	var out strings.Builder
	for _, block := range blocks {
		f.prepare(slide, block)
		_ = markdown.Renderer().Render(&out, f.source, block) // A Builder takes every write.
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
	case *ast.Heading:
		node.Level = min(max(node.Level, 2)+1, 6)
	case *ast.Link:
		f.link(slide, node, string(node.Destination))
	case *ast.Image: // The page loads nothing from other hosts, so a picture is a link to it.
		f.link(slide, node, string(node.Destination))
	case *ast.AutoLink:
		address := string(node.URL(f.source))
		if node.AutoLinkType == ast.AutoLinkEmail {
			address = "mailto:" + address
		}
		node.AppendChild(node, ast.NewString(node.Label(f.source)))
		f.link(slide, node, address)
	}
}

var followable = regexp.MustCompile(`(?i)^(https?://|mailto:|/)`)

// link replaces a node with a link to a scene, a link elsewhere or, if the address is neither, its words alone.
func (f *file) link(slide int, node ast.Node, address string) {
	link := ast.NewLink()
	var replacement ast.Node = link
	switch {
	case isScene(unescape(address)):
		variant := f.scene(node, unescape(address)).on(f.ID, slide)
		f.Slides[slide].Variants = append(f.Slides[slide].Variants, variant)
		link.Destination = []byte(variant.String())
		link.SetAttributeString("class", "variant")
	case followable.MatchString(address):
		link.Destination = []byte(address)
		link.SetAttributeString("target", "_blank")
		link.SetAttributeString("rel", "noopener")
	default:
		replacement = &words{}
	}
	if !node.HasChildren() {
		replacement.AppendChild(replacement, ast.NewString([]byte(address)))
	}
	for node.HasChildren() {
		replacement.AppendChild(replacement, node.FirstChild())
	}
	node.Parent().ReplaceChild(node.Parent(), node, replacement)
}

var kindWords = ast.NewNodeKind("Words")

// words shows its children and nothing else.
type words struct{ ast.BaseInline }

func (*words) Kind() ast.NodeKind              { return kindWords }
func (n *words) Dump(source []byte, level int) { ast.DumpHelper(n, source, level, nil, nil) }

// ownNodes renders what lessons add to Markdown.
type ownNodes struct{}

func (ownNodes) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	register := func(kind ast.NodeKind, tags func(ast.Node) (opening, closing string)) {
		registry.Register(kind, func(out util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
			opening, tag := tags(node)
			if entering {
				tag = opening
			}
			_, err := out.WriteString(tag)
			return ast.WalkContinue, err
		})
	}
	register(kindWords, func(ast.Node) (string, string) { return "", "" })
	register(kindSceneLine, func(node ast.Node) (string, string) {
		if line := node.(*sceneLine); line.headsSlide && line.label != "" {
			return "<h3>" + html.EscapeString(line.label), "</h3>\n"
		}
		return "", ""
	})
	register(kindMath, func(node ast.Node) (string, string) {
		math, class := node.(*mathNode), "tex"
		if math.display {
			class = "tex displayed"
		}
		return fmt.Sprintf(`<span class="%s">%s`, class, html.EscapeString(math.tex)), "</span>"
	})
	register(ast.KindBlockquote, func(node ast.Node) (string, string) {
		if word, ok := node.AttributeString(answerMark); ok {
			return fmt.Sprintf("<details><summary>%s</summary>\n", word), "</details>\n"
		}
		return "<blockquote>\n", "</blockquote>\n"
	})
}

// plainText returns a node's words without their markup.
func plainText(node ast.Node, source []byte) string {
	var plain strings.Builder
	_ = ast.Walk(node, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if text, ok := node.(*ast.Text); ok && entering {
			plain.Write(text.Value(source))
			if text.SoftLineBreak() || text.HardLineBreak() {
				plain.WriteByte(' ')
			}
		} else if math, ok := node.(*mathNode); ok && entering {
			plain.WriteString(math.tex)
		}
		return ast.WalkContinue, nil
	})
	return html.UnescapeString(unescape(strings.TrimSpace(plain.String())))
}
