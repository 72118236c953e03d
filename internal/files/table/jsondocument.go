package table

import (
	"bytes"
	"math"
	"slices"
	"strconv"

	"github.com/assay/assay/internal/files/typed"
)

// A document is a JSON object that holds a whole table, or a column.
type document struct {
	keys   []string
	values [][]byte
}

func newDocument(object []byte) (d document) {
	for key, value := range members(object) {
		d.keys, d.values = append(d.keys, string(jsonString(key))), append(d.values, value)
	}
	return d
}

func (d document) get(key string) []byte {
	if i := slices.Index(d.keys, key); i >= 0 {
		return d.values[i]
	}
	return nil
}

func isContainer(value []byte) bool { return value[0] == '[' || value[0] == '{' }
func holdsRows(value []byte) bool   { return value[0] == '[' && value[skipSpace(value, 1)] == '{' }

func all[T any](items []T, holds func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !holds(item) })
}

func areIntegers(keys []string) bool {
	return len(keys) > 0 && all(keys, func(key string) bool { _, err := strconv.Atoi(key); return err == nil })
}

func (t *Table) known(keys []string) int {
	return t.knownNames(row{cells: keys[:min(len(keys), sampleRows)]})
}

// documentRows rewrites an object as JSON Lines, or returns nil if it is just one
// row. It reads each orientation of pandas' to_json, of a DataFrame or a Series,
// a dictionary of lists, and an object that wraps an array of rows.
func (t *Table) documentRows(object []byte) ([]byte, error) {
	const widestUnknownRow = 3
	if checkJSON(object) != nil {
		return nil, nil //nolint:nilerr // it is reported as a bad row
	}
	d := newDocument(object)
	wrapped := slices.DeleteFunc(slices.Clone(d.values), func(value []byte) bool { return !holdsRows(value) })
	isSplit := d.get("data") != nil && d.get("data")[0] == '[' && len(d.keys) > 1 &&
		all(d.keys, func(key string) bool { return slices.Contains([]string{"name", "columns", "index", "data"}, key) })
	switch numbered := areIntegers(d.keys); {
	case len(d.keys) == 0:
		return nil, nil
	case isSplit && (d.get("columns") != nil || len(wrapped) == 0):
		return t.splitRows(d)
	case len(wrapped) == 1 && !numbered && (t.known(d.keys) < 2 || !all(d.values, isContainer)):
		return joinRows(elements(wrapped[0])), nil
	case len(wrapped) > 1 && !numbered && t.known(d.keys) < 2:
		return nil, severalArrays.Err()
	case all(d.values, isContainer) && t.keysAreColumns(d):
		return t.transposedRows(d)
	case all(d.values, isContainer), numbered, len(d.keys) > widestUnknownRow && t.known(d.keys) == 0:
		t.setIndex(d.keys)
		return joinRows(d.values), nil
	}
	return nil, nil
}

// setIndex keeps the names of the rows, unless they only count them.
func (t *Table) setIndex(names []string) {
	for i, name := range names {
		if name != strconv.Itoa(i) {
			t.Index = names
			return
		}
	}
}

// keysAreColumns decides which way a document of lists or objects lies, which
// pandas does not record. Its default has a column under each key.
func (t *Table) keysAreColumns(d document) bool {
	inner := newInner(d.values[0])
	outerNames, innerNames := t.known(d.keys), t.known(inner.keys)
	if outerNames != innerNames {
		return outerNames > innerNames
	}
	outerNumbered, innerNumbered := areIntegers(d.keys), inner.keys == nil || areIntegers(inner.keys)
	matrix := make([][][]byte, len(d.values))
	for i, value := range d.values {
		other := newInner(value)
		if holdsRows(value) || len(other.values) != len(inner.values) || !slices.Equal(other.keys, inner.keys) {
			return !outerNumbered && innerNumbered
		}
		matrix[i] = other.values
	}
	if byKey, across := sumsToOne(matrix); byKey != across {
		return across
	}
	if outerNumbered != innerNumbered {
		return innerNumbered
	}
	areColumns := len(d.keys) < len(inner.values) || len(d.keys) == len(inner.values) && inner.keys != nil
	switch {
	case len(d.keys) == len(inner.values) && len(d.keys) > 1:
		t.tell(squareDocument.With(len(d.keys), orientation(areColumns)))
	case min(len(d.keys), len(inner.values)) > 1:
		t.tell(oblongDocument.With(max(len(d.keys), len(inner.values)), min(len(d.keys), len(inner.values)), orientation(areColumns)))
	}
	return areColumns
}

func orientation(keysAreColumns bool) string {
	if keysAreColumns {
		return "columns"
	}
	return "index"
}

// newInner is the members of an object, or the items of a list without keys.
func newInner(value []byte) document {
	if value[0] == '[' {
		return document{values: elements(value)}
	}
	return newDocument(value)
}

// sumsToOne reports whether probabilities lie along each of the lists, and whether across them.
func sumsToOne(matrix [][][]byte) (along, across bool) {
	const tolerance = 0.011 // for those rounded to two decimals
	isOne := func(sum float64) bool { return math.Abs(sum-1) < tolerance }
	sums, crossSums := make([]float64, len(matrix)), make([]float64, len(matrix[0]))
	for i, values := range matrix {
		for k, value := range values {
			v, err := strconv.ParseFloat(string(value), 64)
			if err != nil || v < 0 {
				return false, false
			}
			sums[i], crossSums[k] = sums[i]+v, crossSums[k]+v
		}
	}
	return len(crossSums) > 1 && all(sums, isOne), len(sums) > 1 && all(crossSums, isOne)
}

func joinRows(rows [][]byte) []byte {
	lines := []byte{}
	for _, row := range rows {
		lines = appendLine(lines, row)
	}
	return lines
}

func appendLine(lines, row []byte) []byte {
	return append(append(lines, bytes.ReplaceAll(row, newline, []byte(" "))...), '\n')
}

func appendObject(lines []byte, keys []string, values [][]byte) ([]byte, error) {
	const mostBytes = 512 << 20
	object := []byte{'{'}
	for i, key := range keys {
		object = append(append(append(typed.AppendString(object, key), ':'), values[i]...), ',')
	}
	if len(lines) > mostBytes {
		return nil, largeDocument.Err(mostBytes >> 20)
	}
	return appendLine(lines, append(bytes.TrimSuffix(object, []byte(",")), '}')), nil
}

func cellsOf(list []byte) (cells []string) {
	if list == nil {
		return nil
	}
	for _, value := range elements(list) {
		cells = append(cells, string(appendCell(nil, value)))
	}
	return cells
}

// splitRows reads orient="split". A Series has no columns.
func (t *Table) splitRows(d document) (lines []byte, err error) {
	names, index, rows := cellsOf(d.get("columns")), cellsOf(d.get("index")), elements(d.get("data"))
	if len(index) == len(rows) {
		t.setIndex(index)
	}
	if d.get("columns") == nil {
		return joinRows(rows), nil
	}
	lines = []byte{}
	for i := 0; i < len(rows) && err == nil; i++ {
		values := elements(rows[i])
		if len(values) != len(names) {
			return nil, splitRowWidth.Err(i+1, len(values), len(names))
		}
		lines, err = appendObject(lines, names, values)
	}
	return lines, err
}

func (t *Table) transposedRows(d document) (lines []byte, err error) {
	columns := make([]document, len(d.values))
	for k, value := range d.values {
		columns[k] = newInner(value)
		if len(columns[k].values) != len(columns[0].values) {
			return nil, unequalLists.Err(d.keys[0], len(columns[0].values), d.keys[k], len(columns[k].values))
		} else if !slices.Equal(columns[k].keys, columns[0].keys) {
			return nil, unequalKeys.Err(d.keys[0], d.keys[k])
		}
	}
	t.setIndex(columns[0].keys)
	lines = []byte{}
	values := make([][]byte, len(columns))
	for i := 0; i < len(columns[0].values) && err == nil; i++ {
		for k := range values {
			values[k] = columns[k].values[i]
		}
		lines, err = appendObject(lines, d.keys, values)
	}
	return lines, err
}
