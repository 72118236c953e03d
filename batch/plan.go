package batch

import (
	"iter"
	"math/rand/v2"
	"slices"
)

const (
	defaultSize = 32
	// poolBatches is how many batches' worth of rows are sorted together. More
	// would save a little more padding, and make the epochs more alike.
	poolBatches = 50
)

// A Plan deals rows into shuffled batches. An epoch has every row exactly
// once, so one of its batches may be short. The order depends only on the
// plan, the rows and the epoch's number.
type Plan struct {
	Size int // rows in a batch; 32 unless positive
	Seed uint64
}

// Epoch yields the batches of one pass over n rows, as row numbers. The short
// batch comes last. The caller may keep the slices.
func (p Plan) Epoch(n, epoch int) iter.Seq[[]int] {
	return slices.Chunk(p.random(epoch).Perm(max(n, 0)), p.size())
}

// EpochByLength is [Plan.Epoch] for rows of the given lengths. It puts rows of
// like length together, so that padding each batch to its longest wastes little.
func (p Plan) EpochByLength(lengths []int, epoch int) iter.Seq[[]int] {
	random := p.random(epoch)
	order := random.Perm(len(lengths))
	size := min(p.size(), len(order)+1)
	for pool := range slices.Chunk(order, poolBatches*size) {
		slices.SortStableFunc(pool, func(i, j int) int { return lengths[i] - lengths[j] })
	}
	batches := slices.Collect(slices.Chunk(order, size))
	random.Shuffle(len(order)/size, func(i, j int) { batches[i], batches[j] = batches[j], batches[i] })
	return slices.Values(batches)
}

func (p Plan) size() int {
	if p.Size <= 0 {
		return defaultSize
	}
	return p.Size
}

func (p Plan) random(epoch int) *rand.Rand { return rand.New(rand.NewPCG(p.Seed, uint64(epoch))) }

// Take returns the rows that a batch names. It panics, as indexing does, if a
// number is negative or not below len(rows).
func Take[Row any](rows []Row, batch []int) []Row {
	taken := make([]Row, len(batch))
	for i, row := range batch {
		taken[i] = rows[row]
	}
	return taken
}
