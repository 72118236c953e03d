package npy

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/nlpodyssey/gopickle/pickle"
	"github.com/nlpodyssey/gopickle/types"
)

// Limits on an array of Python objects. Keras's IMDB training set has 6 million values.
const (
	maxPickleSize   = 64 << 20
	maxPickleValues = 10_000_000
	objectCost      = 16 // the memory of a list or a mark, in values
	referenceCost   = 2  // likewise, of an object that is used again
)

var (
	errPickleDamaged  = errors.New("the pickled array is damaged")
	errPickleTooLarge = fmt.Errorf("the pickled array is past the limits of %d MiB and %d values", maxPickleSize>>20, maxPickleValues)
)

func errForbidden(what string) error {
	return fmt.Errorf("the pickle holds %s, and only arrays, lists, integers and strings are read", what)
}

// readObjects fills a, whose shape is set, from a pickled object array whose
// items are all strings, all integers or all sequences of integers.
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
	total := 0
	for _, object := range array.objects {
		switch v := object.(type) {
		case string:
			a.Kind, a.Strings = String, append(a.Strings, v)
		case int:
			a.Kind, a.Ints = Int, append(a.Ints, int64(v))
		default:
			list, err := integers(v)
			if err != nil {
				return err
			}
			if total += objectCost + len(list); total > maxPickleValues { // rows can share one list
				return errPickleTooLarge
			}
			a.Kind, a.Lists = List, append(a.Lists, list)
		}
	}
	if max(len(a.Strings), len(a.Ints), len(a.Lists)) != len(array.objects) || a.Kind == List && len(a.Shape) != 1 {
		return errors.New("the array mixes several types of object")
	}
	return nil
}

func integers(object any) ([]int64, error) {
	var items []any
	switch v := object.(type) {
	case *types.List:
		items = *v
	case *pickledArray:
		if v.objects == nil {
			return rawIntegers(v.dtype, v.raw)
		}
		items = v.objects
	default:
		return nil, errForbidden("another type of object")
	}
	list := make([]int64, len(items))
	for i, item := range items {
		n, ok := item.(int)
		if !ok {
			return nil, errors.New("a list in the array holds something other than integers")
		}
		list[i] = int64(n)
	}
	return list, nil
}

func unpickle(data []byte) (array *pickledArray, err error) {
	if err := vetPickle(data); err != nil {
		return nil, err
	}
	// gopickle and the constructors below index and assert without checking.
	defer func() {
		if recover() != nil {
			err = errPickleDamaged
		}
	}()
	unpickler := pickle.NewUnpickler(bytes.NewReader(data))
	unpickler.FindClass = findClass
	object, err := unpickler.Load()
	if err != nil {
		return nil, fmt.Errorf("reading the pickle: %w", err)
	}
	return object.(*pickledArray), nil
}

// vetPickle walks the opcodes before gopickle runs them, because it allocates
// whatever length an opcode claims and builds some classes without asking.
func vetPickle(data []byte) error {
	if len(data) > maxPickleSize {
		return errPickleTooLarge
	}
	builtIn := "" // a string so far that names such a module; as a class label it is harmless
	for cost := 0; cost <= maxPickleValues; {
		if len(data) == 0 {
			return errPickleDamaged
		}
		op := data[0]
		data = data[1:]
		size, counted := 0, false
		switch op {
		case '.': // STOP
			return nil
		case 'K', 'h', 'q', 0x80: // BININT1, BINGET, BINPUT, PROTO
			size = 1
		case 'M': // BININT2
			size = 2
		case 'J', 'j', 'r': // BININT, LONG_BINGET, LONG_BINPUT
			size = 4
		case 'U', 'C', 0x8a, 0x8c: // short string and bytes, LONG1
			size, counted = 1, true
		case 'T', 'B', 'X': // string and bytes
			size, counted = 4, true
		case 0x95: // FRAME
			size, counted = 8, true
		case 'c': // GLOBAL: two lines
			module, rest, _ := bytes.Cut(data, []byte("\n"))
			if isBuiltIn(module) {
				return errForbidden("an object of module " + string(module))
			}
			_, data, _ = bytes.Cut(rest, []byte("\n"))
		case 0x93: // STACK_GLOBAL: two earlier strings
			if builtIn != "" {
				return errForbidden("an object of module " + builtIn)
			}
		case '(', ')', ']', 'a', 'e', 't', 'b', 'N', 'R', 0x85, 0x86, 0x87, 0x88, 0x89, 0x94:
			// marks, lists, tuples, None, booleans, calls and the memo
		default:
			return errForbidden(fmt.Sprintf("another type of object (opcode %#x)", op))
		}
		if size > len(data) {
			return errPickleDamaged
		}
		argument := data[:size]
		data = data[size:]
		if counted {
			n := dtype{order: binary.LittleEndian, size: size}.bits(argument)
			if n > uint64(len(data)) {
				return errPickleDamaged
			}
			if op != 0x95 { // a frame holds further opcodes
				argument, data = data[:n], data[n:]
				if isBuiltIn(argument) {
					builtIn = string(argument)
				}
			}
		}
		switch op {
		case 'K', 'M', 'J', 0x8a:
			cost++
		case 'h', 'j':
			cost += referenceCost
		default:
			cost += objectCost
		}
	}
	return errPickleTooLarge
}

// isBuiltIn reports whether gopickle has classes of its own in the module.
func isBuiltIn(module []byte) bool {
	return slices.Contains([]string{"collections", "builtins", "__builtin__", "array", "copy_reg"}, string(module))
}

// A constructor stands for a Python function that a pickle may call.
type constructor func(args ...any) (any, error)

func (c constructor) Call(args ...any) (any, error) { return c(args...) }

func findClass(module, name string) (any, error) {
	switch module + "." + name {
	case "numpy.ndarray", "numpy.core.multiarray._reconstruct", "numpy._core.multiarray._reconstruct":
		return constructor(func(...any) (any, error) { return new(pickledArray), nil }), nil
	case "numpy.dtype":
		return constructor(func(args ...any) (any, error) {
			d, err := parseDtype(args[0].(string))
			return &d, err
		}), nil
	case "numpy.core.multiarray.scalar", "numpy._core.multiarray.scalar":
		return constructor(func(args ...any) (any, error) {
			ints, err := rawIntegers(args[0].(*dtype), args[1])
			if err != nil {
				return nil, err
			}
			if len(ints) != 1 {
				return nil, errPickleDamaged
			}
			return int(ints[0]), nil
		}), nil
	case "_codecs.encode": // how Python 3 spells bytes in protocol 2
		return constructor(func(args ...any) (any, error) { return latin1(args[0].(string)), nil }), nil
	}
	return nil, errForbidden(fmt.Sprintf("%.80q", module+"."+name))
}

// latin1 is a string that stands for bytes, one for each code point.
type latin1 string

// rawIntegers decodes the bytes of a pickled array or scalar.
func rawIntegers(d *dtype, data any) ([]int64, error) {
	var raw []byte
	switch v := data.(type) {
	case []byte:
		raw = v
	case string:
		raw = []byte(v)
	case latin1:
		for _, r := range v {
			raw = append(raw, byte(r))
		}
	}
	if len(raw) == 0 {
		return nil, nil
	}
	if d.code != 'i' && d.code != 'u' {
		return nil, errForbidden("numbers that are not integers")
	}
	if len(raw)/d.size > maxPickleValues {
		return nil, errPickleTooLarge
	}
	var a Array
	err := d.appendValues(&a, raw)
	return a.Ints, err
}

// PySetState takes the byte order from a pickled dtype.
func (d *dtype) PySetState(state any) error {
	if state.(*types.Tuple).Get(1) == ">" {
		d.order = binary.BigEndian
	}
	return nil
}

// A pickledArray holds objects, or raw bytes that are decoded only once their
// size can be counted against the limit.
type pickledArray struct {
	objects []any
	dtype   *dtype
	raw     any
}

// PySetState takes the values from (version, shape, dtype, fortran, values).
func (p *pickledArray) PySetState(state any) error {
	fields := *state.(*types.Tuple)
	if list, ok := fields[4].(*types.List); ok {
		p.objects = *list
	} else {
		p.dtype, p.raw = fields[2].(*dtype), fields[4]
	}
	return nil
}
