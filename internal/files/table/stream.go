package table

import (
	"bytes"
	"io"
	"iter"
	"slices"

	"github.com/assay/assay/internal/files/input"
)

// chunkSize keeps a chunk and what is parsed from it in a core's cache.
const chunkSize = 256 << 10

var (
	newline    = []byte{'\n'}
	errTooLong = longRow.Err(input.MaxLine >> 20)
)

// A stream is decoded text, read ahead into a buffer.
type stream struct {
	name      string
	r         io.Reader
	ahead     []byte
	line      int // of the first byte ahead
	ended     bool
	crEndings bool // lines end in a lone CR, which is read as LF
	spare     chan []byte
	live      *liveReader // is r, if rows are passed on as they arrive
}

// A chunk is whole rows of a stream.
type chunk struct {
	text []byte
	line int
}

func (t *Table) openText(f *input.File) error {
	s := &stream{name: f.Name, r: t.options.Encoding.Reader(f), line: 1, spare: make(chan []byte, 64)}
	if t.options.Live && f.IsPipe() {
		s.live = &liveReader{r: s.r}
		s.r = s.live
	}
	if err := s.readHead(); err != nil {
		return err
	}
	if first, _, _ := bytes.Cut(s.ahead, newline); bytes.IndexByte(first, 0) >= 0 {
		return input.At(f.Name, 1, zeroBytes.Err())
	}
	// A wrong encoding is the cause to name, before it shows as a missing column.
	if head := s.head(); !t.options.BadRows.Skip && t.options.Encoding.Check(head) != nil {
		line, err := t.options.Encoding.FirstFault(head)
		return input.At(f.Name, line, err)
	}
	if looksLikeJSON(s.ahead, f.Extension()) {
		return t.openJSON(s)
	}
	return t.openDelimited(s)
}

// readHead reads enough lines to judge the file by.
func (s *stream) readHead() error {
	const enoughLines, enoughBytes = 20, 4 << 20
	for size := chunkSize / 4; ; size *= 2 {
		if err := s.fill(size); err != nil {
			return err
		}
		lines := bytes.Count(s.ahead, newline)
		if loneCRs := bytes.Count(s.ahead, []byte("\r")) - bytes.Count(s.ahead, []byte("\r\n")); loneCRs > 2*lines {
			s.crEndings, lines = true, loneCRs
			replaceCRs(s.ahead)
		}
		if s.ended || s.paused() || lines >= enoughLines || lines > 1 && size >= enoughBytes || size > input.MaxLine {
			return nil
		}
	}
}

// head is the whole lines that are ahead.
func (s *stream) head() []byte {
	if s.ended {
		return slices.Clip(s.ahead)
	}
	return slices.Clip(s.ahead[:bytes.LastIndexByte(s.ahead, '\n')+1])
}

// fill reads until size bytes are ahead, or one more than a row may have.
func (s *stream) fill(size int) error {
	size = min(size, input.MaxLine+1)
	s.ahead = slices.Grow(s.ahead, max(0, size-len(s.ahead)))
	for !s.ended && len(s.ahead) < size {
		free := s.ahead[len(s.ahead):size]
		n, err := s.r.Read(free)
		if s.crEndings {
			replaceCRs(free[:n])
		}
		s.ahead = s.ahead[:len(s.ahead)+n]
		s.ended = err == io.EOF //nolint:errorlint // readers return io.EOF itself
		if err != nil && !s.ended {
			return input.At(s.name, 0, err)
		}
		if s.live != nil && !s.ended && bytes.IndexByte(free[:n], '\n') >= 0 && !s.live.hasMore() {
			break
		}
	}
	return nil
}

// paused reports whether a live stream has given all that it has for now.
func (s *stream) paused() bool { return s.live != nil && s.live.paused }

func replaceCRs(text []byte) {
	for i, c := range text {
		if c == '\r' {
			text[i] = '\n'
		}
	}
}

// take removes the first n bytes ahead and returns them in a buffer of their own.
func (s *stream) take(n int) chunk {
	c := chunk{s.ahead[:n], s.line}
	var next []byte
	select {
	case next = <-s.spare:
	default:
	}
	s.ahead = append(next[:0], s.ahead[n:]...)
	s.line += bytes.Count(c.text, newline)
	return c
}

// load makes a chunk the data of a block, whose old buffer is used again.
func (s *stream) load(b *Block, c chunk) {
	select {
	case s.spare <- b.data:
	default:
	}
	b.data = c.text
}

// chunks cuts the stream where wholeRows says: it returns the length of the
// complete rows at the start of a text, which may be none.
func (s *stream) chunks(wholeRows func(text []byte) int) iter.Seq2[chunk, error] {
	return func(yield func(chunk, error) bool) {
		if s.live != nil {
			s.live.hurried = true
		}
		for size, first := chunkSize, true; ; first = false {
			if !first || !s.paused() { // or the first rows would wait for later ones
				if err := s.fill(size); err != nil {
					yield(chunk{}, err)
					return
				}
			}
			n := len(s.ahead)
			if !s.ended {
				n = wholeRows(s.ahead)
			}
			switch {
			case n > 0:
				size = chunkSize
				if !yield(s.take(n), nil) {
					return
				}
			case s.ended:
				return
			case len(s.ahead) > input.MaxLine:
				yield(chunk{}, input.At(s.name, s.line, errTooLong))
				return
			default:
				size = max(size, 2*len(s.ahead))
			}
		}
	}
}

// pieces parses each chunk, as the data of a block, with parse.
func (s *stream) pieces(wholeRows func([]byte) int, parse func(b *Block, line int)) iter.Seq2[piece, error] {
	return func(yield func(piece, error) bool) {
		for c, err := range s.chunks(wholeRows) {
			if !yield(func(b *Block) { s.load(b, c); parse(b, c.line) }, err) {
				return
			}
		}
	}
}

func wholeLines(text []byte) int { return bytes.LastIndexByte(text, '\n') + 1 }

// lineEnd is the index of the first line feed from start, or the text's length.
func lineEnd(text []byte, start int) int {
	if n := bytes.IndexByte(text[start:], '\n'); n >= 0 {
		return start + n
	}
	return len(text)
}

// firstLines cuts text after n lines that are not empty.
func firstLines(text []byte, n int) []byte {
	end := 0
	for ; n > 0 && end < len(text); end++ {
		start := end
		end = lineEnd(text, start)
		if end > start+1 {
			n--
		}
	}
	return slices.Clip(text[:min(end, len(text))])
}
