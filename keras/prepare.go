package keras

import (
	"math"
	"math/bits"
	"slices"

	"gonum.org/v1/gonum/mathext/prng"
)

// None is Python's None, as the value of [Options.StartChar] or [Options.OOVChar].
const None = math.MinInt32

// Options are the arguments of load_data. The zero value has Keras's defaults.
type Options struct {
	// NumWords makes the ids from this one on unknown. With 0, as in Keras,
	// that is the fate of the greatest id alone.
	NumWords int
	// SkipTop makes the ids below this one unknown, the start id among them.
	SkipTop int
	// MaxLen, unless 0, leaves out the rows with this many ids or more.
	MaxLen int

	Seed      *int     // of the shuffle; 113 if nil
	StartChar *int     // the id that starts each row; 1 if nil
	OOVChar   *int     // the id of an unknown word, which None drops; 2 if nil
	IndexFrom *int     // what is added to each rank; 3 if nil
	TestSplit *float64 // the share of an undivided file that is for testing; 0.2 if nil
}

func valueOr[T any](option *T, fallback T) T {
	if option == nil {
		return fallback
	}
	return *option
}

// Prepare returns the rows that load_data returns, in the same order. It does not change f.
func (f *File) Prepare(o Options) (*Dataset, error) {
	if err := o.check(); err != nil {
		return nil, err
	}
	random := prng.NewMT19937()
	random.Seed(uint64(valueOr(o.Seed, 113)))
	d := &Dataset{o.arrange(f.Train, random), o.arrange(f.Test, random)}
	if o.MaxLen != 0 && (len(d.Train.X) == 0 || f.Divided && len(d.Test.X) == 0) {
		return nil, noShortRow.Err(o.MaxLen)
	}
	if o.NumWords == 0 {
		for i, row := range slices.Concat(d.Train.X, d.Test.X) {
			if len(row) == 0 {
				return nil, emptyRow.Err(i)
			}
			o.NumWords = max(o.NumWords, int(slices.Max(row)))
		}
	}
	o.markUnknown(d.Train.X)
	o.markUnknown(d.Test.X)
	if !f.Divided {
		x, y := d.Train.X, d.Train.Y
		n := int(float64(len(x)) * (1 - valueOr(o.TestSplit, 0.2)))
		d = &Dataset{Split{x[:n:n], y[:n:n]}, Split{x[n:], y[n:]}}
	}
	return d, nil
}

func (o Options) check() error {
	if seed := int64(valueOr(o.Seed, 0)); seed < 0 || seed > math.MaxUint32 {
		return badSeed.Err(seed)
	}
	if share := valueOr(o.TestSplit, 0); !(share >= 0 && share <= 1) {
		return badShare.Err(share)
	}
	for _, id := range []*int{o.StartChar, o.OOVChar, o.IndexFrom} {
		if v := valueOr(id, 0); v > maxNumber || v < -maxNumber && (v != None || id == o.IndexFrom) {
			return badID.Err(v)
		}
	}
	return nil
}

// arrange shuffles the rows, turns ranks into ids and leaves out the long rows.
func (o Options) arrange(stored Split, random *prng.MT19937) Split {
	start, offset := valueOr(o.StartChar, 1), int32(valueOr(o.IndexFrom, 3))
	var s Split
	for _, i := range permutation(len(stored.X), random) {
		row := make([]int32, 0, len(stored.X[i])+1)
		if start != None {
			row = append(row, int32(start))
		}
		for _, rank := range stored.X[i] {
			row = append(row, rank+offset)
		}
		if o.MaxLen == 0 || len(row) < o.MaxLen {
			s.X, s.Y = append(s.X, row), append(s.Y, stored.Y[i])
		}
	}
	return s
}

func (o Options) markUnknown(rows [][]int32) {
	unknown := valueOr(o.OOVChar, 2)
	for i, row := range rows {
		rows[i] = row[:0]
		for _, id := range row {
			if o.SkipTop <= int(id) && int(id) < o.NumWords {
				rows[i] = append(rows[i], id)
			} else if unknown != None {
				rows[i] = append(rows[i], int32(unknown))
			}
		}
	}
}

// permutation is NumPy's RandomState.shuffle of 0 to n-1: Fisher–Yates from
// the end, with each index drawn by masking and rejection.
func permutation(n int, random *prng.MT19937) []int {
	order := make([]int, n)
	for i := range order {
		order[i] = i
	}
	for i := n - 1; i > 0; i-- {
		mask := uint32(1)<<bits.Len(uint(i)) - 1
		j := random.Uint32() & mask
		for j > uint32(i) {
			j = random.Uint32() & mask
		}
		order[i], order[j] = order[j], order[i]
	}
	return order
}
