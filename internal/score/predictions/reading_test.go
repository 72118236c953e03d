package predictions_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/assay/assay/internal/score/predictions"
	"github.com/assay/assay/internal/score/scoring"
	"github.com/assay/assay/report"
)

type spec = predictions.Spec

// evaluate scores some files of the working folder. The one called f is the main file.
func evaluate(ctx context.Context, files map[string]string, s spec, positive string) (*report.Report, error) {
	for name, content := range files {
		if err := os.WriteFile(filepath.Clean(name), []byte(content), 0o600); err != nil {
			return nil, err
		}
	}
	if _, hasMain := files["f"]; hasMain && s.Files == nil {
		s.Files = []string{"f"}
	}
	s.WithText = true
	src, err := predictions.Open(ctx, s)
	if err != nil {
		return nil, err
	}
	defer src.Close()
	settings := scoring.Settings{Labels: s.Labels, Positive: positive, Answers: s.Answers, Unknown: s.Unknown}
	state, err := scoring.Accumulate(ctx, src, settings)
	if err != nil {
		return nil, err
	}
	e, err := state.Decide(state.Settings, nil)
	if err != nil {
		return nil, err
	}
	return e.Report(ctx, 0, 0)
}

const none = -1 // an AUC that must be absent

// A reading is some files, in which " / " ends a line, and what must come of them.
type reading struct {
	name     string
	f, g, h  string
	spec     spec
	positive string

	accuracy, auc float64
	classes       int    // if not 0
	doubt         string // in a warning; without it, there must be none about the reading
	refusal       string // in the error
}

func checkReadings(t *testing.T, readings []reading) {
	t.Helper()
	for _, c := range readings {
		t.Run(c.name, func(t *testing.T) {
			t.Chdir(t.TempDir())
			files := map[string]string{}
			for name, content := range map[string]string{"f": c.f, "g": c.g, "h": c.h} {
				if content != "" {
					files[name] = strings.ReplaceAll(content, " / ", "\n") + "\n"
				}
			}
			r, err := evaluate(t.Context(), files, c.spec, c.positive)
			if (err != nil) != (c.refusal != "") || err != nil && !strings.Contains(err.Error(), c.refusal) {
				t.Fatalf("got the error %v, want %q", err, c.refusal)
			}
			if err == nil {
				c.check(t, r)
			}
		})
	}
}

func (c reading) check(t *testing.T, r *report.Report) {
	t.Helper()
	near := func(got report.Value, want float64) bool { return math.Abs(got.Float()-want) < 1e-4 }
	if !near(r.Accuracy, c.accuracy) || !near(r.AUC, c.auc) && (c.auc != none || !r.AUC.IsZero()) {
		t.Errorf("accuracy %v and AUC %v, want %v and %v", r.Accuracy.Float(), r.AUC.Float(), c.accuracy, c.auc)
	}
	if c.classes != 0 && len(r.Classes) != c.classes {
		t.Errorf("%d classes, want %d", len(r.Classes), c.classes)
	}
	var worded []string
	for _, n := range r.Notices {
		if strings.HasPrefix(n.Code, "scoring_") || strings.HasPrefix(n.Code, "predictions_") {
			worded = append(worded, n.String()+"\n")
		}
	}
	doubts := strings.Join(worded, "")
	if !strings.Contains(doubts, c.doubt) || c.doubt == "" && doubts != "" {
		t.Errorf("the doubts are %q, want %q", doubts, c.doubt)
	}
}

const gold = "label / pos / neg / neg / pos"

func TestNamesBindScores(t *testing.T) {
	truthOf := spec{Truth: "g"}
	checkReadings(t, []reading{
		{name: "classes that look like affixes", f: "truth,pred,prob_LABEL_10,prob_LABEL_2,prob_class_a,prob_ability / " +
			"LABEL_10,LABEL_10,.7,.1,.1,.1 / LABEL_2,LABEL_2,.1,.7,.1,.1 / class_a,class_a,.1,.1,.7,.1 / ability,ability,.1,.1,.1,.7",
			accuracy: 1, auc: 1, classes: 4},
		{name: "classes in brackets", f: "truth,pred,prob_[a],prob_[b] / [a],[a],.9,.1 / [b],[b],.2,.8", accuracy: 1, auc: 1},
		{name: "a numbered class that the model lacks", f: "truth,pred,prob_0,prob_1 / 1,1,.1,.9 / 1,1,.2,.8 / 0,0,.9,.1 / 2,0,.6,.4",
			accuracy: 0.75, auc: 1, classes: 3},
		{name: "as many classes as numbered columns", f: "truth,pred,prob_0,prob_1,prob_2 / 1,1,.1,.8,.1 / 2,2,.1,.1,.8 / 3,1,.2,.5,.3",
			accuracy: 2. / 3, auc: 1, doubt: "each have one that the other lacks"},
		{name: "weights beside margins", f: "y_true,y_pred,w,cat,dog,fox / cat,cat,1.25,1.1,-1.5,0.2 / dog,dog,2.5,0.1,2.2,-1 / fox,fox,0.5,-1,0.3,1.7",
			accuracy: 1, auc: 1, classes: 3},
		{name: "small weights among margins", f: "y_true,y_pred,cat,w,dog / cat,cat,1.1,.25,-1.5 / dog,dog,0.1,.5,2.2",
			accuracy: 1, auc: 1, classes: 2, doubt: "no row has the class w"},
		{name: "a winning column without predictions", f: "y_true,w,cat,dog / cat,1.25,1.1,-1.5 / dog,.5,0.1,2.2", refusal: "is w a class"},
		{name: "the highest probability again", f: "label,prob_a,prob_b,prob_max / a,.9,.1,.9 / b,.2,.8,.8", accuracy: 1, auc: 1, classes: 2},
		{name: "a class without rows", f: "label,a,b,c / a,.8,.1,.1 / b,.1,.6,.3", accuracy: 1, auc: 1, classes: 3},
		{name: "zero-shot", g: gold, spec: spec{Truth: "g", Score: "h"}, accuracy: 1, auc: 1,
			h: `[{"sequence":"a","labels":["pos","neg"],"scores":[0.9,0.1]},{"sequence":"b","labels":["neg","pos"],"scores":[0.8,0.2]},` +
				`{"sequence":"c","labels":["neg","pos"],"scores":[0.7,0.3]},{"sequence":"d","labels":["pos","neg"],"scores":[0.6,0.4]}]`},
		{name: "zero-shot beside its truth", accuracy: 1, auc: 1,
			f: `{"label":"a","labels":["a","b"],"scores":[0.9,0.1]} / {"label":"b","labels":["b","a"],"scores":[0.8,0.2]}`},
		{name: "zero-shot as predictions", g: "a / b", spec: spec{Truth: "g", Pred: "h"}, accuracy: 1, auc: 1,
			h: `{"labels":["a","b"],"scores":[0.9,0.1]} / {"labels":["b","a"],"scores":[0.8,0.2]}`},
		{name: "multi-label truth beside scores", accuracy: 1, auc: 1,
			f: `{"labels":["a","b"],"scores":[0.9,0.8]} / {"labels":["a"],"scores":[0.7,0.1]} / {"labels":["b"],"scores":[0.2,0.6]}`},
		{name: "top_k=None", g: "label / 1 / 0", spec: truthOf, accuracy: 1, auc: 1,
			f: `[[{"label":"LABEL_1","score":0.9},{"label":"LABEL_0","score":0.1}],[{"label":"LABEL_0","score":0.8},{"label":"LABEL_1","score":0.2}]]`},
		{name: "top_k=2 of three", g: "label / a / b / c", spec: spec{Truth: "g", Score: "h"}, accuracy: 2. / 3, auc: none,
			h: `[[{"label":"a","score":0.6},{"label":"b","score":0.3}],[{"label":"b","score":0.8},{"label":"c","score":0.1}],` +
				`[{"label":"a","score":0.5},{"label":"c","score":0.4}]]`},
		{name: "objects as pandas prints them", accuracy: 1, auc: 1,
			f: `label,pred / pos,"{'label': 'pos', 'score': 0.9}" / neg,"{'label': 'neg', 'score': 0.99}"`},
		{name: "dictionaries", f: `label,probs / a,"{'b': 0.1, 'a': 0.9}" / b,"{'b': 0.8, 'a': 0.2}"`, accuracy: 1, auc: 1},
		{name: "ranks", f: "truth,pred,label_1,score_1,label_2,score_2 / 1,1,1,.6,2,.3 / 2,2,2,.7,3,.2 / 3,1,1,.5,3,.4",
			accuracy: 2. / 3, auc: none},
		{name: "ranks of every class", f: "truth,top1,top1_prob,top2,top2_prob / a,a,.6,b,.4 / b,b,.7,a,.3", accuracy: 1, auc: 1},
		{name: "whole numbers", g: "0 / 1 / 2", h: "2 0 -1 / 0 3 1 / -1 0 2", spec: spec{Truth: "g", Score: "h"}, accuracy: 1, auc: 1},
		{name: "logits", f: "label,logit_a,logit_b / a,2,-1 / b,5,6", spec: spec{Softmax: true}, accuracy: 1, auc: 1},
		{name: "probabilities as logits", f: "label,a,b / a,.9,.1 / b,.2,.8", spec: spec{Softmax: true}, accuracy: 1, auc: 1,
			doubt: "looked like probabilities"},
	})
}

func TestPredictionsTestThePairing(t *testing.T) {
	const swapped = "label,pred,probs / a,a,[.1 .9] / b,b,[.8 .2] / b,a,[.4 .6]"
	checkReadings(t, []reading{
		{name: "the order of frequency", f: swapped, accuracy: 2. / 3, auc: 1, doubt: "those of b, a"},
		{name: "an option wins", f: swapped, spec: spec{Labels: []string{"a", "b"}}, accuracy: 2. / 3, auc: 0, doubt: "Check the columns' names"},
		{name: "names win", f: "label,pred,prob_a,prob_b / a,a,.1,.9 / b,b,.8,.2", accuracy: 1, auc: 0, doubt: "Check the columns' names"},
		{name: "three in a circle", f: "label,pred,probs / a,a,[.1 .8 .1] / b,b,[.1 .1 .8] / c,c,[.8 .1 .1]", accuracy: 1, auc: 1,
			doubt: "those of c, a, b"},
		{name: "a bad model", f: "label,pred,probs / a,b,[.1 .9] / b,a,[.8 .2]", accuracy: 0, auc: 0},
		{name: "a tuned threshold", f: "label,pred,probs / a,a,[.95 .05] / b,b,[.8 .2] / b,b,[.7 .3] / b,b,[.6 .4]", accuracy: 1, auc: 1},
		{name: "a tuned threshold, swapped", f: "label,pred,probs / a,a,[.05 .95] / b,b,[.2 .8] / b,b,[.3 .7]", accuracy: 1, auc: 1,
			doubt: "those of b, a"},
		{name: "tuned offsets", f: "label,pred,probs / a,a,[.9 .04 .06] / b,b,[.6 .3 .1] / c,c,[.6 .1 .3]", accuracy: 1, auc: 1},
		{name: "sorted in each row", f: "label,pred,probs / a,a,[.8 .1 .1] / b,b,[.7 .2 .1] / c,c,[.6 .3 .1]", refusal: "sorted in each row"},
		{name: "classes from 1", f: "label,pred,probs / 1,1,[.8 .1 .1] / 2,2,[.1 .8 .1]", accuracy: 1, auc: 1, doubt: "those of 1, 2"},
		{name: "too few scores", f: "label,probs / a,[.8 .2] / b,[.1 .9] / c,[.5 .5]", refusal: "--labels"},
	})
}

func TestOneScore(t *testing.T) {
	const confident = "truth,pred,score / pos,pos,.95 / pos,pos,.7 / pos,neg,.6 / neg,neg,.99 / neg,neg,.9 / neg,pos,.55"
	const pipeline = `[{"label":"pos","score":0.9},{"label":"neg","score":0.99},{"label":"neg","score":0.8},{"label":"pos","score":0.7}]`
	checkReadings(t, []reading{
		{name: "a confidence", f: confident, accuracy: 2. / 3, auc: 0.8889, doubt: "--confidence"},
		{name: "a confidence by option", f: confident, spec: spec{Confidence: "score"}, accuracy: 2. / 3, auc: 0.8889},
		{name: "options win", f: confident, spec: spec{Score: "score"}, positive: "pos", accuracy: 2. / 3, auc: 0.4444, doubt: "--confidence"},
		{name: "a pipeline", f: pipeline, g: gold, spec: spec{Truth: "g"}, accuracy: 1, auc: 1},
		{name: "a pipeline as predictions", h: pipeline, g: gold, spec: spec{Truth: "g", Pred: "h"}, accuracy: 1, auc: 1},
		{name: "a pipeline as scores", h: pipeline, f: gold, spec: spec{Score: "h"}, accuracy: 1, auc: 1},
		{name: "a pipeline in capitals", f: strings.NewReplacer("pos", "SPAM", "neg", "HAM").Replace(pipeline), g: "spam / ham / ham / spam",
			spec: spec{Truth: "g"}, accuracy: 1, auc: 1, doubt: "HAM is read as ham"},
		{name: "a pipeline without names", f: strings.NewReplacer("pos", "LABEL_1", "neg", "LABEL_0").Replace(pipeline), g: "1 / 0 / 0 / 1",
			spec: spec{Truth: "g"}, accuracy: 1, auc: 1, doubt: "LABEL_0 is read as 0"},
		{name: "a pipeline with other names", f: strings.NewReplacer("pos", "POSITIVE", "neg", "NEGATIVE").Replace(pipeline), g: gold,
			spec: spec{Truth: "g"}, refusal: "--map"},
		{name: "a copy of the truth beside scores", f: "label,score / pos,.4 / neg,.1 / neg,.2 / pos,.9", g: gold, spec: spec{Truth: "g"},
			accuracy: 0.75, auc: 1},
		{name: "a probability called confidence", f: "label,pred,confidence / 1,1,.9 / 0,0,.2 / 1,0,.4", accuracy: 2. / 3, auc: 1},
		{name: "a low threshold", f: "label,pred,score / 1,1,.3 / 1,1,.2 / 0,0,.05", accuracy: 1, auc: 1},
		{name: "a high threshold", f: "label,pred,score / 1,1,.95 / 0,0,.8 / 0,0,.6 / 0,0,.1", accuracy: 1, auc: 1},
		{name: "the other class's score", f: "label,pred,score / 1,1,.1 / 0,0,.8 / 1,0,.6", accuracy: 2. / 3, auc: 1, doubt: "turned round"},
		{name: "the predictions show the class", f: "label,pred,score / fraud,fraud,.9 / ok,ok,.2 / fraud,ok,.4", accuracy: 2. / 3, auc: 1},
		{name: "many classes", f: "label,pred,score / a,a,.9 / b,b,.4 / c,a,.5", accuracy: 2. / 3, auc: none},
		{name: "a confidence without predictions", f: "label,confidence / 1,.9 / 0,.8", spec: spec{Confidence: "confidence"}, refusal: "--pred"},
		{name: "percentages", f: "label,pred,c / 1,1,90 / 0,0,80", spec: spec{Confidence: "c"}, refusal: "is a probability"},
	})
}

func TestFastText(t *testing.T) {
	const truth = "__label__pos warm, and \"funny / dull and long __label__neg / __label__neg\tflat, cold, slow / a __label__pos joy"
	both := spec{Truth: "g", Pred: "h"}
	checkReadings(t, []reading{
		{name: "predict", g: truth, h: "__label__pos / __label__neg / __label__pos / __label__pos", spec: both, accuracy: 0.75, auc: none, classes: 2},
		{name: "predict-prob", g: truth, h: "__label__pos 0.95 / __label__neg 1.00001 / __label__pos 0.6 / __label__pos 0.7", spec: both,
			accuracy: 0.75, auc: 1},
		{name: "every class", f: truth, spec: spec{Pred: "h"}, accuracy: 0.75, auc: 1,
			h: "__label__pos 0.95 __label__neg 0.05 / __label__neg 1 __label__pos 1e-05 / __label__pos 0.6 __label__neg 0.4 / " +
				"__label__pos 0.7 __label__neg 0.3"},
		{name: "the output as the main file", g: truth, f: "__label__pos 0.95 / __label__neg 0.9 / __label__pos 0.6 / __label__pos 0.7",
			spec: spec{Truth: "g"}, accuracy: 0.75, auc: 1},
		{name: "several labels", g: "__label__a __label__b text / __label__b text", h: "__label__a 0.4 / __label__b 0.9", spec: both,
			accuracy: 0.5, auc: none, classes: 2},
		{name: "marks in a table", f: "__label__very good,__label__very good / __label__bad,__label__bad", accuracy: 1, auc: none, classes: 2},
	})
}

func TestRowsAreMatchedByAnyKey(t *testing.T) {
	both := spec{Truth: "g", Pred: "h"}
	checkReadings(t, []reading{
		{name: "an id of any name", g: "custom_id,label / r1,pos / r2,neg / r3,pos / r4,neg",
			h: "custom_id,prediction / r2,neg / r1,pos / r4,neg / r3,pos", spec: both, accuracy: 1, auc: none},
		{name: "a file name", g: "file,label / a.txt,x / b.txt,y / c.txt,y", h: "path,pred / a.txt,x / c.txt,y / b.txt,y", spec: both, accuracy: 1, auc: none},
		{name: "no header", g: "r1,x / r2,y / r3,y / r4,x", h: "r2,y / r1,x / r3,y / r4,x", spec: both, accuracy: 1, auc: none},
		{name: "texts against counted ids", f: "id,text,label / 1,good,x / 2,bad,y", h: "id,text,pred / 1,bad,y / 2,good,x", spec: spec{Pred: "h"},
			accuracy: 1, auc: none},
		{name: "texts that were cleaned", f: "text,label / Good!,x / Bad!,y", h: "text,pred / good,x / bad,y", spec: spec{Pred: "h"}, accuracy: 1, auc: none},
		{name: "ids that became floats", g: "id,label / 7,x / 9,y", h: "id,pred / 9.0,y / 7.0,x", spec: both, accuracy: 1, auc: none},
		{name: "an index that was made anew", g: ",label / 1,x / 0,y / 2,y", h: ",pred / 0,x / 1,y / 2,y", spec: both, accuracy: 1, auc: none,
			doubt: "index is then in another order"},
		{name: "a missing id", g: "custom_id,label / r1,x / r2,y", h: "custom_id,pred / r2,y / r3,x", spec: both, refusal: `"r1" is not in h`},
		{name: "an id too many", g: "id,label / 1,x / 2,y", h: "id,pred / 1,x / 2,y / 3,y", spec: both, refusal: `"3" is not in g`},
		{name: "a repeated id", g: "id,label / 2,x / 1,y / 1,x", h: "id,pred / 1,x / 1,y / 2,y", spec: both, refusal: "is on line 3 too"},
		{name: "keys that disagree", g: "id,text,label / 7,good,x / 5,bad,y", h: "id,text,pred / 5,good,x / 7,bad,y", spec: both, refusal: "this text is at"},
		{name: "a copy of the truth that disagrees", g: "label / x / y / y", h: "label,pred / y,y / x,x / y,y", spec: both, refusal: "same order"},
		{name: "a topic that disagrees", g: "topic,label / s,x / t,y / t,y", h: "topic,pred / t,y / s,x / t,y", spec: both, refusal: "same order"},
	})
}

func TestLabelsAreClasses(t *testing.T) {
	checkReadings(t, []reading{
		{name: "texts without a header", f: "0\t0\t今天天气很好 / 1\t1\t股票上涨 / 1\t0\t球赛", accuracy: 2. / 3, auc: none},
		{name: "true and 1 in two files", f: "label,pred / 1,1 / 0,0", g: "label,pred / 1,True / 0,False", spec: spec{Files: []string{"f", "g"}},
			accuracy: 1, auc: none, classes: 2},
		{name: "true and 1 with scores", f: "label,probs / True,[.1 .9] / 0,[.8 .2] / 1,[.3 .7]", accuracy: 1, auc: 1, classes: 2},
		{name: "another file's header", f: "label,pred / 1,1 / 0,0 / y_true,y_pred / 1,1", refusal: "header"},
		{name: "joined labels", f: "label,pred / a#b,a / a,a / b,b / c,c", accuracy: 0.75, auc: none, doubt: "--multilabel"},
		{name: "joined labels, parted", f: "label,pred / a#b,a#b / a,a / b,b / c,c", spec: spec{MultiLabel: new(true)}, accuracy: 1, auc: none, classes: 3},
		{name: "joined in predictions alone", f: "label,pred / a,a#b / b,b#a / c,c", spec: spec{MultiLabel: new(true)}, accuracy: 1. / 3, auc: none, classes: 3},
		{name: "one-hot rows, all wrong", f: `{"truth":[1,0],"pred":[0,1]} / {"truth":[0,1],"pred":[1,0]}`, accuracy: 0, auc: none},
		{name: "one-hot rows as sets", f: `{"truth":["__label__1","__label__0"],"pred":["__label__0","__label__1"]} / ` +
			`{"truth":["__label__0","__label__1"],"pred":["__label__1","__label__0"]}`, refusal: "one-hot"},
		{name: "objects", f: `label,pred / a,"{""class"": ""a""}" / b,"{""class"": ""b""}"`, refusal: "--answers"},
		{name: "free text", f: "label,pred / pos,Pos. / neg,**neg** / pos,pos", refusal: "--answers"},
		{name: "answers", f: "label,response / pos,Pos. / neg,**neg** / pos, / neg,I cannot say", spec: spec{Answers: true}, accuracy: 0.5, auc: none, classes: 2},
		{name: "answers on lines", g: "pos / neg / pos / neg", h: "Pos. / Sentiment: neg /  / Well, hard to say", spec: spec{Truth: "g", Pred: "h", Answers: true},
			accuracy: 0.5, auc: none, classes: 2},
		{name: "rows that were left unanswered", f: "truth,pred,abstained,prob_a,prob_b / a,a,false,.9,.1 / b,,true,.45,.55", accuracy: 0.5, auc: 1, classes: 2},
		{name: "a class for none", f: "truth,pred,probs / a,a,[.9 .1] / b,b,[.1 .9] / oos,oos,[.5 .5]", spec: spec{Unknown: "oos"}, accuracy: 1, auc: 1},
		{name: "texts as the truth", f: "label,pred / what a film this is,pos / I would not go again,neg", refusal: "no label in the truth"},
	})
}

// scikit-learn's classes_ has the labels in the order of their texts.
func TestScoresInPythonsOrder(t *testing.T) {
	t.Chdir(t.TempDir())
	for order, isUsual := range map[string]bool{
		"0 1 10 11 2 3 4 5 6 7 8 9": false, "False Mixture True Unproven": false, "0 1 2 3 4 5 6 7 8 9 10 11": true,
	} {
		var rows strings.Builder
		classes := strings.Fields(order)
		for row := range 10 * len(classes) {
			scores := slices.Repeat([]string{"0"}, len(classes))
			scores[row%len(classes)] = "1.0"
			fmt.Fprintf(&rows, `{"label": %q, "probs": [%s]}`+"\n", classes[row%len(classes)], strings.Join(scores, ","))
		}
		r, err := evaluate(t.Context(), map[string]string{"f": rows.String()}, spec{}, "")
		if err != nil {
			t.Fatal(err)
		}
		if r.Accuracy.Float() != 1 || isUsual != (len(r.Warnings) == 0) {
			t.Errorf("%s: accuracy %v, with the warnings %q", order, r.Accuracy, r.Warnings)
		}
	}
}
