package server

import (
	"cmp"
	"net/http"
	"strings"

	"downhill/internal/base/i18n"
	"downhill/internal/base/problem"
	"downhill/internal/scene"
	"downhill/web/templates"
)

// longestImageURL is what fits the 8 kB request line of common proxies.
const longestImageURL = 8000

// preview returns what a chat program shows for a link.
func (s *Server) preview(r *http.Request, shown *scene.Scene) templates.Preview {
	language := languageOf(r)
	return templates.Preview{
		Title: cmp.Or(shown.Shown("title"), surfaceName(shown, language)) + " · Downhill",
		Description: cmp.Or(shown.Shown("caption"), language.Text("page.race_of",
			"runs", strings.Join(shownLabels(shown, language), language.Text("page.and")), "surface", surfaceName(shown, language))),
		Image: s.imageURL(r, shown),
		URL:   s.origin(r) + r.URL.RequestURI(),
	}
}

// imageURL returns an address at which any replica draws the scene, or "" if that would be too long to ask for.
func (s *Server) imageURL(r *http.Request, shown *scene.Scene) string {
	// The title and caption stand beside the picture already.
	link := shown.Link().Without("title", "caption").With("lang", languageOf(r).Code)
	if shown.Table != nil {
		link = link.With("data", scene.ReadQuery(r.URL.RawQuery).Get("data"))
	}
	if address := s.origin(r) + "/figure.png?" + link.String(); len(address) <= longestImageURL {
		return address
	}
	return ""
}

func shownLabels(shown *scene.Scene, language *i18n.Language) []string {
	var labels []string
	for i, label := range shown.Labels(language) {
		if !shown.Runs[i].Hidden {
			labels = append(labels, label)
		}
	}
	return labels
}

func surfaceName(shown *scene.Scene, language *i18n.Language) string {
	if shown.Description == nil {
		return "J = " + problem.Quote(shown.Surface.Formula)
	}
	return language.Text("surface." + shown.Description.ID + ".name")
}
