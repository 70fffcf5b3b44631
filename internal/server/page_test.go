package server_test

import (
	"regexp"
	"strings"
	"testing"

	"downhill/internal/server"
)

func TestABadLinkIsNamedAndOfferedWithoutTheValue(t *testing.T) {
	got := start(t, server.Config{}).get("/?surface=bowl&run=momentum,lr:0.1,gamma:%3Cb%3E")
	for _, want := range []string{"gamma must be a finite number, not “&lt;b&gt;”", `href="/?surface=bowl&amp;run=momentum,lr:0.1"`} {
		if got.status != 400 || !strings.Contains(got.body, want) {
			t.Errorf("status %d, and no %s in %s", got.status, want, got.body)
		}
	}
}

func TestThePageLoadsOnlyItsOwnImmutableFiles(t *testing.T) {
	s := start(t, server.Config{})
	got := s.get("/")
	if policy := got.header.Get("Content-Security-Policy"); !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "unsafe") {
		t.Errorf("the policy is %q", policy)
	}
	files := regexp.MustCompile(`<(?:link|script)[^>]* (?:href|src)="([^"]+)"`).FindAllStringSubmatch(got.body, -1)
	if len(files) < 3 {
		t.Fatalf("found only %q", files)
	}
	for _, file := range files {
		if served := s.get(file[1]); served.status != 200 || !strings.Contains(served.header.Get("Cache-Control"), "immutable") {
			t.Errorf("%s: %d, %v", file[1], served.status, served.header)
		}
	}
	if stale := s.get("/static/older/dist/main.js"); strings.Contains(stale.header.Get("Cache-Control"), "immutable") {
		t.Error("this release's file may be kept under another's name")
	}
}

func TestTheLinkChoosesTheLanguageBeforeTheBrowser(t *testing.T) {
	s := start(t, server.Config{})
	for path, want := range map[string]string{"/": "zh-Hans", "/?lang=en": "en", "/nowhere": "zh-Hans"} {
		if !strings.Contains(s.get(path, "Accept-Language", "zh-CN").body, `<html lang="`+want+`"`) {
			t.Errorf("%s is not in %s", path, want)
		}
	}
}

func TestHealth(t *testing.T) {
	if got := start(t, server.Config{}).get("/healthz"); got.status != 200 || got.body != "ok\n" {
		t.Errorf("got %+v", got)
	}
}
