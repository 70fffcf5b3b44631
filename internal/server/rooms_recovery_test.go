package server_test

import (
	"bytes"
	"log/slog"
	"net/http"
	"strings"
	"testing"

	"downhill/internal/classroom/room/redistest"
	"downhill/internal/server"
	"downhill/internal/stream/wire"
)

func TestAStrangerCannotTakeOverDuringARestart(t *testing.T) {
	onEachCampus(t, func(t *testing.T, c *campus) {
		presenter := c.front.present(lecturersKey)
		presenter.showStep(1)
		id, code := presenter.notice.ID, presenter.notice.Code
		c.restart()

		student := c.back.follow(id)
		student.await(func() bool { return student.notice.ID == id })
		if student.notice.Live || student.notice.Question != nil {
			t.Errorf("before the presenter is back, the room is %+v", student.notice)
		}
		stranger := &member{page: c.front.connect()}
		stranger.send(wire.Request{Type: "present", Key: strangersKey, Room: id})
		stranger.showStep(66)

		presenter = c.front.present(lecturersKey)
		presenter.showStep(2)
		student.awaitStep(2)
		if len(student.received(wire.Header)) != 1 {
			t.Error("the student was shown the stranger's scene")
		}
		if target := c.back.awaitCode(code); target != "/room/"+id || presenter.notice.Code != code {
			t.Errorf("the code was %s and is %s; the old one leads to %s", code, presenter.notice.Code, target)
		}
	})
}

func TestAClassOutlastsEitherReplica(t *testing.T) {
	c := openCampus(t, server.Config{}, redistest.Start(t))
	presenter := c.front.present(lecturersKey)
	presenter.showStep(1)
	c.back.follow(presenter.notice.ID).awaitStep(1)

	c.back.stop()
	presenter.showStep(2)
	c.back = c.replica()
	student := c.back.follow(presenter.notice.ID)
	student.awaitStep(2)

	student.await(func() bool { return student.notice.Live })
	c.front.stop()
	student.await(func() bool { return !student.notice.Live })
	c.back.present(lecturersKey).showStep(3)
	student.awaitStep(3)
}

func TestRedisGoesDownAndComesBackEmpty(t *testing.T) {
	c := openCampus(t, server.Config{}, redistest.Start(t))
	presenter := c.front.present(lecturersKey)
	near, far := c.front.follow(presenter.notice.ID), c.back.follow(presenter.notice.ID)
	presenter.showStep(1)
	far.awaitStep(1)

	c.redis.Stop()
	presenter.showStep(2)
	near.awaitStep(2)
	if reply, _ := c.back.connect().show("1", lectureRace); reply.Kind != wire.Header {
		t.Errorf("a page on its own got %s", reply.Payload)
	}
	for _, path := range []string{"/", "/api/run", "/healthz"} {
		if got := c.back.get(path); got.status != http.StatusOK {
			t.Errorf("%s: status %d", path, got.status)
		}
	}
	if got := c.back.get("/join/" + presenter.notice.Code); !strings.Contains(got.body, "cannot be looked up just now") {
		t.Errorf("joining on the other replica: status %d, %s", got.status, got.body)
	}

	c.redis.Restart()
	far.awaitStep(2)
	c.back.awaitCode(presenter.notice.Code)
}

func TestTheKeyIsNeverGivenOut(t *testing.T) {
	var log bytes.Buffer
	logger := slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug}))
	c := openCampus(t, server.Config{Logger: logger}, redistest.Start(t))
	presenter := c.front.present(lecturersKey)
	student := c.back.follow(roomOf(lecturersKey))
	presenter.showStep(1)
	student.awaitStep(1)
	metrics := c.front.get("/metrics").body
	c.redis.Stop()
	presenter.awaitRefusal(wire.Request{Type: "present", Key: lecturersKey + "!"}, "32 to 64")
	c.front.stop()
	c.back.stop()

	if !strings.Contains(metrics, "downhill_rooms 1") || !strings.Contains(log.String(), "store is failing") {
		t.Fatalf("the room left no trace to search: %s", &log)
	}
	seen := metrics + log.String()
	for _, frame := range append(student.frames, presenter.frames...) {
		seen += string(frame.Payload)
	}
	if strings.Contains(seen, lecturersKey) {
		t.Error("the key is in the log, the metrics or a message")
	}
}

func TestALessonsPageReachesEveryReplicaUnlessTheRunsAreHidden(t *testing.T) {
	onEachCampus(t, func(_ *testing.T, c *campus) {
		presenter := c.front.present(lecturersKey)
		student := c.back.follow(presenter.notice.ID)
		for _, shown := range [][3]string{{"scene", "## One <i>", "<h3>One &lt;i&gt;</h3>\n"}, {"hide", "## Two", ""}, {"scene", "## Two", "<h3>Two</h3>\n"}} {
			presenter.send(wire.Request{Type: shown[0], ID: "1", Link: lectureRace, Page: shown[1]})
			student.await(func() bool { return student.notice.Page == shown[2] })
		}
	})
}
