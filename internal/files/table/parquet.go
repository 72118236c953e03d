package table

import (
	"bufio"
	"io"
	"iter"
	"slices"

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
)

// parquetRows is the source of a Parquet table.
type parquetRows struct {
	name    string
	file    *parquet.File
	columns []*shape
}

func (t *Table) openParquet(f *input.File) (err error) {
	defer recoverAs(&err, damagedParquet)
	whole, err := f.Whole()
	if err != nil {
		return err
	}
	p := &parquetRows{name: f.Name}
	if p.file, err = parquet.OpenFile(whole, whole.Size(), parquet.SkipPageIndex(true), parquet.SkipBloomFilters(true)); err != nil {
		return cutParquet.Err(err)
	}
	if err := checkPages(whole, p.file.Metadata()); err != nil {
		return err
	}
	t.Format, t.HasHeader, t.source = Parquet, true, p
	for _, c := range p.file.Root().Columns() {
		p.columns = shapeOf(c, 0, nil, false).appendColumns(p.columns, "")
	}
	p.columns = slices.DeleteFunc(p.columns, func(s *shape) bool { return len(s.leaves()) == 0 })
	spellLeaves(p.columns, p.file.Metadata().Schema)
	for _, c := range p.columns {
		t.Columns, t.literal = append(t.Columns, unnameIndex(c.name)), append(t.literal, c.leaf == nil || !c.spelling.isString)
	}
	metadata := map[string]string{}
	for _, pair := range p.file.Metadata().KeyValueMetadata {
		metadata[pair.Key] = pair.Value
	}
	t.readMetadata(metadata)
	t.Index = reversedIndex(metadata, p.file.NumRows)
	if len(t.Columns) > MaxColumns {
		return errTooWide
	}
	t.Sample = t.sample(func(b *Block, columns []int) {
		for fill, fault := range p.batches(columns, sampleRows) {
			err = fault
			if err == nil {
				fill(b)
			}
			break
		}
	})
	return err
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
					return damagedParquet.Err(err)
				}
				read, _ := section.Seek(0, io.SeekCurrent)
				at += read - int64(buffered.Buffered()) + int64(header.CompressedPageSize)
				values := max(header.DataPageHeader.V.NumValues, header.DataPageHeaderV2.V.NumValues, header.DictionaryPageHeader.V.NumValues)
				if header.CompressedPageSize < 0 || at > min(end, whole.Size()) {
					return damagedParquet.Err(longPage.Err())
				} else if header.UncompressedPageSize > MaxPage || values > maxPageValues {
					return largePage.Err(MaxPage >> 20)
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
		readers := make([]shapeReader, len(columns))
		for k, column := range columns {
			readers[k] = newShapeReader(p.columns[column])
			defer readers[k].close()
		}
		faults := make([]error, len(columns))
		for done, n := 0, min(most, sampleRows); int64(done) < p.file.NumRows(); {
			first, rows := done+1, int(min(int64(n), p.file.NumRows()-int64(done)))
			read := make([]column, len(columns))
			parallel.For(len(columns), func(_, k int) { read[k], faults[k] = readers[k].read(rows) })
			size := 1
			for k, c := range read {
				size += len(c.data)
				if faults[k] != nil {
					yield(nil, input.At(p.name, 0, inColumn.Err(p.columns[columns[k]].name, faults[k])))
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
