package assay

import (
	"context"
	"slices"

	"github.com/assay/assay/internal/text/arrays"
	"github.com/assay/assay/internal/work/option"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/pretrained"
)

// openTokenizer opens a pretrained tokenizer, and tells of it.
func (j *job) openTokenizer(ctx context.Context, name string) (*pretrained.Tokenizer, error) {
	t, err := pretrained.Open(ctx, name)
	if err != nil {
		return nil, err
	}
	j.tellAll(t.Notices())
	j.tell(tokenizerOpened.With(name, t.Len()))
	return t, nil
}

// A given says whether an option was given.
type given struct {
	option string
	is     bool
}

// refuseBesideTokenizer names the first option that a pretrained tokenizer would have to ignore.
func refuseBesideTokenizer(numbering *Numbering, others ...given) error {
	for _, field := range option.Fields(numbering) {
		others = append(others, given{field.Flag(), !field.Value.IsZero()})
	}
	for _, other := range others {
		if other.is {
			return notWithTokenizer.Err(other.option)
		}
	}
	return nil
}

// A pretrainedScheme is a tokenizer's own scheme, as the options have changed it.
type pretrainedScheme struct {
	arrays.Scheme
	own    pretrained.Settings
	chosen bool // the length was
}

func (s *vocabSettings) pretrained(ctx context.Context, j *job, name string, paired bool) (*pretrainedScheme, error) {
	t, err := j.openTokenizer(ctx, name)
	if err != nil {
		return nil, err
	}
	p := &pretrainedScheme{arrays.ByTokenizer(t, paired), t.Settings(), s.Length != nil}
	p.Classes = s.classes
	if err := s.over(&p.Config); err != nil {
		return nil, err
	}
	if distinct := slices.Compact(slices.Sorted(slices.Values(p.Classes))); len(distinct) < len(p.Classes) {
		return nil, classRepeated.Err(p.Classes)
	}
	override(&p.CutAt, s.Length)
	special, inPair := t.SpecialTokens()
	if paired {
		special = inPair
	}
	if p.CutAt > 0 && p.CutAt <= special {
		return nil, noRoomForText.Err(p.CutAt, special)
	}
	if p.own.PadToken == "" {
		j.tell(noPadToken.With(p.Shape.Value, t.Token(p.Shape.Value)))
	}
	return p, nil
}

// tellLength says why the rows have their length, and warns if the model cannot take it.
func (p *pretrainedScheme) tellLength(j *job, s *arrays.Summary) {
	switch byDefault := !p.chosen && (p.Shape.Length > 0 || s.Cut > 0); {
	case byDefault && s.Length == p.own.MaxLength:
		j.tell(lengthOfModel.With(s.Length))
	case byDefault:
		j.tell(lengthOfTokenizer.With(s.Length))
	case p.Shape.Length == 0:
		j.tell(lengthOfLongest.With(s.Length))
	}
	if p.own.MaxLength > 0 && s.Length > p.own.MaxLength {
		j.tell(longerThanModel.With(s.Length, p.own.MaxLength))
	}
}

var (
	tokenizerOpened = notice.Define(notice.Note, "tokenizer_opened",
		"{name}: a pretrained tokenizer of {ids} ids", "{name}：预训练分词器，{ids} 个编号")
	notWithTokenizer = notice.Define(notice.Misuse, "not_with_tokenizer",
		"{--$option} does not go with {--tokenizer}: a pretrained tokenizer has its own tokens and ids",
		"{--$option} 不能与 {--tokenizer} 同用：预训练分词器有自己的词元和编号")
	pairNeedsTokenizer = notice.Define(notice.Misuse, "pair_needs_tokenizer",
		"{--pair} needs {--tokenizer}, which says how two texts are joined", "{--pair} 需要 {--tokenizer}，由它决定两段文本如何拼接")
	noRoomForText = notice.Define(notice.Misuse, "no_room_for_text",
		"a length of {length} leaves no room for text beside the model's {special#special token}. Give a greater {--length}",
		"长度为 {length} 时，除去模型的 {special#} 个特殊词元就放不下文本了。请给出更大的 {--length}")
	classRepeated = notice.Define(notice.Misuse, "class_repeated", "a class is listed twice among {classes}", "{classes} 中有重复的类别")
	noPadToken    = notice.Define(notice.Note, "no_pad_token",
		"this tokenizer has no token for padding, so id {id} ({token}) pads, and attention_mask tells it apart. Make it the model's pad_token_id",
		"这个分词器没有填充词元，因此用编号 {id}（{token}）填充，并由 attention_mask 区分。请把它设为模型的 pad_token_id")
	lengthOfModel = notice.Define(notice.Note, "length_of_model",
		"length: {length}, the most that the model takes ({--length} chooses)", "长度：{length}，即模型能接受的最大长度（可用 {--length} 指定）")
	lengthOfTokenizer = notice.Define(notice.Note, "length_of_tokenizer",
		"length: {length}, as tokenizer.json says ({--length} chooses)", "长度：{length}，依照 tokenizer.json（可用 {--length} 指定）")
	longerThanModel = notice.Define(notice.Warning, "longer_than_model",
		"the rows have {length} ids, and the model takes at most {most}", "每行有 {length} 个编号，而模型最多只能接受 {most} 个")
)
