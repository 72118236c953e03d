package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/tokenize"
	_ "github.com/assay/assay/tokenize/chinese" // for --tokens chinese
)

// tokenFlags say how text becomes tokens.
type tokenFlags struct {
	cmd                    *cobra.Command
	kind                   tokenize.Kind
	lower, nfkc, stripHTML bool
	stopwords, dictionary  string
}

func (f *tokenFlags) register(cmd *cobra.Command) {
	f.cmd = cmd
	choiceFlag(cmd, &f.kind, "tokens", "how to split text (default: chars for Chinese, else words)",
		tokenize.Chars, tokenize.Words, tokenize.Keras, tokenize.Space, tokenize.Chinese)
	flags := cmd.Flags()
	flags.BoolVar(&f.lower, "lower", false, "convert to lower case (default: yes, except for chars and space; --lower=false keeps case)")
	flags.BoolVar(&f.nfkc, "nfkc", false, "fold full-width and other compatibility forms")
	flags.BoolVar(&f.stripHTML, "strip-html", false, "remove HTML tags and decode entities")
	flags.StringVar(&f.stopwords, "stopwords", "", "leave out the tokens in this `FILE`, one a line")
	flags.StringVar(&f.dictionary, "dictionary", "", "add the words in this `FILE`, one a line, to --tokens chinese")
}

// choose returns the tokenizer that the flags ask for, and notes it. Without
// --tokens, its kind follows the script of sample, the first texts of a corpus.
func (f *tokenFlags) choose(a *app, sample []string) (tokenize.Config, error) {
	config, err := f.over(usualTokenizer(tokenize.ForScript(sample)))
	if err != nil {
		return config, err
	}
	if f.kind == "" && f.dictionary == "" {
		a.notef("tokens: %s (by the script; --tokens chooses)", config)
	} else {
		a.notef("tokens: %s", config)
	}
	return config, nil
}

func usualTokenizer(kind tokenize.Kind) tokenize.Config {
	return tokenize.Config{Kind: kind, Lower: kind != tokenize.Chars && kind != tokenize.Space}
}

// over returns config as the flags that were given change it.
func (f *tokenFlags) over(config tokenize.Config) (tokenize.Config, error) {
	kind := f.kind
	if f.dictionary != "" {
		if kind != "" && kind != tokenize.Chinese {
			return config, usagef("--dictionary needs --tokens chinese, not %s", kind)
		}
		kind = tokenize.Chinese
	}
	if kind != "" && kind != config.Kind {
		config = usualTokenizer(kind)
	}
	override(f.cmd, "lower", &config.Lower, f.lower)
	override(f.cmd, "nfkc", &config.NFKC, f.nfkc)
	override(f.cmd, "strip-html", &config.StripHTML, f.stripHTML)
	var err error
	if f.stopwords != "" {
		if config.Stopwords, err = f.readWords(f.stopwords); err != nil {
			return config, err
		}
	}
	if f.dictionary != "" {
		config.Dictionary, err = f.readWords(f.dictionary)
		for i, entry := range config.Dictionary {
			config.Dictionary[i] = strings.Fields(entry)[0] // jieba's files add a frequency and a tag
		}
	}
	return config, err
}

// override sets a setting if its flag was given.
func override[T any](cmd *cobra.Command, flag string, setting *T, value T) {
	if cmd.Flags().Changed(flag) {
		*setting = value
	}
}

// readWords reads a list in the command's --encoding, without its blank lines.
func (f *tokenFlags) readWords(path string) ([]string, error) {
	name, _ := f.cmd.Flags().GetString("encoding")
	encoding, err := input.LookupEncoding(name)
	if err != nil {
		return nil, usageError{err}
	}
	words, err := input.ReadLines(f.cmd.Context(), path, encoding)
	for i, word := range words {
		words[i] = strings.TrimSpace(word)
	}
	return slices.DeleteFunc(words, func(word string) bool { return word == "" }), err
}
