package metrics

import (
	"math"
	"math/bits"
)

// An exactSum adds numbers that are not negative without rounding, so that
// their order cannot matter. It counts in units of the smallest float64, in
// words from the least significant up.
type exactSum [35]uint64

// add adds x times weight. The product is exact if the weight is a count.
func (s *exactSum) add(x, weight float64) {
	if weight >= 1<<53 || weight != math.Trunc(weight) {
		x, weight = x*weight, 1
	}
	b := math.Float64bits(x) &^ (1 << 63)
	mantissa, exponent := b&(1<<52-1), b>>52
	if exponent > 0 {
		mantissa, exponent = mantissa|1<<52, exponent-1
	}
	high, low := bits.Mul64(mantissa, uint64(int64(weight)))
	i, shift := exponent/64, exponent%64
	var carry uint64
	s[i], carry = bits.Add64(s[i], low<<shift, 0)
	s[i+1], carry = bits.Add64(s[i+1], high<<shift|low>>(64-shift), carry)
	s[i+2], carry = bits.Add64(s[i+2], high>>(64-shift), carry)
	for i += 3; carry != 0 && i < uint64(len(s)); i++ {
		s[i], carry = bits.Add64(s[i], 0, carry)
	}
}

func (s *exactSum) merge(other *exactSum) {
	var carry uint64
	for i := range s {
		s[i], carry = bits.Add64(s[i], other[i], carry)
	}
}

// value rounds the sum to a float64.
func (s *exactSum) value() float64 {
	sum := 0.0
	for i, w := range s {
		sum += math.Ldexp(float64(w), 64*i-1074)
	}
	return sum
}
