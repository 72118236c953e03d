package metrics

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unsafe"
)

// Label is the type of a class. Labels sort by value, strings by code point,
// and false before true.
type Label interface {
	~int | ~int8 | ~int16 | ~int32 | ~int64 |
		~uint | ~uint8 | ~uint16 | ~uint32 | ~uint64 |
		~string | ~bool
}

// Go cannot convert or order a type parameter that may be a string, a number or
// a bool. The functions below do, by reading a label as its underlying type.

func kindOf[L Label]() reflect.Kind { return reflect.TypeFor[L]().Kind() }

func isString[L Label]() bool { return kindOf[L]() == reflect.String }

func isSigned[L Label]() bool { return kindOf[L]() >= reflect.Int && kindOf[L]() <= reflect.Int64 }

// text is a label that is a string.
func text[L Label](label L) string { return *(*string)(unsafe.Pointer(&label)) }

// word is the bits of a label that is not a string. The switch is resolved at compile time.
func word[L Label](label L) uint64 {
	switch p := unsafe.Pointer(&label); unsafe.Sizeof(label) {
	case 1:
		return uint64(*(*uint8)(p))
	case 2:
		return uint64(*(*uint16)(p))
	case 4:
		return uint64(*(*uint32)(p))
	default:
		return *(*uint64)(p)
	}
}

// fromText undoes text.
func fromText[L Label](s string) L { return *(*L)(unsafe.Pointer(&s)) }

// fromWord undoes word.
func fromWord[L Label](w uint64) (label L) {
	switch p := unsafe.Pointer(&label); unsafe.Sizeof(label) {
	case 1:
		*(*uint8)(p) = uint8(w)
	case 2:
		*(*uint16)(p) = uint16(w)
	case 4:
		*(*uint32)(p) = uint32(w)
	default:
		*(*uint64)(p) = w
	}
	return label
}

// signed is the value of a label that is a signed integer.
func signed[L Label](label L) int64 {
	spare := 64 - 8*unsafe.Sizeof(label)
	return int64(word(label)<<spare) >> spare
}

// comparer returns the order of labels.
func comparer[L Label]() func(a, b L) int {
	switch {
	case isString[L]():
		return func(a, b L) int { return strings.Compare(text(a), text(b)) }
	case isSigned[L]():
		return func(a, b L) int { return cmp.Compare(signed(a), signed(b)) }
	default:
		return func(a, b L) int { return cmp.Compare(word(a), word(b)) }
	}
}

func sortedLabels[L Label](labels []L) []L {
	labels = slices.Clone(labels)
	slices.SortFunc(labels, comparer[L]())
	return labels
}
