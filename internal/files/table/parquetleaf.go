package table

import (
	"encoding/binary"
	"errors"
	"io"
	"math"
	"math/big"
	"strconv"
	"strings"
	"time"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/typed"
)

// A leafReader turns the values of a Parquet column into cells. A list becomes
// a cell in JSON.
type leafReader struct {
	leaf   *parquet.Column
	pages  parquet.Pages
	page   parquet.Page
	values parquet.ValueReader
	buffer []parquet.Value
	ahead  []parquet.Value
	spelling
	filledAt  []int
	nested    bool // values are JSON
	keepsNull bool // a row without a value is null, and not empty
}

func newLeafReader(s *shape, nested bool) *leafReader {
	return &leafReader{
		leaf: s.leaf, pages: s.leaf.Pages(), buffer: make([]parquet.Value, 256), spelling: s.spelling,
		filledAt: s.filledAt, nested: nested || len(s.filledAt) > 0, keepsNull: nested,
	}
}

func (r *leafReader) close() {
	parquet.Release(r.page)
	r.pages.Close()
}

// refill reads more values. At the column's end it leaves none ahead.
func (r *leafReader) refill() error {
	for len(r.ahead) == 0 {
		if r.values == nil {
			parquet.Release(r.page)
			var err error
			if r.page, err = r.pages.ReadPage(); errors.Is(err, io.EOF) {
				return nil
			} else if err != nil {
				return err
			}
			r.values = r.page.Values()
		}
		n, err := r.values.ReadValues(r.buffer)
		r.ahead = r.buffer[:n]
		if errors.Is(err, io.EOF) || n == 0 && err == nil {
			r.values = nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

var (
	errFewValues = fewValues.Err()
	errLongValue = longValue.Err(input.MaxLine >> 20)
)

// read returns the next rows.
func (r *leafReader) read(rows int) (c column, err error) {
	if kind := r.leaf.Type().Kind(); !r.nested && (kind == parquet.Double || kind == parquet.Float || r.half) {
		return r.readFloats(rows, kind)
	}
	c = column{data: make([]byte, 0, 4*rows), spans: make([]span, 0, rows)}
	for len(c.spans) < rows {
		if err := r.refill(); err != nil {
			return c, err
		} else if len(r.ahead) == 0 {
			return c, errFewValues
		}
		start := len(c.data)
		if r.nested {
			if c.data, err = r.appendNested(c.data); err != nil {
				return c, err
			}
		} else {
			c.data, r.ahead = r.appendValue(c.data, &r.ahead[0]), r.ahead[1:]
		}
		if len(c.data)-start > input.MaxLine {
			return c, errLongValue
		}
		c.endCell(start)
		if len(c.data) > MaxPage {
			return c, largeRows.Err(len(c.spans), MaxPage>>20)
		}
	}
	return c, nil
}

func (r *leafReader) readFloats(rows int, kind parquet.Kind) (column, error) {
	numbers := make([]float64, 0, rows)
	for len(numbers) < rows {
		if err := r.refill(); err != nil {
			return column{}, err
		} else if len(r.ahead) == 0 {
			return column{}, errFewValues
		}
		n := min(len(r.ahead), rows-len(numbers))
		for i := range r.ahead[:n] {
			switch v := &r.ahead[i]; {
			case v.IsNull():
				numbers = append(numbers, math.NaN())
			case r.half:
				numbers = append(numbers, typed.Half(binary.LittleEndian.Uint16(v.ByteArray())))
			case kind == parquet.Float:
				numbers = append(numbers, float64(v.Float()))
			default:
				numbers = append(numbers, v.Double())
			}
		}
		r.ahead = r.ahead[n:]
	}
	return column{numbers: numbers}, nil
}

// appendNested writes as JSON the values of one row, of which the first is ahead.
func (r *leafReader) appendNested(text []byte) ([]byte, error) {
	open := 0 // lists
	for n := 0; len(r.ahead) > 0 && (n == 0 || r.ahead[0].RepetitionLevel() > 0) && len(text) <= MaxPage; n++ {
		v := &r.ahead[0]
		if n > 0 {
			for ; open > v.RepetitionLevel(); open-- {
				text = append(text, ']')
			}
			text = append(text, ',')
		}
		isEmpty := false
		for ; !isEmpty && open < len(r.filledAt) && v.DefinitionLevel() >= r.filledAt[open]-1; open++ {
			text, isEmpty = append(text, '['), v.DefinitionLevel() < r.filledAt[open]
		}
		switch {
		case isEmpty, v.IsNull() && open == 0 && !r.keepsNull:
		case v.IsNull():
			text = append(text, "null"...)
		case r.isString:
			text = typed.AppendString(text, r.appendValue(nil, v))
		default:
			text = r.appendValue(text, v)
		}
		r.ahead = r.ahead[1:]
		if err := r.refill(); err != nil {
			return nil, err
		}
	}
	return append(text, strings.Repeat("]", open)...), nil
}

// A spelling is how a leaf's logical type turns its values into text.
type spelling struct {
	isString, isDecimal, half, unsigned, uuid bool
	scale                                     int
	clock                                     typed.Clock
}

// newSpelling prefers the type that the file declares, since the library forgets float16.
func newSpelling(leaf *parquet.Column, declared *format.LogicalType) (s spelling) {
	logical := leaf.Type().LogicalType()
	if declared.Value != nil {
		logical = declared
	}
	if logical != nil {
		switch v := logical.Value.(type) {
		case *format.DecimalType:
			s.isDecimal, s.scale = true, int(v.Scale)
		case *format.Float16Type:
			s.half = leaf.Type().Length() == 2
		case *format.IntType:
			s.unsigned = !v.IsSigned
		case *format.UUIDType:
			s.uuid = true
		case *format.DateType:
			s.clock = typed.Clock{Unit: typed.Day, Layout: typed.Date}
		case *format.TimeType:
			s.clock = typed.Clock{Unit: unitOf(v.Unit), Layout: typed.TimeOfDay}
		case *format.TimestampType:
			s.clock = typed.Clock{Unit: unitOf(v.Unit), Layout: typed.LocalStamp}
			if v.IsAdjustedToUTC {
				s.clock.Layout = typed.UTCStamp
			}
		}
	}
	kind := leaf.Type().Kind()
	isBytes := kind == parquet.ByteArray || kind == parquet.FixedLenByteArray
	s.isString = isBytes && !s.isDecimal && !s.half || s.clock.Unit != 0 || kind == parquet.Int96
	return s
}

func unitOf(unit format.TimeUnit) time.Duration {
	switch unit.Value.(type) {
	case *format.MilliSeconds:
		return time.Millisecond
	case *format.MicroSeconds:
		return time.Microsecond
	}
	return time.Nanosecond
}

func (s *spelling) appendValue(text []byte, v *parquet.Value) []byte {
	switch kind := v.Kind(); {
	case v.IsNull():
		return text
	case kind == parquet.Boolean:
		return strconv.AppendBool(text, v.Boolean())
	case kind == parquet.Int32 && s.unsigned:
		return strconv.AppendUint(text, uint64(v.Uint32()), 10)
	case kind == parquet.Int32:
		return s.appendInteger(text, int64(v.Int32()))
	case kind == parquet.Int64 && s.unsigned:
		return strconv.AppendUint(text, v.Uint64(), 10)
	case kind == parquet.Int64:
		return s.appendInteger(text, v.Int64())
	case kind == parquet.Float:
		return typed.AppendFloat(text, float64(v.Float()))
	case kind == parquet.Double:
		return typed.AppendFloat(text, v.Double())
	case kind == parquet.Int96: // the nanoseconds of a Julian day, as Spark writes a timestamp
		const julian1970 = 2_440_588
		words := v.Int96()
		day := time.Unix((int64(words[2])-julian1970)*int64(typed.Day/time.Second), int64(words[1])<<32|int64(words[0]))
		return day.UTC().AppendFormat(text, typed.LocalStamp)
	case s.half:
		return typed.AppendFloat(text, typed.Half(binary.LittleEndian.Uint16(v.ByteArray())))
	case s.isDecimal && len(v.ByteArray()) <= 1<<10:
		return typed.AppendDecimal(text, typed.Signed(v.ByteArray()), s.scale)
	case s.uuid:
		return typed.AppendUUID(text, v.ByteArray())
	}
	return append(text, v.ByteArray()...)
}

func (s *spelling) appendInteger(text []byte, n int64) []byte {
	switch {
	case s.isDecimal:
		return typed.AppendDecimal(text, big.NewInt(n), s.scale)
	case s.clock.Unit != 0:
		return s.clock.Append(text, n)
	}
	return strconv.AppendInt(text, n, 10)
}
