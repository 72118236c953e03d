//go:build !purego

package table

import (
	"math/bits"
	"unsafe"

	"golang.org/x/sys/cpu"
)

var hasVectors = cpu.X86.HasAVX2 && cpu.X86.HasBMI1 && cpu.X86.HasBMI2 && cpu.X86.HasPOPCNT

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

const mostDecimals = 24

// fractionTables has an entry for each number of decimals. assembly/table knows its layout.
var fractionTables = func() (t struct {
	masks                         [64]byte // from the entry on, 32 bytes that keep that many at their end
	tens, divisors, scales, leads [mostDecimals + 1]uint64
}) {
	const decimalsThatFit = 18 // beside a first digit other than 0
	for i := range 32 {
		t.masks[32+i] = 0xff
	}
	for decimals := range t.tens {
		down := bits.LeadingZeros64(powersOfFive[decimals])
		t.divisors[decimals], t.scales[decimals] = powersOfFive[decimals]<<down, uint64(down-decimals-62)<<52
		if decimals <= decimalsThatFit {
			t.tens[decimals], t.leads[decimals] = powersOfFive[decimals]<<decimals, 9
		}
	}
	return t
}()

//go:noescape
func fractionsAVX2(values *float64, stride int, data, spans *byte, cells int, tables *byte) int

// parseFractions reads cells such as -0.25 into every stride-th value, up to
// the first of another form. It returns how many it has read.
func parseFractions(values []float64, stride int, cells Cells) int {
	if !hasVectors || len(cells.spans) == 0 || len(cells.data) == 0 {
		return 0
	}
	_ = values[(len(cells.spans)-1)*stride]
	spans := (*byte)(unsafe.Pointer(&cells.spans[0])) //nolint:gosec // avo's signatures know no types of this package
	return fractionsAVX2(&values[0], stride, &cells.data[0], spans, len(cells.spans), &fractionTables.masks[0])
}
