package server_test

import (
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"testing"

	"downhill/internal/server"
)

func TestJoiningByCode(t *testing.T) {
	s := start(t, server.Config{})
	code, target := s.present(lecturersKey).notice.Code, "/room/"+roomOf(lecturersKey)
	spaced := strings.ToLower(" " + code[:3] + " " + code[3:])
	for path, want := range map[string]string{
		"/join/" + code: target,
		"/join/" + code[:3] + "-" + code[3:] + "/":             target,
		"/join/" + url.PathEscape(spaced):                      target,
		"/join?lang=zh&code=" + url.QueryEscape(spaced):        target + "?lang=zh",
		"/join?lang=//elsewhere&code=" + url.QueryEscape(code): target + "?lang=en",
	} {
		if got := s.get(path); got.status != http.StatusSeeOther || got.header.Get("Location") != want {
			t.Errorf("%s: status %d to %q, want %s", path, got.status, got.header.Get("Location"), want)
		}
	}
	for _, c := range []struct {
		path   string
		status int
		words  []string
	}{
		{"/join", http.StatusOK, []string{`name="code"`}},
		{"/join/acd-efh", http.StatusNotFound, []string{"No room has the code ACDEFH", `value="acd-efh"`}},
		{"/join?lang=zh&code=acdefh", http.StatusNotFound, []string{"没有房间码为 ACDEFH"}},
		{"/join?code=%22%3E%3Cb%3E", http.StatusBadRequest, []string{"is not a room code", `value="&#34;&gt;&lt;b&gt;"`}},
		{target[:20], http.StatusBadRequest, []string{"join link is damaged", `name="code"`}},
		{target, http.StatusOK, []string{`"room":"` + roomOf(lecturersKey)}},
	} {
		got := s.get(c.path)
		for _, words := range c.words {
			if got.status != c.status || !strings.Contains(got.body, words) {
				t.Errorf("%s: status %d, want %d and %s", c.path, got.status, c.status, words)
			}
		}
	}
}

func TestALargeClassJoinsFromOneAddress(t *testing.T) {
	onEachCampus(t, func(t *testing.T, c *campus) {
		const students = 500
		presenter := c.front.present(lecturersKey)
		presenter.showStep(1)
		c.back.awaitCode(presenter.notice.Code)
		var class []*member
		for i := range students {
			if i%3 == 0 {
				c.back.get("/join/ACDEFH", "Accept-Encoding", "identity") // One in three mistypes it first.
			}
			got := c.back.get("/join/" + presenter.notice.Code)
			if got.status != http.StatusSeeOther {
				t.Fatalf("student %d: status %d", i, got.status)
			}
			class = append(class, c.back.follow(strings.TrimPrefix(got.header.Get("Location"), "/room/")))
		}
		presenter.await(func() bool { return presenter.notice.Followers == students })
		presenter.showStep(2)
		for _, student := range class {
			student.awaitStep(2)
		}
	})
}

func TestWrongCodesAreRationedByTheTrueAddress(t *testing.T) {
	t.Parallel()
	// runsOut reports whether wrong codes come to be refused, each with its own X-Forwarded-For.
	runsOut := func(s *site, forwardedFor func(i int) string) bool {
		for i := range 500 {
			if s.get("/join/ACDEFH", "X-Forwarded-For", forwardedFor(i), "Accept-Encoding", "identity").status == http.StatusTooManyRequests {
				return true
			}
		}
		return false
	}
	anyone := func(i int) string { return "2001:db8:" + strconv.Itoa(i) + "::1" }
	for _, proxies := range [][]string{nil, {"192.0.2.0/24"}} {
		if !runsOut(start(t, server.Config{TrustedProxies: proxies}), anyone) {
			t.Errorf("trusting %v, the header was believed from elsewhere", proxies)
		}
	}

	s := start(t, server.Config{TrustedProxies: []string{"127.0.0.1/32"}})
	code := s.present(lecturersKey).notice.Code
	if !runsOut(s, func(i int) string { return anyone(i) + ", 203.0.113.7" }) {
		t.Error("what a client put before its proxy's entry was believed")
	}
	if runsOut(s, anyone) {
		t.Error("a trusted proxy's clients were rationed together")
	}
	if !runsOut(s, func(i int) string { return "2001:db8:ffff::" + strconv.Itoa(i) }) {
		t.Error("one IPv6 host had a ration for each of its addresses")
	}
	if !runsOut(s, func(int) string { return "" }) {
		t.Error("a request that names no client was not rationed")
	}
	if got := s.get("/join/"+code, "X-Forwarded-For", "203.0.113.8"); got.status != http.StatusSeeOther {
		t.Errorf("another client: status %d", got.status)
	}
}
