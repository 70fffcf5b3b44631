package server

import (
	"fmt"
	"strings"
	"testing"
)

func TestRoomsKeepToTheServersMemory(t *testing.T) {
	s := New(Config{Memory: 80 << 20})
	defer s.hub.Close()
	defer s.stop()
	for i := range 6 {
		presenter, err := s.hub.Present(t.Context(), fmt.Sprintf("%032d", i), func() {})
		if err != nil {
			t.Fatal(err)
		}
		if err := presenter.PutData("hash", strings.Repeat("x", 1<<20)); (err == nil) != (i < 5) {
			t.Errorf("table %d gave %v, and there is room for five", i+1, err)
		}
	}
}
