package script

import (
	"strings"

	"downhill/internal/optim"
)

// almostZero stands in for a 0 that a library refuses.
const almostZero = 1e-300

// optimizerCall returns the Python that builds the library's optimizer.
func optimizerCall(target Target, s optim.Settings, scheduled bool) string {
	switch {
	case s.Method == optim.Nesterov && s.Gamma == 0: // PyTorch refuses Nesterov with no momentum.
		s.Method = optim.Descent
	case s.Method == optim.Adagrad && target == TensorFlow: // It has no ε, but √(G + ε) only shifts where G starts.
		s.Init = max(s.Init+s.Eps, almostZero)
	case s.Method == optim.Lion:
		s.Beta1 = max(s.Beta1, almostZero)
	}
	call := s.Method.Libraries[optim.Convention(target)].Call
	for _, param := range s.Method.Params() {
		value := float(param.Get(&s))
		switch {
		case param == optim.Rate && scheduled && target == TensorFlow:
			value = "lr"
		case target != PyTorch: // TensorFlow rounds a plain Python float to float32.
			value = "np.float64(" + value + ")"
		}
		call = strings.ReplaceAll(call, "{"+param.Key+"}", value)
	}
	return call
}
