package vocab

import (
	"context"
	"iter"
	"maps"
	"slices"
	"sync"

	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/tokenize"
)

// Build counts texts on all cores, and returns their vocabulary. labels gives
// the class of each text, and may be nil.
func Build(ctx context.Context, c Config, texts, labels []string) (*Vocabulary, error) {
	if labels != nil && len(labels) != len(texts) {
		return nil, unevenLabels.Err(len(texts), len(labels))
	}
	b, err := NewBuilder(c)
	if err != nil {
		return nil, err
	}
	const runRows = 256
	starts := func(yield func(int, error) bool) {
		for i := 0; i < len(texts); i += runRows {
			if !yield(i, nil) {
				return
			}
		}
	}
	count := func(worker, start int) (Receipt, error) {
		return b.Count(worker, func(yield func(string, []string) bool) {
			for i := start; i < min(start+runRows, len(texts)); i++ {
				if !yield(texts[i], labels[min(i, len(labels)):min(i+1, len(labels))]) {
					return
				}
			}
		}), nil
	}
	if err := parallel.Ordered(ctx, starts, count, func(r Receipt) error { b.Add(r); return nil }); err != nil {
		return nil, err
	}
	return b.Vocabulary()
}

// A Builder counts the tokens and collects the labels of a corpus, or of one
// shard of it. Its memory follows the distinct tokens, not the rows.
type Builder struct {
	config    Config
	tokenizer *tokenize.Tokenizer
	total     tally

	mu       sync.Mutex
	workers  map[int]*tally
	receipts []Receipt // those that brought their worker a new token, in row order
}

type tally struct {
	counter Counter
	labels  map[string]bool
	rows    int64
	scratch scratch
}

// A Receipt stands for a run of rows that [Builder.Count] has counted.
type Receipt struct {
	// The tokens that were new to the worker. Whatever is new to the corpus is
	// among them, so the order of first appearance can be put together later.
	counter  *Counter
	from, to int
}

// NewBuilder returns a Builder that has counted nothing.
func NewBuilder(c Config) (*Builder, error) {
	if err := c.check(); err != nil {
		return nil, err
	}
	if reserved := c.reserved(); c.Size > 0 && c.Size <= len(reserved) {
		return nil, sizeTooSmall.Err(c.Size, reserved)
	}
	tokenizer, err := tokenize.New(c.Tokenizer)
	if err != nil {
		return nil, err
	}
	c.Tokenizer = tokenizer.Config()
	total := tally{labels: map[string]bool{}}
	return &Builder{config: c.clone(), tokenizer: tokenizer, total: total, workers: map[int]*tally{}}, nil
}

// Count counts a run of rows, each a text and its labels. The result must go
// to [Builder.Add], in row order, before any other method is called:
//
//	b.Add(b.Count(0, rows))
//
// Calls with different worker numbers may overlap one another and Add, provided
// that each worker takes its runs in row order.
func (b *Builder) Count(worker int, rows iter.Seq2[string, []string]) Receipt {
	t := b.tallyOf(worker)
	from, chars := t.counter.Len(), splitsIntoChars(b.config.Tokenizer)
	for text, labels := range rows {
		if b.config.Drops(text) {
			continue
		}
		switch {
		case chars:
			t.counter.addChars(t.scratch.normalize(b.tokenizer, text))
		case splitsAtEdges(b.config.Tokenizer, text):
			normal := t.scratch.findEdges(b.tokenizer, text)
			t.counter.addBetween(normal, t.scratch.edges)
		default:
			b.tokenizer.SplitRuns(&t.scratch.buf, text, t.counter.Add)
		}
		for _, l := range labels {
			t.labels[l] = true
		}
		t.rows++
	}
	return Receipt{&t.counter, from, t.counter.Len()}
}

func (b *Builder) tallyOf(worker int) *tally {
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.workers[worker] == nil {
		b.workers[worker] = &tally{labels: map[string]bool{}}
	}
	return b.workers[worker]
}

// Add puts a run of rows after those already added.
func (b *Builder) Add(r Receipt) {
	if r.from < r.to {
		b.receipts = append(b.receipts, r)
	}
}

// settled moves what the workers have counted into the total, and returns it.
func (b *Builder) settled() *tally {
	if b.total.counter.Len() == 0 && len(b.receipts) > 0 {
		b.total.counter, b.receipts = joinCounts(b.receipts), nil
	}
	for _, r := range b.receipts {
		b.total.counter.mergeRange(r.counter, r.from, r.to)
	}
	for _, t := range b.workers {
		maps.Copy(b.total.labels, t.labels)
		b.total.rows += t.rows
	}
	b.receipts = nil
	clear(b.workers)
	return &b.total
}

// joinCounts adds the other workers' counts to those of the first, whose table
// then need not be built again, and restores the order of first appearance.
func joinCounts(receipts []Receipt) Counter {
	joined := receipts[0].counter
	order := make([]int32, 0, 2*joined.Len())
	numbers := map[*Counter][]int32{}
	for _, r := range receipts {
		if r.counter == joined {
			for i := r.from; i < r.to; i++ {
				order = append(order, int32(i))
			}
			continue
		}
		if numbers[r.counter] == nil {
			numbers[r.counter] = joined.absorb(r.counter)
		}
		order = append(order, numbers[r.counter][r.from:r.to]...)
	}
	return joined.reordered(order)
}

// Rows returns the number of rows counted.
func (b *Builder) Rows() int64 { return b.settled().rows }

// Counter returns the counts of all the tokens so far. It must not be changed.
func (b *Builder) Counter() *Counter { return &b.settled().counter }

// Vocabulary returns the vocabulary of the rows counted so far.
func (b *Builder) Vocabulary() (*Vocabulary, error) {
	c, t := b.config, b.settled()
	if len(c.Classes) == 0 {
		c.Classes = c.OrderClasses(slices.Collect(maps.Keys(t.labels)))
	}
	tokens := slices.Clone(c.reserved())
	counts := make([]int64, len(tokens))
	wanted := t.counter.Len()
	if c.Size > 0 {
		wanted = min(wanted, c.Size) + reservedSpellings
	}
	for _, e := range t.counter.top(wanted, c.MinCount) {
		if reservedName(e.Token) == "" {
			tokens, counts = append(tokens, e.Token), append(counts, e.Count)
		}
	}
	return newVocabulary(c, tokens, counts)
}
