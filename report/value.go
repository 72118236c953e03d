package report

import (
	"encoding/json"
	"math"
	"strconv"
)

// A Value is a number that may be undefined, which JSON writes as null. The
// zero Value does not apply to the report at all, and JSON leaves it out.
type Value struct {
	number  float64
	applies bool
}

// ValueOf returns a Value that applies. NaN is undefined.
func ValueOf(number float64) Value { return Value{number, true} }

// Float is the number, or NaN if it is undefined or does not apply.
func (v Value) Float() float64 {
	if !v.applies {
		return math.NaN()
	}
	return v.number
}

// IsZero reports whether the value does not apply.
func (v Value) IsZero() bool { return !v.applies }

func (v Value) isDefined() bool { return !math.IsNaN(v.Float()) && !math.IsInf(v.number, 0) }

// MarshalJSON writes the number in full, or null.
func (v Value) MarshalJSON() ([]byte, error) {
	if !v.isDefined() {
		return []byte("null"), nil
	}
	return json.Marshal(v.number)
}

// UnmarshalJSON reads what MarshalJSON writes.
func (v *Value) UnmarshalJSON(data []byte) error {
	*v = ValueOf(math.NaN())
	return json.Unmarshal(data, &v.number)
}

// Text writes the number with so many decimals, or "undefined". With -1 it
// writes for programs: in full, or "nan". A value that does not apply is empty.
func (v Value) Text(decimals int) string {
	switch {
	case !v.applies:
		return ""
	case !v.isDefined() && decimals < 0:
		return "nan"
	case !v.isDefined():
		return "undefined"
	}
	return strconv.FormatFloat(v.number, 'f', decimals, 64)
}

// String writes the number with four decimals.
func (v Value) String() string { return v.Text(4) }
