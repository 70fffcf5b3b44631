package room

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"downhill/internal/base/problem"
)

// The id and first two codes of key, from sha256sum and Python's hashlib.
const (
	keyID      = "73337f479fe170d73e53e247f3052e42"
	firstCode  = "9W8Y9W"
	secondCode = "E47H7V"
)

func TestTypedCodes(t *testing.T) {
	for typed, want := range map[string]string{
		"AC3H7X": "AC3H7X", "ac3 - h7x\n": "AC3H7X", "ａｃ３　Ｈ７Ｘ": "AC3H7X", "AC3－H7X": "AC3H7X", "AC3—H7X": "AC3H7X",
		"": "", "AC3H7": "", "AC3H7XX": "", "AC0H7X": "", "ACOH7X": "", "梯度": "", "AC3H7X" + strings.Repeat(" ", 99): "",
	} {
		if code, ok := parseCode(typed); ok != (want != "") || ok && code != want {
			t.Errorf("%q reads as %q, %v; want %q", typed, code, ok, want)
		}
	}
}

func TestResolve(t *testing.T) {
	onBothStores(t, func(t *testing.T, c *cluster) {
		a, b := c.hub(), c.hub()
		refused(t, errorOf(b.Resolve(t.Context(), firstCode, campus)), problem.Missing, "room.no_such_code")
		refused(t, errorOf(b.Resolve(t.Context(), "hello", campus)), problem.Invalid, "room.bad_code")
		if p := c.present(a, key); p.ID() != keyID || p.State().Code != firstCode {
			t.Fatalf("the room is %s with the code %s", p.ID(), p.State().Code)
		}
		for _, h := range []*Hub{a, b} {
			if id, err := h.Resolve(t.Context(), strings.ToLower(firstCode), campus); id != keyID {
				t.Errorf("the code leads to %q, %v", id, err)
			}
		}
	})
}

func TestCodeCollision(t *testing.T) {
	onBothStores(t, func(t *testing.T, c *cluster) {
		h := c.hub()
		check(t, errorOf(h.store.Claim(t.Context(), codeKey(firstCode), "id", "an earlier room", time.Hour)))
		if code := c.present(c.hub(), key).State().Code; code != secondCode {
			t.Errorf("the code is %s, want %s", code, secondCode)
		}
		c.resolves(h, firstCode, "an earlier room")
		c.resolves(h, secondCode, keyID)
	})
}

func TestAClassGetsInButAScannerDoesNot(t *testing.T) {
	onBothStores(t, func(t *testing.T, c *cluster) {
		c.present(c.hub(), key)
		h := c.hub()
		for i := range 500 {
			if i%2 == 0 {
				refused(t, errorOf(h.Resolve(t.Context(), "222222", campus)), problem.Missing, "room.no_such_code")
			}
			check(t, errorOf(h.Resolve(t.Context(), firstCode, campus)))
		}
		var err error
		for range 1000 {
			err = errorOf(h.Resolve(t.Context(), "222222", campus))
			if problem.From(err).Kind != problem.Missing {
				break
			}
		}
		refused(t, err, problem.Busy, "room.too_many_misses")
		limiter, _ := h.misses.clients.Get(campus)
		limiter.ReserveN(time.Now(), 60) // Keeps the address spent however slowly this test runs.
		refused(t, errorOf(h.Resolve(t.Context(), firstCode, campus)), problem.Busy, "room.too_many_misses")
		check(t, errorOf(h.Resolve(t.Context(), firstCode, "192.0.2.2")))
	})
}

func TestASpentClientGetsOneMoreMissASecond(t *testing.T) {
	m, now := newMissLimiter(), time.Unix(1e9, 0)
	for range 300 {
		m.allow(campus, now)
	}
	if later := now.Add(time.Second); !m.spent(campus, now) || !m.allow(campus, later) || m.allow(campus, later) {
		t.Error("want no miss left after 300, and one a second later")
	}
}

func TestMissesTakeBoundedMemory(t *testing.T) {
	m := newMissLimiter()
	for i := range missClients + 10 {
		m.allow(fmt.Sprintf("2001:db8:%x::", i), time.Now())
	}
	if held := m.clients.Len(); held != missClients {
		t.Errorf("%d clients are remembered", held)
	}
}
