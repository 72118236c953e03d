package pretrained

import (
	"bytes"
	"iter"
	"unicode"
	"unicode/utf8"
)

// An addedToken is found in the text before the model sees it, as [SEP] and <mask> are.
type addedToken struct {
	ID         int32  `json:"id"`
	Content    string `json:"content"`
	SingleWord bool   `json:"single_word"`
	StripLeft  bool   `json:"lstrip"`
	StripRight bool   `json:"rstrip"`
	Normalized bool   `json:"normalized"`
	Special    bool   `json:"special"`
	Control    bool   `json:"control"`
}

// addedTokens finds the leftmost token, and of several there the longest.
type addedTokens struct {
	list     []addedToken
	contents trie // to places in list
	starts   [256]bool
	onlyByte int // that all of them start with, or -1
}

func newAddedTokens(list []addedToken) addedTokens {
	a := addedTokens{list: list}
	contents, places := make([]string, len(list)), make([]int32, len(list))
	for i, token := range list {
		contents[i], places[i] = token.Content, int32(i)
		a.starts[token.Content[0]] = true
		if i == 0 {
			a.onlyByte = int(token.Content[0])
		} else if a.onlyByte != int(token.Content[0]) {
			a.onlyByte = -1
		}
	}
	a.contents = newTrie(contents, places)
	return a
}

// split yields each stretch of text, which may be empty, with the id of the token after it, or noID.
func (a *addedTokens) split(text []byte) iter.Seq2[[]byte, int32] {
	return func(yield func([]byte, int32) bool) {
		from := 0
		for token, start, end := a.next(text, 0); token != nil; token, start, end = a.next(text, end) {
			before := text[from:max(from, start)]
			if token.StripLeft {
				before = bytes.TrimRightFunc(before, unicode.IsSpace)
			}
			if !yield(before, token.ID) {
				return
			}
			if token.StripRight {
				from = len(text) - len(bytes.TrimLeftFunc(text[max(from, end):], unicode.IsSpace))
			} else {
				from = end
			}
		}
		yield(text[from:], noID)
	}
}

// next returns the first token of text from a place on, or nil.
func (a *addedTokens) next(text []byte, from int) (token *addedToken, start, end int) {
	for start = a.nextStart(text, from); start < len(text); start = a.nextStart(text, end) {
		place, size := a.contents.longest(root, text[start:])
		end = start + max(size, 1)
		if place == noID {
			continue
		}
		before, _ := utf8.DecodeLastRune(text[:start])
		after, _ := utf8.DecodeRune(text[end:])
		if !a.list[place].SingleWord || !wordRunes.has(before) && !wordRunes.has(after) {
			return &a.list[place], start, end
		}
	}
	return nil, 0, 0
}

// nextStart returns the first place where a token might start, or the end of text.
func (a *addedTokens) nextStart(text []byte, from int) int {
	if len(a.list) == 0 {
		return len(text)
	}
	if a.onlyByte >= 0 {
		before, _, _ := bytes.Cut(text[from:], []byte{byte(a.onlyByte)})
		return from + len(before)
	}
	for from < len(text) && !a.starts[text[from]] {
		from++
	}
	return from
}

// addTokens numbers the tokens as the tokenizers package does, whatever ids the
// file gives them: the model's id if it has the token, and else the next free one.
func (t *Tokenizer) addTokens(list []addedToken, vocab *vocabulary) error {
	ids, latest := map[string]int32{}, map[string]int{}
	for i, token := range list {
		if len(token.Content) > maxTokenSize {
			return tooLarge.Err()
		}
		if token.Control {
			return unsupportedSetting.Err("added_tokens", "control", "true")
		}
		ids[token.Content], latest[token.Content] = noID, i
	}
	for i, token := range vocab.tokens {
		if _, added := ids[token]; added {
			ids[token] = vocab.ids[i]
		}
	}
	var raw, normalized []addedToken
	var buffers [2][]byte
	t.normal = map[int32]string{}
	next := int32(len(vocab.tokens))
	for i, token := range list {
		if token.Content != "" && ids[token.Content] == noID {
			ids[token.Content], next = next, next+1
		}
		if token.Content == "" || latest[token.Content] != i {
			continue
		}
		token.ID = ids[token.Content]
		t.name(token.ID, token.Content)
		if !token.Normalized {
			raw = append(raw, token)
			continue
		}
		token.Content = string(normalize(t.normalizers, &buffers, []byte(token.Content)))
		if len(token.Content) > maxTokenSize {
			return tooLarge.Err()
		}
		if token.Content != "" {
			normalized, t.normal[token.ID] = append(normalized, token), token.Content
		}
	}
	t.rawAdded, t.normalizedAdded = newAddedTokens(raw), newAddedTokens(normalized)
	return nil
}

// name makes token the one that id stands for.
func (t *Tokenizer) name(id int32, token string) {
	t.tokens = append(t.tokens, make([]string, max(0, int(id)+1-len(t.tokens)))...)
	t.tokens[id] = token
}
