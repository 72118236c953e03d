package vocab

import (
	"cmp"
	"slices"

	"github.com/assay/assay/internal/text/vector"
)

// A Counter counts tokens and remembers the order in which they first
// appeared, which breaks ties. The zero value is ready to use.
type Counter struct {
	table   table
	counts  []int64    // by number in table
	chars   *charTable // of numbers in table
	numbers []int32    // scratch
}

// An Entry is a token and the number of times it occurred.
type Entry struct {
	Token string
	Count int64
}

// Add counts tokens. It keeps no reference to them, and allocates only for one
// that is new.
func (c *Counter) Add(tokens [][]byte) {
	c.numbers = c.table.appendNumbers(c.numbers[:0], tokens)
	for i, number := range c.numbers {
		if number >= 0 {
			c.counts[number]++
		} else {
			c.addCount(tokens[i], 1)
		}
	}
}

// addBetween counts the tokens of text that start and end at edges.
func (c *Counter) addBetween(text []byte, edges []uint32) {
	c.numbers = c.table.appendBetween(c.numbers[:0], text, edges)
	for i, number := range c.numbers {
		if number >= 0 {
			c.counts[number]++
		} else {
			c.addCount(text[edges[2*i]:edges[2*i+1]], 1)
		}
	}
}

// addChars counts each code point of text as a token. A stray byte is U+FFFD.
func (c *Counter) addChars(text []byte) {
	if c.chars == nil {
		c.chars = new(charTable)
	}
	c.numbers = vector.AppendRunes(c.numbers[:0], text)
	for rest := countKnown(c.counts, c.chars, c.numbers); len(rest) > 0; rest = countKnown(c.counts, c.chars, rest[1:]) {
		char := []byte(string(rest[0]))
		c.chars.set(char, int32(c.addCount(char, 1)))
	}
}

// countKnown stops at the first character that has no number.
func countKnown(counts []int64, chars *charTable, runes []rune) (rest []rune) {
	for i, r := range runes {
		number := uint(chars.number(r))
		if number >= uint(len(counts)) {
			return runes[i:]
		}
		counts[number]++
	}
	return nil
}

// addCount adds to the count of a token, and returns its number.
func (c *Counter) addCount(token []byte, count int64) int {
	i := c.table.find(token)
	if i < 0 {
		i, c.counts = c.table.add(token), append(roomy(c.counts, 1), 0)
	}
	c.counts[i] += count
	return i
}

// Merge adds the counts of later, as if its tokens had been added to c.
func (c *Counter) Merge(later *Counter) { c.mergeRange(later, 0, later.Len()) }

func (c *Counter) mergeRange(later *Counter, from, to int) {
	for i := from; i < to; i++ {
		c.addCount(later.table.tokens.at(i), later.counts[i])
	}
}

// absorb adds the counts of other, and returns the number in c of each of its tokens. It goes
// in the order of the slots, which is much the same in both, and so reads memory in sequence.
func (c *Counter) absorb(other *Counter) []int32 {
	c.table.reserve(len(other.table.slots) / 2) // or that order would crowd a smaller table
	numbers := make([]int32, other.Len())
	for _, s := range other.table.slots {
		if s.number == 0 {
			continue
		}
		i, number := int(s.number)-1, int32(-1)
		if s.tail != longTail {
			number = c.table.findShort(s.head, s.tail)
		}
		if number < 0 {
			number = int32(c.addCount(other.table.tokens.at(i), 0))
		}
		numbers[i] = number
	}
	for i, number := range numbers {
		c.counts[number] += other.counts[i]
	}
	return numbers
}

// reordered takes over the memory of c, and numbers the tokens by their first
// place in order, which must have them all.
func (c *Counter) reordered(order []int32) Counter {
	tokens := tokenList{make([]byte, 0, len(c.table.tokens.text)), make([]int, 0, c.Len())}
	next := Counter{table: table{tokens, c.table.slots}, counts: make([]int64, 0, c.Len())}
	renumbered := make([]uint32, c.Len()+1) // by the number in a slot
	for _, i := range order {
		if renumbered[i+1] == 0 {
			next.table.tokens.add(c.table.tokens.at(int(i)))
			next.counts = append(next.counts, c.counts[i])
			renumbered[i+1] = uint32(next.Len())
		}
	}
	for i := range next.table.slots {
		next.table.slots[i].number = renumbered[next.table.slots[i].number]
	}
	return next
}

// Len returns the number of distinct tokens.
func (c *Counter) Len() int { return len(c.counts) }

// Total returns the number of tokens, repeats included.
func (c *Counter) Total() int64 {
	var total int64
	for _, count := range c.counts {
		total += count
	}
	return total
}

// Count returns the number of times that token occurred.
func (c *Counter) Count(token string) int64 {
	if i := c.table.find([]byte(token)); i >= 0 {
		return c.counts[i]
	}
	return 0
}

// Ranked returns the tokens, commonest first, with ties in order of first appearance.
func (c *Counter) Ranked() []Entry { return c.top(c.Len(), 0) }

// top returns the first n entries of Ranked, or fewer if it comes to one rarer than least.
func (c *Counter) top(n int, least int64) []Entry {
	if n < c.Len() { // finding the last count that makes it spares the sorting of the long tail
		least = max(least, c.countAt(n))
	}
	type counted struct {
		number int
		count  int64
	}
	order := make([]counted, 0, min(n, c.Len()))
	for number, count := range c.counts {
		if count >= least {
			order = append(order, counted{number, count})
		}
	}
	slices.SortFunc(order, func(a, b counted) int {
		if a.count == b.count {
			return a.number - b.number
		}
		return cmp.Compare(b.count, a.count)
	})
	entries := make([]Entry, min(n, len(order)))
	for rank := range entries {
		entries[rank] = Entry{string(c.table.tokens.at(order[rank].number)), order[rank].count}
	}
	return entries
}

// countAt returns the count of the token with this rank, from 0.
func (c *Counter) countAt(rank int) int64 {
	var rare [256]int // how many tokens have each small count, as nearly all do
	var common []int64
	for _, count := range c.counts {
		if uint64(count) < uint64(len(rare)) {
			rare[count]++
		} else {
			common = append(common, count)
		}
	}
	slices.Sort(common)
	if rank < len(common) {
		return common[len(common)-1-rank]
	}
	count := len(rare) - 1
	for rank -= len(common); count > 0 && rank >= rare[count]; count-- {
		rank -= rare[count]
	}
	return int64(count)
}

// Cover returns how many of the commonest tokens it takes to make up a share,
// from 0 to 1, of all that were counted.
func (c *Counter) Cover(share float64) int {
	total, covered, n := float64(c.Total()), int64(0), 0
	for _, count := range slices.Backward(slices.Sorted(slices.Values(c.counts))) {
		if float64(covered)/total >= share {
			break
		}
		covered, n = covered+count, n+1
	}
	return n
}
