package pretrained

import (
	"cmp"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay/assay/batch"
)

// A config is what matters here of tokenizer_config.json and special_tokens_map.json.
type config struct {
	Class        string  `json:"tokenizer_class"`
	MaxLength    float64 `json:"model_max_length"` // 1e30 where there is no limit
	OldMaxLength float64 `json:"max_len"`
	PadSide      string  `json:"padding_side"`
	CutSide      string  `json:"truncation_side"`
	PrefixSpace  *bool   `json:"add_prefix_space"`

	Lower         *bool    `json:"do_lower_case"`
	StripAccents  *bool    `json:"strip_accents"`
	Chinese       *bool    `json:"tokenize_chinese_chars"`
	SplitsWords   *bool    `json:"do_basic_tokenize"`
	NeverSplit    []string `json:"never_split"`
	WordTokenizer string   `json:"word_tokenizer_type"`

	Pad        specialToken          `json:"pad_token"`
	End        specialToken          `json:"eos_token"`
	Unknown    specialToken          `json:"unk_token"`
	Start      specialToken          `json:"cls_token"`
	Separator  specialToken          `json:"sep_token"`
	Mask       specialToken          `json:"mask_token"`
	Additional []specialToken        `json:"additional_special_tokens"`
	Added      map[int32]configToken `json:"added_tokens_decoder"`

	Others jsontext.Value `json:",inline"`
}

// A configToken is an added token with whatever else Transformers notes about it.
type configToken struct {
	addedToken
	Others jsontext.Value `json:",inline"`
}

// A specialToken is a string, or an object with its content.
type specialToken struct{ addedToken }

func (s *specialToken) UnmarshalJSON(content []byte) error {
	if content[0] == '{' {
		return json.Unmarshal(content, &s.addedToken)
	}
	return json.Unmarshal(content, &s.Content)
}

// configure fills in what tokenizer.json has left open.
func (t *Tokenizer) configure(c *config) error {
	s := &t.settings
	if limit := cmp.Or(c.MaxLength, c.OldMaxLength); limit >= 1 && limit <= batch.MaxLength {
		s.MaxLength = int(limit)
	}
	s.CutAt = cmp.Or(s.CutAt, s.Shape.Length, s.MaxLength)
	if s.Shape.Length < s.CutAt { // rows would differ in length, so the longest decides
		s.Shape.Length = 0
	}
	padEnd, padErr := endOf(c.PadSide, "padding_side")
	cutEnd, cutErr := endOf(c.CutSide, "truncation_side")
	s.Shape.Pad, s.Shape.Truncate = cmp.Or(s.Shape.Pad, padEnd), cmp.Or(s.Shape.Truncate, cutEnd)
	if s.PadToken == "" {
		t.choosePadding(c)
	}
	switch m := t.model.(type) {
	case *wordPiece:
		t.unknown = m.unknown
	case *bpe:
		t.unknown = m.unknown
	case *unigram:
		t.unknown = m.unknown
	}
	t.cuts = newCutTable(t.splitter)
	t.compare(c)
	return cmp.Or(padErr, cutErr)
}

func (t *Tokenizer) choosePadding(c *config) {
	first := func(tokens ...string) int32 {
		for _, token := range tokens {
			if id := slices.Index(t.tokens, token); token != "" && id >= 0 {
				return int32(id)
			}
		}
		return noID
	}
	id := first(c.Pad.Content, "[PAD]", "<pad>")
	t.settings.PadToken = t.Token(id)
	if id == noID {
		id = first(c.End.Content, "<|endoftext|>", "</s>")
	}
	t.settings.Shape.Value, t.padsWithText = max(id, 0), id == noID
}

// compare warns where Transformers, which lets c overrule tokenizer.json, would give other ids.
func (t *Tokenizer) compare(c *config) {
	for _, n := range t.normalizers {
		if bert, ok := n.(bertNormalizer); ok && c.Lower != nil && *c.Lower != bert.lower {
			t.notices = append(t.notices, filesDisagree.With("do_lower_case"))
		}
	}
	if split, ok := t.splitter.(byteLevel); ok && c.PrefixSpace != nil && *c.PrefixSpace != split.prefixSpace {
		t.notices = append(t.notices, filesDisagree.With("add_prefix_space"))
	}
}

// bertClasses are the tokenizers of Transformers that treat a vocab.txt as BERT's does.
var bertClasses = strings.Fields("Bert DistilBert Electra MobileBert SqueezeBert ConvBert LayoutLM Lxmert RetriBert")

func (c *config) checkBERT() error {
	const file = "tokenizer_config.json"
	family := strings.TrimSuffix(strings.TrimSuffix(c.Class, "Fast"), "Tokenizer")
	switch {
	case c.Class != "" && !slices.Contains(bertClasses, family):
		return unsupportedSetting.Err(file, "tokenizer_class", clip(c.Class))
	case c.WordTokenizer != "":
		return unsupportedSetting.Err(file, "word_tokenizer_type", clip(c.WordTokenizer))
	case c.SplitsWords != nil && !*c.SplitsWords:
		return unsupportedSetting.Err(file, "do_basic_tokenize", "false")
	case len(c.NeverSplit) > 0:
		return unsupportedSetting.Err(file, "never_split", c.NeverSplit)
	}
	return nil
}

// readVocab returns BERT's tokenizer for a vocab.txt. added is what added_tokens.json holds.
func readVocab(text string, c *config, added map[string]int32) (*Tokenizer, error) {
	if err := c.checkBERT(); err != nil {
		return nil, err
	}
	if len(text) > maxListSize || strings.Count(text, "\n") > maxTokens {
		return nil, tooLarge.Err()
	}
	var v vocabulary
	for line := range strings.Lines(text) {
		if len(line) > maxTokenSize {
			return nil, notTokenizer.Err()
		}
		v.tokens, v.ids = append(v.tokens, strings.TrimRightFunc(line, unicode.IsSpace)), append(v.ids, int32(len(v.ids)))
	}
	c.Unknown.Content, c.Start.Content = cmp.Or(c.Unknown.Content, "[UNK]"), cmp.Or(c.Start.Content, "[CLS]")
	c.Separator.Content, c.Mask.Content = cmp.Or(c.Separator.Content, "[SEP]"), cmp.Or(c.Mask.Content, "[MASK]")
	c.Pad.Content = cmp.Or(c.Pad.Content, "[PAD]")
	for _, needed := range []string{c.Start.Content, c.Separator.Content, c.Unknown.Content} {
		if !slices.Contains(v.tokens, needed) {
			return nil, notBERT.Err(clip(needed))
		}
	}
	t := &Tokenizer{splitter: bertSplitter{}, decoder: joinWordPieces("##", true)}
	if c.Lower == nil {
		c.Lower = new(t.assumeLower(v.tokens))
	}
	t.normalizers = []normalizer{bertNormalizer{true, *cmp.Or(c.Chinese, new(true)), *cmp.Or(c.StripAccents, c.Lower), *c.Lower}}
	if err := t.setModel(&modelFile{Type: "WordPiece", Vocab: v, UnknownToken: c.Unknown.Content}); err != nil {
		return nil, err
	}
	ids := t.model.(*wordPiece).tokens
	t.single, t.pair = bertTemplates(ids.id([]byte(c.Start.Content)), ids.id([]byte(c.Separator.Content)))
	return t, t.addTokens(c.addedTokens(added, ids), &v)
}

// assumeLower follows Transformers, whose default is lower case, unless that would put many tokens out of reach.
func (t *Tokenizer) assumeLower(tokens []string) bool {
	const manyCapitalized = 100
	capitalized := 0
	for _, token := range tokens {
		if token != "" && 'A' <= token[0] && token[0] <= 'Z' {
			capitalized++
		}
	}
	if capitalized >= manyCapitalized {
		t.notices = append(t.notices, assumedCased.With(capitalized))
		return false
	}
	t.notices = append(t.notices, assumedLower.With())
	return true
}

// addedTokens lists those that have ids of their own in the order of the ids, then the special ones.
func (c *config) addedTokens(added map[string]int32, known trie) (list []addedToken) {
	numbered, listed := map[int32]addedToken{}, map[string]bool{}
	special := append([]specialToken{c.Unknown, c.Separator, c.Pad, c.Start, c.Mask}, c.Additional...)
	isSpecial := map[string]bool{}
	for _, token := range special {
		isSpecial[token.Content] = true
	}
	for _, content := range slices.Sorted(maps.Keys(added)) {
		numbered[added[content]] = addedToken{Content: content, Normalized: !isSpecial[content]}
	}
	for id, token := range c.Added {
		numbered[id] = token.addedToken
	}
	for _, id := range slices.Sorted(maps.Keys(numbered)) {
		list, listed[numbered[id].Content] = append(list, numbered[id]), true
	}
	for _, token := range special {
		if !listed[token.Content] && known.id([]byte(token.Content)) != noID {
			list = append(list, token.addedToken)
		}
	}
	return list
}
