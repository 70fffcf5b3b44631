package optim

import (
	"math"
	"testing"
)

func TestSchedules(t *testing.T) {
	const steps = 100
	for _, c := range []struct {
		schedule Schedule
		want     map[int]float64 // by step
	}{
		{Steady, map[int]float64{1: 1, 100: 1}},
		{Schedule{Stairs, 10, 0.5, 0, 0, nil}, map[int]float64{1: 1, 10: 1, 11: 0.5, 21: 0.25}},
		{Schedule{Stairs, 10, 0, 0, 0, nil}, map[int]float64{10: 1, 11: 0}},
		{Schedule{Exponential, 10, 0.25, 0, 0, nil}, map[int]float64{1: 1, 6: 0.5, 11: 0.25}},
		{Schedule{InverseTime, 10, 0, 0, 0, nil}, map[int]float64{1: 1, 11: 0.5, 31: 0.25}},
		{Schedule{Shape: Cosine}, map[int]float64{1: 1, 26: (2 + math.Sqrt2) / 4, 51: 0.5}},
		{Schedule{Shape: Cosine, Over: 10}, map[int]float64{1: 1, 6: 0.5, 11: 0, 20: 0}},
		{Schedule{Shape: Constant, Warmup: 4}, map[int]float64{1: 0.25, 3: 0.75, 4: 1, 5: 1}},
		{Schedule{InverseTime, 1, 0, 0, 4, nil}, map[int]float64{2: 0.25, 5: 0.2}},
	} {
		for step, want := range c.want {
			if got := c.schedule.Multiplier(step, steps); math.Abs(got-want) > 1e-15 {
				t.Errorf("%+v at step %d: got %v, want %v", c.schedule, step, got, want)
			}
		}
		if varies := c.schedule != Steady; c.schedule.Varies() != varies {
			t.Errorf("%+v: Varies should be %v", c.schedule, varies)
		}
	}
}
