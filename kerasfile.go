package assay

import (
	"context"
	"math"
	"os"
	"slices"
	"strconv"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/npy"
	"github.com/assay/assay/keras"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/vocab"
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
func (j *job) openKeras(ctx context.Context, path, split string) (*kerasRows, error) {
	f, err := input.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return j.readKeras(f, split)
}

func (j *job) readKeras(f *input.File, split string) (*kerasRows, error) {
	whole, err := f.Whole()
	if err != nil {
		return nil, err
	}
	stored, err := keras.Read(whole, whole.Size())
	if err != nil {
		return nil, input.At(f.Name, 0, err)
	}
	if slices.ContainsFunc(stored.Train.X, func(row []int32) bool { return len(row) > 0 && slices.Min(row) < 1 }) {
		return nil, input.At(f.Name, 0, kerasNotRanks.Err())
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
		return nil, input.At(f.Name, 0, kerasNoValidation.Err())
	case split == allSplits || split == "" && !stored.Divided:
		part, name = keras.Split{X: slices.Concat(data.Train.X, data.Test.X), Y: slices.Concat(data.Train.Y, data.Test.Y)}, f.Name
	}
	if len(part.X) == 0 {
		return nil, input.At(name, 0, corpus.ErrNoRows)
	}
	j.tell(kerasRead.With(name))
	rows := &kerasRows{name, part.X, part.Y, make([]string, len(part.Y))}
	for i, class := range part.Y {
		rows.labels[i] = strconv.Itoa(int(class))
	}
	return rows, nil
}

// checkKerasIDs refuses a vocabulary that cannot belong to a data set of Keras.
func checkKerasIDs(v *vocab.Vocabulary) error {
	for want, token := range []string{vocab.Pad, vocab.Start, vocab.Unknown} {
		if id, ok := v.ID(token); !ok || int(id) != want {
			return kerasOtherVocabulary.Err()
		}
	}
	return nil
}

var (
	kerasRead = notice.Define(notice.Note, "keras_read",
		"{file}: a data set of Keras, in the order and with the ids of load_data ({--split} chooses)",
		"{file}：Keras 数据集，顺序和编号与 load_data 相同（可用 {--split} 选择）")
	kerasNotRanks = notice.Define(notice.Failure, "keras_not_ranks",
		"a data set of Keras holds ranks from 1, and this has lower numbers. Are these ids that are already padded?",
		"Keras 数据集存放的是从 1 起的词频排名，而这里有更小的数。这些是已经填充过的编号吗？")
	kerasNoValidation = notice.Define(notice.Failure, "keras_no_validation",
		"a data set of Keras has only the splits train and test", "Keras 数据集只有 train 和 test 两部分")
	kerasOtherVocabulary = notice.Define(notice.Failure, "keras_other_vocabulary",
		"a data set of Keras needs Keras's word index, or another vocabulary that starts with <PAD>, <START> and <UNK>",
		"Keras 数据集需要 Keras 的词索引，或以 <PAD>、<START>、<UNK> 开头的词表")
)
