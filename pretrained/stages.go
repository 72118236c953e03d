package pretrained

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// A stage is the JSON of one of the parts around the model.
type stage []byte

func (s *stage) UnmarshalJSON(content []byte) error {
	const maxStageSize = 2 << 20 // six times SentencePiece's normalizer
	if len(content) > maxStageSize {
		return tooLarge.Err()
	}
	*s = slices.Clone(content)
	return nil
}

func (s stage) absent() bool { return len(s) == 0 || string(s) == "null" }

// typed is what every stage has.
type typed struct {
	Type string `json:"type"`
}

// A step of a stage is the stage itself, or a member of its Sequence.
type stageStep struct {
	content     stage
	where, kind string
}

func (s stageStep) unsupported() error { return unsupportedStage.Err(s.where, clip(s.kind)) }

// steps flattens the sequences of s.
func (s stage) steps(where string) ([]stageStep, error) {
	const mostSteps = 16 // sequences included
	var steps []stageStep
	for todo, seen := []stage{s}, 0; len(todo) > 0 && !s.absent(); seen++ {
		var head struct {
			typed
			Normalizers   []stage        `json:"normalizers"`
			PreTokenizers []stage        `json:"pretokenizers"`
			Processors    []stage        `json:"processors"`
			Decoders      []stage        `json:"decoders"`
			Others        jsontext.Value `json:",inline"`
		}
		if seen+len(todo) > mostSteps {
			return nil, tooLarge.Err()
		}
		if err := unmarshal(todo[0], &head, where); err != nil {
			return nil, err
		}
		if head.Type != "Sequence" {
			steps, todo = append(steps, stageStep{todo[0], where, head.Type}), todo[1:]
			continue
		}
		if err := refuseOthers(where+".", head.Others); err != nil {
			return nil, err
		}
		todo = slices.Concat(head.Normalizers, head.PreTokenizers, head.Processors, head.Decoders, todo[1:])
	}
	return steps, nil
}

func readNormalizers(s stage) ([]normalizer, error) {
	const mostGrowth = 1 << 10
	steps, err := s.steps("normalizer")
	if err != nil {
		return nil, err
	}
	var normalizers []normalizer
	growth := 1
	for _, step := range steps {
		n, err := readNormalizer(step)
		if err != nil {
			return nil, err
		}
		normalizers, growth = append(normalizers, n), growth*n.growth()
		if growth > mostGrowth {
			return nil, badValue.Err("normalizer")
		}
	}
	return normalizers, nil
}

func readNormalizer(s stageStep) (normalizer, error) {
	switch s.kind {
	case "BertNormalizer":
		f := struct {
			typed
			Clean        bool  `json:"clean_text"`
			Chinese      bool  `json:"handle_chinese_chars"`
			StripAccents *bool `json:"strip_accents"`
			Lower        bool  `json:"lowercase"`
		}{Clean: true, Chinese: true, Lower: true}
		err := unmarshal(s.content, &f, s.where)
		return bertNormalizer{f.Clean, f.Chinese, *cmp.Or(f.StripAccents, &f.Lower), f.Lower}, err
	case "Precompiled":
		var f struct {
			typed
			Packed []byte `json:"precompiled_charsmap"`
		}
		if err := unmarshal(s.content, &f, s.where); err != nil {
			return nil, err
		}
		return newCharsMap(f.Packed)
	case "Strip":
		var f struct {
			typed
			Left  bool `json:"strip_left"`
			Right bool `json:"strip_right"`
		}
		err := unmarshal(s.content, &f, s.where)
		return strip{f.Left, f.Right}, err
	case "Replace":
		var f struct {
			typed
			Pattern pattern `json:"pattern"`
			Content string  `json:"content"`
		}
		switch err := unmarshal(s.content, &f, s.where); {
		case err != nil:
			return nil, err
		case f.Pattern.Regex == spaceRuns:
			return replace{[]byte("  "), []byte(f.Content), true}, nil
		case f.Pattern.Regex != "" || f.Pattern.String == "":
			return nil, unsupportedSetting.Err("Replace", "pattern", clip(string(f.Pattern.Regex)))
		}
		return replace{[]byte(f.Pattern.String), []byte(f.Content), false}, nil
	}
	return nil, s.unsupported()
}

// A pattern is plain text or a regular expression.
type pattern struct {
	String string
	Regex  expression
}

type expression string

// UnmarshalJSON also takes the object that version 2.0 has. The expressions that are supported mean the same in each syntax.
func (e *expression) UnmarshalJSON(content []byte) error {
	var f struct {
		Pattern string `json:"pattern"`
	}
	err := json.Unmarshal(content, &f.Pattern)
	if content[0] == '{' {
		err = json.Unmarshal(content, &f)
	}
	*e = expression(f.Pattern)
	return err
}

// byteLevelStage serves as a pre-tokenizer, a post-processor and a decoder.
type byteLevelStage struct {
	typed
	PrefixSpace bool  `json:"add_prefix_space"`
	TrimOffsets bool  `json:"trim_offsets"`
	UseRegex    *bool `json:"use_regex"`
}

// readSplitter takes the pre-tokenizer, and the stage after it in version 2.0.
func readSplitter(pre, piece stage, m *modelFile) (splitter, error) {
	pieceSteps, pieceErr := piece.steps("piece_normalizer")
	steps, err := pre.steps("pre_tokenizer")
	if err := cmp.Or(err, pieceErr); err != nil {
		return nil, err
	}
	steps = append(steps, pieceSteps...)
	var kinds []string
	for _, step := range steps {
		known := []string{"BertPreTokenizer", "ByteLevel", "Metaspace", "WhitespaceSplit", "Split", "PrefixSpace"}
		if !slices.Contains(known, step.kind) {
			return nil, step.unsupported()
		}
		kinds = append(kinds, step.kind)
	}
	whole := cmp.Or(strings.Join(kinds, " + "), "null")
	switch isBPE := m.kind() == "BPE"; {
	case isBPE && whole == "ByteLevel":
		var f byteLevelStage
		err := unmarshal(steps[0].content, &f, "pre_tokenizer")
		if f.UseRegex != nil && !*f.UseRegex {
			return nil, unsupportedSetting.Err("ByteLevel", "use_regex", "false")
		}
		return byteLevel{f.PrefixSpace}, err
	case isBPE && m.ByteLevel && (whole == "Split" || whole == "Split + PrefixSpace"):
		return byteLevel{len(steps) == 2}, checkSplit(steps[0], pattern{Regex: gpt2Pattern}, "Isolated")
	case isBPE || m.ByteLevel:
	case whole == "BertPreTokenizer":
		return bertSplitter{}, unmarshal(steps[0].content, new(typed), "pre_tokenizer")
	case whole == "Metaspace":
		return readMetaspace(steps[0])
	case whole == "WhitespaceSplit + Metaspace" && len(pieceSteps) == 0:
		p, err := readMetaspace(steps[1])
		p.fields = true
		return p, err
	case whole == "Split + Metaspace" && len(pieceSteps) == 1:
		p, err := readMetaspace(steps[1])
		return p, cmp.Or(err, checkSplit(steps[0], pattern{String: string(p.mark)}, "MergedWithNext"))
	}
	return nil, unsupportedPairing.Err(m.kind(), whole)
}

// checkSplit refuses any Split but the one that version 2.0 writes for a supported pre-tokenizer.
func checkSplit(s stageStep, want pattern, behavior string) error {
	f := struct {
		typed
		Pattern  pattern `json:"pattern"`
		Behavior string  `json:"behavior"`
		Invert   bool    `json:"invert"`
	}{Behavior: "Isolated"}
	switch err := unmarshal(s.content, &f, s.where); {
	case err != nil:
		return err
	case f.Pattern != want:
		return unsupportedSetting.Err("Split", "pattern", clip(f.Pattern.String+string(f.Pattern.Regex)))
	case f.Behavior != behavior:
		return unsupportedSetting.Err("Split", "behavior", clip(f.Behavior))
	case f.Invert:
		return unsupportedSetting.Err("Split", "invert", "true")
	}
	return nil
}

func readMetaspace(s stageStep) (metaspace, error) {
	f := struct {
		typed
		Mark        string `json:"replacement"`
		MarkAgain   string `json:"str_rep"`
		PrefixSpace *bool  `json:"add_prefix_space"`
		Scheme      string `json:"prepend_scheme"`
		Split       *bool  `json:"split"`
		Prepend     string `json:"prepend"`
		Whitespace  string `json:"whitespace_match"`
	}{}
	err := unmarshal(s.content, &f, s.where)
	scheme := cmp.Or(f.Prepend, f.Scheme, "always")
	if f.PrefixSpace != nil && !*f.PrefixSpace {
		scheme = "never"
	}
	p := metaspace{mark: []byte(f.Mark), prepend: scheme != "never", fields: f.Whitespace == "any_unicode"}
	switch {
	case err != nil:
	case utf8.RuneCountInString(f.Mark) != 1:
		err = badValue.Err(s.where + ".replacement")
	case s.where == "decoder":
	case scheme != "always" && (scheme != "never" || p.fields):
		err = unsupportedSetting.Err("Metaspace", "prepend_scheme", clip(scheme))
	case f.Split != nil && !*f.Split:
		err = unsupportedSetting.Err("Metaspace", "split", "false")
	case s.where == "piece_normalizer" && f.Whitespace == "", !p.fields && f.Whitespace != "" && f.Whitespace != "only_space":
		err = unsupportedSetting.Err("Metaspace", "whitespace_match", clip(f.Whitespace))
	}
	return p, err
}

// A namedID is a token and its id, in a list.
type namedID int32

func (n *namedID) UnmarshalJSON(content []byte) error {
	var pair [2]jsontext.Value
	if err := json.Unmarshal(content, &pair); err != nil {
		return err
	}
	return json.Unmarshal(pair[1], (*int32)(n))
}

func readTemplates(s stage) (single, pair template, err error) {
	steps, err := s.steps("post_processor")
	steps = slices.DeleteFunc(steps, func(s stageStep) bool { return s.kind == "ByteLevel" }) // it changes only offsets
	if err != nil || len(steps) == 0 {
		return template{}, template{typed: true}, err
	}
	switch step := steps[0]; {
	case len(steps) > 1:
		return single, pair, unsupportedStage.Err(step.where, clip(step.kind+" + "+steps[1].kind))
	case step.kind == "TemplateProcessing":
		var f templateStage
		if err := unmarshal(step.content, &f, step.where); err != nil {
			return single, pair, err
		}
		single, singleErr := f.template(f.Single, "A")
		pair, err := f.template(f.Pair, "A", "B")
		return single, pair, cmp.Or(singleErr, err)
	case step.kind == "BertProcessing" || step.kind == "RobertaProcessing":
		f := struct {
			byteLevelStage
			Start     namedID `json:"cls"`
			Separator namedID `json:"sep"`
		}{Start: noID, Separator: noID}
		err := unmarshal(step.content, &f, step.where)
		single, pair = bertTemplates(int32(f.Start), int32(f.Separator))
		if step.kind == "RobertaProcessing" {
			pair.between, pair.typed = slices.Repeat(pair.between, 2), false
		}
		return single, pair, err
	}
	return single, pair, steps[0].unsupported()
}

func bertTemplates(start, separator int32) (single, pair template) {
	before, after := []int32{start}, []int32{separator}
	return template{before: before, after: after}, template{before, after, after, true, 1}
}

func readDecoder(s stage) (decoder, error) {
	steps, err := s.steps("decoder")
	if err != nil || len(steps) == 0 {
		return joinWithSpaces, err
	}
	switch step := steps[0]; {
	case len(steps) > 1:
		return nil, unsupportedStage.Err(step.where, clip(step.kind+" + "+steps[1].kind))
	case step.kind == "WordPiece":
		var f struct {
			typed
			Prefix  string `json:"prefix"`
			Cleanup bool   `json:"cleanup"`
		}
		err := unmarshal(step.content, &f, step.where)
		return joinWordPieces(f.Prefix, f.Cleanup), err
	case step.kind == "ByteLevel":
		return joinBytes, unmarshal(step.content, new(byteLevelStage), step.where)
	case step.kind == "Metaspace":
		p, err := readMetaspace(step)
		return p.join, err
	}
	return nil, steps[0].unsupported()
}
