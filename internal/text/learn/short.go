package learn

import (
	"math"
	"unicode/utf8"
)

// Everything in this file is part of the model format: a change needs a new version.

const (
	stemLetters = 4
	pairReach   = 12  // how far apart the two words of a pair may stand
	minorValue  = 0.5 // of a feature of the second part, where one of the first has 1
)

// short puts tokens and neighbouring stems in the first part. In the second, a word gives its letters in
// threes and fours, and its stem paired with each stem nearby, in any order. A Chinese character gives
// itself again with its half of the text, and the two around it. The whole has a Euclidean length of 1.
func (e *extractor) short() bag {
	e.stems = append(e.stems[:0], e.hashes...)
	for i, token := range e.tokens {
		stem := leadingLetters(token, stemLetters)
		if len(stem) < len(token) {
			e.stems[i+1] = hashToken(stem)
		}
	}
	e.add(extend(boundary, e.stems[1]), origin{first: 1, last: 1})
	for at := 1; at <= len(e.tokens); at++ {
		e.add(e.hashes[at], origin{first: at, last: at})
		e.add(extend(e.stems[at], e.stems[at+1]), origin{first: at, last: at + 1})
	}
	e.keys = e.distinct(e.keys)
	major := len(e.keys)
	for i, token := range e.tokens {
		if isCharacter(token) {
			e.addSurroundings(i + 1)
			continue
		}
		e.addLetters(i + 1)
		e.addPairs(i + 1)
	}
	minor := e.distinct(e.keys[major:])
	value := 1 / math.Sqrt(float64(major)+float64(minorValue*minorValue*float64(len(minor))))
	return bag{{e.keys[:major], float32(value)}, {minor, float32(minorValue * value)}}
}

func leadingLetters(token []byte, n int) []byte {
	for i, c := range token {
		if utf8.RuneStart(c) {
			if n == 0 {
				return token[:i]
			}
			n--
		}
	}
	return token
}

// addLetters adds each three and each four letters of a token, with a space before and after it.
func (e *extractor) addLetters(at int) {
	from := origin{first: at, last: at}
	var two, three uint64 // the hashes of the last two and three letters
	one, seen := extend(gramSalt, ' '), 1
	next := func(letter rune) {
		seen++
		if seen >= 4 {
			e.add(extend(three, uint64(letter)), from)
		}
		one, two, three = extend(gramSalt, uint64(letter)), extend(one, uint64(letter)), extend(two, uint64(letter))
		if seen >= 3 {
			e.add(three, from)
		}
	}
	for _, letter := range string(e.tokens[at-1]) {
		next(letter)
	}
	next(' ')
}

func (e *extractor) addPairs(at int) {
	for other := at + 1; other <= min(at+pairReach, len(e.tokens)); other++ {
		if !isCharacter(e.tokens[other-1]) {
			e.add(mix((e.stems[at]+e.stems[other])^pairSalt), origin{at, other, other > at+1})
		}
	}
}

// addSurroundings adds a character with its half of the text, and the two around it.
func (e *extractor) addSurroundings(at int) {
	half := uint64(headSalt)
	if 2*at > len(e.tokens) {
		half = tailSalt
	}
	e.add(extend(half, e.hashes[at]), origin{first: at, last: at})
	e.add(extend(e.hashes[at-1]^skipSalt, e.hashes[at+1]), origin{at - 1, at + 1, true})
}
