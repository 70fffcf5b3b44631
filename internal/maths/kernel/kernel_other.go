//go:build !amd64

package kernel

var vectors = false

func fourRows(*float64, int, *float64, int, int, *float64, int, *float64, int, int, int) {}

func expVectors(*float64, int, *float64) {}

func tanhVectors(*float64, int, *float64) {}

func transposeFour(*float64, int, *float64, int, int) {}

func adamVectors(_, _, _, _, _ *float64, _ int, _ *float64) {}
