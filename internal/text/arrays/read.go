package arrays

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/npy"
	"github.com/assay/assay/internal/files/table"
)

// ErrKeras is what Read returns for a data set of Keras, which holds ranks and not ids.
var ErrKeras = isKeras.Err()

// errEnough stops a reading when the caller has had its rows.
var errEnough = errors.New("enough rows")

// A rowFunc takes a row of ids, and its attention mask or nil.
type rowFunc func(ids, mask []int64) error

// Read calls each with every row of ids in f, until it returns false. f is a
// .npz file with x or a single array, a .npy file, Parquet with input_ids, or text
// with a row in each line: numbers, a JSON list, or a JSON object with x. Either
// name stands for the other. Ids that an attention_mask covers up are left out.
func Read(ctx context.Context, f *input.File, each func(ids []int32) bool) error {
	var kept []int32
	row := func(ids, mask []int64) error {
		if mask != nil && len(mask) != len(ids) {
			return maskMisfit.Err()
		}
		kept = narrow(kept[:0], ids, mask)
		if !each(kept) {
			return errEnough
		}
		return ctx.Err()
	}
	var err error
	switch {
	case f.Table != nil:
		err = readMatrix(f.Table, row)
	case f.HasPrefix("PK"):
		err = readArchive(f, row)
	case f.HasPrefix(npy.Magic):
		var array *npy.Reader
		if array, err = npy.NewReader(f); err == nil {
			err = readArray(array, nil, row)
		}
	case f.HasPrefix("PAR1"):
		err = readParquet(ctx, f, row)
	default:
		err = readLines(f, row)
	}
	if errors.Is(err, errEnough) {
		return nil
	}
	return input.At(f.Name, 0, err)
}

// readMatrix takes a table in memory whose one column is a matrix.
func readMatrix(t *input.Table, each rowFunc) error {
	if len(t.Columns) != 1 || t.Columns[0].Ints == nil {
		return notIntegers.Err()
	}
	ids := t.Columns[0]
	for row := range slices.Chunk(ids.Ints, max(cmp.Or(ids.Width, len(ids.Ints)), 1)) {
		if err := each(row, nil); err != nil {
			return err
		}
	}
	return nil
}

func readArchive(f *input.File, each rowFunc) error {
	whole, err := f.Whole()
	if err != nil {
		return err
	}
	archive, err := npy.OpenArchive(whole, whole.Size())
	if err != nil {
		return err
	}
	name, names := "x", archive.Names()
	switch {
	case len(names) == 1:
		name = names[0]
	case archive.Has("x_train"):
		return ErrKeras
	case archive.Has(idsName):
		name = idsName
	}
	x, err := archive.Open(name)
	switch {
	case err != nil:
		return err
	case len(names) > 1 && name == "x" && len(x.Shape) == 1:
		return ErrKeras
	case len(names) == 1 || !archive.Has(maskName):
		return readArray(x, nil, each)
	}
	mask, err := archive.Open(maskName)
	if err != nil {
		return err
	}
	if !slices.Equal(mask.Shape, x.Shape) {
		return maskMisfit.Err()
	}
	return readArray(x, mask, each)
}

// readArray takes a mask of the same shape, or nil.
func readArray(x, mask *npy.Reader, each rowFunc) error {
	const chunkValues = 1 << 16
	step := x.Left() // one dimension is a single row, or lists that come whole
	if len(x.Shape) == 2 {
		step = chunkValues/x.Shape[1] + 1
	} else if step > npy.MaxColumns {
		return tooManyIDs.Err(npy.MaxColumns)
	}
	for x.Left() > 0 {
		ids, err := nextRows(x, step)
		flags := ids
		if err == nil && mask != nil {
			flags, err = nextRows(mask, step)
		}
		if err != nil {
			return err
		}
		if flags.Rows() != ids.Rows() {
			return maskMisfit.Err()
		}
		for i := range ids.Rows() {
			var flagRow []int64
			if mask != nil {
				flagRow = flags.IntRow(i)
			}
			if err := each(ids.IntRow(i), flagRow); err != nil {
				return err
			}
		}
	}
	return nil
}

func nextRows(r *npy.Reader, n int) (*npy.Array, error) {
	a, err := r.Next(n)
	switch {
	case err != nil:
		return nil, err
	case a.Kind != npy.Int && a.Kind != npy.List:
		return nil, notIntegers.Err()
	case a.Kind == npy.Int && len(a.Shape) == 1:
		a.Shape = []int{1, len(a.Ints)}
	}
	return a, nil
}

func readParquet(ctx context.Context, f *input.File, each rowFunc) error {
	t, err := table.Open(ctx, f, table.Options{})
	if err != nil {
		return err
	}
	name := idsName
	if slices.Contains(t.Columns, "x") && !slices.Contains(t.Columns, idsName) {
		name = "x"
	}
	column, err := t.Find(name)
	if err != nil {
		return err
	}
	columns := append([]int{column}, t.Usual(maskName)...)
	return table.Scan(ctx, t, columns, func(_ int, b *table.Block) (rows [][2][]int64, err error) {
		rows = make([][2][]int64, b.Len())
		for k := range min(len(columns), 2) {
			cells := b.Column(k)
			for i := range rows {
				if rows[i][k], err = parseList(cells.Bytes(i)); err != nil {
					return nil, input.At(f.Name, b.Line(i), err)
				}
			}
		}
		return rows, nil
	}, func(rows [][2][]int64) error {
		for _, row := range rows {
			if err := each(row[0], row[1]); err != nil {
				return err
			}
		}
		return nil
	})
}

// narrow keeps an id that is outside every vocabulary outside.
func narrow(dst []int32, ids, mask []int64) []int32 {
	for i, id := range ids {
		if mask == nil || mask[i] != 0 {
			dst = append(dst, int32(min(max(id, -1), math.MaxInt32)))
		}
	}
	return dst
}

func readLines(f *input.File, each rowFunc) error {
	lines := bufio.NewScanner(input.Encoding{}.Reader(f))
	lines.Buffer(nil, input.MaxLine)
	number := 1
	for ; lines.Scan(); number++ {
		line := bytes.TrimSpace(lines.Bytes())
		if len(line) == 0 {
			continue
		}
		ids, mask, err := parseLine(line)
		if err == nil {
			err = each(ids, mask)
		}
		if err != nil {
			return input.At(f.Name, number, err)
		}
	}
	if errors.Is(lines.Err(), bufio.ErrTooLong) {
		return input.At(f.Name, number, lineTooLong.Err(input.MaxLine>>20))
	}
	return input.At(f.Name, 0, lines.Err())
}

func parseLine(line []byte) (ids, mask []int64, err error) {
	if line[0] != '{' {
		ids, err = parseList(line)
		return ids, nil, err
	}
	var object struct {
		X    json.RawMessage
		IDs  json.RawMessage `json:"input_ids"`
		Mask json.RawMessage `json:"attention_mask"`
	}
	err = json.Unmarshal(line, &object)
	if object.X == nil {
		object.X = object.IDs
	}
	if err != nil || !bytes.HasPrefix(object.X, []byte("[")) {
		return nil, nil, noList.Err()
	}
	ids, err = parseList(object.X)
	mask, maskErr := parseList(object.Mask)
	return ids, mask, cmp.Or(err, maskErr)
}

func parseList(line []byte) ([]int64, error) {
	if inner, ok := bytes.CutPrefix(line, []byte("[")); ok {
		line, ok = bytes.CutSuffix(inner, []byte("]"))
		if !ok {
			return nil, openList.Err()
		}
	}
	var ids []int64
	for field := range bytes.FieldsFuncSeq(line, func(r rune) bool { return r == ' ' || r == ',' || r == '\t' }) {
		id, err := strconv.ParseInt(string(field), 10, 64)
		if err != nil {
			return nil, notAnID.Err(fmt.Sprintf("%.40s", field))
		}
		ids = append(ids, id)
		if len(ids) > npy.MaxColumns {
			return nil, tooManyIDs.Err(npy.MaxColumns)
		}
	}
	return ids, nil
}
