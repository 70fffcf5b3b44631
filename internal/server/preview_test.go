package server_test

import (
	"fmt"
	"net/url"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"downhill/internal/server"
)

// openGraph returns a page's og: tags, as a crawler's parser reads them.
func openGraph(t *testing.T, got answer) map[string]string {
	t.Helper()
	document, err := html.Parse(strings.NewReader(got.body))
	if err != nil || got.status != 200 {
		t.Fatalf("status %d, %v", got.status, err)
	}
	tags := map[string]string{}
	for node := range document.Descendants() {
		attributes := map[string]string{}
		for _, attribute := range node.Attr {
			attributes[attribute.Key] = attribute.Val
		}
		if name, ok := strings.CutPrefix(attributes["property"], "og:"); ok {
			tags[name] = attributes["content"]
		}
	}
	return tags
}

func TestThePreviewIsThatScenesPictureFromAnyReplica(t *testing.T) {
	t.Parallel()
	public := &url.URL{Scheme: "https", Host: "downhill.example.edu"}
	first, second := start(t, server.Config{PublicURL: public}), start(t, server.Config{})
	seen := map[string]string{}
	for _, link := range []string{
		"", "step=9", "view=side&lang=zh", "f=x^2+3y^2+x&run=adam,lr:1e+0", "view=3d&height=linear&box=0,1,0,1",
		"surface=line&data=a;b%0D%0A1;2,5%0D%0A2;+3%0D%0A4;9",
	} {
		path, absolute := strings.CutPrefix(openGraph(t, first.get("/?title=Hello&"+link))["image"], public.String()+"/")
		got := second.get("/" + path)
		if !absolute || got.header.Get("Content-Type") != "image/png" || got.body != second.get("/figure.png?"+link).body {
			t.Errorf("%s: the image %s is not its picture: %.100q", link, path, got.body)
		}
		if other, ok := seen[got.body]; ok {
			t.Errorf("%q and %q have one picture", link, other)
		}
		seen[got.body] = link
	}
}

func TestThePreviewNamesTheRace(t *testing.T) {
	s := start(t, server.Config{})
	tags := openGraph(t, s.get("/?surface=booth&run=adam&run=lion,hide:1&run=nesterov"))
	if tags["title"] != "Booth · Downhill" || tags["description"] != "Booth: Adam, Nesterov." || !strings.HasPrefix(tags["image"], s.url+"/figure.png?") {
		t.Errorf("got %q", tags)
	}
}

func TestMarkupInACaptionStaysTextInThePage(t *testing.T) {
	got := start(t, server.Config{}).get("/?" + url.Values{"title": {"</title><b>"}, "caption": {markupCaption}}.Encode())
	tags := openGraph(t, got)
	if tags["title"] != "</title><b> · Downhill" || tags["description"] != markupCaption {
		t.Errorf("got %q", tags)
	}
	for _, markup := range []string{"<script>alert", "</title><b>", "<!-- 动"} {
		if strings.Contains(got.body, markup) {
			t.Errorf("the page holds %s", markup)
		}
	}
}

func TestThereIsNoImageRatherThanAWrongOrBrokenOne(t *testing.T) {
	s := start(t, server.Config{})
	long := "surface=line&data="
	for i := range 1000 {
		long += fmt.Sprintf("%d,%d%%0A", i, i*i)
	}
	// The server now knows this table, but a crawler never sends the fragment, and may ask another replica.
	byHash := decode[struct{ Link string }](t, s.get("/api/run?steps=1&surface=line&data=1,2%0A2,3%0A4,9").body).Link
	for _, link := range []string{long, byHash} {
		if tags := openGraph(t, s.get("/?title=Mine&"+link)); tags["image"] != "" || tags["title"] != "Mine · Downhill" {
			t.Errorf("%.60s: got %.200q", link, tags)
		}
	}
}

func TestOnlyTheEmbedMayBeFramed(t *testing.T) {
	s := start(t, server.Config{})
	for path, framed := range map[string]bool{"/": false, "/?steps=0": false, "/join": false, "/embed": true, "/embed?steps=0": true} {
		got := s.get(path)
		policy := got.header.Get("Content-Security-Policy")
		if strings.Contains(policy, "frame-ancestors 'none'") == framed || !strings.HasPrefix(policy, "default-src 'none'") {
			t.Errorf("%s has the policy %q", path, policy)
		}
		if got.header.Get("Set-Cookie") != "" || framed && strings.Contains(got.body, ">Present<") {
			t.Errorf("%s sets a cookie, or can present from a frame", path)
		}
	}
}

func TestThePreviewNamesItsOwnAddress(t *testing.T) {
	s := start(t, server.Config{PublicURL: &url.URL{Scheme: "https", Host: "downhill.example.edu"}})
	if got := openGraph(t, s.get("/?surface=bowl&step=3"))["url"]; got != "https://downhill.example.edu/?surface=bowl&step=3" {
		t.Errorf("og:url is %q", got)
	}
}
