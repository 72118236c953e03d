package assay

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	"github.com/assay/assay/batch"
	"github.com/assay/assay/internal/files/fetch"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/vocab"
)

var presets = map[string]func() vocab.Config{"cnews": vocab.CNews, "imdb": vocab.IMDB}

// Numbering says what a vocabulary's ids mean. An option that is given wins
// over the preset, and the preset over a vocabulary's file.
type Numbering struct {
	Preset string `json:"preset" choices:"cnews,imdb" help:"use the settings of the THUCNews or the Keras IMDB tutorial"`
	Size   *int   `json:"size" help:"keep at most N ids, the reserved ones included (default: all)"`
	Tokenizing
}

// Shaping says what the arrays look like.
type Shaping struct {
	Length   *int      `json:"length" help:"pad or cut each row to N ids (default: the longest row's, within a pretrained model's limit)"`
	Pad      batch.End `json:"pad" choices:"pre,post" help:"which end of a short row to pad (default: pre, or as a pretrained tokenizer does)"`
	Truncate batch.End `json:"truncate" choices:"pre,post,middle" help:"where to cut a long row; middle keeps its head and tail (default: as for padding)"`
	Unknown  string    `json:"unknown" choices:"mark,drop" help:"write an unknown token as <UNK>, or leave it out (default mark)"`
	OneHot   *bool     `json:"one_hot" help:"give y a column for each class, in place of class numbers"`
	Labels   []string  `json:"labels" option:"commas" help:"the CLASSES in the order of their numbers, with commas between them"`
}

// vocabSettings are all that a job was told of a vocabulary.
type vocabSettings struct {
	Numbering
	Shaping
	minCount *int64
	encoding string   // of lists of words
	classes  []string // their order, if the corpus gives one
}

// over changes the settings, other than the tokenizer, whose options were given.
func (s *vocabSettings) over(c *vocab.Config) error {
	if valueOr(s.Size, 0) < 0 || valueOr(s.minCount, 0) < 0 {
		return negativeSize.Err()
	}
	if err := (batch.Shape{Length: valueOr(s.Length, 0)}).Check(); err != nil {
		return misuse(err)
	}
	override(&c.Size, s.Size)
	override(&c.MinCount, s.minCount)
	override(&c.Shape.Length, s.Length)
	override(&c.OneHot, s.OneHot)
	c.Shape.Pad, c.Shape.Truncate = cmp.Or(s.Pad, c.Shape.Pad), cmp.Or(s.Truncate, c.Shape.Truncate)
	if s.Unknown != "" {
		c.DropUnknown = s.Unknown == "drop"
	}
	if len(s.Labels) > 0 {
		c.Classes = mapped(s.Labels, label.Canonical)
	}
	return nil
}

// presetConfig returns the settings of the preset, or the zero ones.
func (s *vocabSettings) presetConfig() vocab.Config {
	if s.Preset == "" {
		return vocab.Config{}
	}
	return presets[s.Preset]()
}

// config returns the settings of a new vocabulary for texts like sample, and tells of its tokenizer.
func (s *vocabSettings) config(ctx context.Context, j *job, sample []string) (c vocab.Config, err error) {
	c = s.presetConfig()
	c.Classes = s.classes
	if err := s.over(&c); err != nil {
		return c, err
	}
	if s.Preset == "" {
		c.Tokenizer, err = s.choose(ctx, j, sample, s.encoding)
		return c, err
	}
	if c.Tokenizer, err = s.Tokenizing.over(ctx, c.Tokenizer, s.encoding); err == nil {
		j.tell(tokensChosen.With(c.Tokenizer.Describe()))
	}
	return c, err
}

// readVocabulary returns the file at path, and its name for messages.
func (j *job) readVocabulary(ctx context.Context, path string) (*vocab.File, string, error) {
	path, err := j.orCached(ctx, path, fetch.IMDBIndex)
	if err != nil {
		return nil, "", err
	}
	opened, err := input.Open(ctx, path)
	if err != nil {
		return nil, "", err
	}
	defer opened.Close()
	file, err := vocab.Read(opened, opened.Name)
	return file, opened.Name, err
}

// load gives these settings to the vocabulary that is held, or else to the one at path.
func (s *vocabSettings) load(ctx context.Context, j *job, path string, held *vocab.Vocabulary) (_ *vocab.Vocabulary, err error) {
	file, name := &vocab.File{Vocabulary: held, Form: vocab.JSON}, "vocabulary"
	if held == nil {
		if file, name, err = j.readVocabulary(ctx, path); err != nil {
			return nil, err
		}
	}
	// The look of a doubtful file cannot choose its tokens.
	byLook := file.Form != vocab.JSON && s.Preset == "" && s.Tokens == ""
	if doubts := notice.AtLevel(notice.Warning, file.Notices); byLook && len(doubts) > 0 {
		return nil, input.At(name, 0, vocabDoubted.Err(doubts))
	}
	c, err := s.configOf(ctx, file)
	if err != nil {
		return nil, input.At(name, 0, err)
	}
	if len(c.Classes) == 0 {
		c.Classes = s.classes
	}
	v, err := file.With(c)
	if err != nil {
		return nil, input.At(name, 0, err)
	}
	notice.Sink(j.tell).About(name).Tell(file.Notices...)
	loaded := vocabLoaded
	if byLook {
		loaded = vocabLoadedByLook
	}
	j.tell(loaded.With(name, v.Len(), c.Tokenizer.Describe()))
	return v, nil
}

func (s *vocabSettings) configOf(ctx context.Context, file *vocab.File) (c vocab.Config, err error) {
	stored := file.Config()
	c = stored
	if s.Preset != "" {
		c = presetOver(s.presetConfig(), stored, file.Form)
	}
	if c.Tokenizer, err = s.Tokenizing.over(ctx, c.Tokenizer, s.encoding); err != nil {
		return c, err
	}
	if file.Form == vocab.JSON && !reflect.DeepEqual(c.Tokenizer, stored.Tokenizer) {
		return c, otherTokens.Err(stored.Tokenizer.Describe(), c.Tokenizer.Describe())
	}
	err = s.over(&c)
	return c, err
}

// presetOver keeps of a stored vocabulary's settings those that its ids depend on.
func presetOver(c, stored vocab.Config, form vocab.Form) vocab.Config {
	if form != vocab.WordIndex { // the others were cut to size when they were made
		c.Size = stored.Size
	}
	if form == vocab.JSON && c.Tokenizer.Kind == stored.Tokenizer.Kind {
		c.Tokenizer = stored.Tokenizer
	}
	c.Classes = stored.Classes
	isCustomary := func(class string) bool { return slices.Contains(c.ClassOrder, class) }
	if len(stored.ClassOrder) == 0 && slices.ContainsFunc(c.Classes, isCustomary) {
		c.Classes = c.OrderClasses(c.Classes)
	}
	return c
}

var (
	negativeSize = notice.Define(notice.Misuse, "negative_size",
		"neither {--size} nor {--min-count} may be negative", "{--size} 和 {--min-count} 都不能是负数")
	vocabLoaded = notice.Define(notice.Note, "vocabulary_loaded",
		"{file}: {ids} ids; tokens: {tokenizer}", "{file}：{ids} 个编号；分词：{tokenizer}")
	vocabLoadedByLook = notice.Define(notice.Note, "vocabulary_loaded_by_look",
		"{file}: {ids} ids; tokens: {tokenizer} (by the look of the vocabulary; {--tokens} or {--preset} chooses)",
		"{file}：{ids} 个编号；分词：{tokenizer}（按词表的样子判断；可用 {--tokens} 或 {--preset} 选择）")
	vocabDoubted = notice.Define(notice.Failure, "vocabulary_doubted", "{doubts}", "{doubts}")
	otherTokens  = notice.Define(notice.Failure, "vocabulary_other_tokens",
		"this vocabulary was counted with other tokens ({stored}) than the options ask for ({asked}). Leave them out, or count again",
		"这个词表统计时用的分词（{stored}）与选项要求的（{asked}）不同。请去掉这些选项，或重新统计")
)
