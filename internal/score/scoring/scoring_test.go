package scoring_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/assay/assay/internal/files/envelope"
	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/report"
)

func read(ctx context.Context, content string, settings scoring.Settings) (*scoring.State, error) {
	ctx = input.WithSources(ctx, strings.NewReader(content), nil)
	src, err := predictions.Open(ctx, predictions.Spec{Files: []string{"-"}, By: settings.By, WithText: true, Answers: settings.Answers})
	if err != nil {
		return nil, err
	}
	defer src.Close()
	return scoring.Accumulate(ctx, src, settings)
}

func reportOf(ctx context.Context, s *scoring.State, level float64) (string, error) {
	e, err := s.Decide(s.Settings, nil)
	if err != nil {
		return "", err
	}
	r, err := e.Report(ctx, level, 0)
	if err != nil {
		return "", err
	}
	encoded, err := json.Marshal(r)
	return string(encoded) + r.Text(2, 80) + r.Markdown(2) + r.CSV(), err
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestShardsGiveTheReportOfOnePass(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	class := func(n int) int { return random.IntN(n) }
	score := func() float64 { return float64(random.IntN(50)) / 50 }
	for header, row := range map[string]func() string{
		"truth,pred":                 func() string { return fmt.Sprintf("%d,%d", class(12), class(12)) },
		"truth,score":                func() string { return fmt.Sprintf("%d,%v", class(2), score()-0.05) },
		"truth,pred,score":           func() string { return fmt.Sprintf("%d,%d,%v", class(2), class(2), random.Float64()) },
		"truth,prob_0,prob_1":        func() string { return fmt.Sprintf("%d,%v,%v", class(2), score(), score()) },
		"truth,prob_0,prob_1,prob_2": func() string { return fmt.Sprintf("%d,%v,%v,%v", class(3), score(), score(), score()) },
		"truth,probs":                func() string { return fmt.Sprintf("%d,[%v %v %v]", class(3), score(), score(), score()) },
		"labels,prob_a,prob_b": func() string {
			return fmt.Sprintf("%s,%v,%v", []string{"[]", "[a]", "[a|b]"}[class(3)], score(), score())
		},
	} {
		for _, settings := range []scoring.Settings{{}, {By: "group"}, {Bins: 8}} {
			t.Run(header, func(t *testing.T) {
				head := header + ",group,text\n"
				whole, shards := head, []string{head, head, head, head, head}
				for i := range 300 {
					line := fmt.Sprintf("%s,g%d,text %d\n", row(), class(3), class(200))
					shard := 2 + class(3)
					if i == 0 {
						shard = 1 // one shard has no rows, and one a single row
					}
					whole, shards[shard] = whole+line, shards[shard]+line
				}
				state, err := read(t.Context(), whole, settings)
				must(t, err)
				want, err := reportOf(t.Context(), state, 0.95)
				must(t, err)

				merged := &scoring.State{Settings: settings}
				for _, i := range random.Perm(len(shards)) {
					state, err := read(t.Context(), shards[i], settings)
					must(t, err)
					var saved bytes.Buffer
					must(t, state.Save(&saved))
					state, err = scoring.Load(&saved)
					must(t, err)
					must(t, merged.Merge(state))
				}
				got, err := reportOf(t.Context(), merged, 0.95)
				if must(t, err); got != want {
					t.Errorf("merged:\n%s\nin one pass:\n%s", got, want)
				}
			})
		}
	}
}

func TestMemoryFollowsTheCellsInUse(t *testing.T) {
	names := map[string]string{}
	for _, id := range label.Places(5000) {
		names[id] = "class " + id
	}
	state, err := read(t.Context(), "truth,pred\n0,0\n4999,7\n7,7\n", scoring.Settings{})
	must(t, err)
	state.Settings.Names = label.Names{ByID: names}
	got, err := reportOf(t.Context(), state, 0)
	must(t, err)
	if want := `{"truth":"class 4999","pred":"class 7","count":1}`; !strings.Contains(got, want) || strings.Contains(got, `"confusion":`) {
		t.Errorf("want a list of cells with %s, and no matrix", want)
	}
}

func TestIDsAreNotTakenForClasses(t *testing.T) {
	content := "truth,pred\n" + strings.Join(label.Places(label.MaxClasses+1), ",0\n") + ",0\n"
	if _, err := read(t.Context(), content, scoring.Settings{}); err == nil || !strings.Contains(err.Error(), "more than 262144 classes") {
		t.Errorf("got %v", err)
	}
}

// The payload is fuzzed inside a sound envelope, or the checksum would stop nearly every input.
func FuzzLoad(f *testing.F) {
	paths, _ := filepath.Glob("../../../cmd/assay/testdata/states/*-v1.state")
	for _, path := range paths {
		content, _ := os.ReadFile(path)
		_, payload, _ := bytes.Cut(content, []byte("\n"))
		f.Add(payload)
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		var file bytes.Buffer
		must(t, envelope.Write(&file, envelope.File{Kind: scoring.Kind, Version: 1, Payload: payload}))
		state, err := scoring.Load(&file)
		if err != nil {
			return
		}
		_, _ = reportOf(t.Context(), state, 0)
		must(t, state.Save(&file))
		_, err = scoring.Load(&file)
		must(t, err)
	})
}

func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		"truth,pred,score\n1,1,0.9\n0,1,0.6\n", "a\t0.5\t0.5\nb\t0.1\t0.9\n", "true_a,true_b,prob_a,prob_b\n1,1,.5,.2\n0,1,.1,.9\n",
		`{"label":[0,1],"probs":[0.2,0.8],"text":"x"}`, "label,a,b\na,2,-1\nb,0,3\n", "labels,pred\n[a],[a|b]\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, content string) {
		state, err := read(t.Context(), content, scoring.Settings{})
		if err != nil {
			return
		}
		if got, err := reportOf(t.Context(), state, 0); err == nil && !strings.HasPrefix(got, fmt.Sprintf(`{"rows":%d,`, state.Rows())) {
			t.Errorf("%d rows were read, and the report is %s", state.Rows(), got)
		}
	})
}

func TestSmallSlicesOfManyScoresAreExact(t *testing.T) {
	const classes = 20
	random, head := rand.New(rand.NewPCG(3, 4)), "truth,group,probs\n"
	whole, alone := head, map[string]string{}
	for row := range 400 {
		scores := make([]float64, classes)
		for i := range scores {
			scores[i] = random.Float64()
		}
		group := fmt.Sprint(min(row/6, 10)) // the last is too large to be deferred
		line := fmt.Sprintf("%d,%s,%v\n", random.IntN(classes), group, scores)
		whole, alone[group] = whole+line, alone[group]+line
	}
	score := func(content string, settings scoring.Settings) *report.Report {
		state, err := read(t.Context(), content, settings)
		must(t, err)
		e, err := state.Decide(state.Settings, nil)
		must(t, err)
		r, err := e.Report(t.Context(), 0, 0)
		must(t, err)
		return r
	}
	for _, unsaved := range []bool{false, true} {
		r := score(whole, scoring.Settings{By: "group", Unsaved: unsaved})
		if want := score(whole, scoring.Settings{}).AUC; r.AUC != want || len(r.Slices) != len(alone) {
			t.Errorf("AUC %v in %d slices, want %v", r.AUC, len(r.Slices), want)
		}
		for _, s := range r.Slices {
			if want := score(head+alone[s.Value], scoring.Settings{}).AUC; math.Abs(s.AUC.Float()-want.Float()) > 1e-12 {
				t.Errorf("slice %s has the AUC %v, and %v by itself", s.Value, s.AUC, want)
			}
		}
	}
}
