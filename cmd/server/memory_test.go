package main

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"testing"
	"time"
)

func TestCollectionsAreSpacedByTheLiveHeap(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	reaches := func(wanted func(percent uint64) bool) bool {
		for range 200 {
			runtime.GC()
			percent := []metrics.Sample{{Name: "/gc/gogc:percent"}}
			if metrics.Read(percent); wanted(percent[0].Value.Uint64()) {
				return true
			}
			time.Sleep(10 * time.Millisecond)
		}
		return false
	}
	spaceCollections(0)
	large := make([]byte, 100<<20)
	if !reaches(func(percent uint64) bool { return percent == 200 }) {
		t.Error("a large heap may more than triple")
	}
	runtime.KeepAlive(large)
	if small := gcPercent(8 << 20); small != 800 {
		t.Errorf("a heap of 8 MB grows by %d%%, not by 64 MB", small)
	}
}
