// Package phrases finds the runs of tokens that many texts share, and where they occur.
// Punctuation counts as tokens here, and so do the start and the end of a text.
package phrases

import (
	"slices"
	"strings"

	"github.com/assay/assay/internal/text/words"
)

// The hashes of a text's ends.
const (
	startHash = 1
	endHash   = 2
)

// A Text is a text and its tokens. The zero value is ready for Set.
type Text struct {
	text          string
	tokens, words []words.Token
}

// Set replaces the text, and reuses its memory.
func (t *Text) Set(text string) {
	t.text, t.words = text, words.Append(t.words[:0], text)
	t.tokens = append(t.tokens[:0], words.Token{Hash: startHash})
	var at int32
	for _, word := range t.words {
		if at < word.Start {
			t.addGap(at, word.Start)
		}
		t.tokens, at = append(t.tokens, word), word.End
	}
	end := int32(len(text))
	t.addGap(at, end)
	t.tokens = append(t.tokens, words.Token{Hash: endHash, Start: end, End: end})
}

// addGap adds each run of symbols between two words.
func (t *Text) addGap(from, to int32) {
	gap := t.text[from:to]
	if gap == " " {
		return
	}
	for symbols := range strings.FieldsSeq(gap) {
		start := from + int32(strings.Index(t.text[from:to], symbols))
		from = start + int32(len(symbols))
		var hash uint64
		for _, c := range []byte(symbols) {
			hash = words.Pair(hash, uint64(c))
		}
		t.tokens = append(t.tokens, words.Token{Hash: hash, Start: start, End: from})
	}
}

// Len is the number of tokens, without the ends.
func (t *Text) Len() int { return len(t.tokens) - 2 }

// A Phrase is a run of tokens.
type Phrase struct {
	Spelling     string // as one text has it
	Starts, Ends bool   // a text
	Len          int    // in tokens, without the ends
	// Fixed reports whether one of its words hardly occurs in the texts without it.
	Fixed  bool
	hashes []uint64
}

// A place is a token of one of the texts.
type place struct{ text, at int32 }

// A miner grows phrases to the right, from all their places at once.
type miner struct {
	texts  []Text
	least  int
	found  []Phrase
	having map[uint64]int // the texts with each common token
}

// Common returns the phrases that at least so many of the texts have, each as
// long as it can be without losing a tenth of them.
func Common(texts []Text, least int) []Phrase {
	m := miner{texts: texts, least: least, having: map[uint64]int{}}
	var all []place
	for i := range texts {
		for at := range texts[i].tokens {
			all = append(all, place{int32(i), int32(at)})
		}
	}
	tokens := m.branch(all, 0, least)
	for _, places := range tokens {
		m.having[texts[places[0].text].tokens[places[0].at].Hash] = textsOf(places)
	}
	for _, places := range tokens {
		m.grow(places, 1)
	}
	return m.found
}

// branch groups places by the token at an offset from them, and keeps the groups that span enough texts.
func (m *miner) branch(places []place, offset, least int) (groups [][]place) {
	numbers := map[uint64]int{}
	for _, p := range places {
		tokens, at := m.texts[p.text].tokens, int(p.at)+offset
		if at < 0 || at >= len(tokens) {
			continue
		}
		number, known := numbers[tokens[at].Hash]
		if !known {
			number, numbers[tokens[at].Hash], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[number] = append(groups[number], p)
	}
	return slices.DeleteFunc(groups, func(group []place) bool { return textsOf(group) < least })
}

func textsOf(places []place) (texts int) {
	for i, p := range places {
		if i == 0 || p.text != places[i-1].text {
			texts++
		}
	}
	return texts
}

// grow records the phrase of this length at the places, or longer ones.
func (m *miner) grow(places []place, length int) {
	const longest = 40
	most := max(textsOf(places)*9/10, m.least)
	if len(m.branch(places, -1, most)) > 0 && !m.repeatsItself(places[0]) { // it is the tail of another
		return
	}
	complete := true
	if length < longest {
		for _, longer := range m.branch(places, length, m.least) {
			complete = complete && textsOf(longer) < most
			m.grow(longer, length+1)
		}
	}
	if complete {
		m.record(places, length)
	}
}

// repeatsItself reports whether the token at a place comes again at once, and so would be its own head.
func (m *miner) repeatsItself(p place) bool {
	tokens := m.texts[p.text].tokens[p.at:]
	return len(tokens) > 1 && tokens[0].Hash == tokens[1].Hash
}

func (m *miner) record(places []place, length int) {
	first, texts := places[0], textsOf(places)
	t := &m.texts[first.text]
	run := t.tokens[first.at:][:length]
	p := Phrase{Starts: run[0].Hash == startHash, Ends: run[length-1].Hash == endHash}
	for _, token := range run {
		p.hashes = append(p.hashes, token.Hash)
		if token.Hash != startHash && token.Hash != endHash {
			p.Len++
			p.Fixed = p.Fixed || 6*m.having[token.Hash] <= 7*texts
		}
	}
	p.Spelling = strings.Join(strings.Fields(t.text[run[0].Start:run[length-1].End]), " ")
	if p.Len > 0 {
		m.found = append(m.found, p)
	}
}

// A Matcher finds a list of phrases. It is safe for concurrent use.
type Matcher struct {
	prefixes map[uint64][]int // by the hash of any phrase's first tokens: the phrases that end there
	possible [1 << 16]bool    // by the low bits of those hashes, to spare most tokens a look-up
}

// NewMatcher numbers phrases by their places in the list.
func NewMatcher(list []Phrase) *Matcher {
	m := &Matcher{prefixes: map[uint64][]int{}}
	for number, p := range list {
		var hash uint64
		for _, token := range p.hashes {
			hash = words.Pair(hash, token)
			m.possible[uint16(hash)] = true
			if _, known := m.prefixes[hash]; !known {
				m.prefixes[hash] = nil
			}
		}
		m.prefixes[hash] = append(m.prefixes[hash], number)
	}
	return m
}

// In returns the numbers of the phrases that t has, in order.
func (m *Matcher) In(t *Text) (found []int) {
	for start := range t.tokens {
		var hash uint64
		for _, token := range t.tokens[start:] {
			hash = words.Pair(hash, token.Hash)
			if !m.possible[uint16(hash)] {
				break
			}
			numbers, known := m.prefixes[hash]
			if !known {
				break
			}
			found = append(found, numbers...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
