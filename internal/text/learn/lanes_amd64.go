//go:build !purego

package learn

import (
	"unsafe"

	"golang.org/x/sys/cpu"
)

//go:generate go run -C ../../assembly ./learn -out ../text/learn/lanes_amd64.s

// The assembly checks no bounds. Every feature of a matrix has weights, and so has every value of a vector.

//go:noescape
func gatherAVX(sum, first *[8]float32, features []uint32)

//go:noescape
func moveAVX(step, first, leeway *[8]float32, features []uint32)

//go:noescape
func dotAVX(sum, first *[8]float32, values []float32)

//go:noescape
func addAVX(step, first *[8]float32, values []float32)

//go:noescape
func prefetchBytes(first *byte, size int)

// prefetch asks for s to be brought into the cache, and does not wait for it.
func prefetch[T any](s []T) {
	if len(s) > 0 {
		prefetchBytes((*byte)(unsafe.Pointer(&s[0])), len(s)*int(unsafe.Sizeof(s[0])))
	}
}

func eightLanes() kernels[[8]float32] {
	if !cpu.X86.HasAVX {
		return eightLanesInGo
	}
	type eight = [8]float32
	return kernels[eight]{
		gather: func(sum *eight, values []eight, features []uint32) { gatherAVX(sum, &values[0], features) },
		move:   func(step *eight, w, leeway []eight, features []uint32) { moveAVX(step, &w[0], &leeway[0], features) },
		dot:    func(sum *eight, w []eight, values []float32) { dotAVX(sum, &w[0], values) },
		add:    func(step *eight, w []eight, values []float32) { addAVX(step, &w[0], values) },
	}
}
