package input

import (
	"bufio"
	"bytes"
	"context"
	"io"
	"slices"
	"strings"

	"github.com/segmentio/asm/utf8"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// An Encoding turns bytes into UTF-8. The zero value is UTF-8 itself. A byte
// order mark overrides it.
type Encoding struct {
	name  string
	other encoding.Encoding // nil for UTF-8
}

// LookupEncoding finds an encoding by its WHATWG name. "" is UTF-8.
func LookupEncoding(name string) (Encoding, error) {
	if name == "" {
		return Encoding{}, nil
	}
	e, err := htmlindex.Get(name)
	if err != nil {
		return Encoding{}, noEncoding.Err(name)
	}
	if e == unicode.UTF8 {
		return Encoding{}, nil
	}
	if e == simplifiedchinese.GBK { // WHATWG reads it as GB18030, which contains it
		e = simplifiedchinese.GB18030
	}
	return Encoding{name, e}, nil
}

func (e Encoding) decoder() transform.Transformer {
	if e.other == nil {
		return unicode.BOMOverride(transform.Nop) // not the UTF-8 decoder, which would hide bad bytes from Check
	}
	if e.other == simplifiedchinese.GB18030 {
		return unicode.BOMOverride(userDefined{e.other.NewDecoder()})
	}
	return unicode.BOMOverride(e.other.NewDecoder())
}

// Reader decodes r. What it yields must still pass Check.
func (e Encoding) Reader(r *File) io.Reader {
	// No byte order mark starts below 0xef, and then UTF-8 need not be copied through a decoder.
	if first, _ := r.Peek(1); len(first) > 0 && first[0] < 0xef && e.other == nil {
		return r
	}
	return transform.NewReader(bufio.NewReaderSize(r, 128<<10), e.decoder())
}

// Check refuses decoded text that the encoding did not fit.
func (e Encoding) Check(decoded []byte) error {
	if e.other != nil && (!utf8.Valid(decoded) || e.other != simplifiedchinese.GB18030 && bytes.Contains(decoded, replacement)) {
		return wrongEncoding.Err(e.name)
	}
	if !utf8.Valid(decoded) {
		return notUTF8.Err()
	}
	return nil
}

// FirstFault returns the first line, from 1, that Check refuses, and why.
func (e Encoding) FirstFault(decoded []byte) (line int, err error) {
	for text := range bytes.Lines(decoded) {
		line++
		if err := e.Check(text); err != nil {
			return line, err
		}
	}
	return 0, nil
}

// Decode decodes and checks the whole content of a file. Errors give the line.
func (e Encoding) Decode(file string, content []byte) (string, error) {
	decoded, _, err := transform.Bytes(e.decoder(), content)
	if err != nil {
		return "", At(file, 0, err)
	}
	if e.Check(decoded) != nil {
		line, err := e.FirstFault(decoded)
		return "", At(file, line, err)
	}
	return string(decoded), nil
}

// DecodeName reads the name of a file in an archive that does not say how its
// names are encoded. UTF-16 is never that of names.
func (e Encoding) DecodeName(name string) (string, error) {
	if e.other != nil {
		if canonical, _ := htmlindex.Name(e.other); strings.HasPrefix(canonical, "utf-16") {
			e = Encoding{}
		}
	}
	decoded, _, err := transform.String(e.decoder(), name)
	if err != nil {
		return "", err
	}
	return decoded, e.Check([]byte(decoded))
}

// ReadLines reads a small text file, such as class names or stop words, as
// lines without their endings.
func ReadLines(ctx context.Context, path string, e Encoding) ([]string, error) {
	f, err := Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return f.Lines(e)
}

// Lines is [ReadLines] for a file of which nothing has been read yet.
func (f *File) Lines(e Encoding) ([]string, error) {
	if t := f.Table; t != nil && len(t.Columns) == 1 && t.Columns[0].Codes == nil && len(t.Columns[0].Strings) == t.Columns[0].Len() {
		return slices.Clone(t.Columns[0].Strings), nil
	}
	content, err := io.ReadAll(io.LimitReader(f, MaxLine+1))
	if err != nil {
		return nil, At(f.Name, 0, err)
	}
	if len(content) > MaxLine {
		return nil, At(f.Name, 0, longList.Err(MaxLine>>20))
	}
	text, err := e.Decode(f.Name, content)
	if err == nil && e.other != nil && utf8.Valid(content) && !bytes.HasSuffix(content, []byte(text)) && bytes.IndexByte(content, 0) < 0 {
		err = At(f.Name, 0, listIsUTF8.Err(e.name))
	}
	if err != nil || text == "" {
		return nil, err
	}
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	return strings.Split(strings.TrimSuffix(text, "\n"), "\n"), nil
}
