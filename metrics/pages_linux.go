package metrics

import (
	"syscall"
	"unsafe"
)

// preferHugePages hints that fresh memory is about to be filled. Faulting it in 4 KiB at a time takes a third of AUC's time.
func preferHugePages[E item](items []E) {
	var e E
	bytes := unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), 8*len(e)*len(items))
	_ = syscall.Madvise(bytes, syscall.MADV_HUGEPAGE) // nothing depends on it
}
