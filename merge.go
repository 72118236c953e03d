package assay

import (
	"cmp"
	"context"
	"io"
	"io/fs"
	"os"
	"slices"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/work/option"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/vocab"
)

// MergeOptions are the options of [Merge].
type MergeOptions struct {
	Files []string `json:"files" option:"argument" help:"the states, in the order of their rows"`

	SaveState string     `json:"save_state" option:"output" help:"write the joined state to FILE"`
	Output    string     `json:"output" option:"output" help:"write the vocabulary to FILE (default: stdout)"`
	Form      vocab.Form `json:"form" choices:"json,lines,word-index" help:"how to store a vocabulary (default: json for a .json file, else lines)"`
	Scoring
	Reporting
	Page
	Common
}

// A MergeResult is the report on states of [Eval], or the vocabulary of states of [Vocab].
type MergeResult struct {
	EvalResult
	Vocab *VocabResult `json:"-"`
}

// Merge joins states that [Eval] or [Vocab] saved, as if their rows were one file.
func Merge(ctx context.Context, o MergeOptions) (*MergeResult, error) {
	return perform(ctx, &o, func(ctx context.Context, j *job) (*MergeResult, error) {
		if err := cmp.Or(o.Reporting.check(), o.Page.check(), j.checkDistinct(o.Files)); err != nil {
			return nil, err
		}
		first, err := input.Open(ctx, o.Files[0])
		if err != nil {
			return nil, err
		}
		defer first.Close()
		if first.HasPrefix("assay " + scoring.Kind) {
			return o.mergeScores(ctx, j, first)
		}
		return o.mergeCounts(ctx, j, first)
	})
}

func (o *MergeOptions) mergeScores(ctx context.Context, j *job, first *input.File) (*MergeResult, error) {
	if o.Output != "" || o.Form != "" {
		return nil, onlyForVocabStates.Err()
	}
	state, err := mergeStates(ctx, first, o.Files[1:], scoring.Load)
	if err != nil {
		return nil, err
	}
	settings := state.Settings
	if err := o.over(ctx, &settings, input.Encoding{}); err != nil {
		return nil, err
	}
	if state.MayRepeat() {
		j.tell(statesMayRepeat.With())
	}
	to := stateReport{&o.Reporting, o.Files, o.HTML, o.SaveState, func(err error) error { return err }, nil}
	result, err := to.conclude(ctx, j, state, settings)
	if result == nil {
		return nil, err
	}
	return &MergeResult{EvalResult: *result}, err
}

func (o *MergeOptions) mergeCounts(ctx context.Context, j *job, first *input.File) (*MergeResult, error) {
	counted, err := mergeStates(ctx, first, o.Files[1:], vocab.ReadState)
	if err != nil {
		return nil, err
	}
	gating := Reporting{CI: o.CI, Level: o.Level, Require: o.Require}
	for _, field := range slices.Concat(option.Fields(&o.Scoring), option.Fields(&gating), option.Fields(&o.Page)) {
		if !field.Value.IsZero() {
			return nil, onlyForEvalStates.Err(field.Flag())
		}
	}
	result, err := j.concludeCounting(counted, vocabOutput{o.Output, o.Form, o.SaveState})
	return &MergeResult{Vocab: result}, err
}

func mergeStates[S interface{ Merge(S) error }](ctx context.Context, first *input.File, others []string, load func(io.Reader) (S, error)) (S, error) {
	merged, err := load(first)
	if err != nil {
		return merged, input.At(first.Name, 0, err)
	}
	for _, path := range others {
		f, err := input.Open(ctx, path)
		if err != nil {
			return merged, err
		}
		state, err := load(f)
		f.Close()
		if err == nil {
			err = merged.Merge(state)
		}
		if err != nil {
			return merged, input.At(f.Name, 0, err)
		}
	}
	return merged, nil
}

// checkDistinct refuses a file given twice, under any name. The states of
// eval also know their own copies; those of vocab do not.
func (j *job) checkDistinct(paths []string) error {
	if len(paths) == 0 {
		return noStates.Err()
	}
	seen := map[int64][]fs.FileInfo{}
	for _, path := range paths {
		info, err := os.Stat(path)
		if path == "-" {
			info, err = j.statStdin()
		}
		if err != nil {
			continue // opening it says why
		}
		if slices.ContainsFunc(seen[info.Size()], func(other fs.FileInfo) bool { return os.SameFile(info, other) }) {
			return stateGivenTwice.Err(path)
		}
		seen[info.Size()] = append(seen[info.Size()], info)
	}
	return nil
}

var (
	noStates        = notice.Define(notice.Misuse, "states_not_given", "give the states to merge", "请提供要合并的状态")
	stateGivenTwice = notice.Define(notice.Failure, "state_given_twice",
		"{path} is given twice, which would count its rows twice", "{path} 给了两次，其中的行会被重复计算")
	statesMayRepeat = notice.Define(notice.Warning, "states_may_repeat",
		"some states are equal, and do not say where their rows came from. If one is a copy, its rows count twice",
		"有些状态完全相同，且没有记录其行的来源。如果其中有副本，这些行会被重复计算")
	onlyForVocabStates = notice.Define(notice.Misuse, "only_for_vocab_states",
		"{--output} and {--form} apply to the states of vocab. The report goes to stdout",
		"{--output} 和 {--form} 只用于 vocab 的状态。报告写到标准输出")
	onlyForEvalStates = notice.Define(notice.Misuse, "only_for_eval_states",
		"{--$option} applies to the states of eval, and these are of vocab", "{--$option} 只用于 eval 的状态，而这些是 vocab 的")
)
