// Package hub reads a model's files from the user's Hugging Face cache, and
// downloads those that it lacks. The cache's layout and the environment
// variables are those of the huggingface_hub package, so that the two share files.
package hub

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/output"
	"github.com/assay/assay/notice"
)

const branch = "main"

// IsName reports whether name can be that of a model, with or without its owner.
func IsName(name string) bool {
	const part = `\w([\w.-]{0,94}\w)?`
	wellFormed := regexp.MustCompile(`^(` + part + `/)?` + part + `$`).MatchString(name)
	return wellFormed && !strings.Contains(name, "--") && !strings.Contains(name, "..")
}

func isCommit(s string) bool { return len(s) == 40 && strings.Trim(s, "0123456789abcdef") == "" }

// A Model is the files of one commit: the one that the cache has, or else the hub's latest.
type Model struct {
	Cache string // the folder of all models
	// Offline makes a file that the cache lacks count as one that the model lacks.
	Offline bool

	name, endpoint, home string
	commit               string // "" until it is known
	pinned               bool   // by the cache
	downloaded           []download
}

// A download is a file, or the hub's word that the commit has no such file.
type download struct {
	file    string
	content []byte
	absent  bool
}

// Find looks name up in the cache. It uses no network.
func Find(name string) (*Model, error) {
	user, homeErr := os.UserHomeDir()
	m := &Model{
		Offline:  isTrue(cmp.Or(os.Getenv("HF_HUB_OFFLINE"), os.Getenv("TRANSFORMERS_OFFLINE"))),
		name:     name,
		endpoint: strings.TrimRight(cmp.Or(os.Getenv("HF_ENDPOINT"), "https://huggingface.co"), "/"),
		home:     cmp.Or(pathIn("HF_HOME"), filepath.Join(cmp.Or(pathIn("XDG_CACHE_HOME"), filepath.Join(user, ".cache")), "huggingface")),
	}
	m.Cache = cmp.Or(pathIn("HF_HUB_CACHE"), pathIn("HUGGINGFACE_HUB_CACHE"), filepath.Join(m.home, "hub"))
	if homeErr != nil && m.Cache == filepath.Join(".cache", "huggingface", "hub") {
		return nil, noCache.Err(homeErr)
	}
	ref, _ := os.ReadFile(m.path("refs", branch))
	if commit := strings.TrimSpace(string(ref)); commit != "" && filepath.IsLocal(commit) {
		m.commit, m.pinned = commit, true
	}
	return m, nil
}

func isTrue(value string) bool {
	return slices.Contains([]string{"1", "ON", "YES", "TRUE"}, strings.ToUpper(value))
}

// pathIn returns the path in an environment variable, with ~ and other variables expanded.
func pathIn(variable string) string {
	path := os.Getenv(variable)
	if user, err := os.UserHomeDir(); err == nil && (path == "~" || strings.HasPrefix(path, "~/")) {
		path = user + path[1:]
	}
	return os.Expand(path, func(name string) string { return cmp.Or(os.Getenv(name), "$"+name) })
}

func (m *Model) path(parts ...string) string {
	return filepath.Join(m.Cache, "models--"+strings.ReplaceAll(m.name, "/", "--"), filepath.Join(parts...))
}

// snapshot is the branch itself where a mirror names no commit, which is also where huggingface_hub then looks.
func (m *Model) snapshot() string { return cmp.Or(m.commit, branch) }

// Has reports whether the cache has a file of the model.
func (m *Model) Has(file string) bool {
	_, err := os.Stat(m.path("snapshots", m.snapshot(), file))
	return err == nil
}

// Read returns a file of at most limit bytes. The error is fs.ErrNotExist if the model has none.
func (m *Model) Read(ctx context.Context, file string, limit int64) ([]byte, error) {
	path := m.path("snapshots", m.snapshot(), file)
	if info, err := os.Stat(path); err == nil {
		if info.Size() > limit {
			return nil, tooLarge.Err(path, limit>>20)
		}
		return os.ReadFile(path)
	}
	if _, err := os.Stat(m.path(".no_exist", m.snapshot(), file)); err == nil || m.Offline {
		return nil, fs.ErrNotExist
	}
	return m.download(ctx, file, limit)
}

// Keep puts what was downloaded in the cache, and tells of it. A cache that cannot be written is only a warning.
func (m *Model) Keep() []notice.Notice {
	var files []string
	var err error
	// The first file asked for is the last to appear, so whoever finds it finds the others.
	for _, d := range slices.Backward(m.downloaded) {
		folder := ".no_exist"
		if !d.absent {
			folder, files = "snapshots", append(files, d.file)
		}
		err = errors.Join(err, store(m.path(folder, m.snapshot(), d.file), d.content))
	}
	if len(files) == 0 {
		return nil
	}
	if err == nil && m.commit != "" && !m.pinned {
		err = store(m.path("refs", branch), []byte(m.commit))
	}
	if err != nil {
		return []notice.Notice{notKept.With(m.name, err)}
	}
	slices.Reverse(files)
	return []notice.Notice{kept.With(files, m.name, m.Cache)}
}

// store makes a file appear whole.
func store(path string, content []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil { //nolint:gosec // the umask decides, as it does for Python
		return err
	}
	var files output.Set
	defer files.Discard()
	if err := files.WriteAt(path, func(f output.File) error { _, err := f.Write(content); return err }); err != nil {
		return err
	}
	return files.Commit()
}
