package notice_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"testing"

	"github.com/assay/assay/notice"
)

var (
	skipped = notice.Define(notice.Note, "test_skipped",
		"skipped {rows#bad row} of {classes}. Try {--truth $column} or {--skip-bad-rows}, or see {@eval}",
		"跳过了 {classes} 的 {rows#} 行。请试试 {--truth $column} 或 {--skip-bad-rows}，或参见 {@eval}")
	styled = notice.Define(notice.Warning, "test_styled", "{text:q} {a} {b:.2f} {c:.1%} {{x}", "{text:q} {a} {b:.2f} {c:.1%} {{x}")
	failed = notice.Define(notice.Misuse, "test_failed", "cannot go on: {cause}", "无法继续：{cause}")
)

func TestWordingFollowsTheReader(t *testing.T) {
	n := skipped.With(1200, []string{"3 classes", "b"}, "gold")
	for reader, want := range map[notice.Reader]string{
		{}:                         "skipped 1,200 bad rows of 3 classes, b. Try --truth gold or --skip-bad-rows, or see assay eval",
		{Syntax: notice.Python}:    `skipped 1,200 bad rows of 3 classes, b. Try truth="gold" or skip_bad_rows=, or see assay.evaluate()`,
		{Syntax: notice.Go}:        `skipped 1,200 bad rows of 3 classes, b. Try Truth: "gold" or SkipBadRows, or see assay.Eval`,
		{Language: notice.Chinese}: "跳过了 3 classes、b 的 1,200 行。请试试 --truth gold 或 --skip-bad-rows，或参见 assay eval",
	} {
		if got := reader.Word(n); got != want {
			t.Errorf("%v: got %s", reader, got)
		}
	}
	if got := styled.With("{a}", math.NaN(), 0.126, 0.5).String(); got != `"{a}" NaN 0.13 50.0% {x}` {
		t.Errorf("got %s", got)
	}
}

func TestNoticesSurviveJSON(t *testing.T) {
	for _, n := range []notice.Notice{
		skipped.With(1, []string{}, "").About("a.csv"),
		styled.With("体育", 3, 0.1, math.Inf(1)),
		notice.Of(failed.Err(failed.Err(io.EOF))),
	} {
		encoded, err := json.Marshal(n)
		if err != nil {
			t.Fatal(err)
		}
		var back notice.Notice
		if err := json.Unmarshal(encoded, &back); err != nil || !back.Equal(n) {
			t.Errorf("%s came back as %#v, %v", encoded, back, err)
		}
	}
}

func TestErrorsKeepTheirCauses(t *testing.T) {
	err := fmt.Errorf("a.csv: %w", failed.Err(io.EOF))
	if !errors.Is(err, io.EOF) || !failed.In(err) || styled.In(err) {
		t.Errorf("%v has the wrong causes", err)
	}
	n := notice.Of(err)
	if got := (notice.Reader{Language: notice.Chinese}).Word(n); got != "a.csv: 无法继续：EOF" || n.Level != notice.Misuse {
		t.Errorf("got %s, of level %s", got, n.Level)
	}
}

func TestCheckFindsUnequalWordings(t *testing.T) {
	for _, kind := range []notice.Kind{{English: "a"}, {English: "{a}", Chinese: "{b}"}} {
		if kind.Check() == nil {
			t.Errorf("%v passes", kind)
		}
	}
}
