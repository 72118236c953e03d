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
	group  role = "group"
	id     role = "id"
	text   role = "text"

	abstained role = "abstained" // has no flag
)

// roles is the order in which fields are chosen and decoded.
var roles = []role{truth, abstained, pred, score, weight, slice, group, id, text}

var (
	// confidenceNames suggest that a score is that of the row's prediction.
	confidenceNames = strings.Fields(`confidence conf maxprob maxprobability topprob topscore 置信度`)
	// answerNames are the usual columns of predictions that are free text.
	answerNames = strings.Fields(`response answer output completion generation generatedtext reply modeloutput 回答 输出`)
	// neutralNames do not say whose class a column holds.
	neutralNames = strings.Fields(`label labels class category sentiment 标签 类别`)
)

func isAnswerName(column string) bool { return slices.Contains(answerNames, table.Key(column)) }

// IsHeader reports whether a row's truth and prediction are the usual names of their columns.
func IsHeader(truthCell, predCell string) bool {
	return isUsual(truthCell, truth) && isUsual(predCell, pred)
}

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
		append(strings.Fields(`logit logits margin p`), confidenceNames...),
	},
	abstained: {{"abstained"}},
	id:        {strings.Fields(`id rowid sampleid exampleid docid uid guid idx 编号`)},
	text:      {strings.Fields(`text review sentence content comment commenttext message tweet document 文本 内容 评论`), {"title", "标题"}},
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
	_, class, marked := cutAffix(column, score)
	if marked && len(class) == 1 && strings.HasSuffix(column, class) {
		return false // prob_a is not proba
	}
	return slices.ContainsFunc(roles, func(r role) bool {
		return slices.ContainsFunc(usualNames[r], func(names []string) bool { return slices.Contains(names, key) })
	})
}

// isColumnName recognizes the cells of a header. Words that are often labels do not count.
func isColumnName(cell string) bool {
	key := table.Key(cell)
	if key == "true" || key == "y" || key == "p" {
		return false
	}
	affix, _, marked := cutAffix(cell, score)
	isScoreOfClass := marked && !slices.Contains([]string{"class", "label", "p"}, table.Key(affix))
	return isScoreOfClass || isUsual(cell, truth, pred, score, id, text) || key == "weight"
}

const joiners = "_.-: ([=" // between an affix and a class

// A cut is a way to read a column's name as an affix and a class.
type cut struct{ affix, class string }

// cuts lists each way to read a name: prefixes from the longest down, then suffixes.
func cuts(column string, r role) (all []cut) {
	const longestAffix = 32
	for i := min(len(column)-1, longestAffix); i > 0; i-- {
		next, rest := column[i], column[i+1:]
		isJoined := strings.ContainsRune(joiners, rune(next)) && rest != ""
		isNumbered := strings.TrimFunc(column[i:], unicode.IsDigit) == ""
		switch {
		case !isJoined && !isNumbered:
		case !slices.Contains(affixes[r], table.Key(column[:i])) || strings.ContainsRune(joiners, rune(column[i-1])):
		case next == '(' || next == '[':
			all = append(all, cut{column[:i+1], strings.TrimRight(rest, ")]")})
		case isJoined:
			all = append(all, cut{column[:i+1], rest})
		default:
			all = append(all, cut{column[:i], column[i:]})
		}
	}
	for i := max(1, len(column)-longestAffix); i < len(column); i++ {
		if strings.ContainsRune("_. ", rune(column[i])) && slices.Contains(affixes[r], table.Key(column[i:])) {
			all = append(all, cut{column[i:], column[:i]})
		}
	}
	return all
}

// cutAffix splits a column's name into the longest affix of a role and a class.
func cutAffix(column string, r role) (affix, class string, ok bool) {
	if all := cuts(column, r); len(all) > 0 {
		return all[0].affix, all[0].class, true
	}
	return "", column, false
}

// namings lists the ways to take classes out of names that belong together: as
// they are, then without more and more of what they all start or end with.
func namings(names []string) [][]string {
	const longestAffix = 64
	all, first := [][]string{names}, names[0]
	without := func(cutOff func(name, affix string) (string, bool), affix string) {
		classes := make([]string, len(names))
		for i, name := range names {
			class, has := cutOff(name, affix)
			if !has || class == "" {
				return
			}
			classes[i] = class
		}
		all = append(all, classes)
	}
	for i := range min(len(first), longestAffix) {
		if strings.ContainsRune(joiners, rune(first[i])) {
			without(strings.CutPrefix, first[:i+1])
		}
		if end := len(first) - 1 - i; strings.ContainsRune(joiners, rune(first[end])) {
			without(strings.CutSuffix, first[end:])
		}
	}
	return all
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
		classes[i], shared = strings.CutPrefix(column, prefix)
		if !shared || classes[i] == "" || len(columns) == 1 {
			return slices.Clone(columns)
		}
	}
	return classes
}
