package room

import (
	"context"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"strings"
	"time"
	"unicode"

	lru "github.com/hashicorp/golang-lru/v2"
	"golang.org/x/text/width"
	"golang.org/x/time/rate"

	"downhill/internal/base/problem"
)

const (
	// codeAlphabet leaves out 0 O, 1 I L, and the letters that pass for 8, 6, 5, V and 2 from the back row.
	codeAlphabet = "23456789ACDEFHJKMNPQRTVWXY"
	codeLength   = 6  // 26⁶ is 309 million codes
	codeChoices  = 8  // tried in turn while other rooms hold them
	maxTyped     = 64 // bytes of a code as typed

	// A client may miss 300 times at once, which is three in five of a large class, and then once a
	// second, at which rate trying every code takes ten years.
	missBurst    = 300
	missesPerSec = 1
	missClients  = 20_000 // remembered at once
)

// codeFor returns a room's nth choice of code. It depends on the id alone, so it survives any restart.
func codeFor(id string, nth int) string {
	sum := sha256.Sum256(append([]byte(id), byte(nth)))
	number := binary.BigEndian.Uint64(sum[:])
	code := make([]byte, codeLength)
	for i := range code {
		code[i] = codeAlphabet[number%uint64(len(codeAlphabet))]
		number /= uint64(len(codeAlphabet))
	}
	return string(code)
}

func codeKey(code string) string { return "code:" + code }

// claimCode keeps the code that the room has, or else takes the first of its choices that is free.
func (r *room) claimCode(ctx context.Context) error {
	var choices []string
	r.mu.Lock()
	if r.code != "" {
		choices = append(choices, r.code)
	}
	r.mu.Unlock()
	for nth := range codeChoices {
		choices = append(choices, codeFor(r.id, nth))
	}
	for _, code := range choices {
		holder, err := r.hub.store.Claim(ctx, codeKey(code), "id", r.id, r.hub.timing.idle)
		if err != nil {
			return err
		}
		if holder == r.id {
			r.change(func() { r.code = code })
			return nil
		}
	}
	return errors.New("other rooms hold every choice of code")
}

// Resolve returns the id of the room with a code, as typed at a client, which may be a whole class's network.
//
// Only misses count against a client. But one that has none left is refused right codes too, or
// the refusal itself would tell a scanner which codes are wrong.
func (h *Hub) Resolve(ctx context.Context, typed, client string) (string, error) {
	code, ok := parseCode(typed)
	if !ok {
		return "", problem.New(problem.Invalid, "code", "room.bad_code", "code", problem.Quote(typed), "length", codeLength)
	}
	tooMany := problem.New(problem.Busy, "code", "room.too_many_misses")
	if h.misses.spent(client, time.Now()) {
		return "", tooMany
	}
	id, err := h.findCode(ctx, code)
	switch {
	case id != "" && !h.misses.spent(client, time.Now()): // Asked again, as look-ups run side by side.
		return id, nil
	case id != "" || !h.misses.allow(client, time.Now()):
		return "", tooMany
	case err != nil:
		return "", problem.New(problem.Busy, "code", "room.unreachable")
	}
	return "", problem.New(problem.Missing, "code", "room.no_such_code", "code", code)
}

// findCode looks among this server's presenters first, whose rooms stay open while the store is down.
func (h *Hub) findCode(ctx context.Context, code string) (string, error) {
	if id := h.presentedHere(code); id != "" {
		return id, nil
	}
	ctx, cancel := context.WithTimeout(ctx, h.timing.timeout)
	defer cancel()
	return h.store.Lookup(ctx, codeKey(code), "id")
}

func (h *Hub) presentedHere(code string) string {
	h.mu.Lock()
	defer h.mu.Unlock()
	for id, r := range h.rooms {
		r.mu.Lock()
		found := r.code == code && r.presenting()
		r.mu.Unlock()
		if found {
			return id
		}
	}
	return ""
}

// parseCode forgives case, spaces, dashes, and the full-width forms that Chinese keyboards give.
func parseCode(typed string) (string, bool) {
	if len(typed) > maxTyped {
		return "", false
	}
	code := strings.Map(func(c rune) rune {
		if unicode.IsSpace(c) || unicode.Is(unicode.Dash, c) {
			return -1
		}
		return unicode.ToUpper(c)
	}, width.Fold.String(typed))
	return code, len(code) == codeLength && strings.Trim(code, codeAlphabet) == ""
}

// missLimiter rations the failed look-ups of the clients that most recently had any.
type missLimiter struct {
	clients *lru.Cache[string, *rate.Limiter]
}

func newMissLimiter() *missLimiter {
	clients, _ := lru.New[string, *rate.Limiter](missClients) // Fails only for a size under 1.
	return &missLimiter{clients}
}

func (m *missLimiter) spent(client string, now time.Time) bool {
	limiter, ok := m.clients.Get(client)
	return ok && limiter.TokensAt(now) < 1
}

func (m *missLimiter) allow(client string, now time.Time) bool {
	limiter := rate.NewLimiter(missesPerSec, missBurst)
	if known, ok, _ := m.clients.PeekOrAdd(client, limiter); ok {
		limiter = known
	}
	return limiter.AllowN(now, 1)
}
