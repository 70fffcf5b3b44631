package scene

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"downhill/internal/base/problem"
	"downhill/internal/maths/param"
)

// MaxLinkBytes limits a link, not counting a table. The longest formula, caption and runs fit together.
const MaxLinkBytes = 32 << 10

// Pair is one key and value of a link.
type Pair struct{ Key, Value string }

// Link is a scene's keys and values, in order and not yet checked.
type Link []Pair

// ReadQuery splits a URL's query. People type links, so a bare + is a plus sign, except in prose and tables, and in a
// value that a form encoder has plainly written: "theta = theta - lr*g" must not become theta += theta….
func ReadQuery(query string) Link {
	return split(query, func(key, text string) bool {
		return key == "data" || key == "title" || key == "caption" || strings.Contains(text, "+") && spacedSign.MatchString(text)
	})
}

// spacedSign matches what a form encoder makes of " + ", " - ", " * ", " / " and "= ", which nobody types.
var spacedSign = regexp.MustCompile(`(?i)\+(?:%2B|-|\*|%2A|%2F)\+|%3D\+`)

// ReadForm splits a POST form, where + is always a space.
func ReadForm(body string) Link { return split(body, func(_, _ string) bool { return true }) }

// split is ours because url.ParseQuery drops any pair with a semicolon, as in data=1;2, and forgets the order.
func split(query string, plusIsSpace func(key, text string) bool) Link {
	link := make(Link, 0, 16)
	for pair := range strings.SplitSeq(query, "&") {
		key, text, _ := strings.Cut(pair, "=")
		key = strings.TrimPrefix(key, "amp;") // A link copied out of HTML source.
		if plusIsSpace(key, text) {
			text = strings.ReplaceAll(text, "+", " ")
		}
		// A stray % stays as typed, so that the key's own check can name it.
		if value, err := url.PathUnescape(text); err == nil {
			text = value
		}
		// An empty table is kept, to be refused: the built-in rows must not pass for the user's.
		if strings.TrimSpace(text) != "" || key == "data" {
			link = append(link, Pair{key, text})
		}
		if len(link) > maxPairs {
			break
		}
	}
	return link
}

const maxPairs = 200

// Get returns a key's first value, or "".
func (l Link) Get(key string) string {
	for _, pair := range l {
		if pair.Key == key {
			return pair.Value
		}
	}
	return ""
}

// stored reports whether the page wrote the link, as against a person or a program.
func (l Link) stored() bool {
	return !slices.ContainsFunc([]string{"v", "scale", "start", "run", "box"}, func(key string) bool { return l.Get(key) == "" })
}

// Without returns a copy of the link that lacks some keys.
func (l Link) Without(keys ...string) Link {
	return slices.DeleteFunc(slices.Clone(l), func(pair Pair) bool { return slices.Contains(keys, pair.Key) })
}

// With returns a copy of the link with one key set.
func (l Link) With(key, value string) Link { return append(l.Without(key), Pair{key, value}) }

// Overridden returns a copy of the link in which the other's keys have all of the other's values.
func (l Link) Overridden(other Link) Link {
	kept := slices.DeleteFunc(slices.Clone(l), func(pair Pair) bool { return other.Get(pair.Key) != "" })
	return append(kept, other...)
}

// String spells the link as a query. Commas and colons stay readable.
func (l Link) String() string {
	query := make([]byte, 0, 64*len(l))
	for i, pair := range l {
		if i > 0 {
			query = append(query, '&')
		}
		query = appendEscaped(append(appendEscaped(query, pair.Key), '='), pair.Value)
	}
	return string(query)
}

func appendEscaped(query []byte, text string) []byte {
	const hex = "0123456789ABCDEF"
	for _, c := range []byte(text) {
		if 'a' <= c && c <= 'z' || ',' <= c && c <= ':' && c != '/' || 'A' <= c && c <= 'Z' || c == '_' {
			query = append(query, c)
		} else {
			query = append(query, '%', hex[c>>4], hex[c&15])
		}
	}
	return query
}

// reader takes typed values from a link and keeps the first error, so that parsing reads as a list of keys.
type reader struct {
	link Link
	err  error
}

func (r *reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

// text returns a key's value, or "" if it is absent.
func (r *reader) text(key string) string {
	values := slices.Compact(r.texts(key))
	if len(values) > 1 {
		r.fail(invalid(key, "error.twice", "key", key))
	}
	return cmp.Or(values...)
}

// texts returns the values of a key that may repeat, in order.
func (r *reader) texts(key string) (values []string) {
	for _, pair := range r.link {
		if pair.Key != key {
			continue
		}
		if !utf8.ValidString(pair.Value) {
			r.fail(invalid(key, "error.not_utf8", "key", key))
		}
		values = append(values, pair.Value)
	}
	return values
}

func (r *reader) number(d *param.Param, absent float64) float64 {
	text := r.text(d.Key)
	if text == "" {
		return absent
	}
	value, err := d.Parse(d.Key, text)
	r.fail(err)
	return value
}

// numbers reads a list such as "x,y", with one parameter for all its entries. It returns nil if the key is absent or bad.
func (r *reader) numbers(d *param.Param, form string) []float64 {
	text := r.text(d.Key)
	if text == "" {
		return nil
	}
	values, err := parseList(d, form, text)
	r.fail(err)
	return values
}

func parseList(d *param.Param, form, text string) ([]float64, error) {
	entries := strings.SplitN(strings.Trim(param.Narrow(text), " ()[]"), ",", 8)
	if len(entries) != strings.Count(form, ",")+1 {
		return nil, invalid(d.Key, "error.list", "key", d.Key, "form", form, "value", problem.Quote(text))
	}
	values := make([]float64, len(entries))
	for i, entry := range entries {
		var err error
		if values[i], err = d.Parse(d.Key, entry); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func formatList(values ...float64) string {
	entries := make([]string, len(values))
	for i, value := range values {
		entries[i] = param.Format(value)
	}
	return strings.Join(entries, ",")
}

// choose returns the choice that a text names, in any case.
func choose[T ~string](field, key, text string, choices []T) (T, error) {
	if i := slices.Index(choices, T(fold(text))); i >= 0 {
		return choices[i], nil
	}
	return choices[0], unknown(field, key, text, choices, func(choice T) string { return string(choice) })
}

func unknown[T any](field, key, text string, choices []T, name func(T) string) error {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = name(choice)
	}
	return invalid(field, "error.choice", "key", key, "value", problem.Quote(text), "choices", strings.Join(names, ", "))
}

// fold trims what form encoders and keyboards put around a name.
func fold(name string) string { return strings.ToLower(strings.Trim(name, " +\t\r\n")) }

func invalid(field, messageID string, args ...any) error {
	return problem.New(problem.Invalid, field, messageID, args...)
}
