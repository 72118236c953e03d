package pretrained

import (
	"cmp"
	"slices"
	"strings"
)

// A decoder joins tokens into text.
type decoder func(tokens []string) string

// Decode returns the text of a row of ids. It leaves out padding and the special
// tokens that the model puts around a text. Any other stays, such as [UNK] or the
// [SEP] within a pair. An id that t lacks is "?". What normalizing took, as BERT's
// takes capitals, does not come back.
func (t *Tokenizer) Decode(ids []int32) string {
	pad := t.settings.Shape.Value
	if t.padsWithText {
		pad = noID
	}
	for len(ids) > 0 && ids[0] == pad {
		ids = ids[1:]
	}
	for len(ids) > 0 && ids[len(ids)-1] == pad {
		ids = ids[:len(ids)-1]
	}
	if n := len(t.single.before); n <= len(ids) && slices.Equal(ids[:n], t.single.before) {
		ids = ids[n:]
	}
	if n := len(ids) - len(t.single.after); n >= 0 && slices.Equal(ids[n:], t.single.after) {
		ids = ids[:n]
	}
	tokens := make([]string, len(ids))
	for i, id := range ids {
		tokens[i] = cmp.Or(t.normal[id], t.Token(id), "?")
	}
	return t.decoder(tokens)
}

func joinWithSpaces(tokens []string) string { return strings.Join(tokens, " ") }

// joinWordPieces returns WordPiece's decoder. With cleanup, closing marks and contractions get no space before them.
func joinWordPieces(prefix string, cleanup bool) decoder {
	closing := []string{".", "?", "!", ",", "n't", "'m", "'s", "'ve", "'re"}
	return func(tokens []string) string {
		var text strings.Builder
		for i, token := range tokens {
			rest, continues := strings.CutPrefix(token, prefix)
			closes := cleanup && slices.ContainsFunc(closing, func(mark string) bool { return strings.HasPrefix(token, mark) })
			switch {
			case i > 0 && continues:
				token = rest
			case i > 0 && !closes:
				text.WriteByte(' ')
			}
			text.WriteString(token)
		}
		return text.String()
	}
}

// runeBytes reverses byteRunes. It holds each byte plus 1.
var runeBytes = func() (bytes [512]uint16) {
	for b, r := range byteRunes {
		bytes[r] = uint16(b) + 1
	}
	return bytes
}()

// joinBytes is the byte-level decoder. A character that was cut in two becomes U+FFFD.
func joinBytes(tokens []string) string {
	var text []byte
	for _, token := range tokens {
		from := len(text)
		for _, r := range token {
			if int(r) >= len(runeBytes) || runeBytes[r] == 0 { // an added token is spelt as it is
				text = append(text[:from], token...)
				break
			}
			text = append(text, byte(runeBytes[r]-1))
		}
	}
	return strings.ToValidUTF8(string(text), "\uFFFD")
}

func (p metaspace) join(tokens []string) string {
	if p.prepend && len(tokens) > 0 {
		tokens[0] = strings.ReplaceAll(tokens[0], string(p.mark), "")
	}
	return strings.ReplaceAll(strings.Join(tokens, ""), string(p.mark), " ")
}
