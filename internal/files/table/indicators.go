package table

import (
	"slices"
	"strconv"

	"github.com/assay/assay/internal/text/label"
)

// Indicators are values that say whether a row has a class: 0 and 1, or false and true.
type Indicators struct {
	// Width is the number in each list, or 0 if the lists are not of indicators.
	Width int

	signed bool // −1 stands in place of 0
}

// FindIndicators judges some cells, leaving out empty and faulty ones. Lists of one length whose whole
// numbers recur are no sets of labels. Unless a whole cell may be a class, they count too, and
// [Indicators.Read] refuses their values.
func FindIndicators(cells []string, mayBeClasses bool) Indicators {
	var width, lists, repeating int
	values := map[string]bool{}
	for _, cell := range cells {
		items, err := List(cell)
		if cell == "" || err != nil {
			continue
		}
		if !IsList(cell) || len(items) < 2 || lists > 0 && len(items) != width {
			return Indicators{}
		}
		own := map[string]bool{}
		for _, item := range items {
			value := label.Canonical(item)
			if _, err := strconv.Atoi(value); err != nil && !IsIndicator(value) {
				return Indicators{}
			}
			own[value], values[value] = true, true
		}
		width, lists = len(items), lists+1
		if len(own) < width {
			repeating++
		}
	}
	x := Indicators{Width: width, signed: values["-1"] && !values["0"]}
	for value := range values {
		if _, ok := x.Read(value); !ok && (mayBeClasses || 2*repeating <= lists) {
			return Indicators{}
		}
	}
	return x
}

// Read takes a value as [label.Canonical] spells it.
func (x Indicators) Read(value string) (on, ok bool) {
	return value == "1" || value == "true", IsIndicator(value) || x.signed && value == "-1"
}

// IsIndicator takes a value as [label.Canonical] spells it.
func IsIndicator(value string) bool {
	return slices.Contains([]string{"0", "1", "false", "true"}, value)
}
