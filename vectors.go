package assay

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/notice"
)

// readVectors reads a matrix that must have a row for each of so many texts. For the path "" it returns nil.
func (j *job) readVectors(ctx context.Context, path string, texts int) ([][]float32, error) {
	if path == "" {
		return nil, nil
	}
	stream := openVectors(ctx, path, j.tell)
	defer stream.close()
	vectors, err := stream.take(texts)
	if err != nil {
		return nil, err
	}
	return vectors, stream.finish(texts)
}

// A vectorStream hands out the rows of a matrix in any table format, holding few of them at a time.
type vectorStream struct {
	path    string
	next    func() ([][]float32, error, bool)
	close   func()
	waiting [][]float32
	read    int
}

func openVectors(ctx context.Context, path string, tell notice.Sink) *vectorStream {
	s := &vectorStream{path: path}
	s.next, s.close = iter.Pull2(func(yield func([][]float32, error) bool) {
		err := scanVectors(ctx, path, tell, func(rows [][]float32) error {
			if !yield(rows, nil) {
				return errEnoughVectors
			}
			return nil
		})
		if err != nil && !errors.Is(err, errEnoughVectors) {
			yield(nil, err)
		}
	})
	return s
}

var errEnoughVectors = errors.New("no more vectors are wanted")

// take returns the next n rows, or fewer at the end of the matrix.
func (s *vectorStream) take(n int) ([][]float32, error) {
	for len(s.waiting) < n {
		rows, err, more := s.next()
		if err != nil {
			return nil, err
		}
		if !more {
			break
		}
		s.waiting, s.read = append(s.waiting, rows...), s.read+len(rows)
	}
	n = min(n, len(s.waiting))
	taken := s.waiting[:n:n]
	s.waiting = s.waiting[n:]
	return taken, nil
}

// finish reads to the end, and checks that there was a row for each of so many texts.
func (s *vectorStream) finish(texts int) error {
	for {
		rows, err, more := s.next()
		switch {
		case err != nil:
			return err
		case !more && s.read != texts:
			return input.At(s.path, 0, vectorCount.Err(s.read, texts))
		case !more:
			return nil
		}
		s.read += len(rows)
	}
}

func scanVectors(ctx context.Context, path string, tell notice.Sink, emit func([][]float32) error) error {
	f, err := input.Open(ctx, path)
	if err != nil {
		return err
	}
	defer f.Close()
	t, err := table.Open(ctx, f, table.Options{Live: true})
	if err != nil {
		return err
	}
	var columns []int
	for column, name := range t.Columns {
		if t.HasHeader && slices.Contains(rowNumberNames, table.Key(name)) {
			tell.Tell(notPartOfVectors.With(t.Name, t.Named(column)))
			continue
		}
		columns = append(columns, column)
	}
	if len(columns) == 0 {
		return t.Fault(noVectorColumns.Err())
	}
	read := vectorsInColumns
	if len(columns) == 1 && len(t.Sample) > 0 && table.IsList(t.Sample[0][columns[0]]) {
		read = vectorsInLists
	}
	width := 0
	type block struct {
		rows  [][]float32
		lines []int
	}
	return table.Scan(ctx, t, columns, func(_ int, b *table.Block) (block, error) {
		return block{read(t, b, len(columns)), slices.Clone(b.Lines())}, nil
	}, func(b block) error {
		for i, row := range b.rows {
			if width == 0 {
				width = len(row)
			}
			if len(row) != width || width == 0 {
				return t.At(b.lines[i], vectorWidth.Err(len(row), width))
			}
		}
		return emit(b.rows)
	})
}

// rowNumberNames are the keys of the columns in which pandas and others save a frame's index.
var rowNumberNames = []string{"", "unnamed0", "indexlevel0", "index", "id"}

func vectorsInColumns(_ *table.Table, b *table.Block, width int) [][]float32 {
	numbers, values := make([]float64, b.Len()*width), make([]float32, b.Len()*width)
	for column := range width {
		b.Numbers(column, vectorValue.With(), numbers[column:], width)
	}
	for i, x := range numbers {
		values[i] = float32(x)
		if math.Abs(x) > math.MaxFloat32 {
			b.Reject(i/width, vectorOverflow.Err())
		}
	}
	return slices.Collect(slices.Chunk(values, width))
}

func vectorsInLists(t *table.Table, b *table.Block, _ int) [][]float32 {
	rows, cells := make([][]float32, b.Len()), b.Column(0)
	for i := range rows {
		var err error
		if rows[i], err = vectorInList(t, string(cells.Bytes(i))); err != nil {
			b.Reject(i, err)
		}
	}
	return rows
}

func vectorInList(t *table.Table, cell string) ([]float32, error) {
	items, err := table.List(strings.TrimSpace(cell))
	vector := make([]float32, len(items))
	for i, item := range items {
		x, ok := t.Number(item)
		switch {
		case !ok:
			return nil, t.NumberFault(vectorValue.With(), item)
		case math.Abs(x) > math.MaxFloat32:
			return nil, vectorOverflow.Err()
		}
		vector[i] = float32(x)
	}
	return vector, err
}

var (
	vectorCount = notice.Define(notice.Failure, "vectors_and_texts",
		"there are {vectors#vector} for {texts#text}. {--vectors} needs one for each text that is read, in the same order; "+
			"a blank line or a skipped row has none",
		"有 {vectors#} 个向量，却有 {texts#} 条文本。{--vectors} 需要为读到的每条文本按相同顺序各给一个向量；空行和被跳过的行不算")
	vectorWidth = notice.Define(notice.Failure, "vector_width",
		"this vector has {width#number}, and the first has {first}", "这个向量有 {width#} 个数，而第一个有 {first} 个")
	vectorValue    = notice.Define(notice.Note, "vector_value", "the vector's value", "向量的值")
	vectorOverflow = notice.Define(notice.Failure, "vector_overflow",
		"a value of the vector is too large for 32 bits", "向量中有值超出了 32 位浮点数的范围")
	noVectorColumns = notice.Define(notice.Failure, "vectors_no_columns",
		"there is no column of numbers for {--vectors}", "没有可供 {--vectors} 使用的数值列")
	notPartOfVectors = notice.Define(notice.Note, "vectors_index_column",
		"{file}: {column} is no part of the vectors, which are matched to the texts by their order",
		"{file}：{column} 不属于向量，向量按顺序与文本对应")
)
