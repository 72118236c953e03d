// Package gate checks conditions such as macro.f1>=0.9 against a JSON result.
package gate

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/assay/assay/internal/text/label"
)

// A Gate is a condition on the number at a path. In a path, a list's items go
// by their label, value or name, or else by their place from 0.
type Gate struct {
	path, operator string
	bound          float64
}

// A condition ends at a number before a comma or the end, since a class's name may hold < or >.
var condition = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^\s*(\S.*?)\s*(>=|<=|==|!=|>|<|=)\s*([-+]?[0-9.]+(?:[eE][-+]?[0-9]+)?)\s*(?:,|$)`)
})

// Parse reads one condition, or several joined by commas.
func Parse(text string) ([]Gate, error) {
	var gates []Gate
	for text != "" || gates == nil {
		match := condition().FindStringSubmatch(text)
		if match == nil {
			return nil, errors.New("write a path, one of >= > <= < == != and a number, in quotes for the shell: 'macro.f1>=0.9'")
		}
		bound, ok := label.Number(match[3])
		if !ok {
			return nil, fmt.Errorf("%q is not a number", match[3])
		}
		gates, text = append(gates, Gate{match[1], match[2], bound}), text[len(match[0]):]
	}
	return gates, nil
}

func (g Gate) String() string { return g.path + g.operator + strconv.FormatFloat(g.bound, 'g', -1, 64) }

// IsUnder reports whether the path starts with this key.
func (g Gate) IsUnder(key string) bool { return strings.HasPrefix(g.path, key+".") }

// A Verdict is a gate and what was found.
type Verdict struct {
	Met   bool
	gate  Gate
	found string
}

func (v Verdict) String() string {
	word := "missed"
	if v.Met {
		word = "met"
	}
	return fmt.Sprintf("%s %s: it is %s", word, v.gate, v.found)
}

// Check judges a result. An undefined value misses every gate: one that is
// null, or that a list "undefined" beside it names. The error is for a path
// that leads to no number.
func (g Gate) Check(result json.RawMessage) (Verdict, error) {
	node, undefined := result, false
	for walked, rest := "", g.path; rest != ""; {
		members := membersOf(node)
		key := longestKey(members, rest)
		if first, _, _ := strings.Cut(rest, "."); key == "" && len(label.Canonical(first)) == len(first) && members[label.Canonical(first)] != nil {
			key = label.Canonical(first) // True is true
		}
		if key == "" {
			return Verdict{}, g.lacking(walked, rest, members)
		}
		var undefinedKeys []string
		_ = json.Unmarshal(members["undefined"], &undefinedKeys) // most objects have none
		node, undefined = members[key], slices.Contains(undefinedKeys, key)
		walked, rest = walked+key+".", strings.TrimPrefix(rest[len(key):], ".")
	}
	if undefined || string(node) == "null" {
		return Verdict{gate: g, found: "undefined"}, nil
	}
	var value float64
	if json.Unmarshal(node, &value) != nil {
		return Verdict{}, fmt.Errorf("--require %s: %s is not a number%s", g, g.path, listing(membersOf(node)))
	}
	met := map[string]bool{
		">=": value >= g.bound, ">": value > g.bound, "<=": value <= g.bound, "<": value < g.bound,
		"==": value == g.bound, "=": value == g.bound, "!=": value != g.bound,
	}
	return Verdict{met[g.operator], g, string(node)}, nil
}

func (g Gate) lacking(walked, rest string, members map[string]json.RawMessage) error {
	if walked == "" && membersOf(members["macro"])[rest] != nil {
		return fmt.Errorf("--require %s: there is no single %[2]s here. Choose macro.%[2]s, micro.%[2]s, weighted.%[2]s or classes.CLASS.%[2]s", g, rest)
	}
	place := "the result"
	if walked != "" {
		place = strings.TrimSuffix(walked, ".")
	}
	return fmt.Errorf("--require %s: %s has no %q%s", g, place, rest, listing(members))
}

func listing(members map[string]json.RawMessage) string {
	const all = 40
	switch keys := slices.Sorted(maps.Keys(members)); {
	case len(keys) == 0:
		return ""
	case len(keys) <= all:
		return ". It has " + strings.Join(keys, ", ")
	default:
		return ". It has " + label.List(keys)
	}
}

// longestKey finds the member that path starts with. Keys may hold dots.
func longestKey(members map[string]json.RawMessage, path string) (longest string) {
	for key := range members {
		if len(key) > len(longest) && (path == key || strings.HasPrefix(path, key+".")) {
			longest = key
		}
	}
	return longest
}

// membersOf returns the members of an object or the items of a list, and nothing for other values.
func membersOf(node json.RawMessage) (members map[string]json.RawMessage) {
	var items []json.RawMessage
	if json.Unmarshal(node, &members) == nil || json.Unmarshal(node, &items) != nil {
		return members
	}
	members = map[string]json.RawMessage{}
	for i, item := range items {
		var named struct{ Label, Value, Name string }
		if json.Unmarshal(item, &named) == nil && named.Label+named.Value+named.Name != "" {
			members[named.Label+named.Value+named.Name] = item
		} else {
			members[strconv.Itoa(i)] = item
		}
	}
	return members
}
