package figure

import (
	"bytes"
	"fmt"
	"html"
	"image/color"
	"math"
	"strconv"

	"downhill/internal/maths/plane"
)

// svgFonts starts with the fonts that the layout measures. The stand-ins are no wider, so lines still fit.
const svgFonts = "Inter, Helvetica, Arial, 'Noto Sans CJK SC', 'PingFang SC', 'Microsoft YaHei', sans-serif"

// svg is a canvas that writes SVG.
type svg struct{ bytes.Buffer }

func newSVG(width, height int, size plane.Vec, title string) *svg {
	s := &svg{}
	fmt.Fprintf(s, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %s %s" font-family="%s"`+
		` fill-rule="evenodd" stroke-linecap="round" stroke-linejoin="round">`+"\n",
		width, height, decimal(size.X), decimal(size.Y), svgFonts)
	if title = printable(title); title != "" {
		fmt.Fprintf(s, "<title>%s</title>\n", html.EscapeString(title))
	}
	return s
}

func (s *svg) finish() []byte {
	s.WriteString("</svg>\n")
	return s.Bytes()
}

func (s *svg) fill(polygons []polyline, colour color.RGBA) {
	s.path(polygons, "z", fmt.Sprintf(`fill="%s"`, hex(colour)))
}

func (s *svg) stroke(lines []polyline, width float64, colour color.RGBA) {
	s.path(lines, "", strokeAttributes(width, colour))
}

// A dot is a line of next to no length with round ends, which takes half the bytes of a circle.
func (s *svg) dots(centres []plane.Vec, radius float64, colour color.RGBA) {
	lines := make([]polyline, len(centres))
	for i := range centres {
		lines[i] = centres[i : i+1]
	}
	s.path(lines, "h.01", strokeAttributes(2*radius, colour))
}

func (s *svg) text(line string, at plane.Vec, align alignment, st style) {
	fmt.Fprintf(s, `<text x="%s" y="%s" font-size="%s" fill="%s"`, decimal(at.X), decimal(at.Y), decimal(st.size), hex(st.colour))
	switch align {
	case centre:
		s.WriteString(` text-anchor="middle"`)
	case right:
		s.WriteString(` text-anchor="end"`)
	}
	if st.bold {
		s.WriteString(` font-weight="600"`)
	}
	fmt.Fprintf(s, ">%s</text>\n", html.EscapeString(line))
}

func (s *svg) path(lines []polyline, ending, attributes string) {
	if len(lines) == 0 {
		return
	}
	s.WriteString(`<path ` + attributes + ` d="`)
	for _, line := range lines {
		separator := "M"
		for _, p := range line {
			s.WriteString(separator + decimal(p.X) + "," + decimal(p.Y))
			separator = " "
		}
		s.WriteString(ending)
	}
	s.WriteString("\"/>\n")
}

func strokeAttributes(width float64, colour color.RGBA) string {
	return fmt.Sprintf(`fill="none" stroke="%s" stroke-width="%s"`, hex(colour), decimal(width))
}

func decimal(x float64) string { return strconv.FormatFloat(math.Round(x*100)/100, 'f', -1, 64) }

func hex(c color.RGBA) string { return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B) }
