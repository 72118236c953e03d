package table

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"

	"github.com/parquet-go/parquet-go"
	"github.com/parquet-go/parquet-go/encoding/thrift"
	"github.com/parquet-go/parquet-go/format"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/work/parallel"
)

const (
	// MaxPage is the most bytes in a page of a Parquet file, once expanded.
	MaxPage = 256 << 20

	maxPageValues = MaxPage / 8
	parquetFile   = "Parquet file"
)

// parquetRows is the source of a Parquet table. Its columns are the file's leaves.
type parquetRows struct {
	name   string
	file   *parquet.File
	leaves []*parquet.Column
}

func (t *Table) openParquet(f *input.File) (err error) {
	defer recoverAs(&err, parquetFile)
	whole, err := f.Whole()
	if err != nil {
		return err
	}
	p := &parquetRows{name: f.Name}
	if p.file, err = parquet.OpenFile(whole, whole.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true)); err != nil {
		return fmt.Errorf("this Parquet file is damaged or cut short: %w", err)
	}
	if err := checkPages(whole, p.file.Metadata()); err != nil {
		return err
	}
	t.Format, t.HasHeader, t.source = Parquet, true, p
	for leaf := range leaves(p.file.Root()) {
		p.leaves, t.Columns = append(p.leaves, leaf), append(t.Columns, leafName(leaf))
	}
	if len(t.Columns) > MaxColumns {
		return errTooWide
	}
	t.Sample = t.sample(func(b *Block, columns []int) {
		for fill, fault := range p.batches(columns, sampleRows) {
			if err = fault; err == nil {
				fill(b)
			}
			break
		}
	})
	return err
}

func leaves(c *parquet.Column) iter.Seq[*parquet.Column] {
	return func(yield func(*parquet.Column) bool) {
		for pending := slices.Clone(c.Columns()); len(pending) > 0; {
			if next := pending[0]; !next.Leaf() {
				pending = slices.Replace(pending, 0, 1, next.Columns()...)
			} else if pending = pending[1:]; !yield(next) {
				return
			}
		}
	}
}

// leafName joins a leaf's path with points, without the levels that wrap a
// list. The index that pandas stores is unnamed, as it is in a CSV file.
func leafName(leaf *parquet.Column) string {
	path := leaf.Path()
	if strings.HasPrefix(path[0], "__index_level_") {
		return ""
	}
	if i := slices.Index(path[1:], "list"); i >= 0 && i+2 < len(path) && leaf.MaxRepetitionLevel() > 0 {
		path = slices.Delete(slices.Clone(path), i+1, i+3)
	}
	return strings.Join(path, ".")
}

// checkPages reads every page's header, since the library allocates whatever one claims.
func checkPages(whole *io.SectionReader, metadata *format.FileMetaData) error {
	buffered := bufio.NewReaderSize(nil, 512)
	for _, group := range metadata.RowGroups {
		for _, chunk := range group.Columns {
			at := chunk.MetaData.DataPageOffset
			if chunk.MetaData.DictionaryPageOffset != 0 {
				at = chunk.MetaData.DictionaryPageOffset
			}
			for end := at + chunk.MetaData.TotalCompressedSize; at < end; {
				section := io.NewSectionReader(whole, at, end-at)
				buffered.Reset(section)
				var header format.PageHeader
				if err := thrift.NewDecoder(new(thrift.CompactProtocol).NewReader(buffered)).Decode(&header); err != nil {
					return fmt.Errorf("this Parquet file is damaged at byte %d: %w", at, err)
				}
				read, _ := section.Seek(0, io.SeekCurrent)
				at += read - int64(buffered.Buffered()) + int64(header.CompressedPageSize)
				values := max(header.DataPageHeader.V.NumValues, header.DataPageHeaderV2.V.NumValues, header.DictionaryPageHeader.V.NumValues)
				if header.CompressedPageSize < 0 || at > min(end, whole.Size()) {
					return errors.New("this Parquet file is damaged: a page runs past its column")
				} else if header.UncompressedPageSize > MaxPage || values > maxPageValues {
					return fmt.Errorf("a Parquet page may expand to at most %d MiB", MaxPage>>20)
				}
			}
		}
	}
	return nil
}

func (p *parquetRows) pieces(columns []int) iter.Seq2[piece, error] {
	return p.batches(columns, max(1, 64<<10/max(len(columns), 4)))
}

// batches reads up to most rows at a time, and fewer where cells are long.
func (p *parquetRows) batches(columns []int, most int) iter.Seq2[piece, error] {
	return func(yield func(piece, error) bool) {
		readers := make([]*leafReader, len(columns))
		for k, column := range columns {
			readers[k] = newLeafReader(p.leaves[column])
			defer readers[k].close()
		}
		faults := make([]error, len(columns))
		for done, n := 0, min(most, sampleRows); int64(done) < p.file.NumRows(); {
			first, rows := done+1, int(min(int64(n), p.file.NumRows()-int64(done)))
			read := make([]column, len(columns))
			parallel.For(len(columns), func(_, k int) { read[k], faults[k] = readers[k].read(rows) })
			size := 1
			for k, c := range read {
				if size += len(c.data); faults[k] != nil {
					yield(nil, input.At(p.name, 0, fmt.Errorf("column %q: %w", leafName(p.leaves[columns[k]]), faults[k])))
					return
				}
			}
			if !yield(func(b *Block) { b.adopt(first, rows, read) }, nil) {
				return
			}
			done, n = done+rows, max(1, min(most, 4*chunkSize*rows/size))
		}
	}
}
