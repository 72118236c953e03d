package learn

import (
	"bytes"
	"context"
	"encoding/binary"
	"iter"
	"math/bits"
	"slices"

	"github.com/assay/assay/internal/work/parallel"
	"github.com/assay/assay/internal/work/progress"
	"github.com/assay/assay/tokenize"
)

const (
	minBucketBits = 20
	maxBucketBits = 24
)

// A matrix holds the training texts as sets of features. They are numbered from
// the commonest, which keeps the weights in most use together in the cache.
type matrix struct {
	rows  []bag
	index *index
	place []uint32 // a feature's number here, by its number in index
}

// newMatrix keeps the n-grams that are in the most texts, up to limit of them.
func newMatrix(ctx context.Context, t *tokenize.Tokenizer, recipe Recipe, texts []string, limit int) (*matrix, error) {
	size := 0
	for _, text := range texts {
		size += len(text)
	}
	m := &matrix{
		rows:  make([]bag, len(texts)),
		index: newIndex(min(max(bits.Len(uint(size))+4, minBucketBits), maxBucketBits)),
	}
	counts, err := m.extract(ctx, t, recipe, texts)
	if err != nil {
		return nil, err
	}
	// Where too many counts have reached their ceiling, fewer rows tell the commonest apart.
	for stride := 4; bytes.Count(counts, []byte{255}) > limit && stride < len(texts); stride *= 4 {
		clear(counts)
		for i := 0; i < len(texts); i += stride {
			m.countBuckets(counts, m.rows[i])
		}
	}
	m.choose(counts, limit)
	const step = 256
	parallel.For((len(texts)+step-1)/step, func(_, block int) {
		for i := block * step; i < min((block+1)*step, len(texts)); i++ {
			for k, part := range m.rows[i] {
				features := m.index.features(part.features)
				for j, feature := range features {
					features[j] = m.place[feature]
				}
				m.rows[i][k].features = features
			}
		}
	})
	return m, ctx.Err()
}

// extract fills the rows with keys, and counts the rows of each bucket up to 255.
func (m *matrix) extract(ctx context.Context, t *tokenize.Tokenizer, recipe Recipe, texts []string) ([]uint8, error) {
	task := progress.Start(ctx, "n-grams", int64(len(texts)))
	defer task.Done()
	counts := make([]uint8, 1<<m.index.bucketBits())
	clear(counts) // a new page that is read before it is written faults twice
	extractors := make([]extractor, parallel.Workers())
	return counts, parallel.Ordered(ctx, spans(texts), func(worker int, s span) (span, error) {
		for i := s.from; i < s.to; i++ {
			v := extractors[worker].extract(t, recipe, texts[i])
			keys, first := slices.Concat(v[0].features, v[1].features), len(v[0].features)
			v[0].features, v[1].features = keys[:first], keys[first:]
			m.rows[i] = v
		}
		return s, nil
	}, func(s span) error {
		for _, row := range m.rows[s.from:s.to] {
			m.countBuckets(counts, row)
		}
		task.Add(int64(s.to - s.from))
		return nil
	})
}

func (m *matrix) countBuckets(counts []uint8, keys bag) {
	shift := m.index.shift % 32
	for _, part := range keys {
		for _, key := range part.features {
			count := &counts[key>>shift]
			*count += uint8(1 - (uint32(*count)+1)>>8) // stops at 255, without a branch
		}
	}
}

// choose makes features of the buckets with the highest counts. It takes all
// or none of those with the same count, unless the very highest are too many.
func (m *matrix) choose(counts []uint8, limit int) {
	var tally, next [256]int
	for _, count := range inUse(counts) {
		tally[count]++
	}
	least := 255
	for kept := tally[least]; least > 1 && (kept == 0 || kept+tally[least-1] <= limit); kept += tally[least] {
		least--
		next[least] = kept
	}
	for bucket, count := range inUse(counts) {
		if int(count) >= least && len(m.place) < limit {
			m.index.add(uint32(bucket))
			m.place = append(m.place, uint32(next[count]))
			next[count]++
		}
	}
	m.index.number()
}

// inUse yields the counts above 0, which are few, by eight at a time.
func inUse(counts []uint8) iter.Seq2[int, uint8] {
	const low, high = 0x7f7f7f7f7f7f7f7f, 0x8080808080808080
	return func(yield func(int, uint8) bool) {
		for at := 0; at < len(counts); at += 8 {
			word := binary.LittleEndian.Uint64(counts[at:])
			for used := (word&low + low | word) & high; used != 0; used &= used - 1 {
				bucket := at + bits.TrailingZeros64(used)/8
				if !yield(bucket, counts[bucket]) {
					return
				}
			}
		}
	}
}

type span struct{ from, to int }

// spans cuts texts into runs that are worth handing to a goroutine.
func spans(texts []string) iter.Seq2[span, error] {
	return func(yield func(span, error) bool) {
		from, size := 0, 0
		for i, text := range texts {
			size += len(text) + 16
			if size >= 128<<10 || i == len(texts)-1 {
				if !yield(span{from, i + 1}, nil) {
					return
				}
				from, size = i+1, 0
			}
		}
	}
}
