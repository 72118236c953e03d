// Package keras reproduces Keras's text preprocessing: its loaders for the
// IMDB and Reuters data sets, and its Tokenizer. Package batch has
// pad_sequences and to_categorical, and package vocab reads the word index.
//
// The data sets are pickled. Only arrays, lists and integers are accepted from
// them, and nothing in them is run.
package keras

import (
	"io"
	"math"
	"os"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/npy"
)

// A Split holds rows of word numbers, and the class of each.
type Split struct {
	X [][]int32
	Y []int32
}

// A Dataset is the two parts that load_data returns.
type Dataset struct{ Train, Test Split }

// A File is a data set as it is stored: unshuffled, with each word given as its
// rank from 1. A file like reuters.npz is not divided, and has all its rows in Train.
type File struct {
	Train, Test Split
	Divided     bool
}

var errNoDataset = noDataset.Err()

// Read reads a file in the format of imdb.npz or of reuters.npz.
func Read(r io.ReaderAt, size int64) (*File, error) {
	archive, err := npy.OpenArchive(r, size)
	if err != nil {
		return nil, err
	}
	f := &File{Divided: archive.Has("x_train")}
	if f.Divided {
		if f.Train, err = readSplit(archive, "x_train", "y_train"); err == nil {
			f.Test, err = readSplit(archive, "x_test", "y_test")
		}
	} else if x, openErr := archive.Open("x"); openErr == nil && len(x.Shape) == 1 {
		f.Train, err = readSplit(archive, "x", "y")
	} else {
		err = errNoDataset
	}
	if err != nil {
		return nil, err
	}
	return f, nil
}

// Load reads the file at path and prepares it as imdb.load_data does, or as
// reuters.load_data does if the file is not divided.
func Load(path string, o Options) (*Dataset, error) {
	stored, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer stored.Close()
	info, err := stored.Stat()
	if err != nil {
		return nil, err
	}
	f, err := Read(stored, info.Size())
	if err != nil {
		return nil, input.At(path, 0, err)
	}
	return f.Prepare(o)
}

// Limits on a split, which a few compressed bytes can stand for. IMDB's have 25,000 rows.
const (
	maxRows   = 1 << 19
	maxValues = 10_000_000
)

func readSplit(archive *npy.Archive, xName, yName string) (Split, error) {
	for _, name := range []string{xName, yName} {
		header, err := archive.Open(name)
		if err != nil {
			return Split{}, err
		}
		if header.Shape[0] > maxRows || len(header.Shape) == 2 && header.Shape[0]*header.Shape[1] > maxValues {
			return Split{}, largeSplit.Err(header.Shape, name, maxRows, maxValues)
		}
	}
	x, err := archive.Read(xName)
	if err != nil {
		return Split{}, err
	}
	y, err := archive.Read(yName)
	if err != nil {
		return Split{}, err
	}
	if x.Kind != npy.List && (x.Kind != npy.Int || len(x.Shape) != 2) && x.Rows() > 0 {
		return Split{}, notLists.Err(xName)
	}
	if len(y.Ints) != x.Rows() || y.Columns() != 1 {
		return Split{}, notClasses.Err(yName, x.Rows(), xName)
	}
	s := Split{X: make([][]int32, x.Rows())}
	for i := range s.X {
		if s.X[i], err = narrow(x.IntRow(i)); err != nil {
			return Split{}, inRow.Err(i, xName, err)
		}
	}
	if s.Y, err = narrow(y.Ints); err != nil {
		return Split{}, inArray.Err(yName, err)
	}
	return s, nil
}

// maxNumber leaves room in an int32 to add Options.IndexFrom.
const maxNumber = math.MaxInt32 / 2

func narrow(values []int64) ([]int32, error) {
	narrowed := make([]int32, len(values))
	for i, v := range values {
		if v < -maxNumber || v > maxNumber {
			return nil, largeNumber.Err(v)
		}
		narrowed[i] = int32(v)
	}
	return narrowed, nil
}
