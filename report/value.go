package report

import (
	"encoding/json"
	"math"
	"strconv"
)

// A Value is a number that may be undefined, which JSON writes as null. The
// zero Value does not apply to the report at all, and JSON leaves it out.
type Value struct{ bits uint64 } // of the number, flipped where absent has ones

// absent is a NaN that no arithmetic gives.
const absent = 0x7ff8_0000_0a55_a400

// ValueOf returns a Value that applies. NaN is undefined.
func ValueOf(number float64) Value {
	switch {
	case math.IsNaN(number):
		number = math.NaN()
	case number == 0:
		number = 0 // not −0, which JSON would lose
	}
	return Value{math.Float64bits(number) ^ absent}
}

// Float is the number, or NaN if it is undefined or does not apply.
func (v Value) Float() float64 { return math.Float64frombits(v.bits ^ absent) }

// IsZero reports whether the value does not apply.
func (v Value) IsZero() bool { return v.bits == 0 }

func (v Value) isDefined() bool { return !math.IsNaN(v.Float()) && !math.IsInf(v.Float(), 0) }

// MarshalJSON writes the number in full, or null.
func (v Value) MarshalJSON() ([]byte, error) {
	if !v.isDefined() {
		return []byte("null"), nil
	}
	if number := v.Float(); number == math.Trunc(number) && math.Abs(number) < 1<<53 {
		return strconv.AppendInt(nil, int64(number), 10), nil
	}
	return json.Marshal(v.Float())
}

// UnmarshalJSON reads what MarshalJSON writes.
func (v *Value) UnmarshalJSON(data []byte) error {
	number := math.NaN()
	err := json.Unmarshal(data, &number)
	*v = ValueOf(number)
	return err
}

// Text writes the number with so many decimals, or "undefined". With -1 it
// writes for programs: in full, or "nan". A value that does not apply is empty.
func (v Value) Text(decimals int) string {
	switch {
	case v.IsZero():
		return ""
	case !v.isDefined() && decimals < 0:
		return "nan"
	case !v.isDefined():
		return "undefined"
	}
	return strconv.FormatFloat(v.Float(), 'f', decimals, 64)
}

// String writes the number with four decimals.
func (v Value) String() string { return v.Text(4) }
