package server_test

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strings"
	"sync"
	"testing"

	"downhill/internal/server"
)

func TestAKeptAnswerIsTheOneThatAFreshServerGives(t *testing.T) {
	t.Parallel()
	const base = "surface=ravine&steps=20&run=momentum,lr:0.1,noise:1&run=adam,lr:0.3&passes=1&size=400x300"
	used := start(t, server.Config{})
	routes := []string{"/api/map", "/api/basins", "/api/tune", "/figure.svg"}
	for _, route := range routes {
		used.get(route + "?" + base)
	}
	changes := []string{strings.Replace(base, "lr:0.1", "lr:0.9", 1), strings.Replace(base, "adam", "adagrad", 1)}
	for change := range strings.FieldsSeq("surface=booth scale=30 steps=90 tol=3 seed=2 start=1,1 box=-9,9,-9,9 focus=2 focus=3 passes=2 " +
		"mapx=gamma&mapy=lr measure=loss lang=zh size=500x300 view=side step=3 title=A caption=B") {
		key, _, _ := strings.Cut(change, "=")
		changes = append(changes, regexp.MustCompile(`\b`+key+`=[^&]*`).ReplaceAllString(base, "")+"&"+change)
	}
	for _, query := range changes {
		fresh := start(t, server.Config{})
		for _, route := range routes {
			got, want := used.get(route+"?"+query), fresh.get(route+"?"+query)
			if got.body != want.body || got.status != http.StatusOK && !strings.HasSuffix(query, "focus=3") {
				t.Errorf("%s?%s: status %d, %.100s", route, query, got.status, got.body)
			}
		}
		fresh.stop()
	}
}

func TestASharedAnswerIsTheSameZipped(t *testing.T) {
	s := start(t, server.Config{})
	const path = "/api/map?surface=bowl&steps=10&run=momentum"
	plain, zipped := s.get(path, "Accept-Encoding", "identity"), s.get(path, "Accept-Encoding", "br, gzip")
	reader, err := gzip.NewReader(strings.NewReader(zipped.body))
	if err != nil {
		t.Fatal(err)
	}
	if text, err := io.ReadAll(reader); err != nil || string(text) != plain.body || len(passesOf(t, plain)) != 4 {
		t.Errorf("unzipped to %d bytes of %d: %v", len(text), len(plain.body), err)
	}
}

func TestAClassThatAsksForAnimationsIsNotRefused(t *testing.T) {
	t.Parallel()
	onFakeClock(t, server.Config{}, func(t *testing.T, s *site) {
		var class sync.WaitGroup
		// Four of these fill the memory that figures may have.
		for i := range 100 {
			class.Go(func() {
				got := s.get(fmt.Sprintf("/figure.gif?surface=bowl&steps=1&run=gd&size=1280x800&title=%d", i%6))
				if got.status != http.StatusOK || !strings.HasPrefix(got.body, "GIF89a") {
					t.Errorf("status %d: %.100s", got.status, got.body)
				}
			})
		}
		class.Wait()
	})
}

func TestNoiseAndAScheduleCountTowardsAMapsCost(t *testing.T) {
	s := start(t, server.Config{})
	// The runs diverge at once, so only the estimate of their cost sets the map's size.
	size := func(run string) int {
		passes := passesOf(t, s.get("/api/basins?surface=bowl&tol=0&steps=19000&run=gd,lr:1e9"+run))
		return passes[len(passes)-1].Size
	}
	if plain, noisy, decaying := size(""), size(",noise:1"), size(",schedule:exp"); plain != 128 || noisy != 64 || decaying != 64 {
		t.Errorf("sizes %d, %d and %d", plain, noisy, decaying)
	}
}
