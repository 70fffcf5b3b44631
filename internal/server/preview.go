package server

import (
	"cmp"
	"net/http"
	"strings"

	"downhill/internal/i18n"
	"downhill/internal/problem"
	"downhill/internal/scene"
	"downhill/web/templates"
)

func (s *Server) preview(r *http.Request, shown *scene.Scene) templates.Preview {
	language := languageOf(r)
	image := shown.Link().Without("step", "title", "caption").With("lang", language.Code)
	if shown.Table != nil {
		image = append(image, scene.Pair{Key: "data", Value: s.planner.Parser.TableText(shown.Table.Hash)})
	}
	return templates.Preview{
		Title: cmp.Or(shown.Shown("title"), surfaceName(shown, language)) + " · Downhill",
		Description: cmp.Or(shown.Shown("caption"), language.Text("page.race_of",
			"runs", strings.Join(shown.Labels(language), language.Text("page.and")), "surface", surfaceName(shown, language))),
		Image: s.origin(r) + "/figure.png?" + image.String(),
	}
}

func surfaceName(shown *scene.Scene, language *i18n.Language) string {
	if shown.Description == nil {
		return "J = " + problem.Quote(shown.Landscape.Formula)
	}
	return language.Text("surface." + shown.Description.ID + ".name")
}
