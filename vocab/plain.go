package vocab

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/tokenize"
)

// This file has the two forms that hold tokens and nothing else.

func writeLines(file *bytes.Buffer, tokens []string) error {
	pictures := strings.NewReplacer("\n", "␊", "\r", "␍")
	for _, token := range tokens {
		if strings.ContainsAny(token, "␊␍") {
			return notALine.Err(clip(token))
		}
		file.WriteString(pictures.Replace(token) + "\n")
	}
	return nil
}

func readLines(text, name string) (*File, error) {
	text = strings.TrimRight(text, "\r\n")
	if strings.Count(text, "\n")+strings.Count(text, "\r")-strings.Count(text, "\r\n") >= maxTokens {
		return nil, errTooLarge
	}
	tokens := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text), "\n")
	breaks := strings.NewReplacer("␊", "\n", "␍", "\r")
	var phrases []int
	for i, token := range tokens {
		if trimmed := strings.TrimRight(token, " \t"); trimmed != "" {
			token = trimmed
			if strings.ContainsAny(token, " \t") {
				phrases = append(phrases, i+1)
			}
		}
		tokens[i] = breaks.Replace(token)
	}
	if 2*len(phrases) >= len(tokens) {
		return nil, input.At(name, phrases[0], severalWords.Err())
	}
	if tokens[0] == "" { // as Keras's TextVectorization lists its padding
		tokens[0] = Pad
	}
	if isWordPieces(tokens) {
		return plainFile(Lines, tokens, looksLikeBERT.With())
	}
	return plainFile(Lines, tokens)
}

// isWordPieces tells BERT's vocab.txt from a list that Write has made, even of text that was split into pieces.
func isWordPieces(tokens []string) bool {
	continues := func(token string) bool { return strings.HasPrefix(token, "##") && strings.Trim(token, "#") != "" }
	return tokens[0] != Pad && (slices.Contains(tokens, "[CLS]") || slices.Contains(tokens, "[SEP]")) &&
		slices.ContainsFunc(tokens, continues)
}

func writeWordIndex(file *bytes.Buffer, words []string) error {
	file.WriteString("{")
	for i, word := range words {
		key, err := json.Marshal(word)
		if err != nil {
			return err
		}
		if i > 0 {
			file.WriteString(", ")
		}
		fmt.Fprintf(file, "%s: %d", key, i+1)
	}
	file.WriteString("}\n")
	return nil
}

func readWordIndex(content []byte) (*File, error) {
	var index map[string]int32
	if err := json.Unmarshal(content, &index); err != nil {
		return nil, notAnIndex.Err(err)
	}
	if len(index) == 0 {
		return nil, errNoTokens
	}
	numbers := slices.Collect(maps.Values(index))
	least, most := int(slices.Min(numbers)), int(slices.Max(numbers))
	const mostGaps = 1 << 20
	if least < 0 || most > min(maxTokens, len(index)+mostGaps) {
		return nil, badRanks.Err(len(index), least, most)
	}
	tokens, offset, note := IMDB().Reserved, 3, ranksPlusThree
	if least == 0 {
		tokens, offset, note = nil, 0, numbersAreIDs
	}
	tokens = append(tokens, make([]string, most+offset+1-len(tokens))...)
	for word, number := range index {
		if tokens[int(number)+offset] != "" {
			return nil, sameNumber.Err()
		}
		tokens[int(number)+offset] = word
	}
	return plainFile(WordIndex, tokens, note.With())
}

var errNoTokens = noTokens.Err()

// plainFile finds settings for bare tokens.
func plainFile(form Form, tokens []string, notices ...notice.Notice) (*File, error) {
	words := ordinary(tokens)
	if len(words) == 0 {
		return nil, errNoTokens
	}
	has := func(name string) bool {
		return slices.ContainsFunc(tokens, func(token string) bool { return reservedName(token) == name })
	}
	if !has(Pad) {
		added, told := []string{Pad}, paddingAdded
		if !has(Unknown) {
			added, told = append(added, Unknown), bothAdded
		}
		tokens = append(added, tokens...)
		notices = append(notices, told.With())
	}
	c := Config{Tokenizer: likelyTokenizer(words)}
	if c.Tokenizer.Kind == tokenize.Words && has(Start) {
		lower := c.Tokenizer.Lower
		c = IMDB()
		c.Tokenizer.Lower, c.Size, c.Reserved = lower, 0, nil
	} else if c.Tokenizer.Kind == tokenize.Words {
		c.Tokenizer.Kind = finestKind(words)
	}
	c.DropUnknown = !has(Unknown)
	v, err := newVocabulary(c, tokens, nil)
	f := &File{Vocabulary: v, Form: form, Notices: notices}
	if len(notices) > 0 {
		f.Notes = notice.Strings(notices)
	}
	return f, err
}

// likelyTokenizer returns a tokenizer that could have made these tokens.
func likelyTokenizer(tokens []string) tokenize.Config {
	var long, unspaced, hanWord, upper bool
	capitalized := 0
	for _, token := range tokens {
		first, size := utf8.DecodeRuneInString(token)
		han := first > unicode.MaxLatin1 && unicode.Is(unicode.Han, first)
		long = long || size < len(token)
		unspaced = unspaced || han || tokenize.IsSpace(first)
		hanWord = hanWord || han && size < len(token)
		if strings.ToLower(token) != token {
			// Keras's IMDB index is in lower case, but for a few letters outside ASCII.
			capitalized++
			inASCII := strings.ContainsFunc(token, func(r rune) bool { return 'A' <= r && r <= 'Z' })
			upper = upper || inASCII || 100*capitalized > len(tokens)
		}
	}
	switch {
	case !long && (unspaced || tokenize.ForScript(tokens) == tokenize.Chars):
		return tokenize.Config{Kind: tokenize.Chars}
	case hanWord && tokenize.ForScript(tokens) == tokenize.Chars:
		return tokenize.Config{Kind: tokenize.Chinese, Lower: !upper}
	}
	return tokenize.Config{Kind: tokenize.Words, Lower: !upper}
}

// finestKind returns the first of Words, Keras and Space that leaves the commonest words whole.
func finestKind(words []string) tokenize.Kind {
	const enough = 5000
	var buf tokenize.Buffer
	for _, kind := range []tokenize.Kind{tokenize.Words, tokenize.Keras} {
		t, _ := tokenize.New(tokenize.Config{Kind: kind}) // a bare kind has no error to give
		broken := func(word string) bool {
			tokens := t.SplitString(&buf, word)
			return len(tokens) != 1 || len(tokens[0]) != len(word)
		}
		if !slices.ContainsFunc(words[:min(enough, len(words))], broken) {
			return kind
		}
	}
	return tokenize.Space
}
