package corpus

import (
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/assay/assay/internal/files/input"
)

// maxDepth is the most folders above a text. It also ends a loop of links.
const maxDepth = 16

// listFolder lists the files below dir, through links.
func listFolder(ctx context.Context, dir string) (*tree, error) {
	t := &tree{name: filepath.ToSlash(dir), format: "folder", release: func() {}}
	return t, t.walk(ctx, dir, "")
}

func (t *tree) walk(ctx context.Context, dir, prefix string) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if strings.Count(prefix, "/") > maxDepth {
		return input.At(dir, 0, deepFolders.Err(maxDepth))
	}
	entries, err := os.ReadDir(dir)
	if err != nil {
		return input.At(dir, 0, err)
	}
	for _, entry := range entries {
		onDisk, path := filepath.Join(dir, entry.Name()), prefix+entry.Name()
		info, err := os.Stat(onDisk)
		if err == nil && info.IsDir() {
			path += "/"
		}
		switch {
		case !t.admits(path):
		case err != nil:
			return input.At(onDisk, 0, err)
		case info.IsDir():
			if err := t.walk(ctx, onDisk, path); err != nil {
				return err
			}
		case info.Mode().IsRegular():
			t.files = append(t.files, file{path: path, size: info.Size(), content: diskFile{onDisk, info}})
		default:
			t.passed = append(t.passed, path)
		}
	}
	return nil
}

type diskFile struct {
	path string
	info fs.FileInfo
}

func (f diskFile) Open() (io.ReadCloser, error) { return os.Open(f.path) }
