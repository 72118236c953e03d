package npy

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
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
	errPickleDamaged  = damagedPickle.Err()
	errPickleTooLarge = largePickle.Err(maxPickleSize>>20, maxPickleValues)
)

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
		return nil, cmp.Or(OtherType(err), errPickleDamaged)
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
		case 'G': // BINFLOAT
			size = 8
		case 'U', 'C', 0x8a, 0x8c: // short string and bytes, LONG1
			size, counted = 1, true
		case 'T', 'B', 'X': // string and bytes
			size, counted = 4, true
		case 0x95: // FRAME
			size, counted = 8, true
		case 'c': // GLOBAL: two lines
			module, rest, _ := bytes.Cut(data, []byte("\n"))
			if isBuiltIn(module) {
				return forbidden.Err(ofModule.With(string(module)))
			}
			_, data, _ = bytes.Cut(rest, []byte("\n"))
		case 0x93: // STACK_GLOBAL: two earlier strings
			if builtIn != "" {
				return forbidden.Err(ofModule.With(builtIn))
			}
		case '(', ')', ']', 'a', 'e', 't', 'b', 'N', 'R', 0x85, 0x86, 0x87, 0x88, 0x89, 0x94:
			// marks, lists, tuples, None, booleans, calls and the memo
		default:
			return forbidden.Err(ofOtherType.With())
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
		case 'K', 'M', 'J', 'G', 0x8a:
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
			scalar, err := decodeRaw(args[0].(*dtype), args[1])
			switch {
			case err != nil:
				return nil, err
			case scalar.Kind == Float:
				return scalar.Floats[0], nil
			case scalar.Kind == String:
				return scalar.Strings[0], nil
			case scalar.Kind == Bool:
				return scalar.Ints[0] != 0, nil
			}
			return int(scalar.Ints[0]), nil
		}), nil
	case "_codecs.encode": // how Python 3 spells bytes in protocol 2
		return constructor(func(args ...any) (any, error) { return latin1(args[0].(string)), nil }), nil
	}
	return nil, forbidden.Err(fmt.Sprintf("%.80q", module+"."+name))
}

// latin1 is a string that stands for bytes, one for each code point.
type latin1 string

// decodeRaw decodes the bytes of a pickled array or scalar.
func decodeRaw(d *dtype, data any) (*Array, error) {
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
		return &Array{}, nil
	}
	if d.size <= 0 {
		return nil, errPickleDamaged
	}
	if len(raw)/d.size > maxPickleValues {
		return nil, errPickleTooLarge
	}
	a := &Array{Kind: d.kind()}
	return a, d.appendValues(a, raw)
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
