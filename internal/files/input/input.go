// Package input opens users' files: by path or from stdin, compressed or not,
// as bytes or as text.
package input

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay/assay/internal/work/progress"
)

const (
	// MaxLine is the most bytes in one line, row or text.
	MaxLine = 64 << 20
	// MaxHeld is the most bytes held in memory for a Parquet file, workbook or
	// zip archive that arrives compressed or through a pipe.
	MaxHeld = 256 << 20
)

// A File reads an input's bytes, decompressed.
type File struct {
	*bufio.Reader
	Name string // for messages
	// Table is set, and there are no bytes, if the input is a table in memory.
	Table *Table
	// IsFolder is set, and there are no bytes, for a folder.
	IsFolder bool

	stored     *meteredReader
	compressed bool
	member     string
	piped      bool
	whole      io.ReaderAt // nil until the bytes can be read in any order
	size       int64
	closers    []func()
}

// Open opens path, a table of [WithSources], or stdin for "-".
// It knows gzip, zstd, bzip2 and xz by their first
// bytes. Reading reports its progress to ctx, and stops when ctx is done.
func Open(ctx context.Context, path string) (*File, error) {
	if path == "-" {
		return openStdin(ctx)
	}
	if t := InMemory(ctx, path); t != nil {
		return openMemory(t)
	}
	osFile, err := os.Open(path)
	if err != nil {
		return nil, At(path, 0, err)
	}
	info, err := osFile.Stat()
	if err != nil {
		osFile.Close()
		return nil, At(path, 0, err)
	}
	Record(ctx, info)
	if info.IsDir() {
		osFile.Close()
		f := withoutBytes(path, isFolder.Err())
		f.IsFolder = true
		return f, nil
	}
	f, err := NewFile(ctx, path, osFile, info.Size())
	if err != nil {
		osFile.Close()
		return nil, err
	}
	if info.Mode().IsRegular() && !f.compressed {
		f.whole, f.size = osFile, info.Size()
	}
	f.piped, f.closers = !info.Mode().IsRegular(), append(f.closers, func() { osFile.Close() })
	return f, nil
}

func openStdin(ctx context.Context) (*File, error) {
	stdin := Stdin(ctx)
	piped := true
	if redirected, ok := stdin.(*os.File); ok {
		if info, err := redirected.Stat(); err == nil {
			Record(ctx, info)
			piped = !info.Mode().IsRegular()
		}
	}
	f, err := NewFile(ctx, "stdin", stdin, 0)
	if err == nil {
		f.piped = piped
	}
	return f, err
}

// IsFile reports whether something other than a folder is at path.
func IsFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && !info.IsDir()
}

// NewFile is Open for a stream, such as an archive's member. A size of 0 is unknown.
func NewFile(ctx context.Context, name string, r io.Reader, size int64) (*File, error) {
	task := progress.Start(ctx, "reading "+filepath.Base(name), size)
	stored := &meteredReader{ctx: ctx, r: r, task: task}
	f := &File{Reader: bufio.NewReader(stored), Name: name, stored: stored, closers: []func(){task.Done}}
	if err := f.decompress(); err != nil {
		f.Close()
		return nil, At(name, 0, err)
	}
	return f, nil
}

// Enter makes f read one of the members of the archive that it is. Its Name stays.
func (f *File) Enter(member string, content io.Reader) error {
	f.Reader, f.member, f.compressed, f.whole = bufio.NewReader(content), member, true, nil
	return f.decompress()
}

// Consumed is the number of bytes read so far, before decompression.
func (f *File) Consumed() int64 { return f.stored.count }

// HasPrefix reports whether the unread bytes start with magic.
func (f *File) HasPrefix(magic string) bool {
	// Asking for no byte past the first that differs keeps a pipe's short line from blocking.
	for n := range len(magic) {
		if head, _ := f.Peek(n + 1); len(head) <= n || head[n] != magic[n] {
			return false
		}
	}
	return true
}

// IsPipe reports whether the bytes arrive over time, uncompressed.
func (f *File) IsPipe() bool { return f.piped && !f.compressed }

// IsTar reports whether the unread bytes start a tar archive.
func (f *File) IsTar() bool {
	const magicAt = 257
	if arrived, _ := f.Peek(min(f.Buffered(), 100)); bytes.IndexByte(arrived, '\n') >= 0 && bytes.IndexByte(arrived, 0) < 0 {
		return false // a line of text, where a name would be
	}
	head, _ := f.Peek(magicAt + 6)
	magic := string(head[min(len(head), magicAt):])
	return (magic == "ustar\x00" || magic == "ustar ") && bytes.IndexByte(head, 0) >= 0
}

// Extension is the name's ending in lower case, before any such as .gz.
func (f *File) Extension() string {
	if f.Table != nil || f.IsFolder {
		return ""
	}
	name := strings.ToLower(cmp.Or(f.member, f.Name))
	for _, compression := range compressedEndings {
		name = strings.TrimSuffix(name, compression)
	}
	return filepath.Ext(name)
}

// Whole gives random access to a file of which nothing has been read yet. It
// may be called again.
func (f *File) Whole() (*io.SectionReader, error) {
	if f.whole != nil {
		return io.NewSectionReader(f.whole, 0, f.size), nil
	}
	held, err := io.ReadAll(io.LimitReader(f, MaxHeld+1))
	if err != nil {
		return nil, At(f.Name, 0, err)
	}
	if len(held) > MaxHeld {
		return nil, At(f.Name, 0, heldTooMuch.Err(MaxHeld>>20))
	}
	f.whole, f.size = bytes.NewReader(held), int64(len(held))
	return f.Whole()
}

// Close releases the file.
func (f *File) Close() {
	for _, release := range f.closers {
		release()
	}
	f.closers = nil
}

type meteredReader struct {
	ctx   context.Context
	r     io.Reader
	task  progress.Task
	count int64
}

func (m *meteredReader) Read(p []byte) (int, error) {
	if err := m.ctx.Err(); err != nil {
		return 0, err
	}
	n, err := m.r.Read(p)
	m.count += int64(n)
	m.task.Add(int64(n))
	return n, err
}
