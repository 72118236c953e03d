package assay

import (
	"context"
	"encoding/csv"
	"path/filepath"
	"strings"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/files/npy"
	"github.com/assay/assay/internal/files/table"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/notice"
)

// readNames reads the option Names.
func readNames(ctx context.Context, value string, encoding input.Encoding) (names label.Names, err error) {
	var lines []string
	switch {
	case value == "":
		return names, nil
	case strings.Contains(value, ",") && !table.Exists(ctx, value):
		lines, err = csv.NewReader(strings.NewReader(value)).Read()
	default:
		lines, names, err = readClasses(ctx, value, encoding)
	}
	if err == nil && names.Len() == 0 {
		names, err = label.ParseNames(lines)
	}
	return names, input.At(value, 0, err)
}

// readList reads a file of classes, in their order or that of their ids.
func readList(ctx context.Context, path string, encoding input.Encoding) ([]string, error) {
	lines, names, err := readClasses(ctx, path, encoding)
	return append(lines, names.InOrder()...), input.At(path, 0, err)
}

// readClasses returns the lines of a text file, or the names by id in any other:
// JSON, a model's folder, an array of strings, or a table whose metadata has them.
func readClasses(ctx context.Context, path string, encoding input.Encoding) (lines []string, names label.Names, err error) {
	column := ""
	if at := strings.LastIndexByte(path, ':'); at > 0 && !table.Exists(ctx, path) && table.Exists(ctx, path[:at]) {
		path, column = path[:at], path[at+1:]
	} else if config := filepath.Join(path, "config.json"); input.IsFile(config) {
		path = config
	}
	f, err := input.Open(ctx, path)
	if err != nil {
		return nil, names, err
	}
	defer f.Close()
	var list []string
	switch {
	case f.HasPrefix(npy.Magic) || f.Extension() == ".npy":
		list, err = readArrayList(f)
	case table.MayNameClasses(f):
		list, err = table.ReadClassNames(ctx, f, column)
	default:
		if lines, err = f.Lines(encoding); err != nil || !isJSON(f, lines) {
			return lines, names, err
		}
		content := []byte(strings.Join(lines, "\n"))
		if list, err = table.FeatureNames(content, column); list == nil && err == nil {
			names, err = label.ParseJSONNames(content)
			return nil, names, err
		}
	}
	if err == nil {
		names, err = label.NamesByPlace(list)
	}
	return nil, names, err
}

func isJSON(f *input.File, lines []string) bool {
	startsSo := len(lines) > 0 && (lines[0] == "{" || strings.HasPrefix(lines[0], `{"`) || strings.HasPrefix(lines[0], `["`))
	return startsSo || f.Extension() == ".json"
}

func readArrayList(f *input.File) ([]string, error) {
	array, err := npy.Read(f)
	if err != nil {
		return nil, err
	}
	if array.Kind != npy.String {
		return nil, namesNotStrings.Err()
	}
	return array.Strings, nil
}

var namesNotStrings = notice.Define(notice.Failure, "names_not_strings",
	"class names must be an array of strings", "类别名必须是字符串数组")
