package table

import (
	"encoding/binary"
	"math"
	"math/bits"
)

var (
	powersOfTen  = [8]uint64{1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7}
	powersOfFive = func() (powers [28]uint64) {
		powers[0] = 1
		for i := 1; i < len(powers); i++ {
			powers[i] = 5 * powers[i-1]
		}
		return powers
	}()
)

// parseDecimal reads the usual forms of a score, such as -0.25 and 1.5e-07,
// several times faster than strconv and with the same result. It declines the rest.
func parseDecimal(text []byte) (float64, bool) {
	var sign uint64
	if len(text) > 0 && text[0] == '-' {
		sign, text = 1<<63, text[1:]
	}
	mantissa, decimals, ok := longFraction(text)
	if !ok {
		mantissa, decimals, ok = anyDecimal(text)
	}
	if !ok || uint(decimals) >= uint(len(powersOfFive)) {
		return 0, false
	}
	if mantissa == 0 {
		return math.Float64frombits(sign), true
	}

	// mantissa/10^decimals, as a quotient of at least 62 bits whose last bit
	// records any remainder, so that the conversion rounds it correctly.
	divisor := powersOfFive[decimals]
	up, down := bits.LeadingZeros64(mantissa), bits.LeadingZeros64(divisor)
	mantissa <<= up & 63
	quotient, remainder := bits.Div64(mantissa>>1, mantissa<<63, divisor<<(down&63))
	quotient = quotient>>1 | quotient&1 | (remainder|-remainder)>>63
	scale := uint64(down-up-decimals-62) << 52
	return math.Float64frombits(math.Float64bits(float64(int64(quotient))) + scale | sign), true
}

// longFraction reads a digit, a point and six or more decimals, as most scores
// are written. No branch depends on how many digits follow the last whole eight.
func longFraction(text []byte) (mantissa uint64, decimals int, ok bool) {
	const mostDecimals = 18 // that fit with the first digit
	if decimals = len(text) - 2; decimals < 6 || decimals > mostDecimals || text[1] != '.' || text[0]-'0' > 9 {
		return 0, 0, false
	}
	var faults uint64
	mantissa = uint64(text[0] - '0')
	for rest := text[2:]; len(rest) >= 8; rest = rest[8:] {
		digits := binary.LittleEndian.Uint64(rest) ^ '0'*lowBits
		mantissa, faults = mantissa*1e8+eightDigits(digits), faults|nonDigits(digits)
	}
	left := uint(decimals) % 8
	digits := (binary.LittleEndian.Uint64(text[len(text)-8:]) ^ '0'*lowBits) &^ (math.MaxUint64 >> (8 * left))
	return mantissa*powersOfTen[left] + eightDigits(digits), decimals, faults|nonDigits(digits) == 0
}

// nonDigits is zero if no byte of the word is above 9.
func nonDigits(digits uint64) uint64 { return (digits | (digits + 0x76*lowBits)) & highBits }

// eightDigits is the number whose digits are the bytes of a word, the lowest first.
func eightDigits(digits uint64) uint64 {
	digits = digits * (1 + 10<<8) >> 8 & 0x00ff00ff00ff00ff
	digits = digits * (1 + 100<<16) >> 16 & 0x0000ffff0000ffff
	return digits * (1 + 10000<<32) >> 32
}

func anyDecimal(text []byte) (mantissa uint64, decimals int, ok bool) {
	mantissa, rest := appendDigits(0, text)
	if len(rest) == len(text) {
		return 0, 0, false
	}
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
	return mantissa, decimals, len(rest) == 0
}

// appendDigits extends n by the digits at the start of text, as many as fit.
func appendDigits(n uint64, text []byte) (uint64, []byte) {
	for len(text) >= 8 && n < 1e11 {
		digits := binary.LittleEndian.Uint64(text) ^ '0'*lowBits
		if nonDigits(digits) != 0 {
			break
		}
		n, text = n*1e8+eightDigits(digits), text[8:]
	}
	for len(text) > 0 && text[0]-'0' <= 9 && n < 1e18 {
		n, text = n*10+uint64(text[0]-'0'), text[1:]
	}
	return n, text
}
