package corpus

import (
	"context"
	"slices"
	"strconv"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/work/parallel"
)

// FromRows makes a Source of rows in memory, which it does not copy.
func FromRows(name string, rows []Row) *Source {
	return &Source{name: name, stores: []store{memoryStore(rows)}, skipped: &input.BadRows{}}
}

// FromIDs makes a Source of texts that are already ids, such as those of
// Keras's imdb.npz, with a label for each. A row's Text is its ids with spaces
// between them, for [tokenize.Space], and its Line is its number.
func FromIDs[ID ~int | ~int32 | ~int64](name string, ids [][]ID, labels []string) *Source {
	rows := make([]Row, len(ids))
	var text []byte
	for i := range rows {
		text = text[:0]
		for _, id := range ids[i] {
			text = strconv.AppendInt(append(text, ' '), int64(id), 10)
		}
		rows[i] = Row{Text: string(text[min(1, len(text)):]), File: name, Line: i + 1}
		if i < len(labels) {
			rows[i].Labels = labels[i : i+1 : i+1]
		}
	}
	s := FromRows(name, rows)
	s.ids = true
	return s
}

type memoryStore []Row

func (p memoryStore) close() {}

func (p memoryStore) labelled() bool {
	return slices.ContainsFunc(p, func(row Row) bool { return len(row.Labels) > 0 })
}

func (p memoryStore) multilabel() bool {
	return p.labelled() && slices.ContainsFunc(p, func(row Row) bool { return len(row.Labels) != 1 })
}

func (p memoryStore) sample() []string {
	var texts []string
	for i := 0; i < len(p); i += len(p)/sampleRows + 1 {
		texts = append(texts, p[i].Text)
	}
	return texts
}

func (p memoryStore) scan(ctx context.Context, r reading) error {
	return parallel.Ordered(ctx, batches(p, func(row Row) int64 { return int64(len(row.Text)) }),
		func(worker int, rows []Row) (func() error, error) { return r.work(worker, batch{rows: rows}) }, call)
}
