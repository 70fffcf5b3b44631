package lesson

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"

	"downhill/internal/classroom/task"
	"downhill/internal/maths/table"
	"downhill/internal/scene"
)

// Scene is a checked link, with the keys that keep its place in the lesson.
type Scene struct {
	Link scene.Link
	// Fragment is "#data=…" if the scene has a table of its own.
	Fragment string

	parsed *scene.Scene
}

// String returns the query and fragment, which suit the page and its embedded form alike.
func (s Scene) String() string { return "?" + s.Link.String() + s.Fragment }

// Table returns the text of the scene's own table, or "".
func (s Scene) Table() string {
	data, _ := table.Unpack(strings.TrimPrefix(s.Fragment, "#"+tablePrefix)) // It was packed here, or is empty.
	return data
}

func (s Scene) on(id string, slide int) Scene {
	s.Link = s.Link.With("lesson", id)
	if slide > 0 {
		s.Link = s.Link.With("slide", strconv.Itoa(slide+1))
	}
	return s
}

// NamesScene tells a scene's link from a query that is about something else.
func NamesScene(link scene.Link) bool {
	return cmp.Or(link.Get("v"), link.Get("surface"), link.Get("f"), link.Get("run")) != ""
}

// pageAddress matches the page on any host, since a teacher's links name the server that they were made on.
var pageAddress = regexp.MustCompile(`^(?i:https?://[^/?#\s]+)?(?:/|/embed)?\?([^#]*)(?:#(.*))?$`)

func isScene(address string) bool {
	parts := pageAddress.FindStringSubmatch(address)
	return parts != nil && NamesScene(scene.ReadQuery(parts[1]))
}

const tablePrefix = "data="

// readScene resolves an address that isScene. The language and the place in a lesson are the reader's, not the author's.
func readScene(parser task.Parser, address string) (Scene, error) {
	parts := pageAddress.FindStringSubmatch(address)
	link := scene.ReadQuery(parts[1]).Without("lang", "lesson", "slide")
	if packed, ok := strings.CutPrefix(parts[2], tablePrefix); ok {
		packed, _, _ = strings.Cut(packed, "&") // The link may be from a page of a lesson that it carries.
		data, ok := table.Unpack(packed)
		if !ok {
			return Scene{}, fault("lesson.damaged_table")
		}
		link = link.With("data", data)
	}
	// The parser may remember this table from another link, but the reader's page would not have it.
	if link.Get("table") != "" && link.Get("data") == "" {
		return Scene{}, fault("lesson.lost_table")
	}
	parsed, err := parser.ParseWith(link, "")
	if err != nil {
		return Scene{}, err
	}
	s := Scene{Link: parsed.Link(), parsed: parsed}
	if parsed.Table != nil {
		s.Fragment = "#" + tablePrefix + table.Pack(link.Get("data"))
	}
	return s, nil
}
