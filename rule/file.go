package rule

import (
	"bytes"
	"encoding/json"
	"io"
	"math"
)

const (
	fileFormat  = "assay rule"
	fileVersion = 1
	maxFileSize = 64 << 20
)

type header struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
}

type file struct {
	header
	*Rule
}

// Write writes the rule as indented JSON, under its format's name and version.
func (r *Rule) Write(w io.Writer) error {
	if err := r.Check(); err != nil {
		return err
	}
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(file{header{fileFormat, fileVersion}, r})
}

// Read reads what Write wrote, perhaps edited since. It refuses a key that it does not know.
func Read(r io.Reader) (*Rule, error) {
	data, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if err != nil {
		return nil, err
	}
	if len(data) > maxFileSize {
		return nil, tooLarge.Err(maxFileSize >> 20)
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff")) // as Windows editors save it
	var h header
	err = json.Unmarshal(data, &h)
	switch {
	case err != nil && bytes.Contains(data, []byte(fileFormat)):
		return nil, damaged.Err(err)
	case h.Format != fileFormat:
		return nil, notARule.Err()
	case h.Version != fileVersion:
		return nil, otherVersion.Err(h.Version, fileVersion)
	}
	read := file{Rule: new(Rule)}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&read); err != nil {
		return nil, damaged.Err(err)
	}
	if err := read.Check(); err != nil {
		return nil, err
	}
	return read.Rule, nil
}

// A Fingerprint tells one set of scored rows from another, whatever the order of
// rows and columns. The zero value is that of no rows.
type Fingerprint struct {
	Rows int64  `json:"rows"`
	Sum  uint64 `json:"checksum,string"`
}

// Add takes in a row's scores, as the model gave them.
func (f *Fingerprint) Add(scores []float64) {
	var row uint64
	for _, score := range scores {
		row += mix(math.Float64bits(score))
	}
	f.Rows++
	f.Sum += mix(row)
}

// Merge takes in the rows of other.
func (f *Fingerprint) Merge(other Fingerprint) {
	f.Rows += other.Rows
	f.Sum += other.Sum
}

func mix(x uint64) uint64 {
	x = (x ^ x>>32) * 0x9e3779b97f4a7c15
	return x ^ x>>29
}
