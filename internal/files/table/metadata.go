package table

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/files/arrow"
	"github.com/assay/assay/internal/files/input"
)

// The keys under which a Parquet or Arrow file describes its columns.
const (
	huggingFaceKey = "huggingface"
	pandasKey      = "pandas"
	sparkKey       = "org.apache.spark.sql.parquet.row.metadata"
)

// A classList is what a file's metadata calls the classes of a column.
type classList struct {
	names []string
	// Hugging Face writes -1 for a row without a label.
	minusOneIsMissing bool
}

// ClassNames returns the names that the file's metadata gives to the ids in a
// column, or to the places of a vector. It is nil if there are none.
func (t *Table) ClassNames(column int) []string { return t.classLists[t.Columns[column]].names }

func (t *Table) readMetadata(metadata map[string]string) {
	t.classLists = map[string]classList{}
	var info struct {
		Info struct{ Features json.RawMessage }
	}
	if json.Unmarshal([]byte(metadata[huggingFaceKey]), &info) == nil {
		classLabels(info.Info.Features, "", func(column string, names []string) { t.classLists[column] = classList{names, true} })
	}
	sparkAttributes([]byte(metadata[sparkKey]), func(column string, names []string) { t.classLists[column] = classList{names: names} })
	for _, column := range t.Columns {
		if classes := t.classLists[column]; classes.minusOneIsMissing {
			t.tell(hasClassLabel.With(column, classes.names))
		}
	}
}

// blankMissingLabels does for the sample what finish does for a block.
func (t *Table) blankMissingLabels() {
	for column, name := range t.Columns {
		for i := 0; i < len(t.Sample) && t.classLists[name].minusOneIsMissing; i++ {
			if t.Sample[i][column] == "-1" {
				t.Sample[i][column] = ""
			}
		}
	}
}

// classLabels visits each ClassLabel among the features of a Hugging Face data set, also inside lists and structs.
func classLabels(feature []byte, path string, visit func(column string, names []string)) {
	var described struct {
		Type    string `json:"_type"`
		Names   []string
		Feature json.RawMessage
	}
	if len(feature) == 0 || nestsTooDeep(feature) {
		return
	}
	if items := elements(feature); len(items) == 1 {
		classLabels(items[0], path, visit)
	}
	if feature[0] != '{' {
		return
	}
	switch err := json.Unmarshal(feature, &described); {
	case err == nil && described.Type == "ClassLabel" && len(described.Names) > 0:
		visit(path, described.Names)
	case err == nil && described.Type != "":
		classLabels(described.Feature, path, visit)
	default:
		for key, value := range members(feature) {
			classLabels(value, strings.TrimPrefix(path+"."+string(jsonString(key)), "."), visit)
		}
	}
}

// sparkAttributes visits the columns whose ml_attr names their values, or all the places of their vectors.
func sparkAttributes(schema []byte, visit func(column string, names []string)) {
	var described struct {
		Fields []struct {
			Name     string
			Metadata struct {
				Attribute struct {
					Vals  []string
					Count int `json:"num_attrs"`
					Attrs map[string][]struct {
						Idx  int
						Name string
					}
				} `json:"ml_attr"`
			}
		}
	}
	if json.Unmarshal(schema, &described) != nil {
		return
	}
	for _, field := range described.Fields {
		attribute := field.Metadata.Attribute
		names := attribute.Vals
		if attribute.Count > 0 && attribute.Count <= len(schema) && len(attribute.Attrs) > 0 {
			names = make([]string, attribute.Count)
		}
		for _, places := range attribute.Attrs {
			for _, place := range places {
				if place.Idx >= 0 && place.Idx < len(names) {
					names[place.Idx] = place.Name
				}
			}
		}
		if len(names) > 0 && !slices.Contains(names, "") {
			visit(field.Name, names)
		}
	}
}

// unnameIndex leaves the index that pandas stores without a name, as it is in a CSV file.
func unnameIndex(name string) string {
	if strings.HasPrefix(name, "__index_level_") {
		return ""
	}
	return name
}

// reversedIndex is the index of a data frame whose rows count down, for which pandas stores no column.
// It is nil for any other, and if the file's count of rows is no longer the frame's.
func reversedIndex(metadata map[string]string, count func() int64) (index []string) {
	const mostRows = 1 << 24
	var described struct {
		Ranges []struct{ Start, Stop, Step int32 } `json:"index_columns"`
	}
	isRange := json.Unmarshal([]byte(metadata[pandasKey]), &described) == nil && len(described.Ranges) == 1
	if !isRange || described.Ranges[0].Step >= 0 {
		return nil
	}
	start, stop, step := int64(described.Ranges[0].Start), int64(described.Ranges[0].Stop), int64(described.Ranges[0].Step)
	rows := (stop - start + step + 1) / step
	if rows > mostRows || rows != count() {
		return nil
	}
	for row := range rows {
		index = append(index, strconv.FormatInt(start+row*step, 10))
	}
	return index
}

// MayNameClasses reports whether f is of a format that has metadata.
func MayNameClasses(f *input.File) bool {
	return f.IsFolder || slices.ContainsFunc([]string{"PAR1\x15", "PK\x03\x04", arrow.FileMagic + "\x00", arrow.StreamMagic}, f.HasPrefix)
}

// ReadClassNames returns the names that the metadata of f gives to the classes
// of a column. That may be left empty where no two columns have different ones.
func ReadClassNames(ctx context.Context, f *input.File, column string) ([]string, error) {
	if splits, _ := Splits(ctx, f.Name); f.IsFolder && len(splits) > 0 {
		f.Name = filepath.Join(f.Name, splits[0]) // they share their features
	}
	t, err := Open(ctx, f, Options{})
	if err != nil {
		return nil, err
	}
	if t.Classes != nil {
		return t.Classes, nil
	}
	return chooseNames(t.classLists, column)
}

// FeatureNames is ReadClassNames for the content of a dataset_info.json. It returns nil for other JSON.
func FeatureNames(content []byte, column string) ([]string, error) {
	var info struct{ Features json.RawMessage }
	lists := map[string]classList{}
	if bytes.Contains(content, []byte("ClassLabel")) && json.Unmarshal(content, &info) == nil {
		classLabels(info.Features, "", func(column string, names []string) { lists[column] = classList{names: names} })
	}
	if len(lists) == 0 {
		return nil, nil
	}
	return chooseNames(lists, column)
}

func chooseNames(lists map[string]classList, column string) ([]string, error) {
	columns := slices.Sorted(maps.Keys(lists))
	switch {
	case len(columns) == 0:
		return nil, noClassNames.Err()
	case column != "" && lists[column].names != nil:
		return lists[column].names, nil
	case column == "" && all(columns, func(c string) bool { return slices.Equal(lists[c].names, lists[columns[0]].names) }):
		return lists[columns[0]].names, nil
	}
	return nil, whichClassNames.Err(columns, columns[0])
}
