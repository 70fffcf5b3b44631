package server_test

import (
	"bytes"
	"reflect"
	"slices"
	"strings"
	"testing"

	"downhill/internal/server"
	"downhill/internal/stream/wire"
)

func TestFollowersGetThePresentersScene(t *testing.T) {
	onEachCampus(t, func(t *testing.T, c *campus) {
		presenter := c.front.present(lecturersKey)
		early := c.back.follow(presenter.notice.ID)
		presenter.send(wire.Request{Type: "scene", Link: lectureRace + "&view=side&step=9&play=1&lang=zh&tab=step&lesson=any&slide=2&controls=none"})
		presenter.awaitStep(9)
		early.awaitStep(9)
		late := c.back.follow(presenter.notice.ID)
		late.awaitStep(9)
		for _, student := range []*member{early, late} {
			if !strings.HasSuffix(student.header.Link, "&view=side&step=9&play=1&tab=step") {
				t.Errorf("the link is %s, want the view, playhead and tab but no language or lesson", student.header.Link)
			}
			if paths := student.received(wire.Path); len(paths) != 2 || !reflect.DeepEqual(paths, presenter.received(wire.Path)) {
				t.Errorf("a student got %d paths, want the presenter's two", len(paths))
			}
		}
		presenter.await(func() bool { return presenter.notice.Followers == 2 })

		presenter.showStep(10)
		if early.awaitStep(10); len(early.received(wire.Path)) != 2 {
			t.Error("moving the playhead sent the paths again")
		}
		presenter.Close()
		early.await(func() bool { return !early.notice.Live })
		c.front.present(lecturersKey).send(wire.Request{Type: "end"})
		early.await(func() bool { return early.notice.Ended })
		(&member{page: c.front.connect()}).awaitRefusal(wire.Request{Type: "present", Key: lecturersKey}, "has ended")
	})
}

func TestADragIsFollowedInDraftThenInFull(t *testing.T) {
	onEachCampus(t, func(t *testing.T, c *campus) {
		presenter := c.front.present(lecturersKey)
		student := c.back.follow(presenter.notice.ID)
		presenter.send(wire.Request{Type: "scene", Link: lectureRace, Draft: true})
		if student.awaitLink("surface=ravine"); len(student.received(wire.Draft)) != 2 || student.received(wire.Path) != nil {
			t.Error("in mid-drag the student was not sent just two drafts")
		}
		presenter.send(wire.Request{Type: "scene", Link: lectureRace})
		student.await(func() bool { return len(student.received(wire.Path)) == 2 })
	})
}

func TestAPresentersTableReachesFollowers(t *testing.T) {
	onEachCampus(t, func(t *testing.T, c *campus) {
		const table = "x,y\n0,1\n1,3\n2,5"
		presenter := c.front.present(lecturersKey)
		presenter.send(wire.Request{Type: "scene", Link: "surface=line&run=gd,lr:0.1&step=1", Data: table})
		student := c.back.follow(presenter.notice.ID)
		student.awaitStep(1)
		if !slices.ContainsFunc(student.frames, func(f wire.Frame) bool {
			return f.Key == student.header.Table && f.Kind == wire.Document && decode[string](t, f.Payload) == table
		}) {
			t.Error("the student was not sent the table")
		}
	})
}

func TestOnlyTheKeySteers(t *testing.T) {
	onEachCampus(t, func(t *testing.T, c *campus) {
		presenter := c.front.present(lecturersKey)
		presenter.showStep(1)
		id := presenter.notice.ID
		student, heckler := c.back.follow(id), c.back.follow(id)
		student.awaitStep(1)
		presenter.await(func() bool { return presenter.notice.Followers == 2 })

		heckler.awaitRefusal(wire.Request{Type: "end"}, `"type"`)
		heckler.awaitRefusal(wire.Request{Type: "hide", Link: "step=66"}, `"type"`)
		heckler.showStep(66)
		presenter.await(func() bool { return presenter.notice.Followers == 1 })
		heckler.awaitRefusal(wire.Request{Type: "present", Key: presenter.notice.Code}, "32 to 64")
		c.back.present(id).showStep(66) // A room's id has the form of a key, but of another room's.

		presenter.showStep(2)
		student.awaitStep(2)
		if headers := student.received(wire.Header); len(headers) != 2 {
			t.Errorf("the student got %d scenes, want the presenter's two", len(headers))
		}
	})
}

func TestAPrivateCopyIsLeftAloneUntilItFollowsAgain(t *testing.T) {
	onEachCampus(t, func(t *testing.T, c *campus) {
		presenter := c.front.present(lecturersKey)
		presenter.showStep(1)
		student := &member{page: c.back.connect()}
		student.send(wire.Request{Type: "listen", Room: presenter.notice.ID})
		student.showStep(50)
		presenter.showStep(2)
		student.await(func() bool { return student.notice.Live })
		presenter.Close()
		student.await(func() bool { return !student.notice.Live })
		if len(student.received(wire.Header)) != 1 {
			t.Errorf("the private copy was replaced by %s", student.header.Link)
		}
		student.send(wire.Request{Type: "follow", Room: presenter.notice.ID})
		student.awaitStep(2)
	})
}

func TestASlowFollowerSkipsAndDelaysNobody(t *testing.T) {
	onEachCampus(t, func(t *testing.T, c *campus) {
		const steps = 40
		presenter := c.front.present(lecturersKey)
		quick, slow := c.back.follow(presenter.notice.ID), c.back.follow(presenter.notice.ID)
		for step := 1; step <= steps; step++ {
			presenter.showStep(step)
			quick.awaitStep(step) // The slow one reads nothing meanwhile.
		}
		slow.awaitStep(steps)
		if got := len(slow.received(wire.Header)); got > 10 {
			t.Errorf("the slow follower had to go through %d of %d scenes", got, steps)
		}
	})
}

func TestPredictThenReveal(t *testing.T) {
	onEachCampus(t, func(t *testing.T, c *campus) {
		presenter := c.front.present(lecturersKey)
		id, question := presenter.notice.ID, wire.Question{Round: "first", Run: 1, Step: 12, Near: 0.5}
		const link = lectureRace + "&run=adam,lr:0.0321&title=Title&caption=Caption&step=5"
		wanderer := c.back.follow(id)
		wanderer.showStep(50)
		presenter.send(wire.Request{Type: "scene", Link: link, Question: question})
		wanderer.await(func() bool { return wanderer.header.Controls == "" })
		wanderer.await(func() bool { return wanderer.notice.Live })
		wanderer.frames = nil
		wanderer.awaitRefusal(wire.Request{Type: "scene", Link: lectureRace}, "has to wait")

		student := c.back.follow(id)
		student.await(func() bool { return student.notice.Question != nil && student.header.Link != "" })
		for _, point := range [][2]float64{{9, 9}, {3, 4}} {
			student.send(wire.Request{Type: "guess", Voter: "Ada", Question: question, Guess: point})
		}
		student.awaitRefusal(wire.Request{Type: "guess", Voter: "Ada", Question: wire.Question{Round: "other"}}, "no longer")
		wanderer.send(wire.Request{Type: "guess", Voter: "Bo", Question: question, Guess: [2]float64{1, 2}})
		presenter.await(func() bool { return presenter.notice.Guessed == 2 })
		if presenter.notice.Guesses != nil || student.notice.Guesses != nil {
			t.Error("guesses were sent before the reveal")
		}

		question.Revealed = true
		presenter.send(wire.Request{Type: "hide", Link: link, Question: question})
		for _, m := range []*member{presenter, student, wanderer} {
			m.await(func() bool { return slices.Equal(m.notice.Guesses, [][2]float64{{1, 2}, {3, 4}}) })
			if len(m.received(wire.Path))+len(m.received(wire.Draft))+len(m.received(wire.Ending)) > 0 || m.header.Controls != "" {
				t.Error("a page was sent runs or controls before the answer")
			}
		}
		for _, frame := range append(student.frames, wanderer.frames...) {
			for _, secret := range []string{"run=", `"minima":[[`, `"Ada"`} {
				if frame.Kind != wire.Contours && bytes.Contains(frame.Payload, []byte(secret)) {
					t.Errorf("a student was sent %s in %s", secret, frame.Payload)
				}
			}
		}
		ground, rest, _ := strings.Cut(student.header.Link, "&box=")
		if ground != "v=1&surface=ravine&start=-5,-2&steps=77" || !strings.HasSuffix(rest, "&title=Title&caption=Caption") {
			t.Errorf("the hidden link is %s", student.header.Link)
		}
		if runs := student.header.Runs; len(runs) != 3 || runs[2].Label != "Adam · η 0.0321" || runs[0].Settings != "η 0.123, γ 0.456" {
			t.Errorf("the hidden runs are %+v", runs)
		}
		if *student.notice.Question != question {
			t.Errorf("the student was asked %+v, want %+v", *student.notice.Question, question)
		}

		presenter.send(wire.Request{Type: "scene", Link: link, Question: question})
		student.await(func() bool { return len(student.received(wire.Path)) == 3 })
		if !slices.ContainsFunc(student.frames, func(f wire.Frame) bool { return bytes.Contains(f.Payload, []byte(`"minima":[[0,0]]`)) }) {
			t.Error("the minimum did not come back with the answer")
		}
	})
}

func TestEndingInMidQuestionShowsTheRuns(t *testing.T) {
	onEachCampus(t, func(_ *testing.T, c *campus) {
		presenter := c.front.present(lecturersKey)
		presenter.send(wire.Request{Type: "hide", Link: lectureRace})
		student := c.back.follow(presenter.notice.ID)
		student.awaitLink("surface=ravine")
		presenter.send(wire.Request{Type: "end"})
		student.await(func() bool { return student.notice.Ended && len(student.received(wire.Path)) == 2 })
	})
}

func TestAPresenterWhoLeavesInMidQuestionHoldsNobodyUp(t *testing.T) {
	onEachCampus(t, func(t *testing.T, c *campus) {
		asking := wire.Request{Type: "hide", Link: lectureRace, Question: wire.Question{Round: "first"}}
		presenter := c.front.present(lecturersKey)
		presenter.send(asking)
		student := c.back.follow(presenter.notice.ID)
		student.await(func() bool { return student.notice.Live && student.header.Link != "" })
		presenter.Close()
		student.await(func() bool { return !student.notice.Live })
		if student.received(wire.Path) != nil {
			t.Error("the presenter's leaving gave the answer away")
		}
		student.showStep(50)

		c.front.present(lecturersKey).send(asking)
		student.await(func() bool { return student.header.Controls == "" })
	})
}

func TestOnlyAGuessThatCountsGetsItsReceipt(t *testing.T) {
	c, question := openCampus(t, server.Config{}, nil), wire.Question{Round: "first"}
	presenter := c.front.present(lecturersKey)
	presenter.send(wire.Request{Type: "hide", Link: lectureRace, Question: question})
	student := c.back.follow(presenter.notice.ID)
	student.await(func() bool { return student.notice.Question != nil })
	student.awaitRefusal(wire.Request{Type: "guess", ID: "late", Voter: "Ada", Question: wire.Question{Round: "other"}}, "no longer")
	for i, request := range []wire.Request{{Type: "ping"}, {Type: "guess", ID: "7", Voter: "Ada", Question: question}} {
		student.send(request)
		student.await(func() bool { return len(student.received(wire.Receipt)) > i })
		if key := student.received(wire.Receipt)[i].Key; key != request.ID {
			t.Errorf("the receipt for a %s is %q, want %q", request.Type, key, request.ID)
		}
	}
}

func TestTheRoomsBarStaysOffTheFirstScreen(t *testing.T) {
	s := start(t, server.Config{})
	for path, want := range map[string]bool{"/": false, "/room/bar": true, "/room/" + roomOf(strangersKey): true} {
		if got := strings.Contains(s.get(path).body, "Where will"); got != want {
			t.Errorf("%s holds the room's texts: %t, want %t", path, got, want)
		}
	}
}
