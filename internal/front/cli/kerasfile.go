package cli

import (
	"context"
	"errors"
	"math"
	"os"
	"slices"
	"strconv"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/npy"
	"github.com/assay/assay/keras"
)

// kerasRows are rows of a data set of Keras, with the ids and in the order of load_data.
type kerasRows struct {
	name    string // for messages
	ids     [][]int32
	classes []int32
	labels  []string
}

// isNPZ reports whether path is a file of NumPy arrays.
func isNPZ(path string) bool {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	f, err := os.Open(path)
	if err != nil {
		return false
	}
	defer f.Close()
	archive, err := npy.OpenArchive(f, info.Size())
	return err == nil && len(archive.Names()) > 0
}

// openKeras reads a split of a file such as imdb.npz. Without a split it gives
// the training rows, or all those of a file that is not divided.
func (a *app) openKeras(ctx context.Context, path, split string) (*kerasRows, error) {
	f, err := input.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return a.readKeras(f, split)
}

func (a *app) readKeras(f *input.File, split string) (*kerasRows, error) {
	whole, err := f.Whole()
	if err != nil {
		return nil, err
	}
	stored, err := keras.Read(whole, whole.Size())
	if err != nil {
		return nil, input.At(f.Name, 0, err)
	}
	if slices.ContainsFunc(stored.Train.X, func(row []int32) bool { return len(row) > 0 && slices.Min(row) < 1 }) {
		return nil, input.At(f.Name, 0, errors.New("a data set of Keras holds ranks from 1, and this has lower numbers. Are these ids that are already padded?"))
	}
	data, err := stored.Prepare(keras.Options{NumWords: math.MaxInt32})
	if err != nil {
		return nil, input.At(f.Name, 0, err)
	}
	part, name := data.Train, f.Name+" (train)"
	switch {
	case split == corpus.Test:
		part, name = data.Test, f.Name+" (test)"
	case split == corpus.Validation:
		return nil, input.At(f.Name, 0, errors.New("a data set of Keras has only the splits train and test"))
	case split == allSplits || split == "" && !stored.Divided:
		part, name = keras.Split{X: slices.Concat(data.Train.X, data.Test.X), Y: slices.Concat(data.Train.Y, data.Test.Y)}, f.Name
	}
	if len(part.X) == 0 {
		return nil, input.At(name, 0, errors.New("there are no rows"))
	}
	a.notef("%s: a data set of Keras, in the order and with the ids of load_data (--split chooses)", name)
	rows := &kerasRows{name, part.X, part.Y, make([]string, len(part.Y))}
	for i, class := range part.Y {
		rows.labels[i] = strconv.Itoa(int(class))
	}
	return rows, nil
}
