package corpus

import (
	"archive/tar"
	"archive/zip"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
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
var ErrArrays = errors.New("this file holds NumPy arrays, not texts")

func checkExpansion(packed, unpacked int64) error {
	if unpacked > freeExpansion+maxRatio*packed {
		return fmt.Errorf("this archive expands to over %d times its size, which is the limit. If you trust it, unpack it and give the folder", maxRatio)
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
func listZip(f *input.File) (*tree, error) {
	if table.IsWorkbook(f) {
		return nil, nil
	}
	whole, err := f.Whole()
	if err != nil {
		return nil, err
	}
	archive, err := zip.NewReader(whole, whole.Size())
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // nothing is unpacked
		return nil, input.At(f.Name, 0, fmt.Errorf("this zip archive or workbook is damaged or cut short (%w)", err))
	}
	if len(archive.File) > 0 && !slices.ContainsFunc(archive.File, func(m *zip.File) bool { return extension(m.Name) != ".npy" }) {
		return nil, input.At(f.Name, 0, ErrArrays)
	}
	t := &tree{name: f.Name, format: "zip", release: f.Close}
	var unpacked int64
	for _, m := range archive.File {
		name, size := memberPath(m.Name), int64(min(m.UncompressedSize64, 1<<60))
		const encrypted = 1
		switch {
		case m.Mode().IsDir() || strings.HasSuffix(m.Name, `\`) || !t.admits(name):
		case !m.Mode().IsRegular():
			t.passed = append(t.passed, name)
		case m.Flags&encrypted != 0:
			return nil, input.At(f.Name, 0, errors.New("this archive has a password. Unpack it and give the folder"))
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
			if _, err := io.Copy(io.Discard, stream); err != nil { // gzip's checksum comes last
				return err
			}
			return kept.flush()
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
}

func (e *expansion) Read(p []byte) (int, error) {
	n, err := e.r.Read(p)
	if tooMuch := e.add(int64(n)); tooMuch != nil {
		return 0, tooMuch
	}
	return n, err
}

func (e *expansion) add(n int64) error {
	e.unpacked += n
	return checkExpansion(e.file.Consumed(), e.unpacked)
}
