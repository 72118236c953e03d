package gate

import (
	"cmp"
	"encoding/json"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// A leaf is a number that a path leads to. Its value is NaN if it is undefined.
type leaf struct {
	path, text string
	value      float64
}

func (l leaf) worded() notice.Notice {
	if math.IsNaN(l.value) {
		return undefinedValue.With()
	}
	return definedValue.With(l.text)
}

// A member is a key of an object, or an item of a list.
type member struct {
	key  string
	node json.RawMessage
}

// members is nil for a value that is neither an object nor a list.
type members []member

func membersOf(node json.RawMessage) members {
	all := members{}
	var object map[string]json.RawMessage
	var items []json.RawMessage
	if json.Unmarshal(node, &object) != nil && json.Unmarshal(node, &items) != nil || string(node) == "null" {
		return nil
	}
	for _, key := range slices.Sorted(maps.Keys(object)) {
		all = append(all, member{key, object[key]})
	}
	for i, item := range items {
		var named struct{ Label, Value, Name string }
		_ = json.Unmarshal(item, &named) // an item that is no object has no name
		all = append(all, member{cmp.Or(named.Label, named.Value, named.Name, strconv.Itoa(i)), item})
	}
	return all
}

func (all members) get(key string) json.RawMessage {
	if at := slices.IndexFunc(all, func(m member) bool { return m.key == key }); at >= 0 {
		return all[at].node
	}
	return nil
}

// match finds the members that the longest start of a path stands for, since keys may hold dots.
func (all members) match(path string) (matched members, isPattern bool, rest string) {
	parts := strings.Split(path, ".")
	for n := len(parts); n > 0; n-- {
		start, rest := strings.Join(parts[:n], "."), strings.Join(parts[n:], ".")
		star := slices.Index(parts[:n], "*")
		if star < 0 && all.get(start) != nil {
			return members{{start, all.get(start)}}, false, rest
		}
		if star < 0 {
			continue
		}
		before := strings.Join(append(parts[:star:star], ""), ".")
		after := start[len(before)+len("*"):]
		for _, m := range all {
			if inner, ok := strings.CutPrefix(m.key, before); ok && strings.HasSuffix(inner, after) {
				matched = append(matched, m)
			}
		}
		if matched != nil {
			return matched, true, rest
		}
	}
	first, rest, _ := strings.Cut(path, ".")
	if key := label.Canonical(first); all.get(key) != nil { // True is true
		return members{{key, all.get(key)}}, false, rest
	}
	return nil, first == "*" && all != nil, rest
}

// walk follows the rest of the gate's path from the members at walked. Under a *,
// an item that lacks what another has is undefined.
func (g Gate) walk(all members, walked, path string) (leaves []leaf, err error) {
	matched, isPattern, rest := all.match(path)
	if matched == nil && !isPattern {
		return nil, g.lacking(all, walked, path)
	}
	var undefinedKeys []string
	_ = json.Unmarshal(all.get("undefined"), &undefinedKeys) // most objects have none
	failures := 0
	for _, m := range matched {
		found, failure := g.descend(m, walked, rest, slices.Contains(undefinedKeys, m.key))
		if failure != nil {
			found = []leaf{{path: strings.TrimSuffix(walked+m.key+"."+rest, "."), value: math.NaN()}}
			err, failures = cmp.Or(err, failure), failures+1
		}
		leaves = append(leaves, found...)
	}
	if failures < len(matched) {
		return leaves, nil
	}
	return nil, err
}

func (g Gate) descend(m member, walked, rest string, isUndefined bool) ([]leaf, error) {
	if rest != "" {
		return g.walk(membersOf(m.node), walked+m.key+".", rest)
	}
	l := leaf{walked + m.key, string(m.node), math.NaN()} // null leaves the value alone
	if !isUndefined && json.Unmarshal(m.node, &l.value) != nil {
		return nil, notANumber.Err(g, l.path, listing(membersOf(m.node)))
	}
	return []leaf{l}, nil
}

func (g Gate) lacking(all members, walked, rest string) error {
	switch {
	case walked != "":
		return noMember.Err(g, strings.TrimSuffix(walked, "."), rest, listing(all))
	case membersOf(all.get("macro")).get(rest) != nil:
		return noSingleRate.Err(g, rest)
	}
	return noMember.Err(g, theResult.With(), rest, listing(all))
}

func listing(all members) []notice.Notice {
	const inFull = 60 // so that no key of a result is hidden
	keys := make([]string, len(all))
	for i, m := range all {
		keys[i] = m.key
	}
	slices.Sort(keys)
	switch {
	case len(keys) == 0:
		return nil
	case len(keys) <= inFull:
		return []notice.Notice{itHas.With(strings.Join(keys, ", "))}
	}
	return []notice.Notice{itHas.With(keys)}
}
