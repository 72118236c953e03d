package table

import (
	"strings"

	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/work/prose"
	"github.com/assay/assay/notice"
)

// Number reads a finite number as programs and spreadsheets write it.
func (t *Table) Number(cell string) (float64, bool) {
	text := plainNumber(cell)
	v, ok := label.Number(strings.Replace(text, ",", ".", 1))
	if !ok || !t.decimalComma && mayGroupThousands(text) {
		return 0, false
	}
	return v, true
}

// NumberFault tells why Number refuses a cell. what names the value.
func (t *Table) NumberFault(what notice.Notice, cell string) error {
	text := plainNumber(cell)
	if text == "" {
		return emptyNumber.Err(what)
	}
	if _, ok := label.Number(strings.Replace(text, ",", ".", 1)); ok {
		return doubtfulComma.Err(what, cell)
	}
	return notNumber.Err(what, prose.Brief(cell))
}

// plainNumber does away with a percent sign and a typographic minus.
func plainNumber(cell string) string {
	text := strings.Replace(strings.TrimSpace(cell), "−", "-", 1)
	if number, ok := strings.CutSuffix(text, "%"); ok {
		return strings.TrimSpace(number) + "e-2"
	}
	return text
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
