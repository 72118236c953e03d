package assay

import (
	"context"
	"slices"
	"strconv"

	"github.com/assay/assay/corpus"
	"github.com/assay/assay/notice"
)

// runParts are the corpora of a run. There need be no validation rows.
type runParts struct {
	train, val, test heldCorpus
	leakage          corpus.Leakage // of the test rows
}

func (o *RunOptions) readParts(ctx context.Context, reader *corpusReader) (parts *runParts, err error) {
	parts = &runParts{}
	if len(o.Files) == 2 {
		if parts.train, err = reader.read(ctx, corpus.Train, o.Files[0]); err == nil {
			parts.test, err = reader.read(ctx, corpus.Test, o.Files[1])
		}
	} else {
		err = o.readWhole(ctx, reader, parts)
	}
	if err == nil && o.Val != "" {
		parts.val, err = reader.read(ctx, corpus.Validation, o.Val)
	}
	return parts, err
}

// readWhole takes the parts from one corpus: its own folders, or else a fifth that is held out.
func (o *RunOptions) readWhole(ctx context.Context, reader *corpusReader, parts *runParts) error {
	whole, err := reader.open(ctx, allSplits, o.Files...)
	if err != nil {
		return err
	}
	defer whole.Close()
	j := reader.job
	has := func(split string) bool { return slices.Contains(whole.Splits(), split) }
	holdFolder := func(split string) (heldCorpus, error) {
		source, err := whole.Select(split)
		if err != nil {
			return heldCorpus{}, err
		}
		return j.hold(ctx, source)
	}
	if has(corpus.Train) {
		parts.train, err = holdFolder(corpus.Train)
	} else {
		parts.train, err = j.hold(ctx, whole)
	}
	if err != nil {
		return err
	}
	how := fifthHeldOut
	if has(corpus.Train) && has(corpus.Test) {
		how = ownFoldersUsed
		parts.test, err = holdFolder(corpus.Test)
	} else {
		err = parts.holdOut(ctx, j, whole.Name(), o.Seed)
	}
	if err != nil {
		return err
	}
	j.tell(how.With(whole.Name(), len(parts.train.rows), len(parts.test.rows)))
	if o.Val == "" && has(corpus.Train) && has(corpus.Validation) {
		parts.val, err = holdFolder(corpus.Validation)
	}
	return err
}

// holdOut moves a fifth of the training rows to the test. Those without an id
// take their number in the whole corpus, where the user can find them.
func (p *runParts) holdOut(ctx context.Context, j *job, name string, seed uint64) error {
	rows := p.train.rows
	for i := range rows {
		if rows[i].ID == "" {
			rows[i].ID = strconv.Itoa(i + 1)
		}
	}
	train, test, _, err := corpus.FromRows(name, rows).TrainTest(ctx, seed)
	if err != nil {
		return err
	}
	if p.train, err = j.hold(ctx, train); err != nil {
		return err
	}
	p.test, err = j.hold(ctx, test)
	return err
}

var (
	fifthHeldOut = notice.Define(notice.Note, "fifth_held_out",
		"{corpus}: a stratified fifth is held out ({--seed} chooses it): {train#row} for training, {test#row} for the test",
		"{corpus}：按类别分层留出五分之一（由 {--seed} 决定）：{train#} 行用于训练，{test#} 行用于测试")
	ownFoldersUsed = notice.Define(notice.Note, "own_folders_used",
		"{corpus}: its own train and test folders are used: {train#row} for training, {test#row} for the test",
		"{corpus}：使用自带的 train 和 test 文件夹：{train#} 行用于训练，{test#} 行用于测试")
)
