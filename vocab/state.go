package vocab

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/assay/assay/internal/files/envelope"
	"github.com/assay/assay/notice"
)

// stateKind is the second word of a file that [Builder.WriteState] wrote.
const stateKind = "vocab-state"

const stateVersion = 1

type state struct {
	Config Config   `json:"config"`
	Rows   int64    `json:"rows"`
	Labels []string `json:"labels"`
	Tokens []string `json:"tokens"` // in order of first appearance
	Counts []int64  `json:"counts"`
}

// WriteState saves the settings and all the counts, with a version and a checksum.
func (b *Builder) WriteState(w io.Writer) error {
	t := b.settled()
	s := state{b.config, t.rows, slices.Sorted(maps.Keys(t.labels)), t.counter.table.tokens.strings(), t.counter.counts}
	if err := checkText(s.Tokens, s.Labels); err != nil {
		return err
	}
	payload, err := json.Marshal(s)
	if err != nil {
		return err
	}
	return envelope.Write(w, envelope.File{Kind: stateKind, Version: stateVersion, Payload: payload})
}

// checkText refuses the strings that saving would change.
func checkText(lists ...[]string) error {
	for _, list := range lists {
		for _, s := range list {
			if !utf8.ValidString(s) {
				return cannotSave.Err(strings.ToValidUTF8(clip(s), "\uFFFD"))
			}
		}
	}
	return nil
}

// ReadState returns the Builder that [Builder.WriteState] saved.
func ReadState(r io.Reader) (*Builder, error) {
	file, err := envelope.Read(r)
	if err != nil {
		return nil, err
	}
	if err := file.Expect(stateKind, stateVersion); err != nil {
		return nil, err
	}
	var s state
	if err := json.Unmarshal(file.Payload, &s); err != nil {
		return nil, stateDamaged.Err(err)
	}
	b, err := NewBuilder(s.Config)
	if err != nil {
		return nil, err
	}
	misfit := stateDamaged.Err(countsMisfit.With())
	if len(s.Counts) != len(s.Tokens) || s.Rows < 0 || s.Rows == 0 && len(s.Tokens)+len(s.Labels) > 0 {
		return nil, misfit
	}
	var total int64
	for i, token := range s.Tokens {
		total += s.Counts[i]
		if s.Counts[i] < 1 || total < 0 || token == "" || b.total.counter.addCount([]byte(token), s.Counts[i]) != i {
			return nil, misfit
		}
	}
	for _, l := range s.Labels {
		b.total.labels[l] = true
	}
	b.total.rows = s.Rows
	return b, nil
}

// Merge adds the rows of later, as if they had followed those of b. It refuses
// other settings, apart from the tokenizer of a shard without rows, which had
// no text to choose one by.
func (b *Builder) Merge(later *Builder) error {
	ours, theirs := b.settled(), later.settled()
	config, other := b.config, later.config
	if theirs.rows == 0 {
		other.Tokenizer = config.Tokenizer
	} else if ours.rows == 0 {
		config.Tokenizer = other.Tokenizer
	}
	if err := sameSettings(config, other); err != nil {
		return err
	}
	if ours.rows > math.MaxInt64-theirs.rows || ours.counter.Total() > math.MaxInt64-theirs.counter.Total() {
		return countsTooLarge.Err()
	}
	if ours.rows == 0 && theirs.rows > 0 {
		b.config, b.tokenizer = config, later.tokenizer
	}
	ours.counter.Merge(&theirs.counter)
	maps.Copy(ours.labels, theirs.labels)
	ours.rows += theirs.rows
	return nil
}

// sameSettings names the first setting, as it is saved, in which two configs differ.
func sameSettings(earlier, later Config) error {
	var settings [2]map[string]json.RawMessage
	for i, c := range []Config{earlier, later} {
		saved, err := json.Marshal(c)
		if err := errors.Join(err, json.Unmarshal(saved, &settings[i])); err != nil {
			return err
		}
	}
	show := func(value json.RawMessage) notice.Notice {
		if value == nil {
			return notSet.With()
		}
		return setTo.With(fmt.Sprintf("%.120s", value))
	}
	for _, name := range append(slices.Sorted(maps.Keys(settings[1])), slices.Sorted(maps.Keys(settings[0]))...) {
		if was, is := settings[0][name], settings[1][name]; !slices.Equal(was, is) {
			return settingsDiffer.Err(name, show(is), show(was))
		}
	}
	return nil
}
