package assay_test

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay"
	"github.com/assay/assay/notice"
)

func written(t *testing.T, result assay.Result, format assay.Format) string {
	t.Helper()
	var out strings.Builder
	if err := result.Write(&out, assay.Style{Format: format}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func survivesJSON[O, R any, P interface {
	*R
	assay.Result
}](job func(context.Context, O) (P, error), options O) func(*testing.T) {
	return func(t *testing.T) {
		result, err := job(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		back := P(new(R))
		if err := json.Unmarshal([]byte(written(t, result, assay.FormatJSON)), back); err != nil {
			t.Fatal(err)
		}
		for _, format := range []assay.Format{assay.FormatText, assay.FormatMarkdown, assay.FormatCSV, assay.FormatJSON} {
			if got, want := written(t, back, format), written(t, result, format); got != want {
				t.Errorf("as %s it was\n%s\nand is now\n%s", format, want, got)
			}
		}
	}
}

func TestResultsSurviveJSON(t *testing.T) {
	models := []string{"examples/model-a.csv", "examples/model-b.csv"}
	news := []string{"examples/news.train.txt", "examples/news.test.txt"}
	t.Run("eval", survivesJSON(assay.Eval, assay.EvalOptions{Files: models[:1], By: "length", Reporting: assay.Reporting{CI: true}}))
	t.Run("compare", survivesJSON(assay.Compare, assay.CompareOptions{Files: models}))
	t.Run("run", survivesJSON(assay.Run, assay.RunOptions{Files: news}))
	t.Run("explore", survivesJSON(assay.Explore, assay.ExploreOptions{Files: news}))
	t.Run("split", survivesJSON(assay.Split, assay.SplitOptions{Files: news[:1], Output: t.TempDir()}))
}

func corpusTable(name string, labelsAndTexts ...string) assay.Table {
	table := assay.Table{Name: name, Columns: []assay.Column{{Name: "label"}, {Name: "text"}}}
	for i, cell := range labelsAndTexts {
		table.Columns[i%2].Strings = append(table.Columns[i%2].Strings, cell)
	}
	return table
}

var tinyRun = []assay.Table{
	corpusTable("train", "pos", "good film", "neg", "dull film", "pos", "good fun", "neg", "dull and slow"),
	corpusTable("test", "pos", "Good film!", "neg", "@user good good fun", "neg", "so dull"),
}

func TestRunScoresWhatItPredicted(t *testing.T) {
	result, err := assay.Run(t.Context(), assay.RunOptions{Tables: tinyRun, Shaping: assay.Shaping{Labels: []string{"pos", "neg"}}})
	if err != nil {
		t.Fatal(err)
	}
	if len(result.Mistakes) != 1 || result.Mistakes[0].Text != "@user good good fun" {
		t.Errorf("the mistakes are %v", result.Mistakes)
	}
	if result.Classes[0].Label != "pos" {
		t.Errorf("the classes are %v", result.Classes)
	}
	if clean := result.WithoutLeaks; clean.LeakedRows != 1 || clean.Rows != 2 || clean.Accuracy.Float() != 0.5 {
		t.Errorf("without leaks: %v", clean)
	}
}

func TestCallbacks(t *testing.T) {
	var codes []string
	running := map[int64]bool{}
	common := assay.Common{
		OnNotice:   func(n notice.Notice) { codes = append(codes, n.Code) },
		OnProgress: func(p assay.Progress) { running[p.ID] = !p.Finished },
	}
	if _, err := assay.Run(t.Context(), assay.RunOptions{Files: []string{"examples/reviews.csv"}, Common: common}); err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(codes, "fifth_held_out") || len(running) == 0 {
		t.Errorf("told of %v, and of %d tasks", codes, len(running))
	}
	for id, isRunning := range running {
		if isRunning {
			t.Errorf("task %d never finished", id)
		}
	}
}

func TestACancelledJobLeavesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	dir := filepath.Join(t.TempDir(), "out")
	cancelOnceTrained := func(n notice.Notice) {
		if n.Code == "trained" {
			cancel()
		}
	}
	_, err := assay.Run(ctx, assay.RunOptions{Tables: tinyRun, Output: dir, Common: assay.Common{OnNotice: cancelOnceTrained}})
	if _, left := os.Stat(dir); !errors.Is(err, context.Canceled) || left == nil {
		t.Errorf("the error is %v, and that of the folder %v", err, left)
	}
}

func TestAMissedGateKeepsTheResult(t *testing.T) {
	page := filepath.Join(t.TempDir(), "page.html")
	result, err := assay.Eval(t.Context(), assay.EvalOptions{
		Files: []string{"examples/model-a.csv"}, Page: assay.Page{HTML: page},
		Reporting: assay.Reporting{Require: []assay.Condition{"accuracy>0.99"}},
	})
	if _, lost := os.Stat(page); !errors.Is(err, assay.ErrGateMissed) || result == nil || lost != nil {
		t.Errorf("got %v, %v; the page: %v", result, err, lost)
	}
}

func misused[O, R any](job func(context.Context, O) (*R, error), options O) func(*testing.T) {
	return func(t *testing.T) {
		if result, err := job(t.Context(), options); result != nil || err == nil || notice.Of(err).Level != notice.Misuse {
			t.Errorf("got %v, %v", result, err)
		}
	}
}

func TestWrongOptionsAreMisuse(t *testing.T) {
	t.Run("run", misused(assay.Run, assay.RunOptions{}))
	t.Run("explore", misused(assay.Explore, assay.ExploreOptions{}))
	t.Run("split", misused(assay.Split, assay.SplitOptions{}))
	t.Run("vocab", misused(assay.Vocab, assay.VocabOptions{}))
	t.Run("encode", misused(assay.Encode, assay.EncodeOptions{}))
	t.Run("decode", misused(assay.Decode, assay.DecodeOptions{}))
	t.Run("train", misused(assay.Train, assay.TrainOptions{}))
	t.Run("predict", misused(assay.Predict, assay.PredictOptions{}))
	t.Run("eval", misused(assay.Eval, assay.EvalOptions{}))
	t.Run("curve", misused(assay.Curve, assay.CurveOptions{}))
	t.Run("compare", misused(assay.Compare, assay.CompareOptions{}))
	t.Run("merge", misused(assay.Merge, assay.MergeOptions{}))
	t.Run("choice", misused(assay.Run, assay.RunOptions{Tables: tinyRun, Numbering: assay.Numbering{Preset: "bert"}}))
	t.Run("unread table", misused(assay.Run, assay.RunOptions{Files: []string{"train"}, Tables: tinyRun}))
	t.Run("tables of one name", misused(assay.Run, assay.RunOptions{Tables: []assay.Table{{}, {}}}))
}
