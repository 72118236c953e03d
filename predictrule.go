package assay

import (
	"context"

	"github.com/assay/assay/internal/files/input"
	"github.com/assay/assay/internal/text/label"
	"github.com/assay/assay/internal/text/predicted"
	"github.com/assay/assay/notice"
	"github.com/assay/assay/rule"
)

// A modelRuling is a user's rule, bound to a model's classes.
type modelRuling struct {
	*rule.Rule
	decider *rule.Decider
	classes []string
	unknown string
}

// ruling returns nil if the model's own decisions stand.
func (o *PredictOptions) ruling(ctx context.Context, multilabel bool, classes []string) (*modelRuling, error) {
	if o.Rule == "" && o.MinConfidence == nil {
		return nil, nil
	}
	if o.MinConfidence != nil && multilabel {
		return nil, labelsCannotAbstain.Err()
	}
	r := &modelRuling{Rule: &rule.Rule{}, classes: classes, unknown: label.Canonical(o.Unknown)}
	if o.Rule != "" {
		f, err := input.Open(ctx, o.Rule)
		if err != nil {
			return nil, err
		}
		defer f.Close()
		if r.Rule, err = rule.Read(f); err != nil {
			return nil, input.At(f.Name, 0, err)
		}
	}
	if o.MinConfidence != nil {
		r.MinConfidence = o.MinConfidence
	}
	return r, input.At(o.Rule, 0, r.bind(multilabel))
}

func (r *modelRuling) bind(multilabel bool) (err error) {
	switch {
	case r.Scale == rule.Margins:
		return ruleForMargins.Err()
	case r.Multilabel && !multilabel:
		return ruleForLabelSets.Err()
	case !r.Multilabel && multilabel:
		return ruleForOneLabel.Err()
	}
	r.decider, err = r.Bind(r.classes)
	return err
}

// apply decides on a row anew, and adds its scores to seen.
func (r *modelRuling) apply(a *predicted.Answer, seen *rule.Fingerprint) {
	class, scores := rule.Argmax(a.Probabilities), a.Probabilities
	if r.Scale == rule.Confidence {
		scores = []float64{a.Probability}
	}
	seen.Add(scores)
	if r.Multilabel {
		places := r.decider.ApplyLabels(nil, scores)
		if r.Predicts() {
			a.Labels = mapped(places, func(place int) string { return r.classes[place] })
		}
		class = rule.Argmax(scores)
		a.Label, a.Probability = r.classes[class], scores[class]
		return
	}
	chosen := r.decider.Apply(scores, class)
	a.Abstained = chosen == rule.None
	if a.Abstained {
		a.Label, a.Probability = r.unknown, r.decider.Confidence(scores, class)
	} else {
		a.Label, a.Probability = r.classes[chosen], r.decider.Confidence(scores, chosen)
	}
}

var (
	labelsCannotAbstain = notice.Define(notice.Misuse, "predict_multilabel_abstains",
		"{--min-confidence} is for one label a row. A multi-label model decides on each label by a cut, which a {--rule} can move",
		"{--min-confidence} 只适用于每行一个标签。多标签模型按各标签的阈值分别判断，阈值可用 {--rule} 调整")
	ruleForMargins = notice.Define(notice.Failure, "predict_rule_margins",
		"the rule is for margins or logits, and the model gives probabilities", "这条规则适用于间隔值或 logits，而模型给出的是概率")
	ruleForLabelSets = notice.Define(notice.Failure, "predict_rule_multilabel",
		"the rule is for several labels a row, and the model predicts one", "这条规则适用于每行多个标签，而模型每行只预测一个")
	ruleForOneLabel = notice.Define(notice.Failure, "predict_rule_single",
		"the rule is for one label a row, and the model is multi-label", "这条规则适用于每行一个标签，而模型是多标签的")
)
