//go:build !amd64 || purego

package vocab

func findNearest(dst []int32, text []byte, edges []uint32, slots []slot) (misses uint64) {
	return findNearestPlainly(dst, text, edges, slots)
}
