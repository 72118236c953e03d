package copies

import (
	"unsafe"

	"golang.org/x/sys/unix"
)

// newCounts asks for huge pages, since a table that is read at random spends most of its time on finding small ones.
func newCounts(n int) []uint16 {
	const hugePage = 2 << 20
	counts := make([]uint16, n)
	if 2*n > hugePage {
		bytes := unsafe.Slice((*byte)(unsafe.Pointer(&counts[0])), 2*n)
		_ = unix.Madvise(bytes, unix.MADV_HUGEPAGE) // it is only advice
	}
	return counts
}
