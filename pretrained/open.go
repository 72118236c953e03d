package pretrained

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay/internal/files/hub"
	"github.com/assay/assay/internal/files/input"
)

const (
	jsonName   = "tokenizer.json"
	vocabName  = "vocab.txt"
	configName = "tokenizer_config.json"
)

// Open returns the tokenizer that name stands for:
//
//   - a tokenizer.json, or a BERT vocab.txt, with the tokenizer_config.json beside it if there is one
//   - a model's folder, which has either
//   - if there is no such path, a model on the Hugging Face hub, such as "google-bert/bert-base-uncased"
//
// A model is looked for in the user's Hugging Face cache, and else its tokenizer
// is downloaded into it. HF_ENDPOINT, HF_TOKEN, HF_HOME, HF_HUB_CACHE and
// HF_HUB_OFFLINE mean what they do to the hub's own client.
//
// A file may have up to 64 MiB and 2²⁰ tokens.
func Open(ctx context.Context, name string) (*Tokenizer, error) {
	info, err := os.Stat(name)
	switch {
	case err == nil && info.IsDir():
		return openFolder(name, onDisk(ctx, name))
	case errors.Is(err, fs.ErrNotExist) && hub.IsName(name) && !hasFileExtension(name):
		return openHub(ctx, name)
	}
	content, err := readFile(ctx, name)
	if err != nil {
		return nil, err
	}
	return load(name, content, onDisk(ctx, filepath.Dir(name)))
}

func hasFileExtension(name string) bool {
	return slices.Contains([]string{".json", ".txt", ".model", ".gz", ".zst"}, strings.ToLower(filepath.Ext(name)))
}

// Read returns the tokenizer of a tokenizer.json or a BERT vocab.txt alone. name is for messages.
func Read(r io.Reader, name string) (*Tokenizer, error) {
	content, err := readAll(r, 0)
	if err != nil {
		return nil, input.At(name, 0, err)
	}
	return load(name, content, func(file string) (string, []byte, error) { return file, nil, fs.ErrNotExist })
}

// A folder returns one of a model's files, and its name for messages. The error is fs.ErrNotExist if there is none.
type folder func(file string) (name string, content []byte, err error)

func onDisk(ctx context.Context, dir string) folder {
	return func(file string) (string, []byte, error) {
		path := filepath.Join(dir, file)
		if _, err := os.Stat(path); err != nil {
			return path, nil, err
		}
		content, err := readFile(ctx, path)
		return path, content, err
	}
}

func readFile(ctx context.Context, path string) ([]byte, error) {
	var size int64
	if info, err := os.Stat(path); err == nil {
		size = info.Size()
	}
	f, err := input.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	content, err := readAll(f, size)
	return content, input.At(f.Name, 0, err)
}

// readAll reads r, which holds at least size bytes.
func readAll(r io.Reader, size int64) ([]byte, error) {
	if size > maxFileSize {
		return nil, tooLarge.Err()
	}
	content, err := io.ReadAll(io.LimitReader(r, maxFileSize+1))
	if len(content) > maxFileSize {
		return nil, tooLarge.Err()
	}
	return content, err
}

func openHub(ctx context.Context, name string) (*Tokenizer, error) {
	model, err := hub.Find(name)
	if err != nil {
		return nil, err
	}
	offline := model.Offline
	model.Offline = offline || model.Has(jsonName) || model.Has(vocabName) && model.Has(configName)
	t, err := openFolder(name, func(file string) (string, []byte, error) {
		content, err := model.Read(ctx, file, maxFileSize)
		return name + "/" + file, content, err
	})
	switch {
	case noFiles.In(err) && offline:
		return nil, notCached.Err(name, model.Cache)
	case noFiles.In(err):
		return nil, notOnHub.Err(name)
	case err != nil:
		return nil, err
	}
	t.notices = append(model.Keep(), t.notices...) // only now, so that an error page is never kept as a tokenizer
	return t, nil
}

func openFolder(name string, files folder) (*Tokenizer, error) {
	for _, file := range []string{jsonName, vocabName} {
		path, content, err := files(file)
		if err == nil {
			return load(path, content, files)
		}
		if !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
	}
	return nil, noFiles.Err(name)
}

// load tells the two kinds of file by their content.
func load(name string, content []byte, beside folder) (*Tokenizer, error) {
	text, err := input.Encoding{}.Decode(name, content)
	if err != nil {
		return nil, input.At(name, 0, notText.Err())
	}
	if strings.HasPrefix(text, "version https://git-lfs") {
		return nil, input.At(name, 0, lfsPointer.Err())
	}
	var c config
	var t *Tokenizer
	if strings.HasPrefix(strings.TrimSpace(text), "{") {
		t, err = readJSON([]byte(text))
		if err == nil {
			err = readBeside(beside, configName, &c)
		}
	} else if strings.EqualFold(filepath.Ext(name), ".json") {
		err = notTokenizer.Err()
	} else {
		t, err = loadVocab(text, &c, beside)
	}
	if err == nil {
		err = t.configure(&c)
	}
	if err != nil {
		return nil, input.At(name, 0, err)
	}
	for i, n := range t.notices {
		t.notices[i] = n.About(name)
	}
	return t, nil
}

func loadVocab(text string, c *config, beside folder) (*Tokenizer, error) {
	var added map[string]int32
	if err := readBeside(beside, configName, c); err != nil {
		return nil, err
	}
	if c.Added == nil { // which has replaced these two files
		if err := readBeside(beside, "special_tokens_map.json", c); err != nil {
			return nil, err
		}
		if err := readBeside(beside, "added_tokens.json", &added); err != nil {
			return nil, err
		}
	}
	return readVocab(text, c, added)
}

// readBeside reads a JSON file into v, if it is there.
func readBeside[T any](beside folder, file string, v *T) error {
	const maxConfigSize = 4 << 20
	name, content, err := beside(file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return err
	case len(content) > maxConfigSize:
		return input.At(name, 0, tooLarge.Err())
	}
	text, err := input.Encoding{}.Decode(name, content)
	if err != nil {
		return input.At(name, 0, notText.Err())
	}
	return input.At(name, 0, unmarshal([]byte(text), v, ""))
}
