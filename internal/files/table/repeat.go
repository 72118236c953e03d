package table

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
)

// A headerMatcher knows a table's header when it comes again, whatever its
// quotes, letter case, punctuation and order. The zero value matches nothing.
type headerMatcher struct {
	names   []string // as written, where only that counts: numbers, or one name alone
	keys    []string // else by [Key], sorted
	longest int      // the most bytes in a cell that could be one of them
	starts  [256]bool
}

func newHeaderMatcher(t *Table) *headerMatcher {
	m := &headerMatcher{}
	names := slices.DeleteFunc(slices.Clone(t.Columns), isBlank)
	if !t.HasHeader || len(names) == 0 {
		return m
	}
	exact := len(names) == 1 || slices.ContainsFunc(names, func(name string) bool { return isNumber(name) || Key(name) == "" })
	for i, name := range names {
		m.longest = max(m.longest, 2*len(name)+8)
		if exact {
			m.names = append(m.names, name)
		} else {
			m.keys = append(m.keys, Key(name))
		}
		if i == 0 || !exact {
			for _, spelling := range []string{name, strings.ToUpper(name), strings.ToLower(name), Key(name) + " "} {
				m.starts[spelling[0]] = true
			}
		}
	}
	for _, c := range []byte(" \t\"'#") {
		m.starts[c] = true
	}
	slices.Sort(m.keys)
	return m
}

// mayStart is a quick test of a row's first cell that is not empty.
func (m *headerMatcher) mayStart(cell []byte) bool {
	if len(cell) > m.longest || !m.starts[cell[0]] {
		return false
	}
	if m.names != nil {
		return strings.EqualFold(string(bytes.Trim(cell, " \t\r\"'")), m.names[0])
	}
	var buffer [64]byte
	key := appendKey(buffer[:0], cell)
	_, found := slices.BinarySearchFunc(m.keys, key, func(name string, key []byte) int { return cmp.Compare(name, string(key)) })
	return found || len(key) == 0
}

// matches reports whether the cells of a row, which cell gives, are the header.
func (m *headerMatcher) matches(n int, cell func(i int) []byte) bool {
	var filled []string
	for i := range n {
		text := bytes.TrimSpace(cell(i))
		if len(text) == 0 {
			continue
		}
		if len(text) > m.longest || filled == nil && !m.mayStart(text) {
			return false
		}
		filled = append(filled, string(text))
	}
	if m.names != nil {
		return slices.EqualFunc(filled, m.names, func(cell, name string) bool { return strings.EqualFold(strings.Trim(cell, `"'`), name) })
	}
	for i := range filled {
		filled[i] = Key(filled[i])
	}
	slices.Sort(filled)
	return m.keys != nil && slices.Equal(filled, m.keys)
}
