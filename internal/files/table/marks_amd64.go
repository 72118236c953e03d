//go:build !purego

package table

import "golang.org/x/sys/cpu"

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasPOPCNT

//go:noescape
func classifyAVX2(marks []uint64, text []byte, separator byte)

//go:noescape
func flattenBMI(starts []uint32, ends []uint64)

func classify(marks []uint64, text []byte, separator byte) {
	if hasVectors {
		classifyAVX2(marks[:len(text)/64*3], text, separator)
	} else {
		classifyPortable(marks, text, separator)
	}
}

// flattenMarks needs flattenSlack spare elements in starts.
func flattenMarks(starts []uint32, ends []uint64) {
	if hasVectors {
		flattenBMI(starts, ends)
	} else {
		flattenPortable(starts, ends)
	}
}
