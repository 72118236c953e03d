package npy

import (
	"io"
	"math"
	"slices"

	"github.com/nlpodyssey/gopickle/types"
)

// readObjects fills a, whose shape is set, from a pickled object array.
func readObjects(a *Array, r io.Reader) error {
	data, err := io.ReadAll(io.LimitReader(r, maxPickleSize+1))
	if err != nil {
		return err
	}
	array, err := unpickle(data)
	if err != nil {
		return err
	}
	if len(array.objects) != a.Rows()*a.Columns() {
		return errPickleDamaged
	}
	if !slices.ContainsFunc(array.objects, isSequence) {
		return a.setScalars(array.objects)
	}
	if len(a.Shape) != 1 {
		return mixedObjects.Err()
	}
	return a.setSequences(array.objects)
}

func isSequence(object any) bool {
	switch object.(type) {
	case *types.List, *types.Tuple, *pickledArray:
		return true
	}
	return false
}

// setScalars takes strings, booleans or numbers. As in pandas, None and NaN
// are missing, and turn whole numbers into floats.
func (a *Array) setScalars(objects []any) error {
	var strings, booleans, integers, floats, missing int
	for _, object := range objects {
		switch v := object.(type) {
		case string:
			strings++
		case bool:
			booleans++
		case int:
			integers++
		case float64:
			if math.IsNaN(v) {
				missing++
			} else {
				floats++
			}
		case nil:
			missing++
		default:
			return forbidden.Err(ofOtherType.With())
		}
	}
	switch {
	case strings > 0 && strings+missing < len(objects):
		return mixedObjects.Err()
	case strings > 0:
		a.Kind = String
	case floats+missing > 0:
		a.Kind = Float
	case booleans > 0 && integers == 0:
		a.Kind = Bool
	}
	for _, object := range objects {
		whole, isWhole := object.(int)
		if truth, ok := object.(bool); ok {
			whole, isWhole = 0, true
			if truth {
				whole = 1
			}
		}
		v, isFloat := object.(float64)
		switch {
		case a.Kind == String:
			text, _ := object.(string)
			a.Strings = append(a.Strings, text)
		case a.Kind != Float:
			a.Ints = append(a.Ints, int64(whole))
		case isWhole:
			a.Floats = append(a.Floats, float64(whole))
		case isFloat:
			a.Floats = append(a.Floats, v)
		default:
			a.Floats = append(a.Floats, math.NaN())
		}
	}
	return nil
}

// setSequences takes lists of integers, or equally long lists of numbers.
func (a *Array) setSequences(objects []any) error {
	rows, total, hasFloats := make([]*Array, len(objects)), 0, false
	for i, object := range objects {
		row, err := sequence(object)
		if err != nil {
			return err
		}
		total += objectCost + len(row.Ints) + len(row.Floats) // rows can share one list
		if total > maxPickleValues {
			return errPickleTooLarge
		}
		if row.Kind == String {
			return oddList.Err()
		}
		rows[i], hasFloats = row, hasFloats || row.Kind == Float
	}
	if !hasFloats {
		a.Kind = List
		for _, row := range rows {
			a.Lists = append(a.Lists, row.Ints)
		}
		return nil
	}
	width := len(rows[0].Ints) + len(rows[0].Floats)
	a.Kind, a.Shape = Float, []int{len(rows), width}
	for _, row := range rows {
		if width == 0 || len(row.Ints)+len(row.Floats) != width {
			return oddList.Err()
		}
		a.Floats = append(a.Floats, row.Floats...)
		for _, n := range row.Ints {
			a.Floats = append(a.Floats, float64(n))
		}
	}
	return nil
}

func sequence(object any) (*Array, error) {
	var items []any
	switch v := object.(type) {
	case *types.List:
		items = *v
	case *types.Tuple:
		items = *v
	case *pickledArray:
		if v.objects == nil {
			return decodeRaw(v.dtype, v.raw)
		}
		items = v.objects
	default:
		return nil, mixedObjects.Err()
	}
	row := &Array{}
	return row, row.setScalars(items)
}
