package corpus

import (
	"context"
	"iter"
	"maps"
	"slices"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/label"
)

// ErrNoRows reports a corpus without rows.
var ErrNoRows = noRows.Err()

// A batch is consecutive rows.
type batch struct {
	rows []Row
	// If the reading asks for them, records are the rows as their store can write them again.
	records [][]byte
	store   store
}

// A reading is one pass over a corpus.
type reading struct {
	labels  *labeller
	bad     *input.BadRows
	records bool
	// work does the concurrent work on a batch. What it returns is called in row order.
	work func(worker int, b batch) (emit func() error, err error)
}

func call(emit func() error) error { return emit() }

// batches cuts items into runs that are each worth a call of work.
func batches[T any](items []T, size func(T) int64) iter.Seq2[[]T, error] {
	const mostItems, enoughBytes = 512, 256 << 10
	return func(yield func([]T, error) bool) {
		for rest := items; len(rest) > 0; {
			n := 0
			for total := int64(0); n < min(len(rest), mostItems) && total < enoughBytes; n++ {
				total += size(rest[n])
			}
			if !yield(rest[:n:n], nil) {
				return
			}
			rest = rest[n:]
		}
	}
}

// Scan reads s in batches. It calls work on several batches at once, then emit
// with each result, in row order and on the caller's goroutine. worker is below
// GOMAXPROCS, and calls that overlap never share it. A batch is never empty, and
// its bounds do not depend on the number of cores. A corpus without rows is an error.
func Scan[T any](ctx context.Context, s *Source, work func(worker int, rows []Row) (T, error), emit func(T) error) error {
	return scan(ctx, s, false, func(worker int, b batch) (T, error) { return work(worker, b.rows) }, emit)
}

func scan[T any](ctx context.Context, s *Source, records bool, work func(worker int, b batch) (T, error), emit func(T) error) error {
	if err := s.check(); err != nil {
		return err
	}
	*s.skipped = input.BadRows{Skip: s.options.SkipBadRows}
	rows, classes := 0, census{}
	r := reading{labels: newLabeller(s.options.Names), bad: s.skipped, records: records}
	r.work = func(worker int, b batch) (func() error, error) {
		n := len(b.rows)
		if n == 0 {
			return func() error { return nil }, nil
		}
		result, err := work(worker, b)
		return func() error {
			rows += n
			if b.store != nil { // rows in memory have no limit
				if err := classes.add(b.rows); err != nil {
					return err
				}
			}
			return emit(result)
		}, err
	}
	for _, p := range s.stores {
		if folder, ok := p.(*folderStore); ok && !p.labelled() && !s.options.LabelsOptional {
			return folder.noClasses(folder.texts)
		}
		r.labels.forget()
		if err := p.scan(ctx, r); err != nil {
			return err
		}
	}
	switch {
	case rows > 0:
		s.doubtJoined(classes)
		return nil
	case s.skipped.Count > 0:
		return everyRowBad.Err(s.skipped.Examples[0].Notice())
	}
	return input.At(s.name, 0, ErrNoRows)
}

// doubtJoined warns of classes such as delivery#service, beside delivery and service.
func (s *Source) doubtJoined(classes census) {
	_, isTable := s.stores[0].(*tableStore)
	if !isTable || s.options.Multilabel != nil || s.Multilabel() {
		return
	}
	if joiner, joined := label.Joiner(slices.Sorted(maps.Keys(classes))); joiner != "" && joiner != " " {
		s.skipped.Remark(looksJoined.With(joined, joiner).About(s.name))
	}
}

// ReadAll reads every row into memory.
func (s *Source) ReadAll(ctx context.Context) ([]Row, error) {
	var blocks [][]Row
	err := Scan(ctx, s, func(_ int, rows []Row) ([]Row, error) { return rows, nil }, func(rows []Row) error {
		blocks = append(blocks, rows)
		return nil
	})
	if err != nil {
		return nil, err
	}
	return slices.Concat(blocks...), nil
}
