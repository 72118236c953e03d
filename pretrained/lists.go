package pretrained

import (
	"bytes"
	"math"
	"strconv"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// This file reads the long lists of a tokenizer.json. They are taken from the
// stream of JSON, so that one past its limit is refused before it fills memory.

// Limits on a tokenizer. The largest vocabularies in use have a quarter of these tokens.
const (
	maxFileSize    = 64 << 20
	maxTokens      = 1 << 20 // and as many merges
	maxAddedTokens = 1 << 16
	maxTokenSize   = 1 << 10
	maxListSize    = 12 << 20 // bytes in all the tokens
)

// A stringList gathers strings in one piece of memory.
type stringList struct {
	text []byte
	ends []int
}

// read appends the next string of d to the text, without ending it.
func (l *stringList) read(d *jsontext.Decoder, where string) error {
	quoted, err := d.ReadValue()
	switch {
	case err != nil:
		return err
	case quoted.Kind() != '"':
		return badValue.Err(where)
	case len(quoted) > maxTokenSize+2 || len(l.text) > maxListSize:
		return tooLarge.Err()
	case bytes.IndexByte(quoted, '\\') < 0:
		l.text = append(l.text, quoted[1:len(quoted)-1]...)
	default:
		l.text, err = jsontext.AppendUnquote(l.text, quoted)
	}
	l.ends = append(l.ends, len(l.text))
	return err
}

func (l *stringList) strings() []string {
	text, start, list := string(l.text), 0, make([]string, len(l.ends))
	for i, end := range l.ends {
		list[i], start = text[start:end], end
	}
	return list
}

// each calls read for every element of the list, or member of the object, that starts with open.
func each(d *jsontext.Decoder, open jsontext.Kind, where string, most int, read func(i int) error) error {
	first, err := d.ReadToken()
	if err != nil {
		return err
	}
	if first.Kind() != open {
		return badValue.Err(where)
	}
	for i := 0; d.PeekKind() != ']' && d.PeekKind() != '}'; i++ {
		if i == most {
			return tooLarge.Err()
		}
		if err := read(i); err != nil {
			return err
		}
	}
	_, err = d.ReadToken()
	return err
}

// readPair reads a list of exactly two values.
func readPair(d *jsontext.Decoder, where string, read func(i int) error) error {
	values := 0
	err := each(d, '[', where, math.MaxInt, func(i int) error {
		if i >= 2 {
			return badValue.Err(where)
		}
		values++
		return read(i)
	})
	if err == nil && values < 2 {
		return badValue.Err(where)
	}
	return err
}

// A vocabulary is an object from tokens to ids or, for Unigram, a list of tokens with their scores.
type vocabulary struct {
	tokens []string
	ids    []int32
	scores []float64
}

func (v *vocabulary) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	const where = "model.vocab"
	*v = vocabulary{}
	var tokens stringList
	defer func() { v.tokens = tokens.strings() }()
	if d.PeekKind() == '{' {
		return each(d, '{', where, maxTokens, func(int) error {
			if err := tokens.read(d, where); err != nil {
				return err
			}
			number, err := d.ReadValue()
			id, notWhole := strconv.ParseUint(string(number), 10, 32)
			if err == nil && (notWhole != nil || id >= maxTokens) {
				return badValue.Err(where)
			}
			v.ids = append(v.ids, int32(id))
			return err
		})
	}
	readPart := func(part int) error {
		if part == 0 {
			return tokens.read(d, where)
		}
		number, err := d.ReadValue()
		score, ok := parseScore(number)
		if err == nil && !ok {
			return badValue.Err(where)
		}
		v.scores = append(v.scores, score)
		return err
	}
	return each(d, '[', where, maxTokens, func(id int) error {
		v.ids = append(v.ids, int32(id))
		return readPair(d, where, readPart)
	})
}

// parseScore reads a number as the tokenizers package does: its first digits as
// an integer, times a power of ten. That can be one bit off the nearest float64,
// and the bit decides between splits that are otherwise as good, as of "......".
func parseScore(number jsontext.Value) (score float64, ok bool) {
	if number.Kind() != '0' {
		return 0, false
	}
	number, negative := bytes.CutPrefix(number, []byte("-"))
	var digits uint64
	var exponent int
	var fraction, full bool
	for i, c := range number {
		if c|0x20 == 'e' {
			power, err := strconv.ParseInt(string(number[i+1:]), 10, 16)
			if err != nil {
				return 0, false
			}
			exponent += int(power)
			break
		}
		full = full || c != '.' && digits > (math.MaxUint64-uint64(c-'0'))/10
		switch {
		case c == '.':
			fraction = true
		case !full && fraction:
			digits, exponent = 10*digits+uint64(c-'0'), exponent-1
		case !full:
			digits = 10*digits + uint64(c-'0')
		case !fraction:
			exponent++
		}
	}
	if exponent < 0 {
		score = float64(digits) / math.Pow10(-exponent)
	} else {
		score = float64(digits) * math.Pow10(exponent)
	}
	if negative {
		score = -score
	}
	return score, math.Abs(score) <= math.MaxFloat64
}

// merges are pairs of tokens, each written as a list or with a space between.
type merges struct{ halves []string }

func (m *merges) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	const where = "model.merges"
	var halves stringList
	readHalf := func(int) error { return halves.read(d, where) }
	err := each(d, '[', where, maxTokens, func(int) error {
		if d.PeekKind() == '[' {
			return readPair(d, where, readHalf)
		}
		start := len(halves.text)
		if err := halves.read(d, where); err != nil {
			return err
		}
		first, second, found := bytes.Cut(halves.text[start:], []byte(" "))
		if !found {
			return badValue.Err(where)
		}
		halves.text = append(halves.text[:start+len(first)], second...)
		halves.ends = append(halves.ends[:len(halves.ends)-1], start+len(first), len(halves.text))
		return nil
	})
	m.halves = halves.strings()
	return err
}

type addedTokenList []addedToken

func (l *addedTokenList) UnmarshalJSONFrom(d *jsontext.Decoder) error {
	*l = nil
	size := 0
	return each(d, '[', "added_tokens", maxAddedTokens, func(int) error {
		var token addedToken
		err := json.UnmarshalDecode(d, &token)
		*l, size = append(*l, token), size+len(token.Content)
		if size > maxListSize/8 {
			return tooLarge.Err()
		}
		return err
	})
}
