package table

import (
	"errors"
	"fmt"
	"strings"

	"github.com/assay/assay/internal/text/label"
)

// Float reads a finite number as programs and spreadsheets write it. The error
// continues a sentence whose subject is the value.
func (t *Table) Float(cell string) (float64, error) {
	text := strings.Replace(strings.TrimSpace(cell), "−", "-", 1)
	if text == "" {
		return 0, errors.New("is empty")
	}
	if number, ok := strings.CutSuffix(text, "%"); ok {
		text = strings.TrimSpace(number) + "e-2"
	}
	v, ok := label.Number(strings.Replace(text, ",", ".", 1))
	switch {
	case !ok:
		return 0, fmt.Errorf("is %q, not a finite number", label.List([]string{cell}))
	case !t.decimalComma && mayGroupThousands(text):
		return 0, fmt.Errorf("is %q, whose comma may mark decimals or thousands. Write it with a point, or without the comma", cell)
	}
	return v, nil
}

// Label returns the canonical form of a cell that holds one class. In a file
// with semicolons, 1,0 is the class 1.
func (t *Table) Label(cell string) string {
	if t.Separator == ';' && strings.Contains(cell, ",") {
		if whole := label.Canonical(strings.Replace(cell, ",", ".", 1)); !strings.Contains(whole, ".") {
			return whole
		}
	}
	return label.Canonical(cell)
}

func mayGroupThousands(number string) bool {
	whole, fraction, ok := strings.Cut(strings.TrimLeft(number, "+-"), ",")
	return ok && len(fraction) == 3 && len(whole) >= 1 && len(whole) <= 3 && whole[0] != '0'
}

func hasDecimalCommas(rows [][]string) bool {
	for _, row := range rows {
		for _, cell := range row {
			if cell = strings.TrimSpace(cell); strings.Contains(cell, ",") && isNumber(cell) && !mayGroupThousands(cell) {
				return true
			}
		}
	}
	return false
}

func isNumber(cell string) bool {
	const longest = 400
	if len(cell) > longest {
		return false
	}
	_, ok := label.Number(strings.Replace(strings.TrimRight(strings.TrimSpace(cell), " %"), ",", ".", 1))
	return ok
}
