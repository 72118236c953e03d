package assay

import (
	"context"
	"encoding/csv"
	"encoding/json"
	"path/filepath"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/npy"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// readNames reads the option Names, as a map from ids to names. It is nil for "".
func readNames(ctx context.Context, value string, encoding input.Encoding) (names map[string]string, err error) {
	var lines []string
	switch {
	case value == "":
		return nil, nil
	case strings.Contains(value, ",") && !input.IsFile(value):
		lines, err = csv.NewReader(strings.NewReader(value)).Read()
	default:
		lines, err = readList(ctx, value, encoding)
	}
	if err == nil {
		names, err = label.ParseNames(lines)
	}
	return names, input.At(value, 0, err)
}

// readList reads a list of classes: lines of text, a .npy array of strings, or
// JSON with a list of names, an object from ids to names, or the reverse. An
// object gives lines of an id, a tab and a name.
func readList(ctx context.Context, path string, encoding input.Encoding) ([]string, error) {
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
		err = namesNotStrings.Err()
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
		return nil, namesBadJSON.Err()
	}
	return lines, nil
}

var (
	namesNotStrings = notice.Define(notice.Failure, "names_not_strings",
		"class names must be an array of strings", "类别名必须是字符串数组")
	namesBadJSON = notice.Define(notice.Failure, "names_bad_json",
		"class names in JSON must be a list, or an object of ids and names", "JSON 中的类别名必须是列表，或由编号和名称组成的对象")
)
