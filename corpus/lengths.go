package corpus

import (
	"maps"
	"math"
	"slices"
)

// Lengths summarizes the lengths of rows, as pandas' describe() does.
type Lengths struct {
	Mean float64  `json:"mean"`
	Std  *float64 `json:"std"` // of a sample, so nil for a single row
	Min  int      `json:"min"`
	P25  float64  `json:"p25"`
	P50  float64  `json:"p50"`
	P75  float64  `json:"p75"`
	Max  int      `json:"max"`
	// Histogram is given for a whole corpus, not for a class. Its bins are
	// equally wide, but for a last one that may hold the longest 1% of the rows.
	Histogram []Bin `json:"histogram,omitempty"`
}

// A Bin counts the rows whose length is from Low to High, both included.
type Bin struct {
	Low  int `json:"low"`
	High int `json:"high"`
	Rows int `json:"rows"`
}

// lengthCounts is the number of rows of each length.
type lengthCounts map[int]int

func (c lengthCounts) merge(other lengthCounts) {
	for length, rows := range other {
		c[length] += rows
	}
}

// A distribution is lengthCounts in order. It has at least one row.
type distribution struct {
	counts  lengthCounts
	lengths []int
	rows    int
}

func (c lengthCounts) sorted() distribution {
	d := distribution{counts: c, lengths: slices.Sorted(maps.Keys(c))}
	for _, rows := range c {
		d.rows += rows
	}
	return d
}

// at is the length of a row by its rank from 0, or of the last row.
func (d distribution) at(rank int) int {
	for _, length := range d.lengths {
		rank -= d.counts[length]
		if rank < 0 {
			return length
		}
	}
	return d.lengths[len(d.lengths)-1]
}

// holding is the least length that percent of the rows do not exceed.
func (d distribution) holding(percent int) int { return d.at((d.rows*percent+99)/100 - 1) }

// shareUpTo is the share of the rows that are no longer than limit.
func (d distribution) shareUpTo(limit int) float64 {
	fitting := 0
	for length, rows := range d.counts {
		if length <= limit {
			fitting += rows
		}
	}
	return float64(fitting) / float64(d.rows)
}

// quartile interpolates between the two nearest ranks.
func (d distribution) quartile(q int) float64 {
	rank, quarters := (d.rows-1)*q/4, (d.rows-1)*q%4
	return float64(d.at(rank)*(4-quarters)+d.at(rank+1)*quarters) / 4
}

func (d distribution) describe() Lengths {
	var sum int64
	for length, rows := range d.counts {
		sum += int64(length) * int64(rows)
	}
	l := Lengths{
		Mean: float64(sum) / float64(d.rows), Min: d.at(0), Max: d.at(d.rows),
		P25: d.quartile(1), P50: d.quartile(2), P75: d.quartile(3),
	}
	if d.rows > 1 {
		var squares float64
		for _, length := range d.lengths {
			deviation := float64(length) - l.Mean
			squares += float64(deviation * deviation * float64(d.counts[length])) // the conversion forbids fusing
		}
		l.Std = new(math.Sqrt(squares / float64(d.rows-1)))
	}
	return l
}

func (d distribution) histogram() []Bin {
	const mostBins = 15
	shortest, usual, longest := d.at(0), d.holding(99), d.at(d.rows)
	width := roundWidth((usual-shortest)/mostBins + 1)
	var bins []Bin
	for low := shortest / width * width; low <= usual; low += width {
		bins = append(bins, Bin{Low: low, High: low + width - 1})
	}
	beyond := bins[len(bins)-1].High + 1
	if beyond <= longest {
		bins = append(bins, Bin{Low: beyond, High: longest})
	}
	for length, rows := range d.counts {
		bins[min((length-bins[0].Low)/width, len(bins)-1)].Rows += rows
	}
	return bins
}

// roundWidth rounds up to 1, 2 or 5 times a power of ten.
func roundWidth(least int) int {
	for power := 1; ; power *= 10 {
		for _, width := range []int{power, 2 * power, 5 * power} {
			if width >= least {
				return width
			}
		}
	}
}
