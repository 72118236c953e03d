package table

import (
	"context"
	"encoding/json"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/assay/assay/internal/files/input"
)

// This file finds the parts of a folder that holds one table, as Spark, Dask,
// pyarrow and Hugging Face's datasets write them.

const (
	datasetState  = "state.json"
	datasetSplits = "dataset_dict.json"
	maxPartitions = 16 // levels of folders
)

var (
	partName    = regexp.MustCompile(`^(part[-._]|\d+\.part\b|[0-9a-f]{32}-\d+\.|\d{6}_\d+\b|(data_)?\d+\.parquet$)`)
	shardName   = regexp.MustCompile(`^(.*)-\d{5}-of-(\d{5})`)
	tableEnding = regexp.MustCompile(`\.(parquet|arrow|feather|csv|tsv|jsonl?|ndjson|orc|avro)(\.\w+)?$`)
	// The folders in which a format records which of its files are current.
	transactionLogs = map[string]string{"_delta_log": "Delta Lake", ".hoodie": "Hudi"}
)

// A part is one of a folder's files.
type part struct {
	path         string
	size         int64
	keys, values []string // of the folders KEY=VALUE above it
}

// A listing is the files of a folder that may be a table.
type listing struct {
	parts []part
	// marked is set if the folder says that it is a table, and others if it holds what a table would not.
	marked, others bool
	fault          error
}

// IsFolder reports whether path is a folder that holds a table in parts, or data sets by their splits.
func IsFolder(path string) bool { return listFolder(path).isTable() }

// Exists reports whether [Open] could find a table at path: in memory, in a file or in a folder.
func Exists(ctx context.Context, path string) bool { return input.Exists(ctx, path) || IsFolder(path) }

func listFolder(dir string) *listing {
	has := func(name string) bool { return input.IsFile(filepath.Join(dir, name)) }
	l := &listing{marked: has(datasetSplits) || has(datasetState) && has("dataset_info.json")}
	if !l.marked {
		l.walk(part{path: dir})
	}
	return l
}

func (l *listing) walk(dir part) {
	entries, err := os.ReadDir(dir.path)
	if err != nil || len(dir.keys) > maxPartitions {
		l.others = true
	}
	for _, entry := range entries {
		name, found := entry.Name(), dir
		found.path = filepath.Join(dir.path, name)
		info, err := os.Stat(found.path)
		key, value, isPartition := strings.Cut(name, "=")
		switch {
		case l.others && !l.marked && name > "_SUCCESS":
			return
		case name == "_SUCCESS":
			l.marked = true
		case name == "_temporary":
			l.marked, l.fault = true, unfinished.Err()
		case transactionLogs[name] != "":
			l.marked, l.fault = true, foreign.Err(transactionLogs[name])
		case name[0] == '.' || name[0] == '_' && !isPartition:
		case err != nil:
			l.fault = input.At(found.path, 0, err)
		case info.IsDir() && isPartition && !l.others:
			found.keys = append(slices.Clip(dir.keys), unescapePartition(key))
			found.values = append(slices.Clip(dir.values), unescapePartition(value))
			l.walk(found)
		case info.Mode().IsRegular() && (partName.MatchString(name) || tableEnding.MatchString(name)):
			found.size = info.Size()
			l.parts = append(l.parts, found)
		case !strings.HasPrefix(name, "README"):
			l.others = true
		}
	}
}

func unescapePartition(text string) string {
	if text == "__HIVE_DEFAULT_PARTITION__" {
		return ""
	}
	if plain, err := url.PathUnescape(text); err == nil {
		return plain
	}
	return text
}

// isTable does not take files for parts merely because they lie side by side, as train.csv and test.csv do.
func (l *listing) isTable() bool {
	if l.marked && (!l.others || l.fault != nil) {
		return true
	}
	if l.others || len(l.parts) == 0 {
		return false
	}
	first := shardName.FindStringSubmatch(filepath.Base(l.parts[0].path))
	return !slices.ContainsFunc(l.parts, func(p part) bool {
		name := filepath.Base(p.path)
		shard := shardName.FindStringSubmatch(name)
		isPart := partName.MatchString(name) && (tableEnding.MatchString(name) || isSparkPart(name) || filepath.Ext(name) == "")
		return !isPart && p.keys == nil && (shard == nil || first == nil || shard[1] != first[1])
	})
}

// findParts lists the parts of a folder, in the order of their rows.
func findParts(ctx context.Context, dir string) ([]part, error) {
	splits, err := Splits(ctx, dir)
	if err != nil {
		return nil, err
	} else if len(splits) > 1 {
		return nil, severalSplits.Err(splits, filepath.Join(dir, splits[len(splits)-1]))
	} else if len(splits) == 1 {
		dir = filepath.Join(dir, splits[0])
	}
	l := listFolder(dir)
	switch {
	case !l.isTable():
		return nil, notTable.Err()
	case l.fault != nil:
		return nil, l.fault
	case len(l.parts) == 0 && input.IsFile(filepath.Join(dir, datasetState)):
		return datasetParts(ctx, dir)
	case len(l.parts) == 0:
		return nil, noParts.Err()
	}
	slices.SortStableFunc(l.parts, func(a, b part) int { return strings.Compare(padNumbers(a.path), padNumbers(b.path)) })
	for _, p := range l.parts {
		if !slices.Equal(p.keys, l.parts[0].keys) {
			return nil, otherPartitions.Err(l.parts[0].path, p.path)
		}
	}
	if shard := shardName.FindStringSubmatch(filepath.Base(l.parts[0].path)); shard != nil && l.parts[0].keys == nil {
		if count, _ := strconv.Atoi(shard[2]); count != len(l.parts) {
			return nil, missingShards.Err(len(l.parts), count)
		}
	}
	return l.parts, nil
}

var partNumber = regexp.MustCompile(`\d+`)

// padNumbers makes part.2 sort before part.10.
func padNumbers(path string) string {
	return partNumber.ReplaceAllStringFunc(path, func(n string) string { return strings.Repeat("0", max(0, 20-len(n))) + n })
}

// Splits lists the folders of the data sets in dir, if save_to_disk wrote a DatasetDict there.
func Splits(ctx context.Context, dir string) ([]string, error) {
	var dict struct{ Splits []string }
	path := filepath.Join(dir, datasetSplits)
	if !input.IsFile(path) {
		return nil, nil
	}
	if err := readJSON(ctx, path, &dict); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(dict.Splits, func(name string) bool { return !isPlainName(name) }) {
		return nil, input.At(path, 0, outsideFolder.Err())
	}
	return dict.Splits, nil
}

func isPlainName(name string) bool {
	return fs.ValidPath(name) && name != "." && !strings.ContainsAny(name, `/\`)
}

func datasetParts(ctx context.Context, dir string) ([]part, error) {
	var state struct {
		Files []struct{ Filename string } `json:"_data_files"`
	}
	if err := readJSON(ctx, filepath.Join(dir, datasetState), &state); err != nil {
		return nil, err
	}
	var parts []part
	for _, file := range state.Files {
		if !isPlainName(file.Filename) {
			return nil, input.At(filepath.Join(dir, datasetState), 0, outsideFolder.Err())
		}
		path := filepath.Join(dir, file.Filename)
		info, err := os.Stat(path)
		if err != nil {
			return nil, input.At(path, 0, err)
		}
		parts = append(parts, part{path: path, size: info.Size()})
	}
	if len(parts) == 0 {
		return nil, noParts.Err()
	}
	return parts, nil
}

func readJSON[T any](ctx context.Context, path string, into *T) error {
	f, err := input.Open(ctx, path)
	if err != nil {
		return err
	}
	defer f.Close()
	if err := json.NewDecoder(io.LimitReader(f, input.MaxLine)).Decode(into); err != nil {
		return input.At(path, 0, badJSON.Err(err))
	}
	return nil
}
