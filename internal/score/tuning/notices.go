package tuning

import "github.com/assay/assay/notice"

var (
	needsScores = notice.Define(notice.Failure, "tune_needs_scores",
		"a rule is fitted on scores, and there are none. Name them with {--score} or {--confidence}",
		"规则要在得分上拟合，但没有得分。请用 {--score} 或 {--confidence} 指定")
	setsCannotAbstain = notice.Define(notice.Misuse, "tune_sets_cannot_abstain",
		"{--abstain} is for rows with one label. For multi-label rows, choose cuts with {--maximize}",
		"{--abstain} 只适用于单标签的行。多标签的行请用 {--maximize} 选择阈值")
	confidenceCannotPredict = notice.Define(notice.Failure, "tune_confidence_cannot_predict",
		"{--maximize} needs a score for each class, and these rows have only the confidence of their prediction",
		"{--maximize} 需要每个类别的得分，而这些行只有预测的置信度")
	oneScoreForMany = notice.Define(notice.Failure, "tune_one_score",
		"one column of scores cannot decide among {classes} classes. Give a score for each, or name it with {--confidence}",
		"一列得分无法在 {classes} 个类别中做出选择。请提供每个类别的得分，或用 {--confidence} 指定该列")
	oneClass = notice.Define(notice.Failure, "tune_one_class",
		"every row has the truth {class}, so there is nothing to fit a rule on", "每一行的真实类别都是 {class}，无法拟合规则")
	noLabels = notice.Define(notice.Failure, "tune_no_labels",
		"no row has a true label, so there is nothing to fit a rule on", "没有任何一行有真实标签，无法拟合规则")
	oneGroup = notice.Define(notice.Failure, "tune_one_group",
		"cross-validation needs two rows or groups, or more", "交叉验证至少需要两行或两个组")
	unreachable = notice.Define(notice.Failure, "tune_unreachable",
		"no confidence keeps selective accuracy at {target} by its lower {level:.0%} bound. The highest bound is {bound}, "+
			"for the surest {answered#} of {rows#row}. Ask for less, or give more rows",
		"没有任何置信度能使作答准确率的 {level:.0%} 置信下界达到 {target}。最高的下界是 {bound}，"+
			"对应 {rows#} 行中最有把握的 {answered#} 行。请降低目标，或提供更多的行")

	oneSided = notice.Define(notice.Warning, "tune_one_sided",
		"{metric} counts only one kind of error, so the rule may predict a class nearly always or nearly never. F1 counts both",
		"{metric} 只计算一种错误，因此规则可能几乎总是或几乎从不预测某个类别。F1 同时计算两种错误")
	noGain = notice.Define(notice.Warning, "tune_no_gain",
		"the rule does not improve {metric} on rows that it was not fitted on. The model may be better without it",
		"在未参与拟合的行上，规则没有改善 {metric}。不用规则也许更好")
	targetMissed = notice.Define(notice.Warning, "tune_target_missed",
		"cross-validation, which fits on fewer rows, does not reach a selective accuracy of {target}. More rows would make the rule surer",
		"交叉验证用于拟合的行较少，其作答准确率未达到 {target}。更多的行能使规则更可靠")
	reversed = notice.Define(notice.Warning, "tune_reversed",
		"the calibration turns the scores around: high ones were more often wrong. Check the positive class",
		"校准把得分的方向反转了：得分越高反而越常出错。请检查正类")
)
