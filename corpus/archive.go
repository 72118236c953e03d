package corpus

import (
	"archive/tar"
	"bytes"
	"cmp"
	"errors"
	"io"
	"path"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/table"
)

// An archive may expand to freeExpansion bytes plus maxRatio times its size.
// Text shrinks to a third or so, and a tar of tiny files to about a fiftieth.
const (
	freeExpansion = 64 << 20
	maxRatio      = 200
)

// ErrArrays reports a NumPy file, such as Keras's imdb.npz, in place of a corpus.
var ErrArrays = holdsArrays.Err()

func checkExpansion(packed, unpacked int64) error {
	if unpacked > freeExpansion+maxRatio*packed {
		return largeArchive.Err(maxRatio)
	}
	return nil
}

// memberPath is an archive member's name with slashes, below the archive's root.
func memberPath(name string) string {
	if !strings.Contains(name, "/") {
		name = strings.ReplaceAll(name, `\`, "/") // as old Windows archivers write
	}
	return strings.TrimPrefix(path.Clean("/"+name), "/")
}

// listZip lists a zip archive, or returns nil for a workbook, which is one too.
func listZip(f *input.File, e input.Encoding) (*tree, error) {
	archive, kind, err := table.ReadZip(f)
	switch {
	case err != nil || kind == table.ZipOfSheets:
		return nil, err
	case kind == table.ZipOfArrays:
		return nil, input.At(f.Name, 0, ErrArrays)
	}
	whole, err := f.Whole()
	if err != nil {
		return nil, err
	}
	t := &tree{name: f.Name, format: "zip", release: f.Close}
	var unpacked int64
	for _, m := range archive.File {
		const encrypted, namedInUTF8 = 1, 1 << 11
		spelled := m.Name
		if m.Flags&namedInUTF8 == 0 && !strings.HasPrefix(spelled, "__MACOSX/") {
			if spelled, err = e.DecodeName(m.Name); err != nil {
				return nil, input.At(f.Name, 0, badName.Err(m.Name, err))
			}
		}
		name, size := memberPath(spelled), int64(min(m.UncompressedSize64, 1<<60))
		switch {
		case m.Mode().IsDir() || strings.HasSuffix(spelled, `\`) || !t.admits(name):
		case !m.Mode().IsRegular():
			t.passed = append(t.passed, name)
		case m.Flags&encrypted != 0:
			return nil, input.At(f.Name, 0, table.ErrPassword)
		default:
			// archive/zip refuses a member that is longer than it claims.
			unpacked += size
			if err := checkExpansion(whole.Size(), unpacked); err != nil {
				return nil, input.At(f.Name, 0, err)
			}
			t.files = append(t.files, file{path: name, size: size, content: m})
		}
	}
	return t, nil
}

// listTar reads a tar archive to its end. Its members come in any order and
// only once, so they are kept in a spool.
func listTar(f *input.File) (*tree, error) {
	defer f.Close()
	kept := &spool{}
	t := &tree{name: f.Name, format: "tar", release: kept.close}
	if err := t.addMembers(&expansion{file: f, r: f}, kept); err != nil {
		kept.close()
		return nil, input.At(f.Name, 0, err)
	}
	return t, nil
}

func (t *tree) addMembers(stream *expansion, kept *spool) error {
	archive := tar.NewReader(stream)
	byPath := map[string]int{}
	members := &expansion{file: stream.file, r: archive} // apart from stream, for holes and links take no room there
	for {
		m, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return cmp.Or(stream.finish(), kept.flush())
		}
		if err != nil && !errors.Is(err, tar.ErrInsecurePath) {
			return err
		}
		name := memberPath(m.Name)
		if m.Typeflag == tar.TypeDir || m.Typeflag == tar.TypeXGlobalHeader || !t.admits(name) {
			continue
		}
		member := file{path: name, size: m.Size}
		if m.Typeflag == tar.TypeReg {
			byPath[name] = len(t.files)
			if member.content, err = kept.add(members, m.Size); err != nil {
				return err
			}
		} else if first, ok := byPath[memberPath(m.Linkname)]; ok && m.Typeflag == tar.TypeLink {
			member.size, member.content = t.files[first].size, t.files[first].content
			if err := members.add(member.size); err != nil {
				return err
			}
		} else {
			t.passed = append(t.passed, name)
			continue
		}
		t.files = append(t.files, member)
	}
}

// An expansion reads what an archive unpacks to, up to the limit.
type expansion struct {
	file     *input.File
	r        io.Reader
	unpacked int64
	ended    bool // a read has found nothing more
}

func (e *expansion) Read(p []byte) (int, error) {
	n, err := e.r.Read(p)
	e.ended = n == 0 && errors.Is(err, io.EOF)
	if tooMuch := e.add(int64(n)); tooMuch != nil {
		return 0, tooMuch
	}
	return n, err
}

// finish reads what follows a tar archive's last member. archive/tar does not
// mind if the two blocks of zeros that mark the end are missing.
func (e *expansion) finish() error {
	if e.ended {
		return io.ErrUnexpectedEOF
	}
	padding := make([]byte, 32<<10)
	for !e.ended { // gzip's checksum comes last
		n, err := e.Read(padding)
		if err != nil && !errors.Is(err, io.EOF) {
			return err
		}
		if bytes.Count(padding[:n], []byte{0}) < n {
			return afterArchive.Err()
		}
	}
	return nil
}

func (e *expansion) add(n int64) error {
	e.unpacked += n
	return checkExpansion(e.file.Consumed(), e.unpacked)
}
