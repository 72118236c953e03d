package assay

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/arrays"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/tokenize"
	"github.com/assay/assay/vocab"
)

// DecodeOptions are the options of [Decode].
type DecodeOptions struct {
	Files  []string `json:"files" option:"argument" help:"the one file of ids"`
	Tables []Table  `json:"-"`

	Vocab     string `json:"vocab" help:"the vocabulary's FILE: JSON, a token a line, or Keras's word index"`
	Tokenizer string `json:"tokenizer" help:"use a pretrained tokenizer: the PATH of a tokenizer.json, a vocab.txt or a model's folder, or a hub name"`
	// Vocabulary stands for Vocab, if it is not nil.
	Vocabulary *vocab.Vocabulary `json:"-"`

	Row    *int   `json:"row" help:"decode only row N, counted from 0"`
	Split  string `json:"split" choices:"train,test,all" help:"which part of a data set of Keras to read"`
	Format Format `json:"format" choices:"text,json" default:"text" help:"how to write the texts"`
	Numbering
	Common
}

// A DecodeResult holds the texts, unless they went to Stdout.
type DecodeResult []DecodedRow

// A DecodedRow is the text of a row, which is counted from 0.
type DecodedRow struct {
	Row  int    `json:"row"`
	Text string `json:"text"`
}

// Write writes a line for each row, or JSON.
func (r *DecodeResult) Write(w io.Writer, style Style) error {
	out := decodedWriter{w: w, format: style.Format}
	for _, row := range *r {
		if err := out.write(row); err != nil {
			return err
		}
	}
	return out.close()
}

// WriteJSON writes the rows as a JSON list.
func (r *DecodeResult) WriteJSON(w io.Writer) error { return r.Write(w, Style{Format: FormatJSON}) }

// Decode turns ids back into text. Padding is left out, and an id outside the vocabulary is shown as ?.
func Decode(ctx context.Context, o DecodeOptions) (*DecodeResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*DecodeResult, error) {
		switch {
		case valueOr(o.Row, 0) < 0:
			return nil, negativeRow.Err(*o.Row)
		case len(o.Files) != 1:
			return nil, decodeTakesOne.Err(len(o.Files))
		case o.Vocab == "" && o.Vocabulary == nil && o.Tokenizer == "":
			return nil, vocabMissing.Err()
		}
		var held DecodeResult
		if j.Stdout == nil {
			err := o.decode(ctx, j, func(row DecodedRow) error {
				held = append(held, row)
				return nil
			})
			return &held, err
		}
		out := decodedWriter{w: j.Stdout, format: o.Format}
		if err := o.decode(ctx, j, out.write); err != nil {
			return nil, err
		}
		return &held, out.close()
	})
}

func (o *DecodeOptions) encoder(ctx context.Context, j *job) (tokenize.Encoder, error) {
	if o.Tokenizer == "" {
		return (&vocabSettings{Numbering: o.Numbering}).load(ctx, j, o.Vocab, o.Vocabulary)
	}
	if err := refuseBesideTokenizer(&o.Numbering, given{"vocab", o.Vocab != "" || o.Vocabulary != nil}); err != nil {
		return nil, err
	}
	return j.openTokenizer(ctx, o.Tokenizer)
}

func (o *DecodeOptions) decode(ctx context.Context, j *job, emit func(DecodedRow) error) error {
	encoder, err := o.encoder(ctx, j)
	if err != nil {
		return err
	}
	f, err := input.Open(ctx, o.Files[0])
	if err != nil {
		return err
	}
	defer f.Close()
	rows, found := 0, false
	var failure error
	each := func(ids []int32) bool {
		if o.Row == nil || rows == *o.Row {
			failure, found = emit(DecodedRow{rows, encoder.Decode(ids)}), true
		}
		rows++
		return failure == nil && (o.Row == nil || !found)
	}
	err = arrays.Read(ctx, f, each)
	if v, isOwn := encoder.(*vocab.Vocabulary); isOwn && errors.Is(err, arrays.ErrKeras) {
		err = o.eachKerasRow(j, f, v, each)
	}
	switch {
	case err != nil || failure != nil:
		return errors.Join(err, failure)
	case rows == 0:
		return input.At(f.Name, 0, corpus.ErrNoRows)
	case !found:
		return input.At(f.Name, 0, noSuchRow.Err(*o.Row, rows))
	}
	return nil
}

func (o *DecodeOptions) eachKerasRow(j *job, f *input.File, v *vocab.Vocabulary, each func([]int32) bool) error {
	if err := checkKerasIDs(v); err != nil {
		return input.At(o.Vocab, 0, err)
	}
	rows, err := j.readKeras(f, o.Split)
	if err != nil {
		return err
	}
	config := v.Config()
	var ids []int32
	for _, row := range rows.ids {
		ids, _ = arrays.Limit(ids[:0], row, &config)
		if !each(ids) {
			break
		}
	}
	return nil
}

// A decodedWriter writes each row as a line of text, or as an element of a JSON list.
type decodedWriter struct {
	w      io.Writer
	format Format
	begun  bool
}

var lineBreaks = strings.NewReplacer("\n", `\n`, "\r", `\r`)

func (d *decodedWriter) write(row DecodedRow) error {
	if d.format != FormatJSON {
		return writeString(d.w, lineBreaks.Replace(row.Text)+"\n")
	}
	var quoted bytes.Buffer
	if err := writeJSON(&quoted, row.Text); err != nil {
		return err
	}
	before := ","
	if !d.begun {
		before, d.begun = "[", true
	}
	_, err := fmt.Fprintf(d.w, "%s\n  {\"row\": %d, \"text\": %s}", before, row.Row, bytes.TrimSpace(quoted.Bytes()))
	return err
}

func (d *decodedWriter) close() error {
	if !d.begun {
		return nil
	}
	return writeString(d.w, "\n]\n")
}

var (
	negativeRow = notice.Define(notice.Misuse, "negative_row",
		"{--row} counts from 0, so it cannot be {row}", "{--row} 从 0 数起，不能是 {row}")
	decodeTakesOne = notice.Define(notice.Misuse, "decode_takes_one",
		"give one file of ids, not {files}", "请提供一个编号文件，而不是 {files} 个")
	noSuchRow = notice.Define(notice.Failure, "no_such_row",
		"there is no row {row}, only {rows#row} counted from 0", "没有第 {row} 行：从 0 数起只有 {rows#} 行")
)
