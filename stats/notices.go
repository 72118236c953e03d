package stats

import "github.com/assay/assay/notice"

func failure(code, english, chinese string) *notice.Kind {
	return notice.Define(notice.Failure, code, english, chinese)
}

var (
	badLevel = failure("stats_level",
		"the level {level} is not between 0 and 1, as 0.95 is", "置信水平 {level} 不在 0 与 1 之间（如 0.95）")
	notAProportion = failure("stats_proportion",
		"{successes} of {trials} is not a proportion", "{trials} 中的 {successes} 不是一个比例")
	notCounts = failure("stats_counts",
		"{a} and {b} are not numbers of rows", "{a} 和 {b} 不是行数")
	notAPValue = failure("stats_p_value",
		"the value at index {index} is {value}, which is not a p-value", "下标 {index} 处的值是 {value}，不是 p 值")
	unequalPredictions = failure("stats_predictions",
		"there are {rows} true labels but {a} and {b} predictions", "有 {rows} 个真实标签，却有 {a} 和 {b} 个预测")
	notACount = failure("stats_count",
		"{rows} is not a number of rows", "{rows} 不是行数")
	tooFewRows = failure("stats_too_few_rows",
		"DeLong's method needs two positive and two negative rows, or more", "DeLong 方法至少需要两个正例和两个负例")
	unequalScores = failure("stats_scores",
		"there are {rows} true labels but {a} and {b} rows of scores", "有 {rows} 个真实标签，却有 {a} 和 {b} 行得分")
	unequalColumns = failure("stats_columns",
		"the rows at index {index} have {a} and {b} scores, for {classes} classes", "下标 {index} 处的行有 {a} 和 {b} 个得分，而类别有 {classes} 个")
	fractionalWeights = failure("stats_fractional_weights",
		"the bootstrap needs whole numbers of rows, and these weights are not", "自助法需要整数行数，而这些权重不是整数")
	badStatistics = failure("stats_statistics",
		"the statistics must be one value or more, and always equally many", "统计量至少要有一个值，且每次个数相同")
	badResamples = failure("stats_resamples",
		"there cannot be {resamples} resamples: the most is {most}", "不能重抽样 {resamples} 次：最多 {most} 次")
	tooManyRows = failure("stats_too_many_rows",
		"the bootstrap takes up to 10¹² rows, and the weights add up to more", "自助法最多支持 10¹² 行，而权重之和超过了它")
	unequalLists = failure("stats_sample_lengths",
		"a list of the sample needs {wanted} items, and has {length}", "样本中有一个列表应有 {wanted} 项，实际有 {length} 项")
	mixedRows = failure("stats_sample_mixed",
		"a sample has one label a row, or sets of labels, but not both", "样本的每行要么是单个标签，要么是标签集合，不能兼有")
	foreignClass = failure("stats_sample_class",
		"the sample has a class that is not one of its {classes}", "样本中有类别不在其 {classes} 个类别之内")
	badNumber = failure("stats_sample_number",
		"the sample has a score that is NaN, or a weight that is negative or not finite", "样本中有得分为 NaN，或有权重为负数或非有限值")
)
