package pretrained

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/notice"
)

// A tokenizerFile is a tokenizer.json, of version 1.0 or of the 2.0 that tokenizers 1 saves.
type tokenizerFile struct {
	Version         jsontext.Value `json:"version"`
	Truncation      stage          `json:"truncation"`
	Padding         stage          `json:"padding"`
	AddedTokens     addedTokenList `json:"added_tokens"`
	Normalizer      stage          `json:"normalizer"`
	PieceNormalizer stage          `json:"piece_normalizer"`
	PreTokenizer    stage          `json:"pre_tokenizer"`
	Model           *modelFile     `json:"model"`
	PostProcessor   stage          `json:"post_processor"`
	Decoder         stage          `json:"decoder"`
	Roles           stage          `json:"role_to_token"` // changes no id
	Others          jsontext.Value `json:",inline"`
}

type modelFile struct {
	Type         string         `json:"type"`
	Vocab        vocabulary     `json:"vocab"`
	Merges       merges         `json:"merges"`
	UnknownToken string         `json:"unk_token"`
	UnknownID    *int32         `json:"unk_id"`
	Prefix       *string        `json:"continuing_subword_prefix"`
	Suffix       string         `json:"end_of_word_suffix"`
	LongestWord  *int           `json:"max_input_chars_per_word"`
	Dropout      float64        `json:"dropout"`
	FuseUnknown  bool           `json:"fuse_unk"`
	ByteFallback bool           `json:"byte_fallback"`
	IgnoreMerges bool           `json:"ignore_merges"`
	ByteLevel    bool           `json:"byte_level"`
	Others       jsontext.Value `json:",inline"`
}

// unmarshal refuses members that v has no place for. where names the value, for messages.
func unmarshal[T any](content []byte, v *T, where string) error {
	// Looking for repeated names would take as long as the rest. The later one counts.
	err := json.Unmarshal(content, v, json.RejectUnknownMembers(true), jsontext.AllowDuplicateNames(true))
	if own, ok := errors.AsType[notice.Carrier](err); ok {
		return own
	}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return badJSON.Err(syntax.ByteOffset)
	}
	if meaning, ok := errors.AsType[*json.SemanticError](err); ok {
		path := clip(strings.Trim(where+strings.ReplaceAll(string(meaning.JSONPointer), "/", "."), "."))
		if errors.Is(err, json.ErrUnknownName) {
			return unsupportedField.Err(path)
		}
		return badValue.Err(path)
	}
	return err
}

// refuseOthers names the first member of an object, if there is one.
func refuseOthers(prefix string, others jsontext.Value) error {
	d := jsontext.NewDecoder(bytes.NewReader(others))
	if _, err := d.ReadToken(); err != nil {
		return nil //nolint:nilerr // no object, so no member
	}
	name, _ := d.ReadToken()
	return unsupportedField.Err(clip(prefix + name.String()))
}

// clip shortens a file's text for a message.
func clip(text string) string { return fmt.Sprintf("%.80s", text) }

// readJSON returns the tokenizer of a tokenizer.json.
func readJSON(content []byte) (*Tokenizer, error) {
	var f tokenizerFile
	if err := unmarshal(content, &f, ""); err != nil {
		return nil, err
	}
	switch version := string(f.Version); {
	case f.Model == nil && bytes.Contains(f.Others, []byte(`"reserved"`)):
		return nil, ownVocabulary.Err()
	case f.Model == nil:
		return nil, notTokenizer.Err()
	case version != "" && version != `"1.0"` && version != `"2.0"`:
		return nil, unsupportedSetting.Err("tokenizer.json", "version", clip(version))
	}
	t := new(Tokenizer)
	var err error
	if t.normalizers, err = readNormalizers(f.Normalizer); err != nil {
		return nil, err
	}
	if err := t.setModel(f.Model); err != nil {
		return nil, err
	}
	if t.splitter, err = readSplitter(f.PreTokenizer, f.PieceNormalizer, f.Model); err != nil {
		return nil, err
	}
	if t.single, t.pair, err = readTemplates(f.PostProcessor); err != nil {
		return nil, err
	}
	if t.decoder, err = readDecoder(f.Decoder); err != nil {
		return nil, err
	}
	err = cmp.Or(refuseOthers("", f.Others), t.addTokens(f.AddedTokens, &f.Model.Vocab))
	if err := cmp.Or(err, t.setTruncation(f.Truncation), t.setPadding(f.Padding)); err != nil {
		return nil, err
	}
	for _, id := range slices.Concat(t.single.before, t.single.after, t.pair.before, t.pair.between, t.pair.after) {
		if t.Token(id) == "" {
			return nil, badValue.Err("post_processor")
		}
	}
	return t, nil
}

// kind returns the model's type, which files from before 2021 leave to its fields.
func (f *modelFile) kind() string {
	switch {
	case f.Type != "":
		return f.Type
	case f.Merges.halves != nil:
		return "BPE"
	case f.Vocab.scores != nil:
		return "Unigram"
	case f.LongestWord != nil:
		return "WordPiece"
	}
	return "WordLevel"
}

func (t *Tokenizer) setModel(f *modelFile) error {
	switch {
	case !slices.Contains([]string{"WordPiece", "BPE", "Unigram"}, f.kind()):
		return unsupportedStage.Err("model", clip(f.kind()))
	case len(f.Vocab.tokens) == 0 || (f.kind() == "Unigram") != (f.Vocab.scores != nil):
		return badValue.Err("model.vocab")
	case f.ByteFallback:
		return unsupportedSetting.Err("model", "byte_fallback", "true")
	}
	if err := refuseOthers("model.", f.Others); err != nil {
		return err
	}
	var err error
	switch f.kind() {
	case "WordPiece":
		t.model, err = newWordPiece(f)
	case "BPE":
		t.model, err = newBPE(f)
	default:
		t.model, err = newUnigram(f)
	}
	t.tokens = make([]string, len(f.Vocab.tokens))
	for i, token := range f.Vocab.tokens {
		t.name(f.Vocab.ids[i], token)
	}
	return err
}

// endOf turns the side on which a row is padded or cut into Keras's name for it.
func endOf(side, where string) (batch.End, error) {
	switch strings.ToLower(side) {
	case "", "right":
		return batch.Post, nil
	case "left":
		return batch.Pre, nil
	}
	return "", badValue.Err(where)
}

func (t *Tokenizer) setTruncation(s stage) error {
	if s.absent() {
		return nil
	}
	var f struct {
		Length    int    `json:"max_length"`
		Strategy  string `json:"strategy"`
		Direction string `json:"direction"`
		Stride    int    `json:"stride"` // concerns only what is cut off
	}
	err := unmarshal(s, &f, "truncation")
	switch {
	case err != nil:
		return err
	case f.Strategy != "LongestFirst":
		return unsupportedSetting.Err("truncation", "strategy", clip(f.Strategy))
	case f.Length < 1:
		return badValue.Err("truncation.max_length")
	}
	if f.Length <= batch.MaxLength {
		t.settings.CutAt = f.Length
	}
	t.settings.Shape.Truncate, err = endOf(f.Direction, "truncation.direction")
	return err
}

func (t *Tokenizer) setPadding(s stage) error {
	if s.absent() {
		return nil
	}
	var f struct {
		Strategy  jsontext.Value `json:"strategy"`
		Direction string         `json:"direction"`
		Multiple  int            `json:"pad_to_multiple_of"`
		ID        int32          `json:"pad_id"`
		Type      int            `json:"pad_type_id"`
		Token     string         `json:"pad_token"`
	}
	var strategy struct{ Fixed int }
	err := unmarshal(s, &f, "padding")
	if err == nil && string(f.Strategy) != `"BatchLongest"` {
		err = unmarshal(f.Strategy, &strategy, "padding.strategy")
	}
	switch {
	case err != nil:
		return err
	case f.Multiple > 1:
		return unsupportedSetting.Err("padding", "pad_to_multiple_of", strconv.Itoa(f.Multiple))
	case f.Type != 0:
		return unsupportedSetting.Err("padding", "pad_type_id", strconv.Itoa(f.Type))
	case strategy.Fixed < 0 || strategy.Fixed > batch.MaxLength:
		return badValue.Err("padding.strategy")
	case t.Token(f.ID) == "":
		return badValue.Err("padding.pad_id")
	}
	shape := &t.settings.Shape
	shape.Length, shape.Value, t.settings.PadToken = strategy.Fixed, f.ID, t.Token(f.ID)
	shape.Pad, err = endOf(f.Direction, "padding.direction")
	return err
}
