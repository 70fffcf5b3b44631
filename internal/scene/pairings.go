package scene

import (
	"slices"

	"downhill/internal/optim"
)

// checkKeys refuses values of one run that make no sense together.
func (r *Run) checkKeys() error {
	refuse := func(message, key string) error {
		return invalid("run", "error."+message, "method", r.Method.ID, "key", key)
	}
	for _, key := range []string{Every.Key, Factor.Key, Over.Key} {
		if r.has(key) && !r.has(ScheduleKey) {
			return refuse("needs_schedule", key)
		}
	}
	used := r.Params()
	for _, p := range r.Method.Params() {
		if r.has(p.Key) && !r.has(optim.SearchKind.Key) && !slices.Contains(used, p) {
			return refuse("needs_search", p.Key)
		}
	}
	switch {
	case r.Noise > 0 && (r.Searches() || r.Method.ComparesLosses):
		return refuse("noisy_search", Noise.Key)
	case r.Method.Unit == optim.NoRate && r.Schedule.Varies():
		return refuse("no_rate", ScheduleKey)
	case r.Averaged() && r.Convention != optim.Textbook:
		return refuse("average_convention", optim.Average.Key)
	case slices.Contains(used, optim.C2) && optim.C1.Get(&r.Settings) >= optim.C2.Get(&r.Settings):
		return refuse("wolfe_order", optim.C1.Key)
	}
	return nil
}

// checkRun refuses a run that makes no sense in this scene.
func (s *Scene) checkRun(r *Run) error {
	switch {
	case s.Network != nil:
		return s.checkOnNetwork(r)
	case r.Batch > 0 && s.Surface.Fit == nil:
		return invalid("run", "error.needs_data_surface", "key", Batch.Key)
	case r.Method.NeedsRegion && (s.Region == nil || !s.Region.Bounded()):
		return invalid("run", "error.needs_region", "method", r.Method.ID)
	}
	return nil
}
