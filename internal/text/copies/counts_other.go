//go:build !linux

package copies

func newCounts(n int) []uint16 { return make([]uint16, n) }
