package figure

import (
	_ "embed" // for the fonts, which fonts/subset.py makes
	"image/color"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
)

var (
	//go:embed fonts/inter-regular.otf
	regularFont []byte
	//go:embed fonts/inter-semibold.otf
	boldFont []byte
	//go:embed fonts/noto-sans-sc.otf
	chineseFont []byte
)

type fontSet struct{ regular, bold, chinese *sfnt.Font }

var fonts = sync.OnceValue(func() fontSet {
	parse := func(data []byte) *sfnt.Font {
		f, err := sfnt.Parse(data)
		if err != nil {
			panic(err) // The fonts are embedded, so any test run finds this.
		}
		return f
	}
	return fontSet{parse(regularFont), parse(boldFont), parse(chineseFont)}
})

// em is the size at which glyphs are read; they are scaled from there in floating point.
const em = 1 << 14

// style is a way to set text.
type style struct {
	size   float64
	bold   bool
	colour color.RGBA
}

type glyph struct {
	font  *sfnt.Font
	index sfnt.GlyphIndex
	x     float64
}

// shape places the glyphs of a line, and returns its width.
// A character that no font has becomes a question mark, or nothing if it would take no room.
func (s style) shape(line string) (glyphs []glyph, width float64) {
	var buffer sfnt.Buffer
	var previous glyph
	for _, character := range line {
		g := s.find(&buffer, character)
		if g.index == 0 {
			if unicode.In(character, unicode.Mn, unicode.Me, unicode.Cf) {
				continue
			}
			g = s.find(&buffer, '?')
		}
		if g.font == previous.font {
			kern, _ := g.font.Kern(&buffer, previous.index, g.index, em, font.HintingNone) // Most pairs have none.
			width += float64(kern) * s.size / em
		}
		g.x = width
		advance, _ := g.font.GlyphAdvance(&buffer, g.index, em, font.HintingNone) // The index is the font's own.
		width += float64(advance) * s.size / em
		glyphs, previous = append(glyphs, g), g
	}
	return glyphs, width
}

// find returns a character's glyph in the first font that has one. Index 0 means that none does.
func (s style) find(buffer *sfnt.Buffer, character rune) glyph {
	western := fonts().regular
	if s.bold {
		western = fonts().bold
	}
	for _, f := range []*sfnt.Font{western, fonts().chinese} {
		if index, err := f.GlyphIndex(buffer, character); err == nil && index != 0 {
			return glyph{font: f, index: index}
		}
	}
	return glyph{}
}

func (s style) width(line string) float64 {
	_, width := s.shape(line)
	return width
}
