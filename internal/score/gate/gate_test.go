package gate_test

import (
	"strings"
	"testing"

	"github.com/assay/assay/internal/score/gate"
)

const result = `{"accuracy": 0.8, "auc": null, "macro": {"f1": 0.5}, "confusion": [[2, 1], [0, 2]],
	"classes": [{"label": ">50K", "recall": 0.25}, {"label": "a.b", "recall": 1, "precision": 1, "undefined": ["precision"]}],
	"intervals": {"macro.f1": {"low": 0.4}, "classes.>50K.recall": {"low": 0.1}, "classes.a.b.recall": {"low": 0.7}},
	"weak_slices": [], "twins": [{"value": "x", "rows": 1}, {"value": "x", "rows": 9}], "skipped": 0}`

func outcome(text string) string {
	gates, err := gate.Parse(text)
	var lines []string
	for _, g := range gates {
		var verdict gate.Verdict
		if verdict, err = g.Check([]byte(result)); err != nil {
			break
		}
		lines = append(lines, verdict.String())
	}
	if err != nil {
		return err.Error()
	}
	return strings.Join(lines, "; ")
}

func TestGates(t *testing.T) {
	for text, want := range map[string]string{
		"accuracy>=0.8":                      "met accuracy>=0.8: it is 0.8",
		" accuracy > .8 ":                    "missed accuracy>0.8",
		"accuracy<1,macro.f1==0.5":           "met accuracy<1: it is 0.8; met macro.f1==0.5",
		"classes.>50K.recall>=0.2":           "met classes.>50K.recall>=0.2: it is 0.25",
		"classes.a.b.precision>=0.5":         "missed classes.a.b.precision>=0.5: it is undefined",
		"auc!=2":                             "missed auc!=2: it is undefined",
		"confusion.0.1<=1":                   "met confusion.0.1<=1",
		"intervals.macro.f1.low>=0.5":        "missed intervals.macro.f1.low>=0.5: it is 0.4",
		"f1>=0.5":                            "--require f1>=0.5: there is no single f1 here. Choose macro.f1",
		"classes.c.recall>0":                 `--require classes.c.recall>0: classes has no "c.recall". It has >50K, a.b`,
		"macro>0":                            "--require macro>0: macro is not a number. It has f1",
		"classes.*.recall>=0.2":              "met classes.*.recall>=0.2: all 2 do, from 0.25 to 1",
		"classes.*.recall>=0.8":              "missed classes.*.recall>=0.8: 1 of 2 fail: classes.>50K.recall is 0.25",
		"classes.*.precision>=0":             "missed classes.*.precision>=0: 2 of 2 fail: classes.>50K.precision is undefined",
		"classes.*.recal>=0.8":               `--require classes.*.recal>=0.8: classes.>50K has no "recal"`,
		"confusion.*.*<2":                    "missed confusion.*.*<2: 2 of 4 fail: confusion.0.0 is 2, confusion.1.1 is 2",
		"intervals.classes.*.recall.low>0.5": "missed intervals.classes.*.recall.low>0.5: 1 of 2 fail",
		"weak_slices.*.accuracy>0.5":         "met weak_slices.*.accuracy>0.5: there is none",
		"twins.*.rows>5":                     "missed twins.*.rows>5: 1 of 2 fail",
		"accuracy.*>0":                       `--require accuracy.*>0: accuracy has no "*"`,
		"skipped==0":                         "met skipped==0: it is 0",
		"accuracy":                           "write a path",
		"accuracy>=0,9":                      "write a path",
		"accuracy>=1.2.3":                    `"1.2.3" is not a number`,
	} {
		if got := outcome(text); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}

func TestAVerdictTellsOfSkippedRows(t *testing.T) {
	gates, _ := gate.Parse("accuracy>=0.9")
	verdict, err := gates[0].Check([]byte(`{"accuracy": 1, "skipped": 2}`))
	if want := "met accuracy>=0.9: it is 1, with 2 bad rows skipped"; err != nil || !strings.HasPrefix(verdict.String(), want) {
		t.Errorf("got %s, %v", verdict, err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add("accuracy>=0.8,classes.>50K.recall<1e-3")
	f.Fuzz(func(t *testing.T, text string) {
		if outcome(text) == "" {
			t.Errorf("%q gave neither a verdict nor an error", text)
		}
	})
}
