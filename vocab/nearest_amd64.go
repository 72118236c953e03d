//go:build !purego

package vocab

import "unsafe"

//go:generate go run -C ../internal/assembly ./vocab -out ../../vocab/nearest_amd64.s -pkg vocab

// findNearest is findNearestPlainly, but asks for all the slots before it waits for one.
func findNearest(dst []int32, text []byte, edges []uint32, slots []slot) (misses uint64) {
	first, masks := (*byte)(unsafe.Pointer(&slots[0])), (*byte)(unsafe.Pointer(&keyMasks))
	return findNearestPrefetched(dst, &text[0], &edges[0], first, uint64(len(slots)-1), masks, headSeed, tailSeed)
}

//go:noescape
func findNearestPrefetched(dst []int32, text *byte, edges *uint32, slots *byte, last uint64, masks *byte, headSeed, tailSeed uint64) (misses uint64)
