package assay

import (
	"context"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/tokenize"
	_ "github.com/assay/assay/tokenize/chinese" // for the kind tokenize.Chinese
)

// Tokenizing says how text becomes tokens.
type Tokenizing struct {
	Tokens     tokenize.Kind `json:"tokens" choices:"chars,words,keras,space,chinese" help:"how to split text (default: chars for Chinese, else words)"`
	Lower      *bool         `json:"lower" help:"convert to lower case (default: yes, except for chars and space)"`
	NFKC       *bool         `json:"nfkc" help:"fold full-width and other compatibility forms"`
	StripHTML  *bool         `json:"strip_html" help:"remove HTML tags and decode entities"`
	Stopwords  string        `json:"stopwords" help:"leave out the tokens in this FILE, one a line"`
	Dictionary string        `json:"dictionary" help:"add the words in this FILE, one a line, to the Chinese tokenizer"`
}

// choose returns the tokenizer that the options ask for, and tells of it. Without
// Tokens, its kind follows the script of sample, the first texts of a corpus.
func (o *Tokenizing) choose(ctx context.Context, j *job, sample []string, encoding string) (tokenize.Config, error) {
	config, err := o.over(ctx, usualTokenizer(tokenize.ForScript(sample)), encoding)
	if err != nil {
		return config, err
	}
	if o.Tokens == "" && o.Dictionary == "" {
		j.tell(tokensByScript.With(config.Describe()))
	} else {
		j.tell(tokensChosen.With(config.Describe()))
	}
	return config, nil
}

func usualTokenizer(kind tokenize.Kind) tokenize.Config {
	return tokenize.Config{Kind: kind, Lower: kind != tokenize.Chars && kind != tokenize.Space}
}

// over returns config as the options that were given change it. Lists of words are read in the encoding.
func (o *Tokenizing) over(ctx context.Context, config tokenize.Config, encoding string) (_ tokenize.Config, err error) {
	kind := o.Tokens
	if o.Dictionary != "" {
		if kind != "" && kind != tokenize.Chinese {
			return config, dictionaryNeedsChinese.Err(kind)
		}
		kind = tokenize.Chinese
	}
	if kind != "" && kind != config.Kind {
		config = usualTokenizer(kind)
	}
	override(&config.Lower, o.Lower)
	override(&config.NFKC, o.NFKC)
	override(&config.StripHTML, o.StripHTML)
	if o.Stopwords != "" {
		if config.Stopwords, err = readWords(ctx, o.Stopwords, encoding); err != nil {
			return config, err
		}
	}
	if o.Dictionary != "" {
		config.Dictionary, err = readWords(ctx, o.Dictionary, encoding)
		for i, entry := range config.Dictionary {
			config.Dictionary[i] = strings.Fields(entry)[0] // jieba's files add a frequency and a tag
		}
	}
	return config, err
}

// readWords reads a list, without its blank lines.
func readWords(ctx context.Context, path, encodingName string) ([]string, error) {
	encoding, err := input.LookupEncoding(encodingName)
	if err != nil {
		return nil, misuse(err)
	}
	words, err := input.ReadLines(ctx, path, encoding)
	for i, word := range words {
		words[i] = strings.TrimSpace(word)
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" }), err
}

var (
	tokensChosen   = notice.Define(notice.Note, "tokens", "tokens: {tokenizer}", "分词：{tokenizer}")
	tokensByScript = notice.Define(notice.Note, "tokens_by_script",
		"tokens: {tokenizer} (by the script; {--tokens} chooses)", "分词：{tokenizer}（按文字判断；可用 {--tokens} 选择）")
	dictionaryNeedsChinese = notice.Define(notice.Misuse, "dictionary_needs_chinese",
		"{--dictionary} needs {--tokens chinese}, not {kind}", "{--dictionary} 需要 {--tokens chinese}，而不是 {kind}")
)
