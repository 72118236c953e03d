// Package typed writes the values of binary formats as text, the same for each format.
package typed

import (
	"encoding/hex"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"
)

// Half decodes a float16.
func Half(bits uint16) float64 {
	sign, exponent, fraction := 1-2*float64(bits>>15), int(bits>>10&0x1f), float64(bits&0x3ff)
	switch {
	case exponent == 0:
		return sign * math.Ldexp(fraction, -24)
	case exponent < 0x1f:
		return sign * math.Ldexp(1024+fraction, exponent-25)
	case fraction == 0:
		return math.Inf(int(sign))
	}
	return math.NaN()
}

// AppendFloat spells the numbers that JSON lacks as Python does.
func AppendFloat(text []byte, v float64) []byte {
	switch {
	case math.IsInf(v, 1):
		return append(text, "Infinity"...)
	case math.IsInf(v, -1):
		return append(text, "-Infinity"...)
	}
	return strconv.AppendFloat(text, v, 'g', -1, 64)
}

// Signed decodes an integer in two's complement.
func Signed(bigEndian []byte) *big.Int {
	n := new(big.Int).SetBytes(bigEndian)
	if len(bigEndian) > 0 && bigEndian[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(bigEndian))))
	}
	return n
}

// AppendDecimal writes unscaled / 10^scale, with all its decimals.
func AppendDecimal(text []byte, unscaled *big.Int, scale int) []byte {
	const mostDecimals = 76
	if scale == 0 {
		return unscaled.Append(text, 10)
	}
	if scale < 0 || scale > mostDecimals {
		return strconv.AppendInt(append(unscaled.Append(text, 10), ".0e"...), -int64(scale), 10)
	}
	digits, negative := strings.CutPrefix(unscaled.String(), "-")
	if negative {
		text = append(text, '-')
	}
	digits = strings.Repeat("0", max(0, scale+1-len(digits))) + digits
	point := len(digits) - scale
	return append(append(append(text, digits[:point]...), '.'), digits[point:]...)
}

// A Clock says how a number stands for a date or a time: it counts Units from
// the start of 1970, and is written in Layout.
type Clock struct {
	Unit   time.Duration
	Layout string
}

// The layouts of a Clock, and the unit of dates.
const (
	Date       = time.DateOnly
	TimeOfDay  = "15:04:05.999999999"
	LocalStamp = Date + "T" + TimeOfDay
	UTCStamp   = LocalStamp + "Z"

	Day = 24 * time.Hour
)

// Append writes the time that n stands for.
func (c Clock) Append(text []byte, n int64) []byte {
	if c.Unit >= time.Second {
		return time.Unix(n*int64(c.Unit/time.Second), 0).UTC().AppendFormat(text, c.Layout)
	}
	perSecond := int64(time.Second / c.Unit)
	return time.Unix(n/perSecond, n%perSecond*int64(c.Unit)).UTC().AppendFormat(text, c.Layout)
}

// AppendUUID writes 16 bytes in the usual five groups.
func AppendUUID(text, id []byte) []byte {
	for i := range id {
		if i == 4 || i == 6 || i == 8 || i == 10 {
			text = append(text, '-')
		}
		text = hex.AppendEncode(text, id[i:i+1])
	}
	return text
}

// AppendString writes a JSON string. Bytes that are not UTF-8 stay as they are, to be refused later.
func AppendString[T string | []byte](text []byte, s T) []byte {
	text = append(text, '"')
	for i := range len(s) {
		switch c := s[i]; {
		case c == '"' || c == '\\':
			text = append(text, '\\', c)
		case c == '\n':
			text = append(text, `\n`...)
		case c < ' ':
			text = hex.AppendEncode(append(text, `\u00`...), []byte{c})
		default:
			text = append(text, c)
		}
	}
	return append(text, '"')
}
