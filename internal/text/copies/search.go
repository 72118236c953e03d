package copies

import (
	"context"
	"math/bits"

	"github.com/assay/assay/internal/text/deal"
	"github.com/assay/assay/internal/work/progress"
)

// enough is the number of near-copies after which a row is compared only with other groups.
const enough = 4

// A search compares each row with those before it, in order.
type search struct {
	*index
	groups deal.Ties
	// joined is, for a posting, how many after it are known to be of its row's group.
	// Passing over those keeps the time linear when very many rows are alike.
	joined      []int32
	sameSize    []int32  // for a posting, how many after it have its key and size
	briefs      []uint64 // for a posting, its row's sketch in one word
	sketchAt    []int    // and where the whole is in sketchWords
	sketchWords []uint64
	compared    []int32 // for a row, 1 more than the last row that it was compared with

	row    int32
	brief  uint64
	loaded bool // members has the row's set
	member set
	found  int
	best   Match
}

func newSearch(x *index) *search {
	s := &search{
		index: x, groups: deal.NewTies(len(x.sets)), compared: make([]int32, len(x.sets)),
		joined: make([]int32, len(x.postings)), sameSize: make([]int32, len(x.postings)),
	}
	briefs, starts := make([]uint64, len(x.sets)), make([]int, len(x.sets))
	for row, sketch := range x.sketches {
		briefs[row], starts[row] = sketch.brief(), len(s.sketchWords)
		s.sketchWords = append(s.sketchWords, sketch...)
	}
	s.briefs, s.sketchAt = make([]uint64, len(x.postings)), make([]int, len(x.postings))
	for at, p := range x.postings {
		s.briefs[at], s.sketchAt[at] = briefs[p.row], starts[p.row]
	}
	for at := len(x.postings) - 2; at >= 0; at-- {
		if p, next := x.postings[at], x.postings[at+1]; p.key == next.key && p.size == next.size {
			s.sameSize[at] = s.sameSize[at+1] + 1
		}
	}
	return s
}

func (s *search) run(ctx context.Context, corpora [][]string) (Result, error) {
	task := progress.Start(ctx, "near-copies", int64(len(s.sets)))
	defer task.Done()
	r := Result{Matches: make([]Match, 0, len(s.sets)), Groups: make([]int32, len(s.sets))}
	for _, texts := range corpora {
		start := len(r.Matches)
		for range texts {
			if err := ctx.Err(); err != nil {
				return Result{}, err
			}
			r.Matches = append(r.Matches, s.match(r.Matches, start))
			task.Add(1)
		}
	}
	for row := range r.Groups {
		r.Groups[row] = s.groups.First(int32(row))
	}
	return r, nil
}

// match finds the match of the row after those that have theirs. Its corpus begins at start.
func (s *search) match(earlier []Match, start int) Match {
	s.row, s.loaded, s.found, s.best = int32(len(earlier)), false, 0, Match{Row: -1}
	if original := s.original[s.row]; original >= 0 {
		s.groups.Join(s.row, original)
		leak := earlier[original]
		if int(original) >= start && leak.Row >= 0 && leak.Row < start {
			return leak
		}
		return Match{int(original), 1}
	}
	s.brief = s.sketches[s.row].brief()
	if start > 0 {
		s.scan(int32(start))
	}
	leak := s.best
	s.scan(s.row)
	if leak.Row >= 0 {
		return leak
	}
	return s.best
}

// scan compares the row with the candidates before limit.
func (s *search) scan(limit int32) {
	for _, probe := range s.probes[s.starts[s.row]:s.starts[s.row+1]] {
		for from := probe.from; from < probe.to; {
			to := from + 1 + int(s.sameSize[from])
			s.scanSize(from, to, limit)
			from = to
		}
	}
}

// scanSize scans postings of one key and size, which are in the order of their rows.
func (s *search) scanSize(from, to int, limit int32) {
	size, theirs := int32(len(s.sets[s.row])), s.postings[from].size
	needed := s.overlap(size, theirs)
	spare, brief := int(size+theirs-2*needed), s.brief
	own, length := s.sketches[s.row], sketchLength(int(theirs))
	postings, briefs := s.postings[:to], s.briefs[:to]
	for at := from; at < to && postings[at].row < limit; at++ {
		p := &postings[at]
		switch {
		case bits.OnesCount64(brief^briefs[at]) > spare:
		case s.found >= enough && s.groups.First(p.row) == s.groups.First(s.row):
			at = s.lastJoined(at, to)
		case p.largest < size || own.distance(s.sketchWords[s.sketchAt[at]:][:length]) > spare:
		case s.compared[p.row] != s.row+1:
			s.compared[p.row] = s.row + 1
			s.compare(p.row, needed)
		}
	}
}

// lastJoined returns the last of the consecutive postings of one group that start at from.
func (s *search) lastJoined(from, to int) int {
	group, last := s.groups.First(s.postings[from].row), from+int(s.joined[from])
	for last+1 < to && s.groups.First(s.postings[last+1].row) == group {
		last += 1 + int(s.joined[last+1])
	}
	for at := from; at < last; {
		next := at + 1 + int(s.joined[at])
		s.joined[at], at = int32(last-at), next
	}
	return last
}

// compare counts what the row shares with other, and gives up once that cannot be as much as needed.
func (s *search) compare(other, needed int32) {
	own, theirs := s.sets[s.row], s.sets[other]
	if !s.loaded {
		s.member.reset(len(own))
		for _, shingle := range own {
			s.member.add(shingle)
		}
		s.loaded = true
	}
	shared := int32(len(theirs))
	for _, shingle := range theirs {
		shared -= int32(^*s.member.slot(shingle) & 1)
		if shared < needed {
			return
		}
	}
	similarity := float64(shared) / float64(len(own)+len(theirs)-int(shared))
	if similarity < float64(s.threshold) {
		return
	}
	s.found++
	s.groups.Join(s.row, other)
	if similarity > s.best.Similarity || similarity == s.best.Similarity && int(other) < s.best.Row {
		s.best = Match{int(other), similarity}
	}
}
