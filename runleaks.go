package assay

import (
	"context"
	"slices"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/internal/text/copies"
	"github.com/assay/assay/linear"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/report"
)

// warnOfLeakage tells of texts that are in training byte for byte, before the long work starts.
func (p *runParts) warnOfLeakage(ctx context.Context, j *job) (err error) {
	warn := func(part heldCorpus, leaked *notice.Kind) (leakage corpus.Leakage, err error) {
		if part.Source != nil {
			leakage, err = corpus.FindLeakage(ctx, p.train.Source, part.Source)
		}
		if leakage.Rows > 0 {
			j.tell(leaked.With(leakage.Rows, leakage.Conflicts))
		}
		return leakage, err
	}
	if p.leakage, err = warn(p.test, testLeaked); err == nil {
		_, err = warn(p.val, validationLeaked)
	}
	return err
}

// leakWarning is the report's. Unless near-copies add to the exact ones, it is the one that has been told.
func (p *runParts) leakWarning(leaks report.WithoutLeaks) notice.Notice {
	if leaks.LeakedRows == int64(p.leakage.Rows) {
		return testLeaked.With(p.leakage.Rows, p.leakage.Conflicts)
	}
	return testNearlyLeaked.With(leaks.LeakedRows)
}

// withoutLeaks scores the test rows that have no copy or near-copy in training. It is zero if all are such.
func (p *runParts) withoutLeaks(ctx context.Context, predictions []linear.Prediction) (report.WithoutLeaks, error) {
	text := func(row corpus.Row) string { return row.Text }
	leaked, err := copies.Leaked(ctx, mapped(p.train.rows, text), mapped(p.test.rows, text), copies.Similarity)
	if err != nil || !slices.Contains(leaked, true) {
		return report.WithoutLeaks{}, err
	}
	var clean report.WithoutLeaks
	right := 0
	for i, row := range p.test.rows {
		if leaked[i] {
			clean.LeakedRows++
			continue
		}
		clean.Rows++
		if sameLabels(row.Labels, predictedLabels(predictions[i])) {
			right++
		}
	}
	clean.Accuracy = report.ValueOf(float64(right) / float64(clean.Rows))
	return clean, nil
}

func sameLabels(a, b []string) bool {
	set := func(labels []string) []string { return slices.Compact(slices.Sorted(slices.Values(labels))) }
	return slices.Equal(set(a), set(b))
}

var (
	testLeaked = notice.Define(notice.Warning, "test_leaked",
		"the text of {rows#test row} is also in training, {conflicts} of them under another label ({@explore} lists them)",
		"{rows#} 个测试行的文本也在训练集中，其中 {conflicts} 行的标签不同（{@explore} 可以列出）")
	validationLeaked = notice.Define(notice.Warning, "validation_leaked",
		"the text of {rows#validation row} is also in training, {conflicts} of them under another label ({@explore} lists them)",
		"{rows#} 个验证行的文本也在训练集中，其中 {conflicts} 行的标签不同（{@explore} 可以列出）")
	testNearlyLeaked = notice.Define(notice.Warning, "test_nearly_leaked",
		"training has a copy or near-copy of {rows#test row}, which may flatter the scores ({@audit} lists them)",
		"{rows#} 个测试行在训练集中有相同或近似的文本，得分可能因此偏高（{@audit} 可以列出）")
)
