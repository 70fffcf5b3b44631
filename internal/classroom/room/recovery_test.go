package room

import (
	"bytes"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"

	"downhill/internal/base/problem"
)

var asking = Show{Link: "surface=line", DataHash: "hash", Question: Question{Round: "1"}}

// lecture fills every part of a room: a show, a table, a code and a guess from another server.
func (c *cluster) lecture(presenters, followers *Hub) (teacher, student) {
	p, f := c.present(presenters, key), c.follow(followers, keyID)
	check(c.t, p.PutData("hash", "1,2"))
	p.shows(asking, f)
	check(c.t, f.Guess("ann", "1", [2]float64{1, 2}))
	p.counts(1, 1)
	f.getsTable("hash", "1,2")
	return p, f
}

// keys lists what the store holds, without going through the code that expires it.
func (c *cluster) keys() (keys []string) {
	if c.redis != nil {
		options, _ := redis.ParseURL(c.redis.URL)
		client := redis.NewClient(options)
		defer client.Close()
		keys, err := client.Keys(c.t.Context(), "*").Result()
		check(c.t, err)
		for i := range keys {
			keys[i] = strings.TrimPrefix(keys[i], "downhill:")
		}
		return keys
	}
	m := c.connect().(*memory)
	check(c.t, m.Remember(c.t.Context(), "any write sweeps", map[string]string{"a": "b"}, 0))
	m.mu.Lock()
	defer m.mu.Unlock()
	for key := range m.keys {
		if key != "any write sweeps" {
			keys = append(keys, key)
		}
	}
	return keys
}

func TestAServerDies(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, c *cluster) {
		var dead atomic.Bool
		doomed := c.hubOn(tap{c.connect(), func(string) error {
			if dead.Load() {
				return errors.New("killed")
			}
			return nil
		}})
		survivor := c.hub()
		p, _ := c.lecture(survivor, doomed)
		c.follow(survivor, keyID)
		p.counts(2, 1)
		other, watching := c.present(doomed, otherKey), c.follow(survivor, digest(otherKey))
		other.shows(Show{Link: "last words"}, watching)

		dead.Store(true)
		doomed.Close()
		p.counts(1, 1)
		watching.sees("the presenter gone", func(s State) bool { return !s.Live })
		c.present(survivor, otherKey)
		watching.seesShow(Show{Link: "last words"})
	})
}

func TestIdleRoomsExpire(t *testing.T) {
	onFakeClock(t, func(t *testing.T, c *cluster) {
		a, b := c.hub(), c.hub()
		a.timing.heartbeat, b.timing.heartbeat = 30*time.Second, 30*time.Second // Four hours of real ones take seconds.
		p, _ := c.lecture(a, b)
		time.Sleep(121 * time.Minute)
		p.Leave()
		time.Sleep(119 * time.Minute)
		if keys := c.keys(); len(keys) != 4 {
			t.Errorf("within two hours of the presenter's leaving, the store holds only %v", keys)
		}
		time.Sleep(2 * time.Minute)
		if keys := c.keys(); len(keys) != 0 {
			t.Errorf("a follower kept %v alive", keys)
		}
		refused(t, errorOf(b.Resolve(t.Context(), firstCode, campus)), problem.Missing, "room.no_such_code")
	})
}

func TestRedisExpiresEveryKeyInTwoHours(t *testing.T) {
	c := onRedis(t)
	c.lecture(c.hub(), c.hub())
	eventually(t, "all four keys", func() bool { return len(c.keys()) == 4 })
	options, _ := redis.ParseURL(c.redis.URL)
	client := redis.NewClient(options)
	defer client.Close()
	for _, name := range c.keys() {
		if left := client.TTL(t.Context(), "downhill:"+name).Val(); left.Round(10*time.Minute) != 2*time.Hour {
			t.Errorf("%s expires in %v", name, left)
		}
	}
}

func TestDroppedKeysAreRestored(t *testing.T) {
	onBothStores(t, func(t *testing.T, c *cluster) {
		a := c.hub()
		c.lecture(a, c.hub())
		for _, name := range c.keys() {
			check(t, errorOf(a.store.Renew(t.Context(), name, -time.Second)))
		}
		eventually(t, "all four keys", func() bool { return len(c.keys()) == 4 })
	})
}

func TestOutdatedGuessesDoNotStayInTheStore(t *testing.T) {
	onBothStores(t, func(t *testing.T, c *cluster) {
		h := c.quietHub()
		p, _ := c.lecture(h, c.quietHub())
		late := map[string]guess{digest(digest("ann") + "1"): {"1", [2]float64{9, 9}, 1}, "of a past round": {Round: "0", Stamp: 1}}
		for ballot, g := range late {
			check(t, h.store.Remember(t.Context(), p.room.key("guesses"), map[string]string{ballot: encode(g)}, time.Hour))
		}
		check(t, h.store.Publish(t.Context(), keyID, "laggard "+encode(update{Guesses: late})))
		eventually(t, "only the newest guess", func() bool {
			stored, _ := h.store.Recall(t.Context(), p.room.key("guesses"))
			return len(stored) == 1 && strings.Contains(encode(stored), "[1,2]")
		})
	})
}

func TestSecretsStayOutOfTheStore(t *testing.T) {
	onBothStores(t, func(t *testing.T, c *cluster) {
		var published atomic.Bool
		leaks := func(text string) bool { return strings.Contains(text, key) || strings.Contains(text, `ann`) }
		store := tap{c.connect(), func(message string) error {
			published.CompareAndSwap(false, leaks(message))
			return nil
		}}
		c.lecture(c.hubOn(store), c.hubOn(store))
		for _, name := range c.keys() {
			fields, err := store.Recall(t.Context(), name)
			if check(t, err); leaks(name + encode(fields)) {
				t.Errorf("%s holds %v", name, fields)
			}
		}
		if published.Load() {
			t.Error("the key or a voter was published")
		}
	})
}

func TestAHangingStoreHoldsUpNobodyHere(t *testing.T) {
	onFakeClock(t, func(_ *testing.T, c *cluster) {
		hang := make(chan struct{})
		defer close(hang)
		h := c.hubOn(tap{c.connect(), func(string) error { <-hang; return nil }})
		p, _ := c.lecture(h, h)
		c.resolves(h, p.State().Code, keyID)
	})
}

func TestRedisRestartsEmpty(t *testing.T) {
	c := onRedis(t)
	p, f := c.lecture(c.hub(), c.hub())
	c.redis.Restart()

	fresh := c.hub()
	late := c.follow(fresh, keyID)
	late.seesShow(asking)
	late.getsTable("hash", "1,2")
	c.resolves(fresh, firstCode, keyID)
	revealed := Show{Question: Question{Round: "1", Revealed: true}}
	p.shows(revealed, f, late)
	late.sees("the guess", func(s State) bool { return len(s.Guesses) == 1 })
	p.counts(2, 1)
}

func TestRedisIsDownForAWhile(t *testing.T) {
	c := onRedis(t)
	a, b := c.hub(), c.hub()
	p, far := c.lecture(a, b)
	ending, left := c.present(a, otherKey), c.follow(b, digest(otherKey))
	c.redis.Stop()

	near := c.follow(a, keyID)
	meanwhile := Show{Link: "meanwhile", DataHash: "new", Question: asking.Question}
	check(t, p.PutData("new", "3,4"))
	p.shows(meanwhile, near)
	near.getsTable("new", "3,4")
	check(t, c.follow(b, keyID).Guess("bo", "1", [2]float64{}))
	ending.End()
	ending.Leave()
	check(t, errorOf(a.Resolve(t.Context(), firstCode, campus)))
	refused(t, errorOf(b.Resolve(t.Context(), firstCode, campus)), problem.Busy, "room.unreachable")

	c.redis.Restart()
	far.seesShow(meanwhile)
	far.getsTable("new", "3,4")
	p.counts(3, 2)
	c.resolves(b, firstCode, keyID)
	left.sees("the end", func(s State) bool { return s.Ended })
}

func TestStartingWithoutRedis(t *testing.T) {
	c := onRedis(t)
	c.redis.Stop()
	var log bytes.Buffer
	h := c.hub()
	h.logger = slog.New(slog.NewTextHandler(&log, nil))
	p, _ := c.lecture(h, h)
	if code := p.State().Code; code != firstCode {
		t.Errorf("the code is %q", code)
	}
	c.redis.Restart()
	c.follow(c.hub(), keyID).seesShow(asking)
	eventually(t, "the hub to notice", func() bool {
		h.noting.Lock()
		defer h.noting.Unlock()
		return h.lastFailure.IsZero()
	})
	h.Close()
	if text := log.String(); strings.Count(text, "failing") != 1 || strings.Count(text, "works again") != 1 || strings.Contains(text, key) {
		t.Errorf("the log reads:\n%s", text)
	}
}

func TestAFullRedisIsNamedOnceAndStillLooksUpCodes(t *testing.T) {
	c := onRedis(t)
	var log bytes.Buffer
	front, back := c.hub(), c.hub()
	front.logger, front.timing.heartbeat = slog.New(slog.NewTextHandler(&log, nil)), time.Hour
	p := c.present(front, key)
	c.resolves(back, firstCode, keyID)

	admin, err := redisClient(c.redis.URL)
	check(t, err)
	defer admin.Close()
	check(t, admin.ConfigSet(t.Context(), "maxmemory", "1").Err())
	if id, err := back.Resolve(t.Context(), firstCode, campus); id != keyID {
		t.Errorf("the code leads to %q, %v", id, err)
	}
	check(t, p.Publish(asking))
	eventually(t, "the failure", func() bool {
		front.noting.Lock()
		defer front.noting.Unlock()
		return !front.lastFailure.IsZero()
	})
	front.noteStore(nil) // as from a room that only reads
	front.Close()
	if text := log.String(); strings.Count(text, "\n") != 1 || !strings.Contains(text, "maxmemory") {
		t.Errorf("the log reads:\n%s", text)
	}
}

func TestABadURLKeepsItsPasswordQuiet(t *testing.T) {
	for _, address := range []string{"redis://:hunter2@localhost:port", "http://:hunter2@localhost"} {
		if _, err := Redis(address); err == nil || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%s gives %v", address, err)
		}
	}
}

func TestMemoryDropsTheLongestUnwrittenKeys(t *testing.T) {
	m := Memory().(*memory)
	m.budget = 25_000
	for _, name := range []string{"live", "abandoned", "live", "new"} {
		check(t, m.Remember(t.Context(), name, map[string]string{"text": strings.Repeat("x", 10_000)}, time.Hour))
	}
	for name, want := range map[string]bool{"live": true, "abandoned": false, "new": true} {
		if text, _ := m.Lookup(t.Context(), name, "text"); (text != "") != want {
			t.Errorf("%s is kept: want %v", name, want)
		}
	}
}
