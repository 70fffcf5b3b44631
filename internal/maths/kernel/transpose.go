package kernel

// Transpose writes the transpose of the m × n matrix from. Both sizes must be multiples of 4, and all rows contiguous.
func Transpose(to, from Matrix, m, n int) {
	if m%4 != 0 || n%4 != 0 || min(m, n) < 1 {
		panic("kernel: a transpose's sizes must be multiples of 4")
	}
	_, _ = to.Data[(n-1)*to.Down+m-1], from.Data[(m-1)*from.Down+n-1] // The assembly checks no bounds.
	for i := 0; i < m; i += 4 {
		if vectors {
			transposeFour(&to.Data[i], to.Down, &from.Data[i*from.Down], from.Down, n)
			continue
		}
		for j := range n {
			row, at := (*[4]float64)(to.Data[j*to.Down+i:]), i*from.Down+j
			row[0], row[1], row[2], row[3] = from.Data[at], from.Data[at+from.Down], from.Data[at+2*from.Down], from.Data[at+3*from.Down]
		}
	}
}
