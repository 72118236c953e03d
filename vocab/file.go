package vocab

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/notice"
)

// A Form is a way to store a vocabulary.
type Form string

// The forms of file.
const (
	// JSON holds everything: settings, reserved ids, classes, tokens and counts.
	JSON Form = "json"
	// Lines holds a token a line, whose id is its line's number from 0. A line
	// feed or carriage return in a token is written as ␊ or ␍.
	Lines Form = "lines"
	// WordIndex is Keras's JSON object from words to ranks, which start at 1.
	// It is read with the reserved ids of [IMDB], so an id is a rank plus 3.
	WordIndex Form = "word-index"
)

// Limits on a vocabulary file. They keep reading within a gigabyte.
const (
	maxFileSize = 64 << 20
	maxTokens   = 1 << 21
)

const fileVersion = 1

var errTooLarge = fileTooLarge.Err(maxTokens, maxFileSize>>20)

type jsonFile struct {
	Version  int              `json:"version"`
	Reserved map[string]int32 `json:"reserved"`
	Config
	Tokens []string `json:"tokens"`
	Counts []int64  `json:"counts,omitempty"`
}

// Write writes v in a form. It writes nothing that [Read] would refuse.
func (v *Vocabulary) Write(w io.Writer, form Form) error {
	err := checkText(v.tokens, v.config.Classes)
	if err != nil {
		return err
	}
	words := ordinary(v.tokens)
	if len(words) == 0 {
		return errNoTokens
	}
	var file bytes.Buffer
	switch form {
	case JSON:
		encoder := json.NewEncoder(&file)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", " ")
		err = encoder.Encode(jsonFile{fileVersion, v.reserved, v.config, v.tokens, v.counts})
	case Lines:
		err = writeLines(&file, v.tokens)
	case WordIndex:
		err = writeWordIndex(&file, words)
	default:
		err = unknownForm.Err(form)
	}
	if err != nil {
		return err
	}
	if v.Len() > maxTokens || file.Len() > maxFileSize {
		return tooLargeToWrite.Err(errTooLarge, v.Len())
	}
	_, err = file.WriteTo(w)
	return err
}

// A File is a vocabulary that has been read.
type File struct {
	*Vocabulary
	Form Form
	// Notices tells what had to be assumed about the ids, and warns of a list
	// that belongs to a pretrained tokenizer. Notes has them in English.
	Notices []notice.Notice
	Notes   []string
}

// Read reads a vocabulary in any form, in UTF-8 or with a byte order mark. name
// is for messages. The file may have up to 2²¹ tokens and 64 MiB.
//
// Only [JSON] has settings. A vocabulary with [Start] gets those of [IMDB], at
// its own size; any other gets the tokenizer that its tokens suggest.
// [Vocabulary.With] changes them.
func Read(r io.Reader, name string) (*File, error) {
	f, err := read(r, name)
	if err != nil {
		return nil, input.At(name, 0, err)
	}
	return f, nil
}

func read(r io.Reader, name string) (*File, error) {
	content, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(content) > maxFileSize {
		return nil, errTooLarge
	}
	if bytes.HasPrefix(content, []byte("assay "+stateKind)) {
		return nil, isState.Err()
	}
	text, err := input.Encoding{}.Decode(name, content)
	if fault, ok := errors.AsType[*input.Error](err); ok {
		return nil, input.At(name, fault.Line, notUTF8.Err())
	}
	if !isJSONObject(text) {
		return readLines(text, name)
	}
	return readJSON(text)
}

// isJSONObject tells an object from a list of tokens whose first is "{".
func isJSONObject(text string) bool {
	rest, ok := strings.CutPrefix(strings.TrimSpace(text), "{")
	rest = strings.TrimSpace(rest)
	return ok && (rest == "}" || strings.HasPrefix(rest, `"`) && !strings.HasPrefix(rest, "\"\n"))
}

// hasTooManyValues counts commas, which takes a fraction of the time and none
// of the memory of parsing.
func hasTooManyValues(text string) bool {
	const mostValues = 2*maxTokens + 1<<18 // tokens and counts; classes, stop words and the like
	all, inList := 0, 0
	for i := 0; i < len(text) && all < mostValues && inList < maxTokens; i++ {
		switch text[i] {
		case '"':
			for i++; i < len(text) && text[i] != '"'; i++ {
				if text[i] == '\\' {
					i++
				}
			}
		case ',':
			all, inList = all+1, inList+1
		case '[', ']': // a list inside the list of tokens is refused by the parser
			inList = 0
		}
	}
	return all >= mostValues || inList >= maxTokens
}

func readJSON(text string) (*File, error) {
	if hasTooManyValues(text) {
		return nil, errTooLarge
	}
	// "version", "tokenizer" and "model" can be words of an index, but no word has an object for its rank.
	var head struct {
		Version, Tokenizer, Model json.RawMessage
		Class                     json.RawMessage `json:"class_name"`
	}
	content := []byte(text)
	if err := json.Unmarshal(content, &head); err != nil {
		return nil, badJSON.Err(err)
	}
	if string(head.Class) == `"Tokenizer"` {
		return nil, isKerasTokenizer.Err()
	}
	if bytes.HasPrefix(head.Model, []byte("{")) {
		return nil, isPretrained.Err()
	}
	if !bytes.HasPrefix(head.Tokenizer, []byte("{")) {
		return readWordIndex(content)
	}
	if string(head.Version) != fmt.Sprint(fileVersion) {
		return nil, otherVersion.Err(fmt.Sprintf("%.20s", head.Version), fileVersion)
	}
	var f jsonFile
	decoder := json.NewDecoder(bytes.NewReader(content))
	decoder.DisallowUnknownFields() // a mistyped setting must not pass for its default
	if err := decoder.Decode(&f); err != nil {
		return nil, damaged.Err(err)
	}
	if len(f.Counts) != 0 && len(f.Counts) != len(f.Tokens) {
		return nil, damaged.Err(unevenCounts.With(len(f.Tokens), len(f.Counts)))
	}
	v, err := newVocabulary(f.Config, f.Tokens, f.Counts)
	if err != nil {
		return nil, err
	}
	if !maps.Equal(v.reserved, f.Reserved) {
		return nil, damaged.Err(reservedMoved.With())
	}
	return &File{Vocabulary: v, Form: JSON}, nil
}
