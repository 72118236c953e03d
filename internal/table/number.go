package table

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"strings"

	"github.com/assay/assay/internal/label"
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

var powersOfFive = func() (powers [28]uint64) {
	powers[0] = 1
	for i := 1; i < len(powers); i++ {
		powers[i] = 5 * powers[i-1]
	}
	return powers
}()

// parseDecimal reads the usual forms of a score, such as -0.25 and 1.5e-07,
// several times faster than strconv and with the same result. It declines the rest.
func parseDecimal(text []byte) (float64, bool) {
	var sign uint64
	if len(text) > 0 && text[0] == '-' {
		sign, text = 1<<63, text[1:]
	}
	mantissa, rest := appendDigits(0, text)
	if len(rest) == len(text) {
		return 0, false
	}
	decimals := 0
	if len(rest) > 0 && rest[0] == '.' {
		fraction := rest[1:]
		mantissa, rest = appendDigits(mantissa, fraction)
		decimals = len(fraction) - len(rest)
	}
	if len(rest) == 4 && rest[0]|0x20 == 'e' && (rest[1] == '-' || rest[1] == '+') {
		var exponent uint64
		direction := int(rest[1]) - ',' // 1 for a minus, -1 for a plus
		exponent, rest = appendDigits(0, rest[2:])
		decimals += direction * int(exponent)
	}
	if len(rest) > 0 || decimals < 0 || decimals >= len(powersOfFive) {
		return 0, false
	}
	if mantissa == 0 {
		return math.Float64frombits(sign), true
	}

	// mantissa/10^decimals, as a quotient of at least 62 bits whose last bit
	// records any remainder, so that the conversion rounds it correctly.
	divisor := powersOfFive[decimals]
	up, down := bits.LeadingZeros64(mantissa), bits.LeadingZeros64(divisor)
	quotient, remainder := bits.Div64(mantissa<<up>>1, mantissa<<up<<63, divisor<<down)
	quotient = quotient>>1 | quotient&1 | min(remainder, 1)
	scale := uint64(down-up-decimals-62) << 52
	return math.Float64frombits(math.Float64bits(float64(int64(quotient))) + scale | sign), true
}

// appendDigits extends n by the digits at the start of text, as many as fit.
func appendDigits(n uint64, text []byte) (uint64, []byte) {
	for len(text) >= 8 && n < 1e11 {
		word := binary.LittleEndian.Uint64(text)
		digits := word - '0'*lowBits
		if (digits|(word+0x46*lowBits))&highBits != 0 {
			break
		}
		digits = (digits*10 + digits>>8) & 0x00ff00ff00ff00ff
		digits = (digits*100 + digits>>16) & 0x0000ffff0000ffff
		n, text = n*1e8+(digits*10000+digits>>32)&0xffffffff, text[8:]
	}
	for len(text) > 0 && text[0]-'0' <= 9 && n < 1e18 {
		n, text = n*10+uint64(text[0]-'0'), text[1:]
	}
	return n, text
}
