// Package templates renders the pages and their controls.
//
// Controls carry no values and no behaviour. Each names the link key that it edits in data-key, and
// the runs that it drives in data-runs; the page's script binds them all in the same way.
package templates

import (
	"context"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"downhill/internal/base/i18n"
	"downhill/internal/optim"
	"downhill/internal/scene"
)

type (
	languageKey struct{}
	addressKey  struct{}
)

// At returns a context in which templates know the address of the page.
func At(ctx context.Context, address *url.URL) context.Context {
	return context.WithValue(ctx, addressKey{}, address)
}

// inLanguage returns the address of this page in another language.
func inLanguage(ctx context.Context, language *i18n.Language) templ.SafeURL {
	var link scene.Link
	if address, ok := ctx.Value(addressKey{}).(*url.URL); ok {
		link = scene.ReadQuery(address.RawQuery)
	}
	return templ.URL("?" + link.With("lang", language.Code).String())
}

// In returns a context in which templates speak a language.
func In(ctx context.Context, language *i18n.Language) context.Context {
	return context.WithValue(ctx, languageKey{}, language)
}

// Language returns the language that In set.
func Language(ctx context.Context) *i18n.Language {
	if language, ok := ctx.Value(languageKey{}).(*i18n.Language); ok {
		return language
	}
	return i18n.English
}

func t(ctx context.Context, id string, args ...any) string { return Language(ctx).Text(id, args...) }

// blocks are the parts of the page whose controls depend on the scene.
var blocks = map[string]func(*scene.Scene) templ.Component{
	"settings": settings,
	"sliders":  sharedSliders,
	"runs":     runRows,
	"network":  networkBar,
	"weight":   weightField,
	"columns":  ownTable,
	"model":    fitHeading,
}

// Controls renders the blocks. It is a plan.Controls.
type Controls struct{}

// Shape is the same for two scenes only if the controls of their runs and their constraint are, apart from the values.
func (Controls) Shape(s *scene.Scene) string {
	shape := make([]byte, 0, 256)
	if s.Region != nil {
		shape = append(shape, s.Region.Shape...)
	}
	for i := range s.Runs {
		r := &s.Runs[i]
		shape = append(append(append(append(shape, ' '), r.Method.ID...), r.Convention...), r.Schedule.Shape...)
		shape = fmt.Append(shape, r.Batch > 0, r.Averaged(), r.ScheduleNumber, s.Count(scene.ScheduleKey))
		if r.Method.ID == optim.TypedID {
			for _, p := range r.Params() {
				shape = fmt.Append(shape, p.Key, p.Symbol, p.Slider)
			}
		}
		if r.Searches() {
			shape = append(shape, optim.SearchKind.Spell(&r.Settings)...)
		}
	}
	return string(shape) + sameBatches(s)
}

// Render returns the HTML of each block.
func (Controls) Render(ctx context.Context, s *scene.Scene, language *i18n.Language) (map[string]string, error) {
	rendered := map[string]string{}
	for name, block := range blocks {
		var html strings.Builder
		if err := block(s).Render(In(ctx, language), &html); err != nil {
			return nil, err
		}
		rendered[name] = html.String()
	}
	return rendered, nil
}

func lookClass(look int) string { return "look-" + strconv.Itoa(look) }
