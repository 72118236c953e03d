package predictions

import (
	"slices"
	"strings"
	"unicode"

	"github.com/assay/assay/internal/files/table"
)

// A role is what a column is used for. It is also the name of its flag.
type role string

const (
	truth  role = "truth"
	pred   role = "pred"
	score  role = "score"
	weight role = "weight"
	slice  role = "by"
	id     role = "id"
	text   role = "text"
)

// usualNames are the columns that need no flag, as [table.Key] spells them.
// Names of a later group count only where no earlier one is there.
var usualNames = map[role][][]string{
	truth: {
		strings.Fields(`truth ytrue true truelabel truelabels trueclass labeltrue label labels target targets actual
			actuallabel actualclass gold goldlabel goldlabels groundtruth gt ytest obs observed 真实标签 真实值 真实类别 标签`),
		strings.Fields(`y class category outcome reference expected sentiment labelid labelids 类别`),
	},
	pred: {
		strings.Fields(`pred preds ypred yhat prediction predictions predicted predict predlabel predlabels labelpred
			predictedlabel predictedlabels predictlabel predictionlabel predclass predictedclass 预测 预测标签 预测值 预测类别 预测结果`),
	},
	score: {
		strings.Fields(`score scores yscore yscores prob probs proba probas probability probabilities yprob yprobs yproba
			predprob predprobs predproba predictproba predictedprob predictedproba predictedprobability ypredprob ypredproba
			probabilityvalues predscore predictedscore predictionscore decisionscore decisionfunction decisionvalue 概率 预测概率 得分 分数`),
		strings.Fields(`logit logits margin confidence conf p 置信度`),
	},
	id:   {strings.Fields(`id rowid sampleid exampleid docid uid guid idx 编号`)},
	text: {strings.Fields(`text review sentence content comment commenttext message tweet document 文本 内容 评论`), {"title", "标题"}},
}

// affixes mark a column that belongs to one class, as in prob_spam or spam_true.
var affixes = map[role][]string{
	truth: strings.Fields(`true truth ytrue y label labels gold actual target ytest is`),
	pred:  strings.Fields(`pred preds ypred predicted prediction predictions`),
	score: slices.Concat(slices.Concat(usualNames[score]...), strings.Fields(`pr pred preds ypred predicted prediction predictions
		class label probclass probaclass probabilityclass problabel scoreclass`)),
}

func isUsual(column string, roles ...role) bool {
	key := table.Key(column)
	if _, class, marked := cutAffix(column, score); marked && len(class) == 1 && strings.HasSuffix(column, class) {
		return false // prob_a is not proba
	}
	return slices.ContainsFunc(roles, func(r role) bool {
		return slices.ContainsFunc(usualNames[r], func(names []string) bool { return slices.Contains(names, key) })
	})
}

// isColumnName recognizes the cells of a header. Words that are often labels do not count.
func isColumnName(cell string) bool {
	affix, _, marked := cutAffix(cell, score)
	if key := table.Key(cell); key == "true" || key == "y" || key == "p" {
		return false
	}
	return marked && !slices.Contains([]string{"class", "label", "p"}, table.Key(affix)) || isUsual(cell, truth, pred, score, id, text) || table.Key(cell) == "weight"
}

const joiners = "_.-: ([=" // between an affix and a class

// cutAffix splits a column's name into the longest affix of a role and a class.
func cutAffix(column string, r role) (affix, class string, ok bool) {
	const longestAffix = 32
	for i := min(len(column)-1, longestAffix); i > 0; i-- {
		if !slices.Contains(affixes[r], table.Key(column[:i])) || strings.ContainsRune(joiners, rune(column[i-1])) {
			continue
		}
		switch next, rest := column[i], column[i+1:]; {
		case next == '(' || next == '[':
			return column[:i+1], strings.TrimRight(rest, ")]"), true
		case strings.ContainsRune(joiners, rune(next)) && rest != "":
			return column[:i+1], rest, true
		case strings.TrimFunc(column[i:], unicode.IsDigit) == "":
			return column[:i], column[i:], true
		}
	}
	for i := max(1, len(column)-longestAffix); i < len(column); i++ {
		if strings.ContainsRune("_. ", rune(column[i])) && slices.Contains(affixes[r], table.Key(column[i:])) {
			return column[i:], column[:i], true
		}
	}
	return "", column, false
}

// classesOf takes the classes out of the names of columns that belong together:
// what is left without a known affix, or without the words that all start with.
func classesOf(columns []string, r role) []string {
	classes := make([]string, len(columns))
	first, _, shared := cutAffix(columns[0], r)
	for i, column := range columns {
		affix, class, _ := cutAffix(column, r)
		classes[i], shared = class, shared && affix == first
	}
	if shared {
		return classes
	}
	prefix := strings.TrimRightFunc(columns[0], unicode.IsDigit)
	if prefix == columns[0] {
		prefix = prefix[:strings.LastIndexAny(prefix, joiners)+1]
	}
	for i, column := range columns {
		if classes[i], shared = strings.CutPrefix(column, prefix); !shared || classes[i] == "" || len(columns) == 1 {
			return slices.Clone(columns)
		}
	}
	return classes
}
