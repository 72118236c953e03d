package predictions

import (
	"context"
	"encoding/json"
	"errors"
	"path/filepath"
	"strings"

	"github.com/assay/assay/internal/input"
	"github.com/assay/assay/internal/npy"
)

// ReadList reads a list of classes: lines of text, a .npy array of strings, or
// JSON with a list of names, an object from ids to names, or the reverse. An
// object gives lines of an id, a tab and a name.
func ReadList(ctx context.Context, path string, encoding input.Encoding) ([]string, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".npy":
		return readArrayList(ctx, path)
	case ".json":
		lines, err := input.ReadLines(ctx, path, encoding)
		if err != nil {
			return nil, err
		}
		lines, err = jsonList([]byte(strings.Join(lines, "\n")))
		return lines, input.At(path, 0, err)
	}
	return input.ReadLines(ctx, path, encoding)
}

func readArrayList(ctx context.Context, path string) ([]string, error) {
	f, err := input.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	array, err := npy.Read(f)
	if err == nil && array.Kind != npy.String {
		err = errors.New("class names must be an array of strings")
	}
	if err != nil {
		return nil, input.At(f.Name, 0, err)
	}
	return array.Strings, nil
}

func jsonList(content []byte) ([]string, error) {
	var list, lines []string
	var names map[string]string
	var ids map[string]json.Number
	switch {
	case json.Unmarshal(content, &list) == nil:
		return list, nil
	case json.Unmarshal(content, &ids) == nil:
		for name, id := range ids {
			lines = append(lines, id.String()+"\t"+name)
		}
	case json.Unmarshal(content, &names) == nil:
		for id, name := range names {
			lines = append(lines, id+"\t"+name)
		}
	default:
		return nil, errors.New("class names in JSON must be a list, or an object of ids and names")
	}
	return lines, nil
}
