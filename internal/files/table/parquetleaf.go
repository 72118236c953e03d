package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"math/big"
	"strconv"
	"unicode/utf8"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/format"

	"github.com/assay/assay/internal/files/input"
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

	scale    int // of a decimal
	half     bool
	unsigned bool
}

func newLeafReader(leaf *parquet.Column) *leafReader {
	r := &leafReader{leaf: leaf, pages: leaf.Pages(), buffer: make([]parquet.Value, 256)}
	if logical := leaf.Type().LogicalType(); logical != nil {
		switch v := logical.Value.(type) {
		case *format.DecimalType:
			r.scale = int(v.Scale)
		case *format.Float16Type:
			r.half = true
		case *format.IntType:
			r.unsigned = !v.IsSigned
		}
	}
	return r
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
		if r.ahead = r.buffer[:n]; errors.Is(err, io.EOF) || n == 0 && err == nil {
			r.values = nil
		} else if err != nil {
			return err
		}
	}
	return nil
}

var (
	errFewValues = errors.New("it has fewer values than the file has rows")
	errLongValue = fmt.Errorf("a value may have at most %d MiB", input.MaxLine>>20)
)

// read returns the next rows.
func (r *leafReader) read(rows int) (c column, err error) {
	defer recoverAs(&err, parquetFile)
	kind, isList := r.leaf.Type().Kind(), r.leaf.MaxRepetitionLevel() > 0
	if !isList && (kind == parquet.Double || kind == parquet.Float) {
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
		if isList {
			if c.data, err = r.appendList(c.data); err != nil {
				return c, err
			}
		} else {
			c.data, r.ahead = r.appendValue(c.data, &r.ahead[0]), r.ahead[1:]
		}
		if len(c.data)-start > input.MaxLine {
			return c, errLongValue
		}
		if c.endCell(start); len(c.data) > MaxPage {
			return c, fmt.Errorf("%d rows expand to more than %d MiB", len(c.spans), MaxPage>>20)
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

// appendList takes the values of one row, of which the first is ahead.
func (r *leafReader) appendList(text []byte) ([]byte, error) {
	if first := r.ahead[0]; first.IsNull() && first.DefinitionLevel() == 0 && r.leaf.MaxDefinitionLevel() > 1 {
		r.ahead = r.ahead[1:]
		return text, nil
	}
	text = append(text, '[')
	for n := 0; len(r.ahead) > 0 && (n == 0 || r.ahead[0].RepetitionLevel() > 0) && len(text) <= MaxPage; n++ {
		if n > 0 {
			text = append(text, ',')
		}
		switch v := &r.ahead[0]; {
		case v.Kind() == parquet.ByteArray && r.scale == 0 && utf8.Valid(v.ByteArray()):
			quoted, _ := json.Marshal(string(v.ByteArray()))
			text = append(text, quoted...)
		default:
			text = r.appendValue(text, v)
		}
		r.ahead = r.ahead[1:]
		if err := r.refill(); err != nil {
			return nil, err
		}
	}
	return append(text, ']'), nil
}

func (r *leafReader) appendValue(text []byte, v *parquet.Value) []byte {
	switch kind := v.Kind(); {
	case v.IsNull():
		return text
	case kind == parquet.Boolean:
		return strconv.AppendBool(text, v.Boolean())
	case kind == parquet.Int32 && r.unsigned:
		text = strconv.AppendUint(text, uint64(v.Uint32()), 10)
	case kind == parquet.Int32:
		text = strconv.AppendInt(text, int64(v.Int32()), 10)
	case kind == parquet.Int64 && r.unsigned:
		text = strconv.AppendUint(text, v.Uint64(), 10)
	case kind == parquet.Int64:
		text = strconv.AppendInt(text, v.Int64(), 10)
	case kind == parquet.Float:
		return strconv.AppendFloat(text, float64(v.Float()), 'g', -1, 64)
	case kind == parquet.Double:
		return strconv.AppendFloat(text, v.Double(), 'g', -1, 64)
	case r.half:
		return strconv.AppendFloat(text, halfFloat(v.ByteArray()), 'g', -1, 64)
	case kind == parquet.Int96:
		return append(text, v.Int96().String()...)
	case r.scale != 0:
		text = twosComplement(v.ByteArray()).Append(text, 10)
	default:
		return append(text, v.ByteArray()...)
	}
	if r.scale != 0 {
		text = strconv.AppendInt(append(text, 'e'), -int64(r.scale), 10)
	}
	return text
}

func twosComplement(bigEndian []byte) *big.Int {
	n := new(big.Int).SetBytes(bigEndian)
	if len(bigEndian) > 0 && bigEndian[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(bigEndian))))
	}
	return n
}

func halfFloat(littleEndian []byte) float64 {
	exponent, fraction := int(littleEndian[1]>>2&0x1f), float64(int(littleEndian[1]&3)<<8|int(littleEndian[0]))
	v := math.Ldexp(1024+fraction, exponent-25)
	switch exponent {
	case 0:
		v = math.Ldexp(fraction, -24)
	case 0x1f:
		v = math.NaN() // or infinite: no use as a score or a label either way
	}
	if littleEndian[1] >= 0x80 {
		return -v
	}
	return v
}
