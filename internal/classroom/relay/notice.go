package relay

import (
	"downhill/internal/classroom/room"
	"downhill/internal/stream/wire"
)

// Notice is the state of a room, as its pages are told it. Only presenters get the counts.
type Notice struct {
	ID    string `json:"id"`
	Code  string `json:"code"`
	Live  bool   `json:"live"`
	Ended bool   `json:"ended"`
	// Question is nil until the room has a scene, so that pages keep theirs through a restart.
	Question  *wire.Question `json:"question,omitempty"`
	Guesses   [][2]float64   `json:"guesses,omitempty"`
	Followers int            `json:"followers"`
	Guessed   int            `json:"guessed"`
	// Page is the HTML of the lesson's page. It may give a question away, so it is hidden with the runs.
	Page string `json:"page,omitempty"`
}

func noticeOf(id string, state room.State) []byte {
	notice := Notice{id, state.Code, state.Live, state.Ended, nil, state.Guesses, state.Followers, state.Guessed, ""}
	if !state.Hidden {
		notice.Page = state.Page
	}
	if state.Link != "" {
		notice.Question = new(wire.Question(state.Question))
	}
	return wire.JSON(notice)
}
