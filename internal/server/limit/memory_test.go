package limit_test

import (
	"math"
	"runtime"
	"runtime/debug"
	"testing"
	"time"

	"go.uber.org/goleak"

	"downhill/internal/server/limit"
)

func TestMain(m *testing.M) { goleak.VerifyTestMain(m) }

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}

func TestTheGaugeRecoversWithNoWorkToPromptACollection(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	gauge := limit.NewGauge(48 << 20)
	if runtime.GC(); gauge.Short() {
		t.Fatal("short before anything is held")
	}
	held := make([]byte, 64<<20)
	if runtime.GC(); !gauge.Short() {
		t.Error("not short with 64 MB held")
	}
	runtime.KeepAlive(held)
	eventually(t, "the gauge to recover", func() bool { return !gauge.Short() })
}

func TestLimitIsTheCollectorsOrNone(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	for set, want := range map[int64]int64{1 << 30: 1 << 30, math.MaxInt64: 0} {
		if debug.SetMemoryLimit(set); limit.GCLimit() != want {
			t.Errorf("under %d the limit is %d", set, limit.GCLimit())
		}
	}
}
