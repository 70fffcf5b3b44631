package server_test

import (
	"strings"
	"testing"

	"downhill/internal/base/problem"
	"downhill/internal/server"
)

func TestCodeIsTheFirstRunInTheLibraryAskedFor(t *testing.T) {
	s := start(t, server.Config{})
	for target, want := range map[string]string{
		"": "import numpy", "PyTorch": "torch.optim.Adam(", "tensorflow": "AdamOptimizer(", "keras": "keras.optimizers.Adam(",
	} {
		got := s.get("/api/code?surface=bowl&run=adam,lr:0.125&run=gd,lr:0.375&for=" + target)
		if !strings.HasPrefix(got.header.Get("Content-Type"), "text/plain") ||
			!strings.Contains(got.body, want) || !strings.Contains(got.body, "0.125") || strings.Contains(got.body, "0.375") {
			t.Errorf("for=%s: %v\n%s", target, got.header, got.body)
		}
	}
}

func TestCodeHoldsATablesNumbersAndNoneOfTheUsersWords(t *testing.T) {
	got := start(t, server.Config{}).post("/api/code", "surface=line&title=marker&caption=marker&data=marker,b%0A1,41.5%0A2,43.25%0A3,47")
	if got.status != 200 || !strings.Contains(got.body, "43.25") || strings.Contains(got.body, "marker") {
		t.Errorf("status %d:\n%s", got.status, got.body)
	}
}

func TestCodeIsRefusedWhereThereIsNoSuchOptimizerOrLibrary(t *testing.T) {
	s := start(t, server.Config{})
	for query, want := range map[string]string{"run=newton&for=pytorch": "PyTorch has no newton", "for=jax": "no script for “jax”"} {
		got := s.get("/api/code?" + query)
		refusal := decode[struct{ Error problem.Report }](t, got.body).Error
		if got.status != 400 || refusal.Field != "for" || !strings.Contains(refusal.Message, want) {
			t.Errorf("%s: %d, %+v", query, got.status, refusal)
		}
	}
}
