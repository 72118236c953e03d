// Package output writes a command's files so that they appear whole and
// together, or not at all, and never replace one of its inputs.
package output

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
)

// A Set stages files beside their destinations until Commit. The zero value is
// ready to use, and Discard may be called from any goroutine.
type Set struct {
	mu        sync.Mutex
	inputs    map[uint64][]fs.FileInfo // by identity
	staged    []stagedFile
	paths     map[string]bool
	madeDirs  []string
	discarded bool
}

type stagedFile struct{ temporary, path, given string }

// Protect marks files, and the class folders inside folders, as inputs.
// Paths that name nothing are ignored.
func (s *Set) Protect(paths ...string) {
	for _, path := range paths {
		if info, err := os.Stat(path); err == nil {
			s.ProtectFile(info)
		}
	}
}

// ProtectFile is Protect for a file that is already open. It suits [input.Watch].
func (s *Set) ProtectFile(info fs.FileInfo) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.inputs == nil {
		s.inputs = map[uint64][]fs.FileInfo{}
	}
	s.inputs[identity(info)] = append(s.inputs[identity(info)], info)
}

// Check refuses a path that Write would refuse, so that a command can fail
// before its work and not after.
func (s *Set) Check(path string) error {
	existing, err := os.Stat(path)
	if err != nil || !existing.Mode().IsRegular() {
		return nil //nolint:nilerr // nothing there could be overwritten
	}
	if s.isInput(existing) {
		return isInput.Err(path)
	}
	absolute, err := filepath.Abs(path)
	if err != nil {
		return err
	}
	// A corpus folder holds its texts one or two levels down: class, or split and class.
	dir := filepath.Dir(absolute)
	for range 2 {
		dir = filepath.Dir(dir)
		if info, err := os.Stat(dir); err == nil && s.isInput(info) {
			return insideInput.Err(path, info.Name())
		}
	}
	return nil
}

func (s *Set) isInput(info fs.FileInfo) bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.ContainsFunc(s.inputs[identity(info)], func(input fs.FileInfo) bool { return os.SameFile(input, info) })
}

// Write stages the file at path with what write produces, through a buffer. It
// makes missing folders. A device or a pipe is written directly.
func (s *Set) Write(path string, write func(io.Writer) error) error {
	return s.WriteAt(path, func(f File) error {
		buffered := bufio.NewWriterSize(f, 64<<10)
		if err := write(buffered); err != nil {
			return err
		}
		return buffered.Flush()
	})
}

// A File is an output that can be patched after it is written.
type File interface {
	io.Writer
	io.WriterAt
}

// WriteAt is Write without a buffer, for a format that goes back to what it wrote.
func (s *Set) WriteAt(path string, write func(File) error) error {
	f, err := s.create(path)
	if err != nil {
		return err
	}
	defer f.Close()
	if err := write(namedWriter{f, path}); err != nil {
		return err
	}
	return describe(path, f.Close())
}

func (s *Set) create(path string) (*os.File, error) {
	if err := s.Check(path); err != nil {
		return nil, err
	}
	mode, target := fs.FileMode(0o666), path
	if existing, err := os.Stat(path); err == nil {
		if !existing.Mode().IsRegular() {
			f, err := os.OpenFile(path, os.O_WRONLY, 0)
			return f, describe(path, err)
		}
		mode = existing.Mode().Perm()
		if target, err = filepath.EvalSymlinks(path); err != nil {
			return nil, describe(path, err)
		}
	}
	target, err := filepath.Abs(target)
	if err != nil {
		return nil, err
	}

	s.mu.Lock()
	defer s.mu.Unlock()
	if s.discarded {
		return nil, interrupted.Err()
	}
	if s.paths[target] {
		return nil, namedTwice.Err(path)
	}
	temporary := filepath.Join(filepath.Dir(target), fmt.Sprintf(".assay-%016x.tmp", rand.Uint64()))
	f, err := s.createWithDirs(temporary, mode)
	if err != nil {
		return nil, describe(path, err)
	}
	if s.paths == nil {
		s.paths = map[string]bool{}
	}
	s.paths[target] = true
	s.staged = append(s.staged, stagedFile{temporary, target, path})
	return f, nil
}

// Has reports whether a file is staged for path.
func (s *Set) Has(path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	path, _ = filepath.Abs(path)
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.paths[path]
}

// createWithDirs tries again if another run, in failing, removes a folder that it had made.
func (s *Set) createWithDirs(path string, mode fs.FileMode) (f *os.File, err error) {
	const tries = 5
	for range tries {
		if err = s.makeDirs(filepath.Dir(path)); err == nil {
			f, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	return f, err
}

// makeDirs is os.MkdirAll that remembers what it made.
func (s *Set) makeDirs(dir string) error {
	if _, err := os.Stat(dir); !errors.Is(err, fs.ErrNotExist) || dir == filepath.Dir(dir) {
		return err
	}
	if err := s.makeDirs(filepath.Dir(dir)); err != nil {
		return err
	}
	err := os.Mkdir(dir, 0o777)
	if err == nil {
		s.madeDirs = append(s.madeDirs, dir)
	} else if errors.Is(err, fs.ErrExist) { // another run has just made it
		return nil
	}
	return err
}

// Commit moves every staged file into place, unless one has become an input since it was staged.
func (s *Set) Commit() error {
	s.mu.Lock()
	staged := s.staged
	s.mu.Unlock()
	for _, f := range staged {
		if err := s.Check(f.given); err != nil {
			return err
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.staged) > 1 { // or two runs could each leave some of their files
		dir := filepath.Dir(s.staged[0].path)
		release, held := holdFolder(dir)
		if !held {
			return folderHeld.Err(dir)
		}
		defer release()
	}
	for ; len(s.staged) > 0; s.staged = s.staged[1:] {
		if f := s.staged[0]; os.Rename(f.temporary, f.path) != nil {
			return cannotPlace.Err(f.path)
		}
	}
	s.madeDirs = nil
	return nil
}

// Discard removes what was staged and not committed, and the folders made for it.
func (s *Set) Discard() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, f := range s.staged {
		_ = os.Remove(f.temporary)
	}
	for _, dir := range slices.Backward(s.madeDirs) {
		_ = os.Remove(dir)
	}
	s.staged, s.madeDirs, s.discarded = nil, nil, true
}

// namedWriter makes errors name the user's path, not the temporary one.
type namedWriter struct {
	file File
	path string
}

func (w namedWriter) WriteAt(p []byte, offset int64) (int, error) {
	n, err := w.file.WriteAt(p, offset)
	return n, describe(w.path, err)
}

func (w namedWriter) Write(p []byte) (int, error) {
	n, err := w.file.Write(p)
	return n, describe(w.path, err)
}

func describe(path string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return cannotWrite.Err(strings.TrimSuffix(path, "/"), pathErr.Err)
	}
	return err
}
