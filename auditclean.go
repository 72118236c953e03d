package assay

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/assay/assay/audit"
	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/show/survey"
	"github.com/assay/assay/notice"
)

// A CleanCopy accounts for the rows of a corpus: each was kept, or left out for one of three reasons.
type CleanCopy struct {
	Corpus   string `json:"corpus"`
	File     string `json:"file"` // or folder; empty if no row is left
	Kept     int    `json:"kept"`
	Leaked   int    `json:"leaked"`
	Repeated int    `json:"repeated"`
	Skipped  int    `json:"skipped"`
}

const removedName = "removed"

// cleanName names the copy of a corpus after its folder of a split, or else after its file.
func cleanName(path string, source *corpus.Source) string {
	if splits := source.Splits(); len(splits) == 1 {
		return splits[0]
	}
	name := filepath.Base(path)
	const packed, plain = ".gz .zst .bz2 .xz .zip .tgz", ".tar .txt .csv .tsv .json .jsonl .ndjson .parquet .xlsx .feather .arrow"
	for _, endings := range []string{packed, plain} {
		if slices.Contains(strings.Fields(endings), strings.ToLower(filepath.Ext(name))) {
			name = strings.TrimSuffix(name, filepath.Ext(name))
		}
	}
	if strings.Trim(name, `-./\`) == "" {
		return "corpus"
	}
	return name
}

// cleanPaths gives the paths, without their endings, of the copies and of the list of removed rows.
// The copy of a single corpus may be named itself, as in -o clean.csv. Names that would collide are numbered.
func (in *auditInput) cleanPaths(output string) (paths []string, removed string) {
	stem, namesAFile := strings.CutSuffix(output, in.records[0].Ending())
	if len(in.records) == 1 && namesAFile && in.records[0].Ending() != "/" {
		return []string{stem}, stem + "." + removedName
	}
	taken := map[string]int{removedName: 1}
	for _, name := range in.names {
		taken[strings.ToLower(name)]++
	}
	collide := len(taken) <= len(in.names)
	for i, name := range in.names {
		if collide {
			name = fmt.Sprint(i+1, "-", name)
		}
		paths = append(paths, filepath.Join(output, name))
	}
	return paths, filepath.Join(output, removedName)
}

// writeClean writes each corpus without the rows that have an earlier copy, and a list of those.
func (in *auditInput) writeClean(ctx context.Context, j *job, output string, report *audit.Report) ([]CleanCopy, error) {
	copied, relabelled := report.Copied(), 0
	dropped := make(map[[2]int]bool, len(copied))
	for _, c := range copied {
		dropped[[2]int{c.Corpus, c.Row}] = true
		if len(c.Labels) > 0 && len(c.Of.Labels) > 0 && !slices.Equal(c.Labels, c.Of.Labels) {
			relabelled++
		}
	}
	paths, removed := in.cleanPaths(output)
	var cleaned []CleanCopy
	for i, s := range report.Corpora {
		c := CleanCopy{
			Corpus: s.Name, File: paths[i] + in.records[i].Ending(),
			Kept: s.Rows - s.LeakedRows - s.RepeatedRows, Leaked: s.LeakedRows, Repeated: s.RepeatedRows, Skipped: s.Skipped,
		}
		wouldStay := c.Kept == 0 || in.records[i].Ending() == "/"
		if _, err := os.Stat(c.File); err == nil && wouldStay {
			return nil, cleanLeftOver.Err(c.File)
		}
		if c.Kept == 0 {
			c.File = ""
			j.tell(nothingLeft.With(c.Corpus))
		} else {
			keep := func(row int) bool { return !dropped[[2]int{i, row}] }
			if err := in.records[i].Write(ctx, filepath.ToSlash(paths[i]), keep, j.outputs.Write); err != nil {
				return nil, err
			}
			j.tell(wroteClean.With(c.File, c.Kept, s.Rows+s.Skipped, c.Leaked, c.Repeated, c.Skipped))
		}
		cleaned = append(cleaned, c)
	}
	removed += ".csv"
	j.tell(wroteRemoved.With(removed))
	if relabelled > 0 {
		j.tell(removedConflicts.With(relabelled, removed))
	}
	return cleaned, j.outputs.Write(removed, func(w io.Writer) error { return writeString(w, survey.RemovedCSV(copied)) })
}

var (
	wroteClean = notice.Define(notice.Note, "audit_wrote_clean",
		"{file} has {kept#} of {rows#row}; left out: {leaked#} leaked, {repeated#} repeated, {skipped#} bad",
		"{file} 保留了 {rows#} 行中的 {kept#} 行；去掉了泄漏的 {leaked#} 行、重复的 {repeated#} 行、无法读取的 {skipped#} 行")
	wroteRemoved = notice.Define(notice.Note, "audit_wrote_removed",
		"{file} lists each leaked or repeated row beside its earlier copy", "{file} 列出了每个泄漏或重复的行及其较早的副本")
	removedConflicts = notice.Define(notice.Warning, "audit_removed_conflicts",
		"the label of {rows#removed row} differs from that of the earlier copy, which may be the wrong one. See {file}",
		"有 {rows#} 个被去掉的行与较早副本的标签不同，错的可能是较早的那个。请查看 {file}")
	nothingLeft = notice.Define(notice.Warning, "audit_nothing_left",
		"every row of {corpus} has an earlier copy, so no clean copy of it is written",
		"{corpus} 的每一行都有较早的副本，因此没有写出它的干净副本")
	cleanLeftOver = notice.Define(notice.Failure, "audit_left_over",
		"{path} is there already, and its rows would stay among the clean ones. Remove it, or choose another {--output}",
		"{path} 已经存在，其中的行会混在干净的行里。请删除它，或换一个 {--output}")
)
