package corpus

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
)

// Records are the rows of a corpus with all their columns, ready to be written
// again in its format. Beyond 128 MiB of memory they wait in a temporary file.
type Records struct {
	source *Source
	runs   []run
	spool  spool
}

// A run is the records of consecutive rows.
type run struct {
	store   store
	first   int // the number of its first row
	sizes   []int32
	content content
}

// ReadRecords reads s once, and passes its rows to each, in order. Close the
// Records, and keep s open until then.
func ReadRecords(ctx context.Context, s *Source, each func([]Row)) (*Records, error) {
	if err := s.checkAlike(); err != nil {
		return nil, err
	}
	type result struct {
		rows    []Row
		run     run
		records []byte
	}
	r, rows := &Records{source: s}, 0
	err := scan(ctx, s, true, func(_ int, b batch) (result, error) {
		read := result{b.rows, run{store: b.store}, slices.Concat(b.records...)}
		for _, record := range b.records {
			read.run.sizes = append(read.run.sizes, int32(len(record)))
		}
		return read, nil
	}, func(read result) (err error) {
		read.run.first, rows = rows, rows+len(read.rows)
		read.run.content, err = r.spool.add(bytes.NewReader(read.records), int64(len(read.records)))
		r.runs = append(r.runs, read.run)
		each(read.rows)
		return err
	})
	if err == nil {
		err = r.spool.flush()
	}
	if err != nil {
		r.Close()
		return nil, err
	}
	return r, nil
}

// Close releases the rows.
func (r *Records) Close() { r.spool.close() }

// checkAlike refuses files that could not be written as one.
func (s *Source) checkAlike() error {
	if err := s.check(); err != nil {
		return err
	}
	first, firstIsTable := s.stores[0].(*tableStore)
	for _, p := range s.stores {
		if _, inMemory := p.(memoryStore); inMemory {
			return noFormat.Err()
		}
		other, isTable := p.(*tableStore)
		if isTable != firstIsTable || isTable && !first.table.Like(other.table) {
			return input.At(s.name, 0, unlikeFiles.Err())
		}
	}
	return nil
}

// Ending is what [Records.Write] adds to a name: an extension, or a slash for class folders.
func (r *Records) Ending() string {
	p, ok := r.source.stores[0].(*tableStore)
	if !ok {
		return "/"
	}
	if slices.Contains([]string{".txt", ".csv", ".tsv", ".json", ".jsonl", ".ndjson"}, p.extension) {
		return p.extension
	}
	return p.table.Extension()
}

// Write writes the rows that keep takes, by their numbers from 0, in the format
// of the corpus, uncompressed and in UTF-8; those of an archive become class
// folders. It calls create for each file, with a relative name that starts
// with name and has slashes.
func (r *Records) Write(ctx context.Context, name string, keep func(row int) bool,
	create func(name string, write func(io.Writer) error) error,
) error {
	var selections []table.Selection
	for number, p := range r.source.stores {
		records := r.records(ctx, p, keep)
		if p, ok := p.(*tableStore); ok {
			selections = append(selections, table.Selection{Table: p.table, Records: records})
		} else if err := r.writeFolder(name, number, records, create); err != nil {
			return err
		}
	}
	if selections == nil {
		return nil
	}
	return create(name+r.Ending(), func(w io.Writer) error { return table.Write(w, selections) })
}

// writeFolder keeps the files' names. Where several folders could have the
// same one, it starts with the number or the split of the folder.
func (r *Records) writeFolder(root string, number int, records iter.Seq2[[]byte, error],
	create func(string, func(io.Writer) error) error,
) error {
	severalSplits := len(r.source.Splits()) > 1
	for record, err := range records {
		if err != nil {
			return err
		}
		fields := strings.SplitN(string(record), "\x00", 3)
		folder, name := path.Split(fields[1])
		if severalSplits && fields[0] != "" {
			name = fields[0] + "-" + name
		}
		if len(r.source.stores) > 1 {
			name = fmt.Sprint(number+1, "-", name)
		}
		if err := create(path.Join(root, folder, name), func(w io.Writer) error {
			_, err := io.WriteString(w, fields[2])
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

// records yields the kept records of one of the corpus's stores.
func (r *Records) records(ctx context.Context, p store, keep func(row int) bool) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		var buf bytes.Buffer
		for _, run := range r.runs {
			if run.store != p {
				continue
			}
			if err := errors.Join(ctx.Err(), readContent(&buf, run.content)); err != nil {
				yield(nil, err)
				return
			}
			for i, size := range run.sizes {
				record := buf.Next(int(size))
				if keep(run.first+i) && !yield(record, nil) {
					return
				}
			}
		}
	}
}
