package templates

// icons are outlines on a 20 × 20 grid.
var icons = map[string]string{
	"logo":     "M2 3c4 0 4 13 9 13 3 0 4-4 7-5M11 10.2a1.8 1.8 0 1 0 .01 0",
	"play":     "M6.5 4.5v11l9-5.5z",
	"pause":    "M6 4.5h1.5v11H6zM12.5 4.5H14v11h-1.5z",
	"restart":  "M5 5v10M15 5v10l-7-5z",
	"restore":  "M4 4v3.5h3.5M4.4 7.5A6 6 0 1 1 4.2 11.6",
	"back":     "M12 5l-5 5 5 5",
	"forward":  "M8 5l5 5-5 5",
	"close":    "M5 5l10 10M15 5L5 15",
	"plus":     "M10 4.5v11M4.5 10h11",
	"minus":    "M4.5 10h11",
	"frame":    "M3.5 7.5v-4h4M12.5 3.5h4v4M16.5 12.5v4h-4M7.5 16.5h-4v-4",
	"swap":     "M11.5 4H16v4.5M16 4l-5 5M8.5 16H4v-4.5M4 16l5-5",
	"dice":     "M6 3.5h8a2.5 2.5 0 0 1 2.5 2.5v8a2.5 2.5 0 0 1-2.5 2.5H6A2.5 2.5 0 0 1 3.5 14V6A2.5 2.5 0 0 1 6 3.5M7 6.7a.3.3 0 1 0 .01 0M10 9.7a.3.3 0 1 0 .01 0M13 12.7a.3.3 0 1 0 .01 0",
	"settings": "M3 6h8M15 6h2M3 14h2M9 14h8M13 4a2 2 0 1 0 .01 0M7 12a2 2 0 1 0 .01 0",
	"more":     "M4.5 9.4a.6.6 0 1 0 .01 0M10 9.4a.6.6 0 1 0 .01 0M15.5 9.4a.6.6 0 1 0 .01 0",
}
