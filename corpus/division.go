package corpus

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
)

// A Division is a corpus that [Divide] has split, ready to be written.
type Division struct {
	Parts []Part `json:"parts"` // those with rows: train, then validation, then test

	source  *Source
	grouper grouper
	runs    []run
	spool   spool
}

// A Part describes the training, validation or test rows of a [Division].
type Part struct {
	Name    string      `json:"name"` // [Train], [Validation] or [Test]
	File    string      `json:"file"` // or folder, which ends in a slash
	Rows    int         `json:"rows"`
	Classes []ClassRows `json:"classes"` // the same in every part, also where one has no rows
}

// ClassRows counts the rows that have a label.
type ClassRows struct {
	Label string `json:"label"`
	Rows  int    `json:"rows"`
}

// A run is the records of consecutive rows.
type run struct {
	store   store
	first   int // the number of its first row
	sizes   []int32
	content content
}

// Divide reads s once and splits it as [Partition] does, keeping every column
// of the rows. Beyond 128 MiB of memory they wait in a temporary file. Close the
// Division, and keep s open until then.
func Divide(ctx context.Context, s *Source, plan Plan) (*Division, error) {
	if err := errors.Join(plan.Check(), s.checkAlike()); err != nil {
		return nil, err
	}
	type result struct {
		hashedRows
		run     run
		records []byte
	}
	d := &Division{source: s}
	err := scan(ctx, s, true, func(_ int, b batch) (result, error) {
		r := result{hashRows(b.rows), run{store: b.store}, slices.Concat(b.records...)}
		for _, record := range b.records {
			r.run.sizes = append(r.run.sizes, int32(len(record)))
		}
		return r, nil
	}, func(r result) (err error) {
		r.run.first = len(d.grouper.rows)
		r.run.content, err = d.spool.add(bytes.NewReader(r.records), int64(len(r.records)))
		d.runs = append(d.runs, r.run)
		d.grouper.add(r.hashedRows)
		return err
	})
	if err == nil {
		err = errors.Join(d.spool.flush(), input.At(s.name, 0, d.grouper.deal(plan)))
	}
	if err != nil {
		d.Close()
		return nil, err
	}
	d.count()
	return d, nil
}

// Close releases the rows.
func (d *Division) Close() { d.spool.close() }

// checkAlike refuses files that could not be written as one.
func (s *Source) checkAlike() error {
	first, firstIsTable := s.stores[0].(*tableStore)
	for _, p := range s.stores {
		if _, inMemory := p.(memoryStore); inMemory {
			return errors.New("rows in memory have no format to be written in. Use Partition")
		}
		if other, isTable := p.(*tableStore); isTable != firstIsTable || isTable && !first.table.Like(other.table) {
			return input.At(s.name, 0, errors.New("these differ in their format or their columns, so their rows cannot be written to one file"))
		}
	}
	return nil
}

func (d *Division) count() {
	var rows [len(splitNames)]int
	classes := map[string][len(splitNames)]int{}
	for i, row := range d.grouper.rows {
		part := d.grouper.partOf(i)
		rows[part]++
		for _, l := range d.grouper.sets[row.set] {
			counts := classes[l]
			counts[part]++
			classes[l] = counts
		}
	}
	labels := slices.Collect(maps.Keys(classes))
	label.Sort(labels)
	for part, name := range splitNames {
		described := Part{Name: name, File: name + d.source.ending(), Rows: rows[part], Classes: []ClassRows{}}
		for _, l := range labels {
			described.Classes = append(described.Classes, ClassRows{l, classes[l][part]})
		}
		if described.Rows > 0 {
			d.Parts = append(d.Parts, described)
		}
	}
}

// ending is what follows a part's name in the name of its file or folder.
func (s *Source) ending() string {
	p, ok := s.stores[0].(*tableStore)
	if !ok {
		return "/"
	}
	if slices.Contains([]string{".txt", ".csv", ".tsv", ".json", ".jsonl", ".ndjson"}, p.extension) {
		return p.extension
	}
	return p.table.Extension()
}

// Write writes the parts in the format of the corpus, uncompressed and in
// UTF-8; those of an archive become class folders. It calls create for each
// file, with a relative name that has slashes.
func (d *Division) Write(ctx context.Context, create func(name string, write func(io.Writer) error) error) error {
	for _, described := range d.Parts {
		split := slices.Index(splitNames[:], described.Name)
		var selections []table.Selection
		for number, p := range d.source.stores {
			if p, ok := p.(*tableStore); ok {
				selections = append(selections, table.Selection{Table: p.table, Records: d.records(ctx, p, split)})
			} else if err := d.writeFolder(ctx, number, split, create); err != nil {
				return err
			}
		}
		if selections == nil {
			continue
		}
		if err := create(described.File, func(w io.Writer) error { return table.Write(w, selections) }); err != nil {
			return err
		}
	}
	return nil
}

// writeFolder keeps the files' names. Where several folders could have the
// same one, it starts with the number or the split of the folder.
func (d *Division) writeFolder(ctx context.Context, number, split int, create func(string, func(io.Writer) error) error) error {
	severalSplits := len(d.source.Splits()) > 1
	for record, err := range d.records(ctx, d.source.stores[number], split) {
		if err != nil {
			return err
		}
		fields := strings.SplitN(string(record), "\x00", 3)
		folder, name := path.Split(fields[1])
		if severalSplits && fields[0] != "" {
			name = fields[0] + "-" + name
		}
		if len(d.source.stores) > 1 {
			name = fmt.Sprint(number+1, "-", name)
		}
		if err := create(path.Join(splitNames[split], folder, name), func(w io.Writer) error {
			_, err := io.WriteString(w, fields[2])
			return err
		}); err != nil {
			return err
		}
	}
	return nil
}

// records yields the records that one of the corpus's parts gives to a split.
func (d *Division) records(ctx context.Context, p store, split int) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		var buf bytes.Buffer
		for _, r := range d.runs {
			if r.store != p {
				continue
			}
			if err := errors.Join(ctx.Err(), readContent(&buf, r.content)); err != nil {
				yield(nil, err)
				return
			}
			for i, size := range r.sizes {
				record := buf.Next(int(size))
				if d.grouper.partOf(r.first+i) == split && !yield(record, nil) {
					return
				}
			}
		}
	}
}
