package npy

import (
	"archive/zip"
	"io"
	"slices"
	"strings"
)

// Limits on an array that is read whole from an archive, where a few
// compressed bytes can stand for many.
const (
	maxArchivedValues = 1 << 25
	maxArchivedBytes  = 1 << 28
)

// An Archive is an open .npz file.
type Archive struct{ zip *zip.Reader }

// OpenArchive reads the directory of a .npz file.
func OpenArchive(r io.ReaderAt, size int64) (*Archive, error) {
	z, err := zip.NewReader(r, size)
	if err != nil {
		return nil, cutArchive.Err(err)
	}
	return &Archive{z}, nil
}

// Names returns the names of the arrays, in the archive's order.
func (a *Archive) Names() []string {
	var names []string
	for _, f := range a.zip.File {
		if name, ok := strings.CutSuffix(f.Name, ".npy"); ok {
			names = append(names, name)
		}
	}
	return names
}

// Has reports whether the archive has the named array.
func (a *Archive) Has(name string) bool { return slices.Contains(a.Names(), name) }

// Open starts to read the named array. The reader needs no closing.
func (a *Archive) Open(name string) (*Reader, error) { return a.open(name, false) }

// Read reads the named array whole.
func (a *Archive) Read(name string) (*Array, error) {
	r, err := a.open(name, true)
	if err != nil {
		return nil, err
	}
	array, err := r.Next(r.Left())
	if err != nil {
		return nil, In(name, err)
	}
	return array, nil
}

func (a *Archive) open(name string, whole bool) (*Reader, error) {
	if !a.Has(name) {
		return nil, noArray.Err(name, a.Names())
	}
	f, err := a.zip.Open(name + ".npy")
	if err != nil {
		return nil, err
	}
	r, err := NewReader(f)
	if err != nil {
		return nil, In(name, err)
	}
	values := r.Shape[0] * columns(r.Shape)
	if (whole || r.fortran) && (values > maxArchivedValues || values*r.dtype.size > maxArchivedBytes) {
		return nil, In(name, largeArray.Err(r.Shape, maxArchivedValues, maxArchivedBytes>>20))
	}
	return r, nil
}
