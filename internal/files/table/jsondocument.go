package table

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
)

// isDocument reports whether an object holds a whole table and not one row:
// all its members are arrays or objects, or one is an array of objects.
func isDocument(object []byte) bool {
	if checkJSON(object) != nil {
		return false
	}
	containers, others := 0, 0
	for _, value := range members(object) {
		if holdsRows(value) {
			return true
		} else if value[0] == '[' || value[0] == '{' {
			containers++
		} else {
			others++
		}
	}
	return containers > 0 && others == 0
}

func holdsRows(value []byte) bool { return value[0] == '[' && value[skipSpace(value, 1)] == '{' }

// documentRows rewrites a table in one object as JSON Lines. It reads each
// orientation of pandas' to_json, and a dictionary of lists.
func documentRows(object []byte) ([]byte, error) {
	var keys, values, wrapped [][]byte
	named := map[string][]byte{}
	numbered := true
	for key, value := range members(object) {
		keys, values, named[string(key)] = append(keys, key), append(values, value), value
		numbered = numbered && value[0] == '{' && isNumber(string(jsonString(key)))
		if holdsRows(value) {
			wrapped = append(wrapped, value)
		}
	}
	names, data := named[`"columns"`], named[`"data"`]
	switch {
	case len(wrapped) > 1:
		return nil, errors.New("this JSON object holds several arrays of rows. Save the one you mean in a file of its own")
	case len(wrapped) == 1:
		return joinRows(elements(wrapped[0])), nil
	case numbered:
		return joinRows(values), nil
	case names != nil && data != nil:
		return splitRows(elements(names), elements(data))
	}
	return transposedRows(keys, values)
}

func joinRows(rows [][]byte) []byte {
	var lines []byte
	for _, row := range rows {
		lines = appendLine(lines, row)
	}
	return lines
}

func appendLine(lines, row []byte) []byte {
	return append(append(lines, bytes.ReplaceAll(row, newline, []byte(" "))...), '\n')
}

func appendObject(lines []byte, keys, values [][]byte) ([]byte, error) {
	const mostBytes = 512 << 20
	object := []byte{'{'}
	for i, key := range keys {
		if key[0] != '"' {
			key = fmt.Appendf(nil, "%q", key)
		}
		object = append(append(append(append(object, key...), ':'), values[i]...), ',')
	}
	if len(lines) > mostBytes {
		return nil, fmt.Errorf("this JSON object expands to over %d MiB of rows. Save them as JSON Lines", mostBytes>>20)
	}
	return appendLine(lines, append(bytes.TrimSuffix(object, []byte(",")), '}')), nil
}

func splitRows(names, rows [][]byte) (lines []byte, err error) {
	for i := 0; i < len(rows) && err == nil; i++ {
		values := elements(rows[i])
		if len(values) != len(names) {
			return nil, fmt.Errorf("row %d has %d values for %d columns", i+1, len(values), len(names))
		}
		lines, err = appendObject(lines, names, values)
	}
	return lines, err
}

func transposedRows(names, columns [][]byte) (lines []byte, err error) {
	cells := make([][][]byte, len(columns))
	var firstIndex [][]byte
	for k, column := range columns {
		var index [][]byte
		if cells[k] = elements(column); column[0] == '{' {
			for key, value := range members(column) {
				index, cells[k] = append(index, key), append(cells[k], value)
			}
		}
		if k == 0 {
			firstIndex = index
		}
		if len(cells[k]) != len(cells[0]) {
			return nil, fmt.Errorf("%s has %d values and %s has %d", names[0], len(cells[0]), names[k], len(cells[k]))
		} else if !slices.EqualFunc(index, firstIndex, bytes.Equal) {
			return nil, fmt.Errorf("%s and %s do not have the same keys in the same order", names[0], names[k])
		}
	}
	values := make([][]byte, len(columns))
	for i := 0; i < len(cells[0]) && err == nil; i++ {
		for k := range values {
			values[k] = cells[k][i]
		}
		lines, err = appendObject(lines, names, values)
	}
	return lines, err
}
