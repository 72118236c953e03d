package worker

import (
	"os"
	"unsafe"

	"github.com/edsrzf/mmap-go"
)

// A sharedFile holds the arrays of the open request. Python makes it longer as needed.
type sharedFile struct {
	file   *os.File
	mapped mmap.MMap
}

// bytes returns the file's content, which is valid until the next request.
func (f *sharedFile) bytes(handle uintptr, size int) (_ []byte, err error) {
	if size <= len(f.mapped) {
		return f.mapped, nil
	}
	if f.file == nil {
		f.file = os.NewFile(handle, "shared memory")
	}
	if f.mapped != nil {
		if err := f.mapped.Unmap(); err != nil {
			return nil, err
		}
	}
	f.mapped, err = mmap.MapRegion(f.file, size, mmap.RDONLY, 0, 0)
	return f.mapped, err
}

// A span is the offset and the length in bytes of an array in the shared file. The offset is a multiple of 8.
type span [2]int

type number interface {
	bool | uint8 | int32 | int64 | float64
}

// view returns an array without copying it, or nil for one that was not given.
func view[T number](data []byte, s *span) []T {
	if s == nil {
		return nil
	}
	bytes := data[s[0]:][:s[1]]
	if len(bytes) == 0 {
		return []T{}
	}
	var item T
	return unsafe.Slice((*T)(unsafe.Pointer(&bytes[0])), len(bytes)/int(unsafe.Sizeof(item)))
}

// bytesOf undoes view.
func bytesOf[T number](items []T) []byte {
	var item T
	return unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(items))), len(items)*int(unsafe.Sizeof(item)))
}

// cut parts items between each two offsets, as Arrow and sparse matrices do.
func cut[T any](items []T, offsets []int64) [][]T {
	parts := make([][]T, max(len(offsets)-1, 0))
	for i := range parts {
		parts[i] = items[offsets[i]:offsets[i+1]:offsets[i+1]]
	}
	return parts
}
