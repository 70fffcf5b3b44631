package kernel

import "golang.org/x/sys/cpu"

var vectors = cpu.X86.HasAVX2 && cpu.X86.HasFMA

//go:noescape
func fourRows(c *float64, cDown int, a *float64, aDown, aAcross int, b *float64, bDown int, bias *float64, biasDown, k, n int)

//go:noescape
func expVectors(values *float64, n int, table *float64)

//go:noescape
func tanhVectors(values *float64, n int, table *float64)

//go:noescape
func transposeFour(to *float64, toDown int, from *float64, fromDown, n int)

//go:noescape
func adamVectors(delta, scale, m, u, grad *float64, n int, constants *float64)
