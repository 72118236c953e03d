package learn

import (
	"encoding/binary"
	"slices"
)

// weights holds a 16-bit number for each feature and column.
type weights interface {
	// addUp adds to each column's sum its weights for the features.
	addUp(sums []int64, features []uint32)
	at(feature uint32, column int) int16
	// appendTo appends the form that a file holds.
	appendTo(file []byte) []byte
}

// fullWeights are little-endian, as in the file. The columns of a feature are together.
type fullWeights struct {
	columns int
	bytes   []byte
}

func int16At(bytes []byte, i int) int16 { return int16(binary.LittleEndian.Uint16(bytes[2*i : 2*i+2])) }

func (w fullWeights) addUp(sums []int64, features []uint32) {
	for column := range sums { // outermost, so that the first column's cache misses overlap
		sum := int64(0)
		for _, feature := range features {
			sum += int64(int16At(w.bytes, int(feature)*len(sums)+column))
		}
		sums[column] += sum
	}
}

func (w fullWeights) at(feature uint32, column int) int16 {
	return int16At(w.bytes, int(feature)*w.columns+column)
}

func (w fullWeights) appendTo(file []byte) []byte { return append(file, w.bytes...) }

// sparseWeights leaves out the zeros. Among many classes, most features speak for few.
type sparseWeights struct {
	starts  []uint32 // where each feature's entries begin, and where the last end
	entries []entry
}

type entry struct {
	column uint16
	weight int16
}

func (w *sparseWeights) of(feature uint32) []entry {
	return w.entries[w.starts[feature]:w.starts[feature+1]]
}

func (w *sparseWeights) addUp(sums []int64, features []uint32) {
	for _, feature := range features {
		for _, e := range w.of(feature) {
			sums[e.column] += int64(e.weight)
		}
	}
}

func (w *sparseWeights) at(feature uint32, column int) int16 {
	entries := w.of(feature)
	i, found := slices.BinarySearchFunc(entries, column, func(e entry, column int) int { return int(e.column) - column })
	if !found {
		return 0
	}
	return entries[i].weight
}

// appendTo writes varints: for each feature the number of its entries, and for
// each of those the gap before its column and its weight.
func (w *sparseWeights) appendTo(file []byte) []byte {
	file = slices.Grow(file, len(w.starts)+3*len(w.entries))
	for feature := range uint32(len(w.starts) - 1) {
		entries, next := w.of(feature), uint16(0)
		file = binary.AppendUvarint(file, uint64(len(entries)))
		for _, e := range entries {
			file = binary.AppendVarint(binary.AppendUvarint(file, uint64(e.column-next)), int64(e.weight))
			next = e.column + 1
		}
	}
	return file
}

// readSparse reverses appendTo, and returns nil unless that uses up the file.
func readSparse(file []byte, features, columns int) *sparseWeights {
	w := &sparseWeights{starts: make([]uint32, 1, features+1), entries: make([]entry, 0, len(file)/2)}
	for range features {
		count, size := binary.Uvarint(file)
		if size <= 0 || count > uint64(columns) {
			return nil
		}
		file = file[size:]
		next := uint64(0)
		for range count {
			gap, gapSize := binary.Uvarint(file)
			if gapSize <= 0 || gap >= uint64(columns)-next {
				return nil
			}
			weight, weightSize := binary.Varint(file[gapSize:])
			if weightSize <= 0 || weight != int64(int16(weight)) {
				return nil
			}
			w.entries = append(w.entries, entry{uint16(next + gap), int16(weight)})
			next, file = next+gap+1, file[gapSize+weightSize:]
		}
		w.starts = append(w.starts, uint32(len(w.entries)))
	}
	if len(file) > 0 {
		return nil
	}
	return w
}
