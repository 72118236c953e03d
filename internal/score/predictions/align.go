package predictions

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"math/bits"
	"slices"
	"strconv"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// Keyed is the rows of one file, with whatever identifies them.
type Keyed struct {
	Name  string
	Lines []int

	rows   *Rows
	keys   []key
	before int // rows that were matched already
}

// Keyed returns all the rows of a source for [Align]. It needs Spec.WithID.
func (src *Source) Keyed(rows *Rows) Keyed {
	return Keyed{Name: src.Name, Lines: rows.Lines, rows: rows, keys: src.first.keys()}
}

// A Match says which rows of two files are the same examples.
type Match struct {
	// Order has, for each row of the first file, that of the other. It is nil if they are in the same order.
	Order []int32
	// How completes "the rows are matched".
	How    notice.Notice
	Doubts []notice.Notice
}

// Row is the other file's row for one of the first.
func (m Match) Row(row int) int {
	if m.Order == nil {
		return row
	}
	return int(m.Order[row])
}

// Align matches the rows of two files by the best key that both have, or else
// by their order, and refuses a match that another key contradicts.
func Align(first, other Keyed) (Match, error) {
	shared := pairKeys(first.keys, other.keys)
	m, used := Match{How: matchedInOrder(nil)}, -1
	hasSecondKey := len(shared) > 1 && shared[1].kind <= distinctKey && !shared[1].first.isNumeric
	for i, p := range shared {
		c := comparison{p, first, other, p.first.of(first.rows), p.other.of(other.rows)}
		order, identifies, err := c.join()
		if err != nil {
			return m, err
		}
		if identifies {
			m.Order, m.How, used = order, p.how(), i
		}
		if order != nil && !hasSecondKey {
			m.Doubts = c.doubtNumbered()
		}
		// Rows that each file merely counts give way to a key that disagrees.
		if identifies && (order != nil || p.kind == chosenID || !c.isCounted()) {
			break
		}
	}
	if len(first.Lines) != len(other.Lines) {
		return m, otherRowCount.Err(first.Name, first.before+len(first.Lines), other.Name, other.before+len(other.Lines))
	}
	for i, p := range shared {
		if i == used {
			continue
		}
		c := comparison{p, first, other, p.first.of(first.rows), p.other.of(other.rows)}
		row, elsewhere, disagrees := c.misplaced(m)
		switch {
		case !disagrees, used >= 0 && (p.first.isImplied || p.other.isImplied):
		case used < 0 && p.kind == rowIndex && p.isUndecided():
			return m, indexShuffled.Err(first.Name, other.Name)
		case used >= 0 && shared[used].kind == chosenID, p.kind == rowIndex:
			m.Doubts = append(m.Doubts, keyDoubted.With(m.How, p.noun()))
		default:
			cause := keyDisagrees.Err(p.noun(), first.Name, first.Lines[elsewhere], m.How, first.Lines[row])
			return m, input.At(other.Name, other.Lines[m.Row(row)], cause)
		}
	}
	return m, nil
}

// isUndecided reports whether two indexes in different orders are as likely to
// be right as the order is. A plain list of predictions follows the truth's rows.
func (p keyPair) isUndecided() bool {
	isList := func(k key) bool { return !k.ofFrame && !k.ofTruth }
	return (p.first.ofFrame || p.other.ofFrame) && !isList(p.first) && !isList(p.other)
}

// doubtNumbered warns where the ids of a model's output may be just the numbers of its rows.
func (c comparison) doubtNumbered() []notice.Notice {
	isNumbered := func(file Keyed, k key, ids *Strings) bool {
		start, _ := strconv.Atoi(string(ids.At(0)))
		return !k.ofTruth && counts(ids) && (start == file.before || start == file.before+1)
	}
	switch {
	case c.kind == chosenID || c.kind == rowIndex:
	case isNumbered(c.firstFile, c.first, c.a):
		return []notice.Notice{idsCountRows.With(c.firstFile.Name, c.otherFile.Name)}
	case isNumbered(c.otherFile, c.other, c.b):
		return []notice.Notice{idsCountRows.With(c.otherFile.Name, c.firstFile.Name)}
	}
	return nil
}

func matchedInOrder(shared []keyPair) notice.Notice {
	if len(shared) > 0 && shared[0].kind <= likeID {
		return shared[0].how()
	}
	return byOrder.With()
}

func (p keyPair) how() notice.Notice {
	if p.kind == usualID {
		return byID.With()
	}
	return byKey.With(p.noun())
}

func (p keyPair) noun() notice.Notice {
	switch name := cmp.Or(p.first.name, p.other.name); {
	case p.kind == rowIndex:
		return indexNoun.With()
	case name == "" || isUsual(name, text):
		return text.noun()
	default:
		return quoted.With(name)
	}
}

// A comparison is of the values that two files have for a key.
type comparison struct {
	keyPair
	firstFile, otherFile Keyed
	a, b                 *Strings
}

func counts(values *Strings) bool {
	return countsUp(values.Len(), func(row int) string { return string(values.At(row)) })
}

func (c comparison) isCounted() bool { return counts(c.a) && counts(c.b) }

// join matches the rows by the key, if it identifies them. A key that must and does not is an error.
func (c comparison) join() (order []int32, identifies bool, err error) {
	isStrict := c.kind <= likeID
	if c.kind == repeatedKey {
		return nil, false, nil
	}
	if c.isInOrder() {
		return nil, isStrict || c.kind == distinctKey && !c.first.isNumeric, nil
	}
	if c.kind == rowIndex && (counts(c.a) || counts(c.b)) {
		return nil, false, nil
	}
	index := newKeyIndex(c.b, nil)
	order, missing := make([]int32, c.a.Len()), -1
	for row := 0; row < len(order) && missing < 0; row++ {
		order[row] = index.take(c.a.At(row))
		if order[row] < 0 {
			missing = row
		}
	}
	isWhole := missing < 0 && c.a.Len() == c.b.Len()
	switch {
	case isWhole && (index.repeat < 0 || !isStrict && !c.first.isNumeric): // equal texts have equal predictions
		return order, true, nil
	case !isStrict:
		return nil, false, nil
	}
	return nil, false, c.fault(index, missing)
}

// fault says why ids do not match. missing is a row of the first file that found no partner, or -1.
func (c comparison) fault(ofOther *keyIndex, missing int) error {
	repeated := func(file Keyed, x *keyIndex) error {
		cause := idRepeated.Err(string(x.values.At(int(x.repeat))), file.Lines[x.repeated])
		return input.At(file.Name, file.Lines[x.repeat], cause)
	}
	ofFirst := newKeyIndex(c.a, nil)
	switch {
	case ofFirst.repeat >= 0:
		return repeated(c.firstFile, ofFirst)
	case ofOther.repeat >= 0:
		return repeated(c.otherFile, ofOther)
	case missing >= 0:
		return input.At(c.firstFile.Name, c.firstFile.Lines[missing], idMissing.Err(string(c.a.At(missing)), c.otherFile.Name))
	}
	row := 0
	for ofFirst.take(c.b.At(row)) >= 0 {
		row++
	}
	return input.At(c.otherFile.Name, c.otherFile.Lines[row], idMissing.Err(string(c.b.At(row)), c.firstFile.Name))
}

func (c comparison) isInOrder() bool {
	if c.a.Len() != c.b.Len() {
		return false
	}
	for row := range c.a.Len() {
		if !sameKey(c.a.At(row), c.b.At(row)) {
			return false
		}
	}
	return true
}

// differing lists the rows of the first file whose partners have another value.
func (c comparison) differing(m Match) (rows []int32) {
	for row := range c.a.Len() {
		if !sameKey(c.a.At(row), c.b.At(m.Row(row))) {
			rows = append(rows, int32(row))
		}
	}
	return rows
}

// misplaced finds a row of the first file whose partner has the value of another
// row. Values that merely differ prove nothing: each program may have cleaned or
// measured them. Numbers and classes meet by chance, so all must be misplaced.
func (c comparison) misplaced(m Match) (row, elsewhere int, found bool) {
	isMadeAnew := c.isCounted() || m.Order != nil && c.kind == rowIndex
	if isMadeAnew {
		return 0, 0, false
	}
	rows := c.differing(m)
	if len(rows) == 0 {
		return 0, 0, false
	}
	index, needsAll := newKeyIndex(c.a, rows), c.first.isNumeric || c.kind == repeatedKey
	for _, r := range rows {
		at := index.take(c.b.At(m.Row(int(r))))
		switch {
		case at < 0 && needsAll:
			return 0, 0, false
		case at >= 0 && !found:
			row, elsewhere, found = int(r), int(at), true
		}
	}
	return row, elsewhere, found
}

// canonicalKey undoes what a program may do to an id: 7 becomes 7.0 in a column with gaps.
func canonicalKey(value []byte) []byte {
	const longestNumber = 24
	value = bytes.TrimSpace(value)
	if len(value) <= longestNumber && (bytes.IndexByte(value, '.') >= 0 || bytes.IndexByte(value, '+') >= 0) {
		return []byte(label.Canonical(string(value)))
	}
	return value
}

func sameKey(a, b []byte) bool {
	return bytes.Equal(a, b) || bytes.Equal(canonicalKey(a), canonicalKey(b))
}

// A keyIndex hands out each row of a column once, by its value. It takes a
// fifth of the memory of a map of strings, which counts at millions of rows.
type keyIndex struct {
	values *Strings
	seed   maphash.Seed
	slots  []keySlot
	next   []int32 // one more than the next row with the same value; nil while no value repeats
	// repeat is a row whose value is that of the earlier row repeated, or -1.
	repeat, repeated int32
}

// A keySlot holds one more than the first row of a value that is left, negated once the last is taken.
type keySlot struct {
	row  int32
	hash uint32
}

// newKeyIndex indexes some rows in rising order, or all if rows is nil.
func newKeyIndex(values *Strings, rows []int32) *keyIndex {
	if rows == nil {
		rows = make([]int32, values.Len())
		for i := range rows {
			rows[i] = int32(i)
		}
	}
	x := &keyIndex{values: values, seed: maphash.MakeSeed(), slots: make([]keySlot, 1<<bits.Len(uint(3*len(rows)/2))), repeat: -1}
	for _, row := range slices.Backward(rows) {
		slot := x.find(values.At(int(row)))
		if slot.row != 0 {
			if x.next == nil {
				x.next = make([]int32, values.Len())
			}
			x.next[row], x.repeat, x.repeated = slot.row, slot.row-1, row
		}
		slot.row = row + 1
	}
	return x
}

// find returns the slot of a value, which is empty if no row has it.
func (x *keyIndex) find(value []byte) *keySlot {
	hash, mask := maphash.Bytes(x.seed, canonicalKey(value)), uint64(len(x.slots)-1)
	for at := hash & mask; ; at = (at + 1) & mask {
		slot := &x.slots[at]
		if slot.row == 0 {
			slot.hash = uint32(hash >> 32)
			return slot
		}
		if slot.hash == uint32(hash>>32) && sameKey(x.values.At(int(max(slot.row, -slot.row))-1), value) {
			return slot
		}
	}
}

// take returns the first row with a value that has not been taken, or -1.
func (x *keyIndex) take(value []byte) int32 {
	slot := x.find(value)
	row := max(slot.row, 0) - 1
	switch {
	case row < 0:
	case x.next != nil && x.next[row] != 0:
		slot.row = x.next[row]
	default:
		slot.row = -slot.row
	}
	return row
}
