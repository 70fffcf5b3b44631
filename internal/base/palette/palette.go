// Package palette gives each run a colour and a marker, the same on the page and in figures.
package palette

import (
	"math"
)

// Look is how one run is drawn. Colour and shape both tell runs apart, so neither has to alone.
type Look struct {
	Light string `json:"light"` // the colour on a light background
	Dark  string `json:"dark"`
	// Marker is a closed polygon of about unit radius, with y pointing down.
	Marker [][2]float64 `json:"marker"`
}

// Looks has one entry for each run that a scene can hold. The first seven follow the hues of Okabe and Ito's
// colour-blind-safe set, darkened to be legible as text. The commonest trio, descent, Momentum and Adam, is black, blue and vermilion.
var Looks = []Look{
	{"#0868c4", "#5cb2ff", regular(20, 0, 1)},
	{"#8a6400", "#f2cf45", regular(3, 0, 1.3)},
	{"#00805c", "#35d3a2", regular(4, 0.5, 1.22)},
	{"#b8348b", "#f58fd0", regular(4, 0, 1.25)},
	{"#4b2a9c", "#c3a6ff", regular(3, 0.5, 1.3)},
	{"#cc3300", "#ff8552", star(5, 1.4, 0.68)},
	{"#1b1f24", "#f4f6f8", regular(6, 0, 1.1)},
	{"#007c91", "#54d6ec", cross(0)},
	{"#9c1130", "#ff7b8a", cross(math.Pi / 4)},
	{"#55606c", "#a9b4c0", regular(5, 0, 1.15)},
	{"#567600", "#b3dc5a", regular(3, 0.75, 1.3)},
	{"#6b4226", "#d9b08c", star(4, 1.45, 0.62)},
}

// Theme is the colours behind the paths.
type Theme struct {
	Low     string `json:"low"` // the fill of the lowest band; higher bands blend toward High
	High    string `json:"high"`
	Contour string `json:"contour"`
	Paper   string `json:"paper"` // halos around labels and markers
	Ink     string `json:"ink"`
	Faint   string `json:"faint"` // axis numbers and hatching
}

// The grounds of the two themes. Figures use Light.
var (
	Light = Theme{"#fffef6", "#aac0de", "#8aa1c0", "#ffffff", "#1b2330", "#3f4b5c"}
	Dark  = Theme{"#06090f", "#34496a", "#5a739a", "#0c1017", "#e9eef5", "#b9c5d5"}
)

// regular returns a polygon with a corner at the top, then turned by a share of one side.
func regular(corners int, turn, radius float64) [][2]float64 {
	return polygon(corners, turn, func(int) float64 { return radius })
}

func star(points int, outer, inner float64) [][2]float64 {
	return polygon(2*points, 0, func(i int) float64 { return [2]float64{outer, inner}[i%2] })
}

func polygon(corners int, turn float64, radius func(corner int) float64) [][2]float64 {
	points := make([][2]float64, corners)
	for i := range points {
		points[i] = corner(radius(i), 2*math.Pi*(float64(i)+turn)/float64(corners)-math.Pi/2)
	}
	return points
}

func cross(angle float64) [][2]float64 {
	var points [][2]float64
	for arm := range 4 {
		along := angle + float64(arm)*math.Pi/2
		points = append(points, corner(1.3, along-0.34), corner(1.3, along+0.34), corner(0.61, along+math.Pi/4))
	}
	return points
}

func corner(radius, angle float64) [2]float64 {
	sin, cos := math.Sincos(angle)
	return [2]float64{math.Round(radius*cos*100) / 100, math.Round(radius*sin*100) / 100}
}
