//go:build !amd64 || purego

package table

func classify(marks []uint64, text []byte, separator byte) { classifyPortable(marks, text, separator) }
func flattenMarks(starts []uint32, ends []uint64)          { flattenPortable(starts, ends) }

func parseFractions([]float64, int, Cells) int { return 0 }
