package main

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"net/url"
	"strings"
	"syscall"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"downhill/internal/classroom/relay"
	"downhill/internal/server/probe"
	"downhill/internal/stream/wire"
)

// attend connects as a page does, again and again, until it is sent a wanted frame. It then stays until ctx ends.
func (d *deployment) attend(ctx context.Context, wanted func(wire.Frame) bool, requests ...wire.Request) error {
	try := func() error {
		attempt, cancel := context.WithTimeout(ctx, attemptTimeout)
		defer cancel()
		page, err := probe.Dial(attempt, d.url, nil)
		if err != nil {
			return err
		}
		context.AfterFunc(ctx, page.Close)
		for _, request := range requests {
			err = errors.Join(err, page.Send(ctx, request))
		}
		for err == nil {
			var frames []wire.Frame
			frames, err = page.Read(attempt)
			for _, frame := range frames {
				if wanted(frame) {
					return nil
				}
				if strings.HasPrefix(frame.Key, "#") {
					err = page.Send(ctx, wire.Request{Type: "seen", ID: frame.Key})
				}
			}
		}
		return err
	}
	return retry(ctx, try)
}

// reconvene has a class of 44 connect afresh, and fails unless all see a new scene and the code works.
func (d *deployment) reconvene(after string, step int) {
	d.t.Helper()
	const key = "the-lecturers-key-0123456789abcdefghij"
	id, mark, began := sha256.Sum256([]byte(key)), fmt.Sprint("step=", step), time.Now()
	ctx, cancel := context.WithTimeout(d.t.Context(), testTimeout)
	defer cancel()
	var class errgroup.Group
	var notice relay.Notice
	class.Go(func() error {
		hasCode := func(f wire.Frame) bool {
			return f.Kind == wire.Notice && json.Unmarshal(f.Payload, &notice) == nil && notice.Code != ""
		}
		return d.attend(ctx, hasCode, wire.Request{Type: "present", Key: key}, wire.Request{Type: "scene", Link: "surface=bowl&run=gd&" + mark})
	})
	for range 43 {
		class.Go(func() error {
			isNew := func(f wire.Frame) bool { return f.Kind == wire.Header && strings.Contains(string(f.Payload), mark) }
			return d.attend(ctx, isNew, wire.Request{Type: "follow", Room: hex.EncodeToString(id[:16])})
		})
	}
	if err := class.Wait(); err != nil {
		d.t.Fatalf("%s, the class is not back: %v", after, err)
	}
	d.t.Logf("%s, the class was back in %v", after, time.Since(began).Round(time.Millisecond))
	// A round passes only if all twelve get through, which a proxy that picked replicas blindly would almost never manage.
	check(d.t, retry(ctx, func() error {
		var latecomers errgroup.Group
		for range 12 {
			latecomers.Go(func() error {
				if status := d.status("/join/" + notice.Code); status != http.StatusOK {
					return fmt.Errorf("%s, /join gave status %d", after, status)
				}
				return nil
			})
		}
		return latecomers.Wait()
	}))
}

func TestAClassOutlivesItsReplicas(t *testing.T) {
	d := deploy(t)
	one, two := d.replica("127.0.0.2"), d.replica("127.0.0.3")
	d.name("127.0.0.2", "127.0.0.3")
	d.startProxy()
	d.reconvene("at first", 11)

	kill(one)
	d.reconvene("with one down", 12)
	one = d.replica("127.0.0.2")
	kill(two)
	d.reconvene("with one restarted and the other killed", 13)

	two = d.replica("127.0.0.3")
	freeze(t, one)
	d.reconvene("with one frozen", 14)

	kill(one)
	kill(two)
	d.replica("127.0.0.4")
	d.name("127.0.0.4")
	d.reconvene("at a new address", 15)
}

// longTable is too irregular to compress into a header.
func longTable() string {
	table, random := "x,y\n", rand.New(rand.NewPCG(1, 2))
	for range 500 {
		table += fmt.Sprintf("%.6f,%.6f\n", random.Float64(), random.Float64())
	}
	return table
}

func TestTheProxyPassesLargeAndSlowThingsButNotMetrics(t *testing.T) {
	scene := url.Values{"surface": {"line"}, "run": {"gd"}, "data": {longTable()}}
	d := deploy(t, "-lessons", lessonFolder(t, "# Prices\n/?"+scene.Encode()))
	replica := d.replica("127.0.0.2")
	d.name("127.0.0.2")
	d.startProxy()
	for path, want := range map[string]int{"/lessons/mine": 200, "/embed?lesson=mine": 200, "/?" + scene.Encode(): 200, "/metrics": 404, "/.awake": 404} {
		if got := d.status(path); got != want {
			t.Errorf("%.40s gave %d, want %d", path, got, want)
		}
	}
	for _, delay := range []time.Duration{0, 1500 * time.Millisecond} {
		freeze(t, replica)
		time.AfterFunc(delay, func() { _ = replica.Process.Signal(syscall.SIGCONT) })
		response, err := (&http.Client{Timeout: testTimeout}).PostForm(d.url+"/api/run", scene)
		check(t, err)
		body, _ := io.ReadAll(response.Body)
		response.Body.Close()
		if response.StatusCode != http.StatusOK || !strings.Contains(string(body), "surface=line") {
			t.Errorf("a form for a replica that is %v late gave %d: %.200s", delay, response.StatusCode, body)
		}
	}
}
