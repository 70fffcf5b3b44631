// Package i18n holds every text that users read, in each language.
//
// The catalogues are messages/<topic>.<language>.toml. Messages whose id starts with "ui." are
// also sent to the browser, which fills in their {{.placeholders}} itself.
package i18n

import (
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

//go:embed messages/*.toml
var files embed.FS

// Language is one translation of the product.
type Language struct {
	Code      string // as links and file names spell it
	Tag       string // for HTML's lang attribute
	Name      string // in the language itself
	localizer *goi18n.Localizer
	templates map[string]string
}

// Languages lists the translations, the default first.
var Languages = []*Language{
	{Code: "en", Tag: "en", Name: "English"},
	{Code: "zh", Tag: "zh-Hans", Name: "中文"},
}

// English is the default language, and that of logs.
var English = Languages[0]

func init() {
	for _, l := range Languages {
		if err := l.load(); err != nil {
			panic(err) // The catalogues are embedded, so any test run finds this.
		}
	}
}

func (l *Language) load() error {
	bundle := goi18n.NewBundle(language.MustParse(l.Code))
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	paths, err := fs.Glob(files, "messages/*."+l.Code+".toml")
	if err != nil {
		return err
	}
	l.templates = map[string]string{}
	for _, path := range paths {
		file, err := bundle.LoadMessageFileFS(files, path)
		if err != nil {
			return fmt.Errorf("%s: %w", path, err)
		}
		for _, message := range file.Messages {
			l.templates[message.ID] = message.Other
		}
	}
	l.localizer = goi18n.NewLocalizer(bundle, l.Code)
	return nil
}

// Choose returns the first language on offer among the wishes, each a code or an Accept-Language header.
func Choose(wishes ...string) *Language {
	for _, wish := range wishes {
		tags, _, _ := language.ParseAcceptLanguage(wish) // A garbled header states no wish.
		for _, tag := range tags {
			base, _ := tag.Base()
			if i := slices.IndexFunc(Languages, func(l *Language) bool { return l.Code == base.String() }); i >= 0 {
				return Languages[i]
			}
		}
	}
	return English
}

// Message is a text that is not yet in any language. It can be an argument of another message.
type Message struct {
	ID   string
	Args []any // name, value, name, value, …
}

// Text returns a message with its arguments (name, value, name, value, …) filled in.
// An unknown id comes back as it is.
func (l *Language) Text(id string, args ...any) string {
	if template, ok := l.templates[id]; ok && len(args) == 0 {
		return template
	}
	data := make(map[string]any, len(args)/2)
	for pair := range slices.Chunk(args, 2) {
		value := pair[1]
		if inner, ok := value.(Message); ok {
			value = l.Say(inner)
		}
		data[fmt.Sprint(pair[0])] = value
	}
	text, err := l.localizer.Localize(&goi18n.LocalizeConfig{MessageID: id, TemplateData: data})
	if err != nil {
		return id
	}
	return text
}

// Say returns the text of m.
func (l *Language) Say(m Message) string { return l.Text(m.ID, m.Args...) }

// Has reports whether the catalogue holds a message.
func (l *Language) Has(id string) bool { return l.templates[id] != "" }

// Templates returns the unfilled messages under a prefix, keyed by the rest of their ids.
func (l *Language) Templates(prefix string) map[string]string {
	found := map[string]string{}
	for id, template := range l.templates {
		if rest, ok := strings.CutPrefix(id, prefix); ok {
			found[rest] = template
		}
	}
	return found
}
