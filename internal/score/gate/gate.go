// Package gate checks conditions such as macro.f1>=0.9 against a JSON result.
package gate

import (
	"cmp"
	"encoding/json"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// A Gate is a condition on the number at a path. In a path, a list's items go
// by their label, value or name, or else by their place from 0. A * stands for
// every item or key, and the condition must then hold for each.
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
			return nil, badCondition.Err()
		}
		bound, ok := label.Number(match[3])
		if !ok {
			return nil, badBound.Err(match[3])
		}
		gates, text = append(gates, Gate{match[1], match[2], bound}), text[len(match[0]):]
	}
	return gates, nil
}

// Floor reads a single condition that keeps the value at path above a bound.
func Floor(text, path string) (bound float64, ok bool) {
	gates, err := Parse(text)
	if err != nil || len(gates) != 1 {
		return 0, false
	}
	return gates[0].bound, gates[0].path == path && strings.HasPrefix(gates[0].operator, ">")
}

func (g Gate) String() string { return g.path + g.operator + strconv.FormatFloat(g.bound, 'g', -1, 64) }

// IsUnder reports whether the path starts with this key.
func (g Gate) IsUnder(key string) bool { return strings.HasPrefix(g.path, key+".") }

// A Verdict says whether a gate was met, and what was found.
type Verdict struct {
	Met    bool
	Notice notice.Notice
}

func (v Verdict) String() string { return v.Notice.String() }

// Check judges a result. An undefined value misses every gate: one that is
// null, or that a list "undefined" beside it names. If the result has skipped
// rows, the verdict says so. The error is for a path that leads to no number.
func (g Gate) Check(result json.RawMessage) (Verdict, error) {
	top := membersOf(result)
	leaves, err := g.walk(top, "", g.path)
	if err != nil {
		return Verdict{}, err
	}
	failing := slices.DeleteFunc(slices.Clone(leaves), func(l leaf) bool { return g.holds(l.value) })
	found := g.describe(leaves, failing)
	var skipped int64
	if json.Unmarshal(top.get("skipped"), &skipped) == nil && skipped > 0 && g.path != "skipped" {
		found = despiteSkipped.With(found, skipped)
	}
	if len(failing) > 0 {
		return Verdict{false, missed.With(g, found)}, nil
	}
	return Verdict{true, met.With(g, found)}, nil
}

func (g Gate) holds(value float64) bool {
	switch g.operator {
	case ">=":
		return value >= g.bound
	case ">":
		return value > g.bound
	case "<=":
		return value <= g.bound
	case "<":
		return value < g.bound
	case "!=":
		return value != g.bound && !math.IsNaN(value)
	}
	return value == g.bound
}

func (g Gate) describe(leaves, failing []leaf) notice.Notice {
	const shown = 5
	switch {
	case !slices.Contains(strings.Split(g.path, "."), "*"):
		return itIs.With(leaves[0].worded())
	case len(leaves) == 0:
		return noneToCheck.With()
	case len(failing) == 0:
		byValue := func(a, b leaf) int { return cmp.Compare(a.value, b.value) }
		return allHold.With(len(leaves), slices.MinFunc(leaves, byValue).text, slices.MaxFunc(leaves, byValue).text)
	}
	worstFirst := func(a, b leaf) int { return cmp.Compare(math.Abs(b.value-g.bound), math.Abs(a.value-g.bound)) }
	slices.SortStableFunc(failing, worstFirst)
	var each []notice.Notice
	for _, l := range failing[:min(len(failing), shown)] {
		each = append(each, pathIs.With(l.path, l.worded()))
	}
	if len(failing) > shown {
		each = append(each, andMore.With(len(failing)-shown))
	}
	return someFail.With(len(failing), len(leaves), each)
}
