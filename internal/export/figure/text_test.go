package figure

import (
	"image"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/image/font/sfnt"
	"golang.org/x/text/encoding/simplifiedchinese"

	"downhill/internal/base/i18n"
)

func TestFontsCoverSymbolsAndChinese(t *testing.T) {
	text := "ηγβρεθκλσα₀₁₂²√∇∂≤≥×·−…“”éñüЖ，。：（）《》學習率"
	for row := byte(0xB0); row <= 0xF7; row++ { // the characters of GB2312
		for cell := byte(0xA1); cell <= 0xFE; cell++ {
			character, _ := simplifiedchinese.GBK.NewDecoder().Bytes([]byte{row, cell})
			if unicode.Is(unicode.Han, []rune(string(character))[0]) {
				text += string(character)
			}
		}
	}
	for _, language := range i18n.Languages {
		for _, verdict := range language.Templates("ui.verdict.") {
			text += strings.ReplaceAll(verdict, " ", "")
		}
	}
	var buffer sfnt.Buffer
	for _, s := range []style{titleStyle, captionStyle} {
		for _, character := range text {
			g := s.find(&buffer, character)
			if g.index == 0 {
				t.Fatalf("no glyph for %c", character)
			}
			if outline, err := g.font.LoadGlyph(&buffer, g.index, em, nil); err != nil || len(outline) == 0 {
				t.Fatalf("no outline for %c: %v", character, err)
			}
		}
	}
}

func TestMissingCharactersBecomeQuestionMarks(t *testing.T) {
	written := func(line string) *image.RGBA {
		r := newRaster(80, 30, 1)
		r.text(line, xy(2, 22), left, captionStyle)
		return r.pixels
	}
	if !slices.Equal(written("a😀\ufe0fb").Pix, written("a?b").Pix) {
		t.Error("an emoji is not drawn as one question mark")
	}
	if slices.Equal(written("梯").Pix, written("度").Pix) {
		t.Error("two Chinese characters look the same")
	}
}

func TestWrap(t *testing.T) {
	s := style{size: 10} // A Chinese character is 10 wide, and a Latin letter about 6.
	for text, want := range map[string]string{
		"":                 "",
		"one two\n\tthree": "one two|three",
		"梯度下降法和动量":         "梯度下降|法和动量",
		"梯度下降，动量":          "梯度下|降，动量",
		"梯度下（动量）":          "梯度下|（动量）",
		"用Adam优化":          "用Adam|优化",
		"梯度下降梯度下降梯度下降梯度下降梯": "梯度下降|梯度下降|梯度下…",
	} {
		if got := strings.Join(s.wrap(text, 45, 3).lines, "|"); got != want {
			t.Errorf("%q wraps as %q, want %q", text, got, want)
		}
	}
}
