//go:build !amd64 || purego

package vector

// accelerated stays false, so the functions below are never called.
var accelerated = false

func lowerBlocks(*byte, []byte) int                                 { return 0 }
func edgesOfBlocks(*uint32, []byte, *[16]uint8, uint64, uint64) int { return 0 }
func runesOfBlocks(*rune, []byte, *[256][16]byte) (int, int)        { return 0, 0 }
