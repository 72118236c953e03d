package table

import (
	"bytes"
	"encoding/json"
	"iter"
)

// This file walks JSON in place. Apart from valueEnd and nestsTooDeep, its functions take only
// what checkJSON has passed.

const (
	// MaxDepth is how deep JSON objects may nest.
	MaxDepth = 64

	maxPath = 4 << 10
)

func skipSpace(text []byte, at int) int {
	for at < len(text) && (text[at] == ' ' || text[at] == '\n' || text[at] == '\r' || text[at] == '\t') {
		at++
	}
	return at
}

// valueEnd is the index after the value that starts at text[at], or -1 if a
// string or bracket is still open where the text ends.
func valueEnd(text []byte, at int) int {
	if c := text[at]; c != '"' && c != '[' && c != '{' {
		for at++; at < len(text) && text[at] > ' ' && text[at] != ',' && text[at] != ']' && text[at] != '}'; {
			at++
		}
		return at
	}
	for depth := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			for at++; at < len(text) && text[at] != '"'; at++ {
				if text[at] == '\\' {
					at++
				}
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
		if depth == 0 && at < len(text) {
			return at + 1
		}
	}
	return -1
}

// items yields the values in an array, or the keys and values in an object, in turn.
func items(container []byte) iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		for at := skipSpace(container, 1); at < len(container)-1; {
			end := valueEnd(container, at)
			if !yield(container[at:end]) {
				return
			}
			at = skipSpace(container, skipSpace(container, end)+1)
		}
	}
}

// members yields an object's keys, still quoted, with their values.
func members(object []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, value []byte) bool) {
		var key []byte
		for item := range items(object) {
			if key == nil {
				key = item
			} else if !yield(key, item) {
				return
			} else {
				key = nil
			}
		}
	}
}

// elements returns the values in an array, and nothing for any other value.
func elements(value []byte) [][]byte {
	var all [][]byte
	if value[0] == '[' {
		for item := range items(value) {
			all = append(all, item)
		}
	}
	return all
}

// flatten visits the values in an object and in the objects inside it, each
// with its keys joined by points and appended to path.
func flatten(object, path []byte, depth int, visit func(path, value []byte) error) error {
	if depth > MaxDepth || len(path) > maxPath {
		return deepObjects.Err(MaxDepth, maxPath>>10)
	}
	for key, value := range members(object) {
		var err error
		if inner := append(path, jsonString(key)...); value[0] == '{' && !isSparkVector(value) {
			err = flatten(value, append(inner, '.'), depth+1, visit)
		} else {
			err = visit(inner, value)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func jsonString(quoted []byte) []byte {
	if bytes.IndexByte(quoted, '\\') >= 0 {
		var text string // declared here, since it is allocated
		if json.Unmarshal(quoted, &text) == nil {
			return []byte(text)
		}
	}
	return quoted[1 : len(quoted)-1]
}

// nestsTooDeep reports whether text, which need not be valid, opens more than MaxDepth brackets at once.
func nestsTooDeep(text []byte) bool {
	depth := 0
	for at := 0; at < len(text) && depth <= MaxDepth; at++ {
		switch text[at] {
		case '"':
			at = valueEnd(text, at) - 1
			if at < 0 {
				return false
			}
		case '[', '{':
			depth++
		case ']', '}':
			depth--
		}
	}
	return depth > MaxDepth
}
