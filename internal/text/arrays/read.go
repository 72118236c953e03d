package arrays

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/npy"
)

// ErrKeras is what Read returns for a data set of Keras, which holds ranks and not ids.
var ErrKeras = errors.New("this is a data set of Keras")

// Read calls each with every row of ids in f, until it returns false. f is a
// .npz file with x or a single array, a .npy file, or text with a row in each
// line: numbers, a JSON list, or a JSON object with x.
func Read(f *input.File, each func(ids []int32) bool) error {
	var array *npy.Reader
	var err error
	switch {
	case f.HasPrefix("PK"):
		array, err = openX(f)
	case f.HasPrefix(npy.Magic):
		array, err = npy.NewReader(f)
	default:
		return readLines(f, each)
	}
	if err == nil {
		err = readArray(array, each)
	}
	return input.At(f.Name, 0, err)
}

func openX(f *input.File) (*npy.Reader, error) {
	whole, err := f.Whole()
	if err != nil {
		return nil, err
	}
	archive, err := npy.OpenArchive(whole, whole.Size())
	if err != nil {
		return nil, err
	}
	if names := archive.Names(); len(names) == 1 {
		return archive.Open(names[0])
	}
	if archive.Has("x_train") {
		return nil, ErrKeras
	}
	x, err := archive.Open("x")
	if err == nil && len(x.Shape) == 1 {
		return nil, ErrKeras
	}
	return x, err
}

func readArray(r *npy.Reader, each func([]int32) bool) error {
	const chunkValues = 1 << 16
	step := r.Left() // one dimension is a single row, or lists that come whole
	if len(r.Shape) == 2 {
		step = chunkValues/r.Shape[1] + 1
	} else if step > npy.MaxColumns {
		return fmt.Errorf("a row may have at most %d ids", npy.MaxColumns)
	}
	var ids []int32
	for r.Left() > 0 {
		a, err := r.Next(step)
		if err != nil {
			return err
		}
		if a.Kind != npy.Int && a.Kind != npy.List {
			return errors.New("the array does not hold integers, so these are not ids")
		}
		if a.Kind == npy.Int && len(a.Shape) == 1 {
			a.Shape = []int{1, len(a.Ints)}
		}
		for i := range a.Rows() {
			if ids = narrow(ids[:0], a.IntRow(i)); !each(ids) {
				return nil
			}
		}
	}
	return nil
}

// narrow keeps an id that is outside every vocabulary outside.
func narrow(dst []int32, ids []int64) []int32 {
	for _, id := range ids {
		dst = append(dst, int32(min(max(id, -1), math.MaxInt32)))
	}
	return dst
}

func readLines(f *input.File, each func([]int32) bool) error {
	lines := bufio.NewScanner(input.Encoding{}.Reader(f))
	lines.Buffer(nil, input.MaxLine)
	var ids []int32
	number := 1
	for ; lines.Scan(); number++ {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		row, err := parseLine(line)
		if err != nil {
			return input.At(f.Name, number, err)
		}
		if ids = narrow(ids[:0], row); !each(ids) {
			return nil
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return input.At(f.Name, number, fmt.Errorf("a line may have at most %d MiB", input.MaxLine>>20))
	}
	return input.At(f.Name, 0, lines.Err())
}

func parseLine(line []byte) ([]int64, error) {
	if line[0] == '{' {
		var object struct{ X json.RawMessage }
		if err := json.Unmarshal(line, &object); err != nil || !bytes.HasPrefix(object.X, []byte("[")) {
			return nil, errors.New(`this is not a JSON object with a list of ids under "x"`)
		}
		line = object.X
	}
	if inner, ok := bytes.CutPrefix(line, []byte("[")); ok {
		if line, ok = bytes.CutSuffix(inner, []byte("]")); !ok {
			return nil, errors.New("a list of ids must end on its line")
		}
	}
	var ids []int64
	for field := range bytes.FieldsFuncSeq(line, func(r rune) bool { return r == ' ' || r == ',' || r == '\t' }) {
		id, err := strconv.ParseInt(string(field), 10, 64)
		if err != nil {
			return nil, fmt.Errorf("%.40q is not an id. A line holds one row of whole numbers", field)
		}
		if ids = append(ids, id); len(ids) > npy.MaxColumns {
			return nil, fmt.Errorf("a row may have at most %d ids", npy.MaxColumns)
		}
	}
	return ids, nil
}
